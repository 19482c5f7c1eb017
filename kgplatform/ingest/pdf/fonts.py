"""What a font's name and flags say about it."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

import pymupdf

_BOLD = re.compile(
    r"(?i:bold|black|demi|heavy|medi(?!um|ca))|^(?:CM|SF|EC)\w{0,2}BX|^CMB\d|[a-z]TBI?\d?$|[.-]B[dI]?(?:It|Cn)?$"
)
_ITALIC = re.compile(r"(?i:ital|obli|slant)|^(?:CM|SF)\w{0,2}(?:TI|SL)\d|[a-z]TB?I\d?$|[.-]B?I$|It$")
_MATH = re.compile(
    r"(?i)math|symbol|^(?:CM(?:MI|B?SY|EX)|MS[AB]M|EU[FSRE][MBX]|RSFS|stmary|dsrom|bbm|wasy|esint|MT-?(?:MI|SY|EX|2)|RMTMI"
    r"|r?[nt]?[tp]xb?(?:mi|sy|ex)|NewTX.?MI)"
)
_MONOSPACED = re.compile(r"(?i)mono|courier|consol|typewriter|MonL|^(?:CM|SF)\w?TT|t1?xtt|menlo")
# Publishers split one face into several fonts: "AdvOT863180fb+20" holds the dashes of "AdvOT863180fb".
_SUBSET = re.compile(r"^[A-Z]{6}\+|\+\w{2}$")


class Style(NamedTuple):
    font: str
    # In points, to the nearest half.
    size: float
    bold: bool
    italic: bool
    math: bool
    monospaced: bool
    coloured: bool

    def is_like(self, other: Style) -> bool:
        """The same face and about the same size, whatever the colour."""
        return self.face == other.face and abs(self.size - other.size) < 0.6

    @property
    def face(self) -> tuple[str, bool, bool]:
        return self.font, self.bold, self.italic


@lru_cache(maxsize=8192)
def style_of(font: str, size: float, flags: int, colour: int) -> Style:
    name = _SUBSET.sub("", font)
    return Style(
        name,
        round(size * 2) / 2,
        bool(flags & pymupdf.TEXT_FONT_BOLD or _BOLD.search(name)),
        bool(flags & pymupdf.TEXT_FONT_ITALIC or _ITALIC.search(name)),
        bool(_MATH.search(name)),
        bool(_MONOSPACED.search(name)),
        max(colour.to_bytes(3)) > 0x50,
    )
