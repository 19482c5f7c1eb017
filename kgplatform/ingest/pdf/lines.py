"""Printed lines, with their text and type."""

from __future__ import annotations

import re
from dataclasses import dataclass

from kgplatform.document import Box
from kgplatform.ingest.pdf.characters import GAP, LOWER, RAISE, clean, unmarked
from kgplatform.ingest.pdf.fonts import Style, style_of
from kgplatform.ingest.pdf.hidden import Span
from kgplatform.ingest.pdf.rows import build_rows, weight_of
from kgplatform.ingest.pdf.sheets import Sheet

_SPACES = re.compile(rf"[ {GAP}]*\t[ \t{GAP}]*|[ {GAP}]{{2,}}")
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

    @property
    def in_one_voice(self) -> bool:
        """Uniform, or bold throughout, as a heading with the name of a species in it is."""
        return self.uniform or (self.first_style.bold and self.style.bold and self.last_style.bold)


def build_lines(sheet: Sheet, columns: set[int]) -> list[Line]:
    lines = [line for row in build_rows(sheet, columns) if (line := _line(sheet, row.order, row.spans))]
    return _attach_drop_caps(lines)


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
        main = max([span for span, s in zip(inked, styles, strict=True) if s == style], key=weight_of)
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
