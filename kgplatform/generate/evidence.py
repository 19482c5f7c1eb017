"""Pointing at a place in a paper."""

from __future__ import annotations

from collections.abc import Sequence

from kgplatform.document import Document, Kind, Region
from kgplatform.generate.draft import Evidence
from kgplatform.text import sentence_spans

_LONGEST_QUOTE = 400


def passage(document: Document, element: int | None, start: int = 0, end: int | None = None) -> Evidence:
    """A stretch of one element, or of the abstract where `element` is None."""
    if element is None:
        text, regions, place = document.abstract or "", document.abstract_regions, "Abstract"
    else:
        block = document.blocks[element]
        headings = (b.text for b in document.blocks[element::-1] if b.kind is Kind.HEADING)
        text, regions, place = block.text, block.regions, next(headings, "")
    return _located(text[start:end], regions, start, place, element)


def sentence_at(document: Document, element: int | None, offset: int) -> Evidence:
    """The sentence that holds the character at `offset`."""
    text = document.blocks[element].text if element is not None else document.abstract or ""
    start, end = next((span for span in sentence_spans(text) if offset < span[1]), (0, len(text)))
    if offset - start > _LONGEST_QUOTE * 3 // 4:
        start = text.rfind(" ", start, offset - _LONGEST_QUOTE // 2) + 1 or start
    return passage(document, element, start, end)


def entry(document: Document, index: int) -> Evidence:
    """An entry of the bibliography."""
    reference = document.references[index]
    return _located(reference.raw or reference.title or "", reference.regions, 0, "References", None)


def shortened(text: str, length: int = _LONGEST_QUOTE) -> str:
    """Cut between words and with nothing added, so that a search of the paper finds it."""
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length + 1].rpartition(" ")[0] or text[:length]


def _located(text: str, regions: Sequence[Region], start: int, place: str, element: int | None) -> Evidence:
    region = next((region for region in reversed(regions) if region.start <= start), None)
    page, bbox = (region.page, region.bbox) if region else (None, None)
    return Evidence(shortened(text), place or None, element, page, bbox)
