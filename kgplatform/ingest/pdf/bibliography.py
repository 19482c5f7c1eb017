"""Cutting a bibliography into entries, by its labels, its indents or its spacing."""

from __future__ import annotations

import re
from itertools import pairwise

from kgplatform.ingest.labels import entry_label
from kgplatform.ingest.pdf.chunks import is_below, leaves_room
from kgplatform.ingest.pdf.layout import Layout
from kgplatform.ingest.pdf.lines import Line

_NUMBER = re.compile(r"[\[(]?(\d{1,4})(?:[\])]|\.?(?=\s|[^\W\d]|[“\"]|$))")
_YEAR = re.compile(r"(?:1[6-9]|20)\d\d")
_WEB_ENTRY = re.compile(
    r"(?!Avail|Retriev|Access|Online|URL|DOI|In\b)[A-Z][^\d.]{2,40}\. (?:https?://|www\.)"
)
_ADDRESS_AT_END = re.compile(r"(?:https?://|www\.)\S+$")
_OPENS_WITH_NAME = re.compile(r"(?:[a-z]{1,3} ){0,2}[^\W\d_a-z][\w'’.-]*,? (?:[\w'’-]+,? )?[^\W\d_a-z]")


def split_entries(lines: list[Line], layout: Layout) -> list[tuple[str | None, list[Line]]]:
    """The lines of each entry, with its label if it has one."""
    if not lines:
        return []
    labels = _numbers(lines) or _keys(lines)
    starts = sorted({0, *labels}) if labels else _by_shape(lines, layout)
    entries = [(labels.get(start), lines[start:end]) for start, end in pairwise([*starts, len(lines)])]
    return [
        (label, entry)
        for label, entry in entries
        if label or (not labels and sum(len(n.text) for n in entry) > 15)
    ]


def _numbers(lines: list[Line]) -> dict[int, str]:
    """The longest count up from 1 among the numbers that open lines."""
    found = [(i, match) for i, line in enumerate(lines) if (match := _NUMBER.match(line.text))]
    bracketed = [(i, match) for i, match in found if match[0][0] == "["]
    if len(bracketed) > 0.3 * len(found):
        return {i: match[1] for i, match in bracketed}
    # For each number: the score of the best count that ends in it, and that count as a linked list.
    best: dict[int, tuple[float, tuple | None]] = {0: (0.0, None)}
    for i, match in found:
        number = int(match[1])
        before = [best[n] for n in range(number - 4, number) if n in best]
        if before:
            score, chain = max(before, key=lambda entry: entry[0])
            # A volume or page can open a line with the very number that is due.
            hangs = (
                i + 1 < len(lines) and is_below(lines[i], lines[i + 1]) and lines[i + 1].x0 > lines[i].x0 + 3
            )
            score += 1 + 0.1 * hangs + 0.1 * lines[i].text[match.end() :].strip()[:1].isupper()
            if score > best.get(number, (0.0, None))[0]:
                best[number] = score, (i, number, chain)
    labels = {}
    chain = max(best.values(), key=lambda entry: entry[0])[1]
    while chain:
        i, number, chain = chain
        labels[i] = str(number)
    return labels if len(labels) > len(lines) / 12 and min(labels) < 8 else {}


def _keys(lines: list[Line]) -> dict[int, str]:
    keys = {
        i: key for i, line in enumerate(lines) if line.text[0] == "[" and (key := entry_label(line.text)[0])
    }
    return keys if 0 in keys else {}


def _by_shape(lines: list[Line], layout: Layout) -> list[int]:
    columns: list[list[int]] = [[0]]
    for i in range(1, len(lines)):
        if is_below(lines[i - 1], lines[i]) or (
            lines[i].sheet is lines[i - 1].sheet and abs(lines[i].base - lines[i - 1].base) < 3
        ):
            columns[-1].append(i)
        else:
            columns.append([i])
    indented: dict[int, bool] = {}
    for column in columns:
        left = min(lines[i].x0 for i in column)
        inner = {i: lines[i].x0 - left > 0.4 * lines[i].size for i in column}
        if any(inner.values()):
            indented |= inner
    outer_share = 1 - sum(indented.values()) / max(len(indented), 1)
    use_indents = len(indented) > 0.5 * len(lines) and 0.1 < outer_share < 0.9
    steps = sorted(b.base - a.base for a, b in pairwise(lines) if is_below(a, b))
    pitch = steps[len(steps) // 5] if steps else 0
    use_gaps = sum(step > pitch + 1.2 for step in steps) > 0.12 * len(steps)
    right = {i: edge for column in columns for edge in [max(lines[i].x1 for i in column)] for i in column}

    starts = [0]
    for i in range(1, len(lines)):
        last, line = lines[i - 1], lines[i]
        if use_indents and i in indented:
            opens = indented[i] == indented.get(0, False)
        elif use_gaps and is_below(last, line):
            opens = line.base - last.base > pitch + 1.2
        else:
            dated = any(_YEAR.search(earlier.text) for earlier in lines[max(starts[-1], i - 12) : i])
            short = leaves_room(last, line, right[i - 1], layout)
            named = bool(_OPENS_WITH_NAME.match(line.text))
            opens = (
                short
                and (dated or named or _ADDRESS_AT_END.search(last.text))
                and not line.text[:4].islower()
            ) or (dated and named and last.text[-1] in ".0123456789" and "," in line.text[:30])
            opens = opens or (dated and last.text[-1] == "." and bool(_WEB_ENTRY.match(line.text)))
            if use_indents and line.x0 - layout.margins(line)[0] > 0.6 * line.size:
                opens = False
        if opens:
            starts.append(i)
    return starts
