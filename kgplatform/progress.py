"""Progress bars on standard error. Messages go through `logging`, which the command line shows."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm


def progress(
    items: Iterable[Any] | None = None, *, label: str, total: float | None = None, unit: str = "it"
) -> tqdm:
    """A bar that appears once the work has taken a second, and redraws rarely when written to a log."""
    interval = 0.1 if sys.stderr.isatty() else 10.0
    return tqdm(items, desc=label, total=total, unit=unit, delay=1, mininterval=interval, leave=False)
