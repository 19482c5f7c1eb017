"""Printed lines, from the fragments that PyMuPDF cuts them into."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass

from kgplatform.document import Box
from kgplatform.ingest.labels import caption_label
from kgplatform.ingest.pdf.fonts import Style, style_of
from kgplatform.ingest.pdf.hidden import Span
from kgplatform.ingest.pdf.sheets import Sheet
from kgplatform.ingest.pdf.spelling import GAP, LOWER, RAISE, clean, unmarked

_SPACES = re.compile(rf"[ {GAP}]*\t[ \t{GAP}]*|[ {GAP}]{{2,}}")
_MARK = re.compile(r"[\d\s,*†‡–-]+")
_LABEL = re.compile(r"\s*(?:[\[(]?\d{1,3}(?:\.\d{1,2})*[\]).]?|[^\w\s])\s*")
_LETTER = re.compile(r"[^\W\d_]")
# A gap of this many ems separates cells or names, not words. It is kept as a tab.
_CELL_GAP = 1.4


@dataclass(eq=False, slots=True)
class Line:
    sheet: Sheet
    # Its place among the sheet's lines in the order of painting.
    order: int
    text: str
    # `text` with its superscripts between RAISE and LOWER.
    marked: str
    x0: float
    x1: float
    base: float
    size: float
    # Of most of the letters, of the first ones and of the last ones.
    style: Style
    first_style: Style
    last_style: Style
    # How many characters at the start are in `first_style`.
    lead: int
    # The share of characters in mathematical fonts.
    math: float
    pale: bool

    @property
    def box(self) -> Box:
        return self.x0, self.base - 0.8 * self.size, self.x1, self.base + 0.2 * self.size

    @property
    def uniform(self) -> bool:
        return self.lead == len(self.text)


@dataclass(slots=True)
class _Row:
    spans: list[Span]
    order: int
    x0: float
    x1: float
    # Of its weightiest span.
    base: float
    size: float
    weight: float

    def absorb(self, other: _Row) -> None:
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


def build_lines(sheet: Sheet, columns: set[int]) -> list[Line]:
    rows: list[_Row] = []
    for fragment in sheet.fragments:
        spans = [span for span in fragment if not span["text"].isspace()]
        if not spans:
            continue
        main = spans[0] if len(spans) == 1 else max(spans, key=_weight)
        x0, x1 = spans[0]["bbox"][0], spans[-1]["bbox"][2]
        row = _Row(fragment, len(rows), x0, x1, main["origin"][1], main["size"], _weight(main))
        if rows and _follows(rows[-1], row, columns):
            rows[-1].absorb(row)
        else:
            rows.append(row)
    lines = [line for row in _interleave(rows) if (line := _line(sheet, row.order, row.spans))]
    return _attach_drop_caps(lines)


def _weight(span: Span) -> float:
    return len(span["text"]) * span["size"]


def _follows(row: _Row, piece: _Row, columns: set[int]) -> bool:
    """Whether the piece that was painted next goes on with the same line."""
    smaller, em = (row.size, piece.size) if row.size < piece.size else (piece.size, row.size)
    # Large operators and radicals hang from a point well above the baseline.
    reach = 0.95 if piece.weight < 3 * piece.size or row.weight < 3 * row.size else 0.6
    if em > 14 and em > 1.9 * smaller:
        reach *= smaller / em
    if abs(piece.base - row.base) > reach * em or piece.x0 < max(row.x0 - 0.1, row.x1 - 5 * em):
        return False
    gap = piece.x0 - row.x1
    if gap < 0.8 * em:
        return True
    both_long = min(row.x1 - row.x0, piece.x1 - piece.x0) > 15 * em
    other_column = round(piece.x0) in columns or (gap > 2.5 * em and both_long)
    text = piece.spans[0]["text"]
    return not other_column and not caption_label(text) and text.replace(" ", "").lower() != "abstract"


def _interleave(rows: list[_Row]) -> list[_Row]:
    """Join the pieces of a line that were painted apart: italics, superscripts, the number of an entry."""
    kept: list[_Row] = []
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


def _interleaves(upper: _Row, lower: _Row) -> bool:
    left, right = (upper, lower) if upper.x0 < lower.x0 else (lower, upper)
    gap, em = right.x0 - left.x1, lower.size
    if gap > 3 * em:
        return False
    if lower.base - upper.base > 0.15 * em:
        marks = upper.size < 0.9 * em and all(_MARK.fullmatch(span["text"]) for span in upper.spans)
        return marks and gap < 0.4 * em and lower.weight > 5 * em
    if gap < 0.6 * em:
        return upper.size < 1.5 * em < 2.25 * upper.size
    labelled = len(left.spans) < 3 and _LABEL.fullmatch("".join(span["text"] for span in left.spans))
    return bool(labelled) and right.weight > 5 * em


def _line(sheet: Sheet, order: int, spans: list[Span]) -> Line | None:
    inked = [span for span in spans if not span["text"].isspace()]
    styles = [style_of(span["font"], span["size"], span["flags"], span["color"]) for span in inked]
    if len(inked) == 1:
        main, math = inked[0], float(styles[0].math)
        style = first = last = styles[0]
        marked = _tidy(main["text"])
        text = unmarked(marked)
        lead, size = len(text), main["size"]
    else:
        counts: dict[Style, float] = {}
        for span, style in zip(inked, styles, strict=True):
            counts[style] = counts.get(style, 0) + len(span["text"])
        math = sum([count for style, count in counts.items() if style.math]) / sum(counts.values())
        largest = max(
            [style.size for style, count in counts.items() if count > 1 or not style.math], default=0
        )
        style = max(
            counts, key=lambda s: counts[s] * (0.2 if s.math else 1) * (0.2 if s.size < 0.76 * largest else 1)
        )
        main = max([span for span, s in zip(inked, styles, strict=True) if s == style], key=_weight)
        size = main["size"]
        pieces = _pieces(spans, main)
        marked = _tidy("".join(pieces))
        text = unmarked(marked)
        if text.isupper() and style.size < largest < 1.45 * style.size:  # Small capitals.
            size, style = largest, style._replace(size=largest)
        worded = [
            (i, s)
            for i, (span, s) in enumerate(zip(inked, styles, strict=True))
            if not s.math and pieces[i][-1:] != LOWER and _LETTER.search(span["text"])
        ]
        first, last = (worded[0][1], worded[-1][1]) if worded else (style, style)
        change = next((i for i, s in worded if s.face != first.face), None)
        lead = len(text) if change is None else len(unmarked(_tidy("".join(pieces[:change]))))
    if not text:
        return None
    head, tail = inked[0], inked[-1]
    x0, x1 = head["bbox"][0], max([span["bbox"][2] for span in inked])
    # Word processors indent and pad with spaces.
    if head["text"][0] == " ":
        x0 += 0.25 * head["size"] * (len(head["text"]) - len(head["text"].lstrip()))
    if tail["text"][-1] == " ":
        x1 -= 0.25 * tail["size"] * (len(tail["text"]) - len(tail["text"].rstrip()))
    pale = main["alpha"] < 160 or (style.coloured and 0x90 < min(main["color"].to_bytes(3)) < 0xF8)
    base = main["origin"][1]
    return Line(
        sheet, order, text, marked, x0, max(x0, x1), base, max(size, 1), style, first, last, lead, math, pale
    )


def _pieces(spans: list[Span], main: Span) -> list[str]:
    """The text of each span that has ink, with the space before it and superscripts marked."""
    em, base = main["size"], main["origin"][1]
    pieces = []
    right, spaced = spans[0]["bbox"][0], False
    for span in spans:
        text = span["text"]
        if text.isspace():
            spaced = True
            continue
        gap = span["bbox"][0] - right
        space = (
            "\t"
            if gap > _CELL_GAP * em
            else GAP
            if gap > 0.7 * em
            else " "
            if spaced or gap > 0.18 * em
            else ""
        )
        if span["size"] < 0.9 * em and base - span["origin"][1] > 0.15 * em:
            space += " " if text[0] == " " else ""
            spaced, text = text[-1] == " ", f"{RAISE}{text.strip()}{LOWER}"
        else:
            spaced = False
        pieces.append(space + text)
        right = span["bbox"][2]
    return pieces


def _tidy(text: str) -> str:
    text = clean(text)
    if RAISE in text:
        text = text.replace(LOWER + RAISE, "").replace(f"{LOWER} {RAISE}", " ")
    if "  " in text or "\t" in text or GAP in text:
        text = _SPACES.sub(lambda gap: "\t" if "\t" in gap[0] or len(gap[0]) > 5 else GAP, text)
    return text.strip()


def _attach_drop_caps(lines: list[Line]) -> list[Line]:
    capitals = [line for line in lines if len(line.text) == 1 and line.size > 15 and line.text.isupper()]
    for capital in capitals[:10]:
        beside = [
            line
            for line in lines
            if -3 < line.x0 - capital.x1 < line.size < capital.size / 1.7
            and capital.base - capital.size < line.base < capital.base + 0.6 * line.size
        ]
        if beside:
            first = min(beside, key=lambda line: line.base)
            first.text, first.marked = capital.text + first.text, capital.text + first.marked
            first.lead += 1
            for line in beside:
                line.x0 = capital.x0
            lines.remove(capital)
    return lines
