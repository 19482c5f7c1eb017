"""A paper as it is shown beside its draft, with the place of each piece of evidence."""

from __future__ import annotations

from pathlib import Path

import pymupdf
from msgspec import Struct

from kgplatform.document import Box, Document
from kgplatform.errors import InputError
from kgplatform.generate.draft import Draft, Evidence
from kgplatform.generate.pages import quote_boxes
from kgplatform.ingest.reading import parse

# Later pages are drawn only if they hold evidence.
MOST_PAGES = 60
_LONGER_SIDE_PIXELS = 2000
_JPEG_QUALITY = 80


class PageImage(Struct, frozen=True):
    number: int
    # In points, as the boxes are.
    width: float
    height: float
    jpeg: bytes


class Passage(Struct, frozen=True):
    # A `Kind` of block, or "title", "abstract" or "reference".
    kind: str
    text: str


class OnPage(Struct, frozen=True, tag=True):
    page: int
    boxes: list[Box]


class InText(Struct, frozen=True, tag=True):
    passage: int
    # The words there to highlight.
    quote: str


class ReadingView(Struct, frozen=True):
    """Has `pages` where the PDF is at hand, and else `passages`."""

    pages: list[PageImage]
    page_count: int
    passages: list[Passage]
    # For each of `Draft.remarks()`, for each piece of its evidence: where it is, if it is in the paper.
    places: list[list[OnPage | InText | None]]


def reading_view(draft: Draft, document: Document, file: bytes | None) -> ReadingView:
    """`file` is what `document` was read from."""
    evidence = [remark.evidence for _, remark in draft.remarks()]
    if file and document.source.lower().endswith(".pdf"):
        with pymupdf.open(stream=file, filetype="pdf") as pdf:
            cited = {piece.page for pieces in evidence for piece in pieces}
            numbers = [n for n in range(1, len(pdf) + 1) if n <= MOST_PAGES or n in cited]
            return ReadingView(
                [_image(pdf[number - 1], number) for number in numbers],
                len(pdf),
                [],
                [[_on_page(pdf, piece) for piece in pieces] for pieces in evidence],
            )
    passages = _passages(document)
    return ReadingView(
        [], 0, passages, [[_in_text(passages, piece) for piece in pieces] for pieces in evidence]
    )


def original_pdf(document: Document) -> bytes | None:
    """The file of a stored paper, if it is still where it was and still holds that text."""
    path = Path(document.source)
    try:
        if path.suffix.lower() == ".pdf" and parse(path).blocks == document.blocks:
            return path.read_bytes()
    except (InputError, OSError):
        pass
    return None


def _image(page: pymupdf.Page, number: int) -> PageImage:
    width, height = page.rect.width, page.rect.height
    zoom = _LONGER_SIDE_PIXELS / max(width, height)
    pixels = page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom))
    return PageImage(number, width, height, pixels.pil_tobytes("JPEG", quality=_JPEG_QUALITY))


def _on_page(pdf: pymupdf.Document, evidence: Evidence) -> OnPage | None:
    boxes = quote_boxes(pdf, evidence)
    return OnPage(evidence.page, boxes) if evidence.page and boxes else None


# The title and the abstract come before the blocks, even where they are empty.
_FRONT = 2


def _passages(document: Document) -> list[Passage]:
    texts = [
        ("title", document.title or ""),
        ("abstract", document.abstract or ""),
        *((block.kind.value, block.text) for block in document.blocks),
        *(("reference", reference.raw or reference.title or "") for reference in document.references),
    ]
    return [Passage(kind, " ".join(text.split())) for kind, text in texts]


def _in_text(passages: list[Passage], evidence: Evidence) -> InText | None:
    if evidence.paper_id:
        return None
    if evidence.element is not None:
        return InText(_FRONT + evidence.element, evidence.quote)
    kinds = ("reference",) if evidence.place == "References" else ("abstract", "title")
    found = (
        i for i, passage in enumerate(passages) if passage.kind in kinds and evidence.quote in passage.text
    )
    return next((InText(index, evidence.quote) for index in found), None)
