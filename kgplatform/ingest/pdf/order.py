"""The order in which the lines of a sheet are read."""

from __future__ import annotations

from dataclasses import dataclass

from kgplatform.ingest.labels import caption_label
from kgplatform.ingest.pdf.lines import Line

# Of the likely left edges of columns, only the best supported are tried.
_GUTTERS_TRIED = 8


@dataclass(slots=True)
class _Stack:
    """Lines that were painted one after another, each right below the last."""

    lines: list[Line]
    x0: float
    y0: float
    x1: float
    y1: float
    # The characters in lines that are long enough to be running text.
    prose: int = 0


def reading_order(lines: list[Line]) -> list[Line]:
    return [line for stack in _order(_stacks(lines), depth=2) for line in stack.lines]


def _stacks(lines: list[Line]) -> list[_Stack]:
    stacks: list[_Stack] = []
    for line in lines:
        x0, y0, x1, y1 = line.box
        last = stacks[-1].lines[-1] if stacks else None
        if (
            last
            and 0 < line.base - last.base < 1.7 * line.size
            and abs(line.size - last.size) < 1
            and x0 < last.x1
            and last.x0 < x1
        ):
            stack = stacks[-1]
            stack.lines.append(line)
            stack.x0, stack.x1, stack.y1 = min(stack.x0, x0), max(stack.x1, x1), y1
        else:
            stacks.append(_Stack([line], x0, y0, x1, y1))
        if len(line.text) > 18 and line.math < 0.3 and line.text.count("\t") < 2:
            stacks[-1].prose += len(line.text)
    return stacks


def _order(stacks: list[_Stack], depth: int) -> list[_Stack]:
    """Cut into bands at whatever spans the gutter, and read each band's left side first."""
    stacks = sorted(stacks, key=lambda stack: (round(stack.lines[0].base / 3), stack.x0))
    gutter = _gutter(stacks) if depth else None
    if gutter is None:
        return stacks
    ordered: list[_Stack] = []
    band: list[_Stack] = []
    for stack in [*stacks, None]:
        if stack and not stack.x0 < gutter < stack.x1 - 12:
            band.append(stack)
            continue
        for part in _parts(band, gutter):
            ordered += _order([s for s in part if s.x0 < gutter], depth - 1)
            ordered += _order([s for s in part if s.x0 >= gutter], depth - 1)
        ordered += [stack] if stack else []
        band = []
    return ordered


def _gutter(stacks: list[_Stack]) -> float | None:
    """The x just left of a column that has the most running text side by side across it."""
    prose = [stack for stack in stacks if stack.prose]
    if len(prose) < 2:
        return None
    leftmost_end = min(stack.x1 for stack in prose)
    support: dict[int, int] = {}
    for stack in stacks:
        if stack.x0 > leftmost_end:
            support[int(stack.x0)] = support.get(int(stack.x0), 0) + stack.prose + 1
    best: float | None = None
    most = 0
    for edge in sorted(sorted(support, key=lambda x: -support[x])[:_GUTTERS_TRIED]):
        gutter = edge - 3
        left = [stack for stack in prose if stack.x1 - 12 <= gutter and stack.x0 < gutter]
        right = [stack for stack in prose if stack.x0 >= gutter]
        if not left or not right:
            continue
        across = sum(stack.prose for stack in prose) - sum(stack.prose for stack in left + right)
        side_by_side = min(max(s.y1 for s in left), max(s.y1 for s in right)) > max(left[0].y0, right[0].y0)
        if not side_by_side and across:
            continue
        weight = min(sum(stack.prose for stack in left), sum(stack.prose for stack in right))
        if weight > 1.1 * most:
            best, most = gutter, weight
    # The column may hang labels or headings to the left of its text.
    if best is not None:
        end = max(stack.x1 for stack in prose if stack.x1 - 12 <= best and stack.x0 < best)
        best = min([best, *(stack.x0 - 1 for stack in stacks if max(end, best - 30) < stack.x0 < best)])
    return best


def _columns_end(above: list[_Stack], below: list[_Stack], gutter: float, last_right: int) -> bool:
    left = [stack for stack in above if stack.prose > 100 and stack.x0 < gutter]
    right = [stack for stack in above if stack.prose > 100 and stack.x0 >= gutter]
    # A sentence that begins in neither place comes from the foot of the left column.
    if (
        left
        and left[-1].lines[-1].text[-1] == "."
        and any(stack.lines[0].text[:2].islower() for stack in right[:3])
    ):
        return False
    left_below = [stack.lines[0].order for stack in below if stack.prose > 100 and stack.x0 < gutter]
    return min(left_below, default=-1) > last_right or _changes_size(above, below, gutter)


def _changes_size(above: list[_Stack], below: list[_Stack], gutter: float) -> bool:
    """Whether both columns go over to one new size of type, as at a bibliography under balanced columns."""
    sizes = [
        next((s.lines[0].style.size for s in stacks if s.prose > 100 and (s.x0 < gutter) == left), None)
        for stacks in (above[:-40:-1], below)
        for left in (True, False)
    ]
    captioned = any(caption_label(stack.lines[0].text) for stack in (*above[-6:], *below[:6]))
    return None not in sizes and sizes[0] == sizes[1] != sizes[2] == sizes[3] and not captioned


def _parts(band: list[_Stack], gutter: float) -> list[list[_Stack]]:
    """Split a band at clear strips across both columns, if the painting order says that they end there."""
    parts: list[list[_Stack]] = [[]]
    bottom, last_right = 0.0, -1
    for i, stack in enumerate(band):
        clear = last_right >= 0 and stack.y0 - bottom > stack.lines[0].size
        if clear and _columns_end(parts[-1], band[i : i + 40], gutter, last_right):
            parts.append([])
            last_right = -1
        parts[-1].append(stack)
        bottom = max(bottom, stack.y1)
        if stack.x0 >= gutter:
            last_right = max(last_right, stack.lines[-1].order)
    return parts
