"""Telling the text that a reader sees from the text that is only in the file."""

from __future__ import annotations

import re
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pymupdf

from kgplatform.document import Box, HiddenText
from kgplatform.ingest.pdf.geometry import area, holds, near, union, y_overlap

if TYPE_CHECKING:
    from kgplatform.ingest.pdf.sheets import Sheet

# A run of one style, and a line of them, as in PyMuPDF's "dict" output.
Span = dict[str, Any]
Fragment = list[Span]

_SMALLEST_TEXT = 3.0
_SMALLEST_LABEL = 1.5
_LEAST_ALPHA = 20
# Out of 255, in the colour channel that differs most.
_LEAST_CONTRAST = 24
_WHITE = 0xFFFFFF
_WORD = re.compile(r"(?<!\S)[^\W\d_]{2,30}(?![\w=+/])")
# Figures are full of stray invisible labels. It takes a phrase to address a reader.
_WORDS_IN_A_PHRASE = 5


class Visibility:
    """Sorts the spans of one sheet. Colours decide what is suspect; a rendering of the spot confirms it."""

    def __init__(
        self,
        page: pymupdf.Page,
        sheet: Sheet,
        texts: list[dict[str, Any]],
        vectors: list[dict[str, Any]],
        images: list[Box],
    ) -> None:
        self._page, self._sheet, self._texts, self._images = page, sheet, texts, images
        self._frame = (0.0, 0.0, sheet.width, sheet.height)
        fills = [v for v in vectors if not v["stroked"] and v["bbox"][3] - v["bbox"][1] > 3]
        # The largest only: a heat map has thousands.
        fills = sorted((v for v in fills if v["bbox"][2] - v["bbox"][0] > 6), key=lambda v: -area(v["bbox"]))
        self._fills = sorted(fills[:60], key=lambda fill: -fill["number"])
        self._found: list[tuple[str, str, Box]] = []

    def visible_spans(self, line: dict[str, Any], order: int) -> Fragment:
        """The spans that can be seen. `order` is the place of the line's block in the painting order."""
        box = line["bbox"]
        plain = holds(self._frame, box) and not (self._fills and self._fill_at(box))
        visible = []
        for span in line["spans"]:
            if plain and span["color"] < 0xE00000 and span["alpha"] == 255 and span["size"] >= _SMALLEST_TEXT:
                visible.append(span)
            elif reason := self._reason(span, order):
                self._found.append((span["text"], reason, span["bbox"]))
            else:
                visible.append(span)
        return visible

    def hidden_text(self) -> list[HiddenText]:
        """What was kept out, with neighbouring spans joined into passages."""
        passages: list[list[tuple[str, str, Box]]] = []
        for found in self._found:
            if passages and passages[-1][-1][1] == found[1] and near(passages[-1][-1][2], found[2], 15):
                passages[-1].append(found)
            else:
                passages.append([found])
        hidden = []
        for passage in passages:
            texts, reasons, boxes = zip(*passage, strict=True)
            text, box = _join(texts, boxes), union(boxes)
            if len(_WORD.findall(text)) >= (_WORDS_IN_A_PHRASE if self._by_a_figure(box) else 1):
                hidden.append(HiddenText(text, reasons[0], self._sheet.page, self._sheet.region(box).bbox))
        return hidden

    def _reason(self, span: Span, order: int) -> str | None:
        box = span["bbox"]
        if not near(self._frame, box, -1):
            return "off the page"
        if span["alpha"] < _LEAST_ALPHA:
            return None if self._is_scan else "invisible"
        if span["size"] < _SMALLEST_TEXT and self._is_tiny(span):
            return "tiny"
        fill = self._fill_at(box)
        if fill and fill["number"] > order:
            covered = fill["alpha"] == 255 and fill["isrect"]
            return "invisible" if covered and self._looks_blank(span) else None
        if _contrast(span["color"], fill["color"] if fill else _WHITE) < _LEAST_CONTRAST:
            return (
                ("white" if span["color"] >= 0xE00000 else "invisible") if self._looks_blank(span) else None
            )
        return None

    def _is_tiny(self, span: Span) -> bool:
        left, top, right, bottom = box = span["bbox"]
        # Bitmap fonts may claim any size, so the letters must be narrow too.
        if max(right - left, bottom - top) > _SMALLEST_TEXT * max(2, len(span["text"]) / 1.4):
            return False
        return span["size"] < _SMALLEST_LABEL or not self._by_a_figure(box)

    def _fill_at(self, box: Box) -> dict[str, Any] | None:
        """The filled shape that was painted last, of those under or over the box."""
        left, right, middle = box[0] + 2, box[2] - 2, (box[1] + box[3]) / 2
        for fill in self._fills:
            shape = fill["bbox"]
            if shape[1] < middle < shape[3] and shape[0] <= left and right <= shape[2]:
                return fill
        return None

    def _by_a_figure(self, box: Box) -> bool:
        return any(g[3] - g[1] > 15 and near(g, box, 12) for g in self._sheet.graphics)

    def _looks_blank(self, span: Span) -> bool:
        if not span["text"].strip():
            return False
        # Rendering an image is slow, and a short label on one is there to be seen.
        if len(span["text"]) < 12 and any(holds(image, span["bbox"]) for image in self._images):
            return False
        left, top, right, bottom = span["bbox"]
        inset = 0.3 * min(bottom - top, right - left)
        spot = self._sheet.region((left + inset, top + inset, right - inset, bottom - inset)).bbox
        pixels = self._drawing.get_pixmap(colorspace=pymupdf.csGRAY, alpha=False, clip=spot).samples
        if not pixels:
            return False
        # Other text may cross the spot, but pale letters show only on a ground that is mostly darker.
        if span["color"] >= 0xE00000:
            return sorted(pixels)[len(pixels) * 3 // 4] > 255 - _LEAST_CONTRAST
        return max(pixels) - min(pixels) < _LEAST_CONTRAST

    @cached_property
    def _drawing(self) -> pymupdf.DisplayList:
        return self._page.get_displaylist(annots=False)

    @cached_property
    def _is_scan(self) -> bool:
        """Whether the page is a picture, with nearly all of its text invisible: the work of OCR."""
        if sum(map(area, self._images)) < 0.5 * area(self._frame):
            return False
        spans = [span for block in self._texts for line in block["lines"] for span in line["spans"]]
        invisible = sum(len(span["text"]) for span in spans if span["alpha"] < _LEAST_ALPHA)
        return invisible > 0.6 * sum(len(span["text"]) for span in spans)


def _contrast(a: int, b: int) -> int:
    return max(abs(x - y) for x, y in zip(a.to_bytes(3), b.to_bytes(3), strict=True))


def _join(texts: tuple[str, ...], boxes: tuple[Box, ...]) -> str:
    pieces = [texts[0]]
    for text, before, box in zip(texts[1:], boxes, boxes[1:], strict=False):
        touching = y_overlap(before, box) > 0 and abs(box[0] - before[2]) < 0.1 * (box[3] - box[1])
        pieces.append(text if touching else f" {text}")
    return " ".join("".join(pieces).split())
