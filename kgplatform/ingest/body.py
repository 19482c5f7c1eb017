"""Assembling the blocks of a paper whose file marks its citations, figures and tables by key."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from kgplatform.document import Block, Citation, CrossReference, Document, Kind
from kgplatform.ingest.labels import caption_label, heading_label
from kgplatform.ingest.linking import link
from kgplatform.ingest.markdown.outline import Outline

_MAIN_SECTION = re.compile(
    r"(?:introduction|background|related work|(?:materials? and |online )?methods?|discussion|conclusions?"
    r"|results?(?: and discussion)?|acknowledge?ments?|appendi(?:x|ces)\b.*|supplementary \w+|funding)\W*",
    re.IGNORECASE,
)
_LONGEST_RANGE = 100
_RANGE = re.compile(r"(\d{1,4})\s*[-‐‑‒–—−]+\s*(\d{1,4})")
_DASH = re.compile(r"[\s\])]*[-‐‑‒–—−]+[\s\[(]*")


class Mark(NamedTuple):
    """`text[start:end]` points at the bibliography entry or block that the file calls `key`."""

    start: int
    end: int
    key: str


class Passage(NamedTuple):
    text: str
    marks: tuple[Mark, ...] = ()


class Float(NamedTuple):
    """A figure, table or captioned formula."""

    kind: Kind
    label: str | None
    content: Passage
    caption: Passage


class Body:
    """Collects blocks in reading order, then turns their marks into citations and cross-references."""

    def __init__(self, floats: Mapping[str, Float]) -> None:
        """`floats` are those that the file keeps apart from the text. Each follows its first mention."""
        self._waiting = dict(floats)
        self._blocks: list[Block] = []
        self._marks: list[tuple[Mark, ...]] = []
        self._positions: dict[str, int] = {}
        self._outline = Outline()
        self._is_numbered = False

    def add(
        self, kind: Kind, passage: Passage, key: str | None = None, label: str | None = None, level: int = 0
    ) -> None:
        if passage.text:
            self._append(Block(kind, passage.text, level, label), passage.marks, key)
            for mark in passage.marks:
                if mark.key in self._waiting:
                    self.add_float(self._waiting.pop(mark.key), mark.key)

    def add_flat_heading(self, text: str, key: str | None = None) -> None:
        """Add a heading from a file that does not nest its sections; its number or name tells its level."""
        number = heading_label(text)
        # In a paper without numbers, the "A" of "A Simple Bound" is a word.
        if number and (self._is_numbered or not (text[0].isalpha() and text[1] == " ")):
            self._is_numbered = True
        else:
            number = None
        # Two steps down, the outline takes a heading for a run-in one and gives it no number.
        heading = self._outline.heading(text, 1 if number or _MAIN_SECTION.fullmatch(text) else 3)
        self._append(heading, (), key)

    def add_float(self, item: Float, key: str | None = None) -> None:
        position = len(self._blocks)
        self._append(Block(item.kind, item.content.text, label=item.label), item.content.marks, key)
        if item.caption.text:
            self._append(
                Block(Kind.CAPTION, item.caption.text, caption_of=position), item.caption.marks, None
            )

    def add_unmentioned_floats(self) -> None:
        for key, item in self._waiting.items():
            self.add_float(item, key)
        self._waiting.clear()

    def finish(self, document: Document, reference_keys: Iterable[str | None], curated: bool) -> Document:
        """`document` with these blocks, linked.

        The marks of a `curated` file are its publisher's: they are complete for citations and are always
        right. Those of a PDF parser give way to a figure's or table's printed number.
        """
        self.add_unmentioned_floats()
        entries = {key: index for index, key in enumerate(reference_keys) if key}
        cited = [
            replace(block, citations=_citations(block.text, marks, entries, document)) if marks else block
            for block, marks in zip(self._blocks, self._marks, strict=True)
        ]
        all_marked = curated and any(block.citations for block in cited)
        linked = link(replace(document, blocks=tuple(cited)))
        blocks = []
        for block, own, marks in zip(linked.blocks, cited, self._marks, strict=True):
            marked, found = self._cross_references(block.text, marks), list(block.cross_references)
            resolved = [mention for mention in found if mention.target is not None]
            mentions = (
                _without_overlaps(marked, found) if curated else _without_overlaps(resolved, marked, found)
            )
            citations = own.citations if all_marked else block.citations
            blocks.append(replace(block, citations=citations, cross_references=mentions))
        return replace(linked, blocks=tuple(blocks))

    def _append(self, block: Block, marks: tuple[Mark, ...], key: str | None) -> None:
        if key:
            self._positions.setdefault(key, len(self._blocks))
        self._blocks.append(block)
        self._marks.append(marks)

    def _cross_references(self, text: str, marks: Iterable[Mark]) -> list[CrossReference]:
        mentions = []
        for start, end, key in marks:
            if (position := self._positions.get(key)) is not None:
                target = self._blocks[position]
                label = target.label or float_number(text[start:end]) or ""
                mentions.append(CrossReference(start, end, target.kind, label, position))
        return mentions


def float_number(text: str) -> str | None:
    """The label in "Figure 2", "(Fig. 2B)" or a bare "(3)"."""
    text = text.strip("()[] .:|")
    if found := caption_label(text):
        return found.label
    return text or None


def _citations(
    text: str, marks: Iterable[Mark], entries: Mapping[str, int], document: Document
) -> tuple[Citation, ...]:
    """Files mark only the ends of "[1]–[3]" and often only the start of "[1–3]"."""

    def number(index: int) -> str:
        return (
            (document.references[index].label or str(index + 1)) if index < len(document.references) else ""
        )

    citations: list[Citation] = []
    previous = None
    for start, end, key in marks:
        if (index := entries.get(key)) is None:
            continue
        if (
            previous
            and index - previous.reference <= _LONGEST_RANGE
            and _DASH.fullmatch(text, previous.end, start)
            and number(index) in text[start:end]
        ):
            citations += [Citation(previous.end, start, i) for i in range(previous.reference + 1, index)]
        previous = Citation(start, end, index)
        citations.append(previous)
        for first, last in _RANGE.findall(text, start, end):
            stop = index + int(last) - int(first)
            if first == number(index) and 0 < stop - index <= _LONGEST_RANGE and last == number(stop):
                citations += [Citation(start, end, i) for i in range(index + 1, stop + 1)]
    return tuple(dict.fromkeys(citations))


def _without_overlaps(*preferences: list[CrossReference]) -> tuple[CrossReference, ...]:
    kept: list[CrossReference] = []
    for mentions in preferences:
        taken = {offset for mention in kept for offset in range(mention.start, mention.end)}
        kept += [mention for mention in mentions if taken.isdisjoint(range(mention.start, mention.end))]
    return tuple(sorted(kept, key=lambda mention: mention.start))
