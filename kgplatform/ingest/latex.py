"""LaTeX in titles and names, as plain text."""

from __future__ import annotations

import logging
import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pylatexenc.latex2text import LatexNodes2Text

_BARE_SPECIAL = re.compile(r"(?<!\\)[%&#]")
_NO_GROUPS = str.maketrans({"{": None, "}": None, "~": " "})
_ACCENT = re.compile(r"""\\(?:[`'^"~=.]|[uvHcrk](?=\{))(?:\{\\?[A-Za-z]\}|[A-Za-z])""")
_URL = re.compile(r"\\(?:url|href\{[^{}]*\})(?=\{)")


def latex_to_text(latex: str) -> str:
    # The converter is slow, and most strings hold nothing for it but a few accents.
    text = _ACCENT.sub(lambda accent: _convert(accent[0]), _URL.sub("", latex))
    if "\\" in text or text.count("$") > 1:
        text = _convert(_BARE_SPECIAL.sub(r"\\\g<0>", text))
    else:
        text = text.translate(_NO_GROUPS).replace("---", "—").replace("--", "–")
    return " ".join(text.replace("``", "“").replace("''", "”").split())


@lru_cache(maxsize=1024)
def _convert(latex: str) -> str:
    try:
        return str(_converter().latex_to_text(latex))
    except Exception:  # A macro that lacks its argument makes pylatexenc raise errors of any type.
        return latex.translate(_NO_GROUPS)


@cache
def _converter() -> LatexNodes2Text:
    from pylatexenc.latex2text import LatexNodes2Text

    # It warns of each macro that it cannot convert, which tells a user nothing.
    logging.getLogger("pylatexenc").setLevel(logging.ERROR)
    return LatexNodes2Text()
