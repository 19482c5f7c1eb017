"""The text and graphics of each page, as PyMuPDF gives them, turned upright."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import pymupdf

from kgplatform.document import Box, HiddenText, Region
from kgplatform.ingest.labels import caption_label
from kgplatform.ingest.pdf.geometry import area, cluster
from kgplatform.ingest.pdf.glyphs import UNDECODED, UNKNOWN, decode
from kgplatform.ingest.pdf.hidden import Fragment, Visibility

# Images are left out, since PyMuPDF would encode each one. Ligatures are expanded.
_FLAGS = pymupdf.TEXT_COLLECT_VECTORS | pymupdf.TEXT_CLIP | UNDECODED
_TEXT, _VECTOR = 0, 3
_WHITE = 0xFFFFFF
# The turn, in degrees, that makes text of each direction run from left to right.
_TURNS = {(1, 0): 0, (0, -1): 90, (-1, 0): 180, (0, 1): 270}

BLANK = "is empty"
IMAGE_ONLY = "has only images and no text to read; it needs OCR"
UNMAPPED = "has fonts that do not say which letters they print; it needs OCR"


@dataclass(eq=False, slots=True)
class Sheet:
    """A page's text that runs in one direction. A page with a sideways table has two."""

    page: int
    width: float
    height: float
    # From the sheet's coordinates to those of the page as it is shown; None if they are the same.
    to_page: pymupdf.Matrix | None
    fragments: list[Fragment] = field(default_factory=list)
    # Images, drawings and rules, merged where they touch.
    graphics: list[Box] = field(default_factory=list)

    def region(self, box: Box, start: int = 0) -> Region:
        left, top, right, bottom = box if self.to_page is None else pymupdf.Rect(box) * self.to_page
        return Region(self.page, (round(left, 1), round(top, 1), round(right, 1), round(bottom, 1)), start)


@dataclass(slots=True)
class Page:
    sheets: list[Sheet]
    hidden_text: list[HiddenText]
    # Text at an angle that belongs to no sheet: axis labels, watermarks, arXiv's stamp.
    stamps: list[str]
    # Why the page gave no text, to follow "Page 3".
    trouble: str | None


def read_page(page: pymupdf.Page) -> Page:
    images = [info["bbox"] for info in page.get_image_info()] if page.get_images() else []
    first, hidden, turned = _read_sheet(page, 0, images)
    sheets = [first]
    letters = Counter({turn: sum(map(len, texts)) for turn, texts in turned.items()})
    upright = sum(len(span["text"]) for fragment in first.fragments for span in fragment)
    for turn in (90, 180, 270):
        if letters[turn] > max(200, 2 * upright) or any(map(caption_label, turned.get(turn, ()))):
            sheets.append(_read_sheet(page, turn, images)[0])
            del turned[turn]
    stamps = [text for texts in turned.values() for text in texts]
    return Page(sheets, hidden, stamps, _trouble(page, sheets, images))


def _trouble(page: pymupdf.Page, sheets: list[Sheet], images: list[Box]) -> str | None:
    text = "".join(
        [span["text"] for sheet in sheets for fragment in sheet.fragments for span in fragment]
    ).strip()
    if text.count(UNKNOWN) > 0.3 * len(text) > 30:
        for sheet in sheets:
            sheet.fragments.clear()
        return UNMAPPED
    if not text:
        return IMAGE_ONLY if sheets[0].graphics or page.get_image_info() else BLANK
    # A scan may carry a stamp or a page number as text.
    scanned = any(area(image) > 0.8 * sheets[0].width * sheets[0].height for image in images)
    return IMAGE_ONLY if scanned and len(text) < 200 else None


def _read_sheet(
    page: pymupdf.Page, turn: int, images: list[Box]
) -> tuple[Sheet, list[HiddenText], dict[int | None, list[str]]]:
    """The sheet, the page's hidden text, and its other text by the turn that would make it upright."""
    matrix = pymupdf.Matrix(turn)
    frame = page.rect * page.derotation_matrix * matrix
    matrix *= pymupdf.Matrix(1, 0, 0, 1, -frame.x0, -frame.y0)
    to_page = ~matrix * page.rotation_matrix if turn or page.rotation else None
    sheet = Sheet(page.number + 1, frame.width, frame.height, to_page)
    if turn:
        images = [tuple(pymupdf.Rect(image) * matrix) for image in images]

    blocks = page.get_textpage(pymupdf.INFINITE_RECT(), _FLAGS, matrix).extractDICT()["blocks"]
    vectors = [block for block in blocks if block["type"] == _VECTOR]
    texts = [block for block in blocks if block["type"] == _TEXT]
    sheet.graphics = _graphics(sheet, vectors, images)
    decode([span for block in texts for line in block["lines"] for span in line["spans"]])
    visibility = Visibility(page, sheet, texts, vectors, images)
    turned: dict[int | None, list[str]] = {}
    for block in texts:
        for line in block["lines"]:
            spans = visibility.visible_spans(line, block["number"])
            if not spans:
                continue
            across, down = line["dir"]
            if across > 0.995:
                sheet.fragments.append(spans)
            else:
                direction = _TURNS.get((round(across, 1), round(down, 1)))
                turned.setdefault(direction, []).append("".join([span["text"] for span in spans]))
    return sheet, visibility.hidden_text(), turned


def _graphics(sheet: Sheet, vectors: list[dict[str, Any]], images: list[Box]) -> list[Box]:
    boxes = [*(vector["bbox"] for vector in vectors if vector["color"] != _WHITE), *images]
    backdrop = 0.75 * sheet.width * sheet.height
    return cluster(cluster((box for box in boxes if area(box) < backdrop), 1), 1)
