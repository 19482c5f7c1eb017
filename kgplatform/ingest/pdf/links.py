"""Citations from the links that LaTeX's hyperref puts on them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import pymupdf
from msgspec.structs import replace

from kgplatform.document import Block, Box, Citation, Reference
from kgplatform.ingest.pdf.lines import Line

_TOKEN = re.compile(r"[^\s,;()\[\]]+")


class CitationLink(NamedTuple):
    page: int
    box: Box
    # The page and point that it leads to: just above the entry's first line.
    target: tuple[int, float, float]


def read_links(page: pymupdf.Page, targets: dict[str, tuple[int, float, float]]) -> list[CitationLink]:
    """`targets` remembers where each name leads, from page to page."""
    links = []
    # `Page.get_links` takes longer than extracting the page's text.
    link = pymupdf.mupdf.fz_load_links(page.this)
    while link.m_internal:
        if (uri := link.uri()).startswith("#nameddest=cite."):
            if uri not in targets:
                number, x, y = page.parent.resolve_link(uri)
                targets[uri] = number + 1, x, y
            rect = link.rect()
            links.append(CitationLink(page.number + 1, (rect.x0, rect.y0, rect.x1, rect.y1), targets[uri]))
        link = link.next()
    return links


class LinkedCitations:
    def __init__(self, links: list[CitationLink], references: Sequence[Reference]) -> None:
        entries = defaultdict(list)
        for i, reference in enumerate(references):
            entries[reference.regions[0].page].append((i, reference.regions[0].bbox))
        cited = {
            target: _entry_at(entries[target[0]], *target[1:]) for target in {link.target for link in links}
        }
        self._rows: dict[tuple[int, int], list[tuple[Box, int]]] = defaultdict(list)
        for page, box, target in links:
            if (entry := cited[target]) is not None:
                for y in range(round(box[1]) + 2, round(box[3]) + 2):
                    self._rows[page, y].append((box, entry))

    def add_to(self, block: Block, lines: list[Line], starts: list[int]) -> Block:
        """The block with a citation for each link to an entry that its wording did not give away."""
        citations = list(block.citations)
        for line, start in zip(lines, starts, strict=False):
            for box, entry in self._rows.get((line.sheet.page, round(line.base)), ()):
                if line.x0 - 2 < box[0] < line.x1 and all(c.reference != entry for c in citations):
                    # Only the line's ends are known, so the place is estimated and widened to whole words.
                    left, right = (
                        start + (x - line.x0) / (line.x1 - line.x0 + 1) * len(line.text) for x in box[::2]
                    )
                    words = [
                        w
                        for w in _TOKEN.finditer(block.text, start, start + len(line.text))
                        if w.end() > left and w.start() < right
                    ]
                    if words:
                        citations.append(Citation(words[0].start(), words[-1].end(), entry))
        if len(citations) == len(block.citations):
            return block
        return replace(block, citations=tuple(sorted(citations, key=lambda citation: citation.start)))


def _entry_at(entries: list[tuple[int, Box]], x: float, y: float) -> int | None:
    near = [(abs(box[1] - y - 3), i) for i, box in entries if -6 < box[1] - y < 16 and abs(box[0] - x) < 40]
    return min(near)[1] if near else None
