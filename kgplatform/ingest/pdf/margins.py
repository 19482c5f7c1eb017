"""Taking out what is printed around the paper: line numbers, running heads and watermarks."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from itertools import accumulate, pairwise

from kgplatform.ingest.labels import caption_label
from kgplatform.ingest.pdf.hidden import Span
from kgplatform.ingest.pdf.lines import Line
from kgplatform.ingest.pdf.sheets import Sheet

_NOT_LETTERS = re.compile(r"[\W\d_]+")
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:page\s*)?(?:\d{1,5}|[ivx]{1,5})(?:\s*(?:of|/)\s*\d+)?\W*")
_OUTER_NUMBER = re.compile(r"^\d{1,5}(?!\S)|(?<=\s)\d{1,5}$")
_WIDEST_PAGE = 3000
_WATERMARK_SIZE = 26


def drop_line_numbers(sheets: list[Sheet]) -> None:
    """Remove columns of evenly rising numbers that stand where the document prints no text."""
    starts = [[0] * (_WIDEST_PAGE + 1) for _ in range(2)]
    numbers: dict[Sheet, list[Span]] = defaultdict(list)
    for sheet in sheets:
        edges = starts[sheet.page % 2]
        for fragment in sheet.fragments:
            for span in fragment:
                if len(text := span["text"]) > 25:
                    edges[_point(span["bbox"][0])] += 1
                    edges[_point(span["bbox"][2])] -= 1
                elif (span is fragment[0] or span is fragment[-1]) and text.strip().isdecimal():
                    numbers[sheet].append(span)
    cover = [list(accumulate(edges)) for edges in starts]
    sparse = [0.2 * max(counts) for counts in cover]
    rulers = {}
    for sheet, spans in numbers.items():
        side = sheet.page % 2
        outside = [s for s in spans if cover[side][_point((s["bbox"][0] + s["bbox"][2]) / 2)] <= sparse[side]]
        if ruler := _rulers(outside):
            rulers[sheet] = ruler, outside
    if len(rulers) < min(3, len(sheets) / 2):
        return
    places = {
        (sheet.page % 2, round(s["bbox"][2] / 6)) for sheet, (ruler, _) in rulers.items() for s in ruler
    }
    for sheet, spans in numbers.items():
        # A page of figures has too few numbers to show a ruler, but they stand in the same place.
        side = sheet.page % 2
        dropped = {
            id(span)
            for span in spans
            if (side, round(span["bbox"][2] / 6)) in places
            and cover[side][_point((span["bbox"][0] + span["bbox"][2]) / 2)] <= sparse[side]
        }
        kept = ([span for span in fragment if id(span) not in dropped] for fragment in sheet.fragments)
        sheet.fragments = [fragment for fragment in kept if fragment]


def _point(x: float) -> int:
    return 0 if x < 0 else _WIDEST_PAGE if x > _WIDEST_PAGE else int(x)


def _rulers(numbers: list[Span]) -> list[Span]:
    columns: list[list[Span]] = []
    for span in sorted(numbers, key=lambda span: span["bbox"][0]):
        if columns and span["bbox"][0] < columns[-1][-1]["bbox"][2]:
            columns[-1].append(span)
        else:
            columns.append([span])
    rulers = []
    for column in columns:
        values = [int(span["text"]) for span in sorted(column, key=lambda span: span["bbox"][1])]
        steps = Counter(b - a for a, b in pairwise(values))
        if max(steps[1], steps[5], steps[10]) >= max(4, 0.7 * len(values)):
            rulers += column
    return rulers


def drop_running_heads(pages: dict[Sheet, list[Line]]) -> list[Line]:
    """Remove and return page numbers, watermarks, and text that recurs at the top or foot of pages."""
    seen: dict[str, list[Line]] = defaultdict(list)
    dropped = set()
    for sheet, lines in pages.items():
        for line in lines:
            if line.size > _WATERMARK_SIZE and line.pale:
                dropped.add(line)
            elif _in_margin(line) or line.size > _WATERMARK_SIZE or line.pale:
                seen[_NOT_LETTERS.sub("", line.text)].append(line)
        if lines:
            for line in min(lines, key=lambda line: line.base), max(lines, key=lambda line: line.base):
                if _PAGE_NUMBER.fullmatch(line.text) and not 0.12 < line.base / sheet.height < 0.8:
                    dropped.add(line)
    count = len({sheet.page for sheet in pages})
    for letters, lines in seen.items():
        least = 2 if count <= 6 and len(letters) > 10 else max(3, min(count // 5, 4))
        levels: dict[int, set[int]] = defaultdict(set)
        for line in lines:
            levels[round(line.base / 3)].add(line.sheet.page)
        for line in lines:
            level = round(line.base / 3)
            recurs = max(len(levels[level + step]) for step in (-1, 0, 1)) >= least
            if recurs and not caption_label(line.text):
                dropped.add(line)
    dropped |= _changing_heads(pages)
    heads = []
    for sheet, lines in pages.items():
        inner = [line.base for line in lines if line not in dropped and len(line.text) > 40]
        top, bottom = (min(inner), max(inner)) if inner else (0, 0)
        # A short match in the midst of the text is a coincidence, such as a numbered formula.
        gone = {
            n for n in lines if n in dropped and (n.pale or len(n.text) > 12 or not top < n.base < bottom)
        }
        heads += [line for line in lines if line in gone]
        pages[sheet] = [line for line in lines if line not in gone]
    return heads


def _changing_heads(pages: dict[Sheet, list[Line]]) -> set[Line]:
    """Heads that name the chapter or section. They are known by the page number that they carry."""
    series: dict[tuple[int, int], list[list[Line]]] = defaultdict(list)
    for sheet, lines in pages.items():
        levels = sorted(line.base for line in lines)
        for edge in {*levels[:1], *levels[-1:]}:
            row = [line for line in lines if abs(line.base - edge) < 3]
            clear = sum(abs(level - edge) < 1.6 * row[0].size for level in levels) == len(row)
            for line in row if clear and not 0.18 < edge / sheet.height < 0.82 else ():
                for number in _OUTER_NUMBER.findall(line.text):
                    series[round(edge / 4), int(number) - sheet.page].append(row)
    least = max(3, len(pages) // 50)
    return {line for rows in series.values() if len(rows) >= least for row in rows for line in row}


def _in_margin(line: Line) -> bool:
    sheet = line.sheet
    return (
        not 0.14 < line.base / sheet.height < 0.86
        or line.x1 < 0.12 * sheet.width
        or line.x0 > 0.9 * sheet.width
    )
