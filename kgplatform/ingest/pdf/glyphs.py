"""Glyphs whose font does not say which character they are. PyMuPDF gives their number in the font."""

from __future__ import annotations

import re
from collections import defaultdict

import pymupdf

from kgplatform.ingest.pdf.fonts import style_of
from kgplatform.ingest.pdf.hidden import Span

UNDECODED = pymupdf.TEXT_USE_CID_FOR_UNKNOWN_UNICODE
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
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f]")
# Where TeX's text fonts keep ligatures, dashes and quotes: first in the OT1 encoding, then in T1.
_TEX_TEXT = dict(
    zip(
        "\x0b\x0c\x0d\x0e\x0f\x10\x11\x15\x16\x1b\x1c\x1d\x1e\x1f",
        ["ff", "fi", "fl", "ffi", "ffl", "“", "”", "–", "—", "ff", "fi", "fl", "ffi", "ffl"],
        strict=True,
    )
)
_LETTERS = re.compile(r"[a-z]{2}|\d.\d")
# Most TrueType fonts have ASCII from glyph 3 on.
_TRUETYPE_ORDER = {code: code + 29 for code in range(3, 98)} | {32: 32}


def decode(spans: list[Span]) -> None:
    """Rewrite the text of spans that hold glyph numbers."""
    fonts = defaultdict(list)
    for span in spans:
        if span["char_flags"] & UNDECODED:
            fonts[span["font"]].append(span)
        elif not span["text"].isprintable():
            _spell_controls(span)
    for font, members in fonts.items():
        text = " ".join(span["text"] for span in members)
        table = _EXTENSION if _EXTENSION_FONT.search(font) else {}
        unknown = " " if table or style_of(font, 0, 0, 0).math else UNKNOWN
        # Many fonts number their glyphs as ASCII does.
        as_ascii, as_truetype = (
            len(_ENGLISH.findall(t)) > 2 for t in (text, text.translate(_TRUETYPE_ORDER))
        )
        for span in members:
            if as_ascii:
                _spell_controls(span)
            elif as_truetype:
                span["text"] = "".join(chr(_TRUETYPE_ORDER.get(ord(c), ord(UNKNOWN))) for c in span["text"])
            else:
                span["text"] = "".join(table.get(c, " " if c == " " else unknown) for c in span["text"])


def _spell_controls(span: Span) -> None:
    table = _TEX_TEXT if _LETTERS.search(span["text"]) else {}
    span["text"] = _CONTROL.sub(lambda code: table.get(code[0], ""), span["text"]) or " "
