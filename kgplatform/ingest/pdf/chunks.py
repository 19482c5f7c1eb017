"""Chunks: runs of lines that surely belong together and get one role."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import StrEnum

from kgplatform.document import Box
from kgplatform.ingest.pdf.fonts import Style
from kgplatform.ingest.pdf.geometry import union
from kgplatform.ingest.pdf.layout import Layout
from kgplatform.ingest.pdf.lines import Line
from kgplatform.ingest.pdf.sheets import Sheet

_SENTENCE_END = re.compile(
    r"""[.?!:]["'”’)\]]*\s?(?:\x02[^\x03]*\x03|\[[\d,–\s-]+\]|(?<=[a-z)]\.)[\d,–-]+)?$"""
)


class Role(StrEnum):
    TITLE = "title"
    AUTHORS = "authors"
    ABSTRACT = "abstract"
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    FORMULA = "formula"
    CAPTION = "caption"
    # Text inside a figure, table or algorithm.
    FLOAT = "float"
    REFERENCE = "reference"
    # Affiliations, keywords, footnotes, licences.
    OTHER = "other"


@dataclass(eq=False, slots=True)
class Chunk:
    lines: list[Line]
    sheet: Sheet
    text: str
    box: Box
    style: Style
    size: float
    math: float
    role: Role = Role.OTHER

    @classmethod
    def of(cls, lines: list[Line]) -> Chunk:
        main = max(lines, key=lambda line: len(line.text) - (0 if line.uniform else 20))
        text = " ".join([line.text for line in lines])
        math = sum([line.math * len(line.text) for line in lines]) / len(text)
        box = union([line.box for line in lines]) if len(lines) > 1 else main.box
        return cls(lines, main.sheet, text, box, main.style, main.size, math)

    @property
    def uniform(self) -> bool:
        return all(line.uniform and line.first_style.face == self.style.face for line in self.lines)


def ends_sentence(line: Line) -> bool:
    tail = line.marked[-40:]
    return not tail[-1].isalpha() and bool(_SENTENCE_END.search(tail))


def is_below(above: Line, line: Line) -> bool:
    return (
        line.sheet is above.sheet
        and line.base > above.base
        and line.x0 < above.x1 + 30
        and above.x0 < line.x1 + 30
    )


def leaves_room(line: Line, following: Line, right: float, layout: Layout) -> bool:
    """Whether the first word of `following` would have fitted between `line` and the edge at `right`."""
    room = (right - line.x1) / line.size
    if room < 0.8:
        return False
    if layout.justified and ends_sentence(line) and not following.text[0].islower():
        return True
    return room > 0.55 * len(following.text.partition(" ")[0]) + 2
