"""Glyphs whose font does not say which character they are. PyMuPDF gives their number in the font."""

from __future__ import annotations

import re
from collections import defaultdict

from kgplatform.ingest.pdf.fonts import style_of
from kgplatform.ingest.pdf.hidden import Span

UNKNOWN = "\N{REPLACEMENT CHARACTER}"

_EXTENSION_FONT = re.compile(r"(?i)cmex|mathext|[tp]xex")
# The large operators and brackets of TeX's extension fonts, by position.
_EXTENSION = {
    code: symbol
    for symbol, codes in {
        "∑": "PX", "∏": "QY", "∫": "RZ", "⋃": "S[", "⋂": "T\\", "√": "pqrs",
        "(": "\x00\x10\x12", ")": "\x01\x11\x13!", "[": '\x02\x14"h', "]": "\x03\x15#i",
        "{": "\x08\x1a(n", "}": "\x09\x1b)o",
    }.items()
    for code in codes
}  # fmt: skip
_ENGLISH = re.compile(r"\b(?:the|and|of|with|for)\b")


def decode(spans: list[Span]) -> None:
    """Rewrite the text of spans that hold glyph numbers."""
    fonts = defaultdict(list)
    for span in spans:
        fonts[span["font"]].append(span)
    for font, members in fonts.items():
        # Many fonts number their glyphs as ASCII does.
        if len(_ENGLISH.findall(" ".join(span["text"] for span in members))) > 2:
            continue
        table = _EXTENSION if _EXTENSION_FONT.search(font) else {}
        unknown = " " if table or style_of(font, 0, 0, 0).math else UNKNOWN
        for span in members:
            span["text"] = "".join(table.get(code, " " if code == " " else unknown) for code in span["text"])
