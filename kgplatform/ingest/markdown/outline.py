"""The depth and number of each heading.

Docling writes every heading at one depth and Marker guesses depths from font sizes, so printed numbers come
first. Nougat drops the numbers of subsections, which are counted back so that "Section 3.2" finds its target.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from kgplatform.document import Block, Kind
from kgplatform.ingest.labels import ROMAN, heading_label, label_key

_BACK_MATTER = re.compile(r"acknowledg|appendi|supplement|funding|(?:broader )?impact", re.IGNORECASE)


class _Open(NamedTuple):
    hashes: int
    level: int
    label: str | None


class Outline:
    """Turns a paper's headings into blocks, given one by one in order."""

    def __init__(self) -> None:
        self._open: list[_Open] = []
        self._children: dict[str, int] = {}
        self._letter = ""
        self._roman = 0

    def heading(self, text: str, hashes: int) -> Block:
        label, level = self._printed(text, hashes)
        if label is None:
            while self._open and self._open[-1].hashes >= hashes:
                self._open.pop()
            parent = self._open[-1] if self._open else None
            level = parent.level + 1 if parent else 1
            if (
                parent
                and parent.label
                and level == 2
                and hashes == parent.hashes + 1
                and not _BACK_MATTER.match(text)
            ):
                label = f"{parent.label}.{self._children.get(parent.label, 0) + 1}"
        self._open = [heading for heading in self._open if heading.level < level]
        self._open.append(_Open(hashes, level, label))
        # "3.2.1" also tells that the subsection before it was 3.2.
        if label and len(parts := label.split(".")) > 1 and parts[1].isdecimal():
            self._children[parts[0]] = int(parts[1])
        return Block(Kind.HEADING, text, level=level, label=label)

    def _printed(self, text: str, hashes: int) -> tuple[str | None, int]:
        printed = heading_label(text)
        if printed is None:
            return None, 1
        label = printed.label
        if text.lower().startswith(("appendix", "annex")):
            self._letter, self._roman = label[0], 0
        elif re.fullmatch(ROMAN, label) and (len(label) > 1 or self._is_next_roman(label)):
            self._letter, self._roman = "", int(label_key(label))
        elif len(label) == 1 and label.isalpha():
            # "A Simple Bound" as a subsection is a title, not appendix A.
            if text[1] == " " and label == "A" and self._open and hashes > self._open[0].hashes:
                return None, 1
            self._letter = label
            return label, 2 if self._roman else 1
        return label, printed.depth

    def _is_next_roman(self, letter: str) -> bool:
        """Whether "I", "V" or "X" is a number here, and not the letter of a subsection or an appendix."""
        return label_key(letter) == str(self._roman + 1) and self._letter != "H"
