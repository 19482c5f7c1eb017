"""Which graphics and stray text belong to a caption."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from kgplatform.document import Box, Kind
from kgplatform.ingest.pdf.chunks import Chunk
from kgplatform.ingest.pdf.geometry import union, x_overlap, y_overlap
from kgplatform.ingest.pdf.layout import Layout
from kgplatform.ingest.pdf.lines import Line

# A wider gap, in points, ends a table.
_TABLE_GAP = 24


@dataclass(eq=False, slots=True)
class Part:
    """A graphic, or a chunk of text that lies in some float."""

    box: Box
    chunk: Chunk | None = None

    def is_picture(self, least: float = 30) -> bool:
        return self.chunk is None and self.box[2] - self.box[0] > least and self.box[3] - self.box[1] > least


@dataclass(eq=False, slots=True)
class Float:
    kind: Kind
    label: str | None = None
    caption: list[Chunk] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)

    @property
    def chunks(self) -> list[Chunk]:
        return [part.chunk for part in self.parts if part.chunk]

    @property
    def lines(self) -> list[Line]:
        return sorted((line for chunk in self.chunks for line in chunk.lines), key=lambda line: line.order)


class _Neighbour(NamedTuple):
    """A part with its least and greatest distance from a caption."""

    near: float
    far: float
    part: Part


def claim(found: Float, free: list[Part], walls: list[Chunk], layout: Layout) -> list[Part]:
    """What lies above or below the caption, as far as the next running text or caption."""
    box = union(chunk.box for chunk in found.caption)
    others = [wall.box for wall in walls if wall not in found.caption]
    left, right = layout.margins(max(found.caption[0].lines, key=lambda line: line.x1 - line.x0))
    # A short caption may stand under a wide figure.
    for part in free:
        if part.chunk is None and x_overlap(part.box, box) > 0 and y_overlap(part.box, box) > -_TABLE_GAP:
            left, right = min(left, part.box[0]), max(right, part.box[2])
    for other in others:
        if y_overlap(other, box) > 0:
            left = max(left, (other[2] + box[0]) / 2) if other[2] <= box[0] else left
            right = min(right, (other[0] + box[2]) / 2) if other[0] >= box[2] else right
    above, below = _neighbours((min(left, box[0]), box[1], max(right, box[2]), box[3]), free, others)
    if found.kind == Kind.TABLE:
        # Tables claim from the top down, so rows that are still free above a caption are its own.
        upper, lower = _rows(above), _rows(below)
        tabular = any("\t" in part.chunk.text for part in upper if part.chunk)
        if upper or lower:
            return upper if tabular or not lower else lower
        above, below = below, above
    sides = [[neighbour.part for neighbour in side] for side in (above, below)]
    beside = [part for part in free if part.is_picture() and y_overlap(part.box, box) > 0]
    pictured = [side for side in sides if any(part.is_picture() for part in side)]
    return next(filter(None, (*pictured, beside, *sides)), [])


def _neighbours(strip: Box, free: list[Part], walls: list[Box]) -> tuple[list[_Neighbour], list[_Neighbour]]:
    walls = [wall for wall in walls if x_overlap(wall, strip) > 15]
    ceiling = max((wall[3] for wall in walls if wall[3] <= strip[1] + 2), default=0.0)
    floor = min((wall[1] for wall in walls if wall[1] >= strip[3] - 2), default=float("inf"))
    above, below = [], []
    for part in free:
        left, top, right, bottom = part.box
        if x_overlap(part.box, strip) > min(15, (right - left) / 2):
            if ceiling < (top + bottom) / 2 < strip[1]:
                above.append(_Neighbour(strip[1] - bottom, strip[1] - top, part))
            elif strip[1] <= (top + bottom) / 2 < floor:
                below.append(_Neighbour(top - strip[3], bottom - strip[3], part))
    return above, below


def _rows(side: list[_Neighbour]) -> list[Part]:
    """The parts that follow one another closely, away from a table's caption."""
    parts, reach = [], 1.5 * _TABLE_GAP
    for neighbour in sorted(side, key=lambda neighbour: neighbour.near):
        if neighbour.near > reach:
            break
        parts.append(neighbour.part)
        reach = max(reach, neighbour.far + _TABLE_GAP)
    return parts if any(part.chunk for part in parts) else []


def adopt(floats: list[Float], free: list[Part]) -> list[Part]:
    """Give floats the parts that lie level with them, beyond their caption's column; return the rest."""
    boxes = {found: union(part.box for part in found.parts) for found in floats if found.parts}
    rest = []
    for part in free:
        middle = (part.box[1] + part.box[3]) / 2
        level = [found for found, box in boxes.items() if box[1] - 12 < middle < box[3] + 12]
        if level:
            max(level, key=lambda found: x_overlap(boxes[found], part.box)).parts.append(part)
        else:
            rest.append(part)
    return rest
