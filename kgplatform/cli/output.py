"""Results on standard output."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

# A paper's text must not be able to steer the terminal.
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROL_CHARACTERS.sub("\N{REPLACEMENT CHARACTER}", text)


def print_text(text: str) -> None:
    print(printable(text), flush=True)


def print_json(value: Any) -> None:
    """One line of JSON. Takes the package's records as well as plain values."""
    import msgspec

    print(msgspec.json.encode(value).decode(), flush=True)


def print_table(rows: Sequence[Mapping[str, Any]], columns: Sequence[str] | None = None) -> None:
    from tabulate import tabulate

    from kgplatform.tabular import cell

    columns = columns or list(dict.fromkeys(column for row in rows for column in row))
    cells = [[printable(cell(row.get(column))) for column in columns] for row in rows]
    print_text(tabulate(cells, headers=columns, disable_numparse=True))


def print_rows(rows: Sequence[Mapping[str, Any]], as_json: bool) -> None:
    """A table with figures rounded for reading, or a JSON array with all their digits."""
    if as_json:
        print_json(rows)
    else:
        print_table([{k: round(v, 3) if isinstance(v, float) else v for k, v in r.items()} for r in rows])
