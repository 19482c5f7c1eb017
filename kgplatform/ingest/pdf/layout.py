"""The measures of a document that everything else is judged against: body font, line pitch, columns."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from itertools import pairwise

from kgplatform.ingest.pdf.fonts import Style
from kgplatform.ingest.pdf.lines import Line

_YEAR_OR_INITIALS = re.compile(r"[12][09]\d\d|[A-Z][.,] ")


def _body_style(lines: list[Line]) -> Style:
    """The style of most running text. A bibliography counts less, as it can outweigh the body."""
    counts: dict[Style, float] = defaultdict(float)
    # A few hundred lines are enough to tell.
    for i in range(0, len(lines), 1 + len(lines) // 400):
        line = lines[i]
        weight = 0.2 if _YEAR_OR_INITIALS.search(line.text) else 1 if 2 * i < len(lines) + 40 else 0.4
        prose = len(line.text) > 30 and "\t" not in line.text and not line.style.monospaced
        counts[line.style] += len(line.text) * weight * (1 if prose else 0.05)
    most = max(counts, key=lambda style: counts[style])
    # Methods or an abstract in small type can outweigh the text as well.
    rivals = [s for s in counts if s.face == most.face and counts[s] > 0.6 * counts[most]]
    return max(rivals, key=lambda style: style.size)


class Layout:
    def __init__(self, lines: list[Line]) -> None:
        self.body = body = _body_style(lines)
        steps: dict[float, Counter[float]] = defaultdict(Counter)
        for a, b in pairwise(lines):
            if a.style.size == b.style.size and len(a.text) > 30 and 0.8 < (b.base - a.base) / b.size < 3:
                steps[a.style.size][round(b.base - a.base, 1)] += 1
        self._pitches = {
            size: counts.most_common(1)[0][0] for size, counts in steps.items() if counts.total() > 7
        }
        self._leading = self._pitches.get(body.size, 1.2 * body.size) / max(body.size, 1)

        prose = [
            n for n in lines if len(n.text) > 30 and -2.1 < n.size - body.size < 0.6 and "\t" not in n.text
        ]
        sides = [[line for line in prose if line.sheet.page % 2 == side] for side in (0, 1)]
        self._columns = [_columns(side if len(side) > 40 else prose or lines) for side in sides]
        level = [abs(a.x1 - b.x1) < 1.5 for a, b in pairwise(prose) if 0 < b.base - a.base < 3 * b.size]
        self.justified = sum(level) > 0.45 * len(level)

        tops: dict[int, float] = {}
        bottoms: dict[int, float] = {}
        for line in prose:
            page = line.sheet.page
            tops[page], bottoms[page] = (
                min(line.base, tops.get(page, line.base)),
                max(line.base, bottoms.get(page, 0)),
            )
        # The baselines of the first and last line of a full page.
        self.top = sorted(tops.values())[len(tops) // 5] if tops else 0.0
        self.bottom = sorted(bottoms.values(), reverse=True)[len(tops) // 5] if tops else float("inf")

    def pitch(self, line: Line) -> float:
        """The usual distance between the baselines of lines like this one."""
        return self._pitches.get(line.style.size) or max(self._leading, 1.25) * line.size

    def margins(self, line: Line) -> tuple[float, float]:
        """The left and right edge of the column or columns that the line stands in."""
        columns = self._columns[line.sheet.page % 2]
        left, right = columns[0][0], columns[-1][1]
        for start, _ in columns:
            if start <= line.x0 + 20:
                left = start
        for _, end in reversed(columns):
            if end >= line.x1 - 20 and end > left:
                right = end
        return left, right

    def is_body(self, style: Style) -> bool:
        return style.is_like(self.body)

    def stands_out(self, style: Style) -> bool:
        return not style.math and (style.face != self.body.face or style.size > self.body.size + 0.6)


def _columns(lines: list[Line]) -> list[tuple[float, float]]:
    starts: dict[int, list[Line]] = defaultdict(list)
    for line in lines:
        starts[round(line.x0)].append(line)
    columns: list[tuple[float, float]] = []
    for start in sorted(starts, key=lambda x: -len(starts[x])):
        members = starts[start]
        if columns and len(members) < max(5, 0.04 * len(lines)):
            break
        end = sorted(line.x1 for line in members)[int(0.75 * len(members))]
        for i, (left, right) in enumerate(columns):
            if min(right, end) - max(left, start) > 20:
                # Hanging lines of a long bibliography can outnumber those at the margin.
                if 0 < left - start < 40:
                    columns[i] = start, right
                break
        else:
            columns.append((start, end))
    return sorted(columns)
