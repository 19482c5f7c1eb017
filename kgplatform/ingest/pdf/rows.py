"""Gathering the fragments that PyMuPDF cuts a printed line into."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass

from kgplatform.ingest.labels import caption_label
from kgplatform.ingest.pdf.hidden import Span
from kgplatform.ingest.pdf.sheets import Sheet

_MARK = re.compile(r"[\d\s,*†‡–-]+")
_ITEM_NUMBER = re.compile(r"\d{1,3}\.\s*|\[\d{1,3}\]\s*")
_LABEL = re.compile(r"\s*(?:[\[(]?\d{1,3}(?:\.\d{1,2})*[\]).]?|[^\w\s])\s*")


@dataclass(slots=True)
class Row:
    spans: list[Span]
    order: int
    x0: float
    x1: float
    # Of its weightiest span.
    base: float
    size: float
    weight: float

    def absorb(self, other: Row) -> None:
        self.spans = self.spans + other.spans
        self.x0, self.x1 = min(self.x0, other.x0), max(self.x1, other.x1)
        if other.weight > self.weight:
            self.order, self.base, self.size, self.weight = other.order, other.base, other.size, other.weight


def column_starts(sheets: list[Sheet]) -> set[int]:
    """Where long fragments often begin, other than at the left of the page."""
    starts: Counter[int] = Counter()
    for sheet in sheets:
        for fragment in sheet.fragments:
            left = fragment[0]["bbox"][0]
            if fragment[-1]["bbox"][2] - left > 0.2 * sheet.width:
                starts[round(left) if left > 0.3 * sheet.width else 0] += 1
    least = max(4, 0.03 * starts.total())
    return {x + step for x, count in starts.items() if x and count >= least for step in (-1, 0, 1)}


def build_rows(sheet: Sheet, columns: set[int]) -> list[Row]:
    rows: list[Row] = []
    for fragment in sheet.fragments:
        spans = [span for span in fragment if not span["text"].isspace()]
        if not spans:
            continue
        main = spans[0] if len(spans) == 1 else max(spans, key=weight_of)
        x0, x1 = spans[0]["bbox"][0], spans[-1]["bbox"][2]
        row = Row(fragment, len(rows), x0, x1, main["origin"][1], main["size"], weight_of(main))
        if rows and _follows(rows[-1], row, columns):
            rows[-1].absorb(row)
        else:
            rows.append(row)
    return _interleave(rows)


def weight_of(span: Span) -> float:
    return len(span["text"]) * span["size"]


def _follows(row: Row, piece: Row, columns: set[int]) -> bool:
    """Whether the piece that was painted next goes on with the same line."""
    smaller, em = (row.size, piece.size) if row.size < piece.size else (piece.size, row.size)
    # Large operators and radicals hang from a point well above the baseline.
    reach = 0.95 if piece.weight < 3 * piece.size or row.weight < 3 * row.size else 0.6
    if em > 14 and em > 1.9 * smaller:
        reach *= smaller / em
    if abs(piece.base - row.base) > reach * em or piece.x0 < max(row.x0 - 0.1, row.x1 - 5 * em):
        return False
    gap = piece.x0 - row.x1
    if gap < -2 * em and piece.base - row.base > 0.5 * em and _ITEM_NUMBER.fullmatch(piece.spans[0]["text"]):
        return False
    if gap < 0.8 * em:
        return True
    both_long = min(row.x1 - row.x0, piece.x1 - piece.x0) > 15 * em
    other_column = round(piece.x0) in columns or (gap > 2.5 * em and both_long)
    text = piece.spans[0]["text"]
    return not other_column and not caption_label(text) and text.replace(" ", "").lower() != "abstract"


def _interleave(rows: list[Row]) -> list[Row]:
    """Join the pieces of a line that were painted apart: italics, superscripts, the number of an entry."""
    kept: list[Row] = []
    for row in sorted(rows, key=lambda row: row.base):
        for i in range(len(kept) - 1, max(-1, len(kept) - 9), -1):
            other = kept[i]
            if row.base - other.base > 0.55 * row.size:
                break
            if _interleaves(other, row):
                row.absorb(kept.pop(i))
                # Some programs print a line twice to make it bold.
                unique = {(span["text"], round(span["bbox"][0] / 3)): span for span in row.spans}
                row.spans = sorted(unique.values(), key=lambda span: span["bbox"][0] + span["bbox"][2])
        kept.append(row)
    return sorted(kept, key=lambda row: row.order)


def _interleaves(upper: Row, lower: Row) -> bool:
    left, right = (upper, lower) if upper.x0 < lower.x0 else (lower, upper)
    gap, em = right.x0 - left.x1, lower.size
    if gap > 3 * em:
        return False
    if lower.base - upper.base > 0.15 * em:
        marks = upper.size < 0.9 * em and all(_MARK.fullmatch(span["text"]) for span in upper.spans)
        return marks and gap < 0.4 * em and lower.weight > 5 * em
    if gap < 0.6 * em:
        return upper.size < 1.5 * em < 2.25 * upper.size
    label = "".join(span["text"] for span in left.spans[:3])
    # An equation's number stands just across the gutter from the next column.
    if "(" in label and gap > 1.3 * em:
        return False
    return len(left.spans) < 3 and bool(_LABEL.fullmatch(label)) and right.weight > 5 * em
