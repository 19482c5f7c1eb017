"""Figures and tables: each caption claims the graphics and stray text beside it."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import groupby

from kgplatform.document import Box, Kind
from kgplatform.ingest.labels import caption_label
from kgplatform.ingest.pdf.chunks import Chunk, Role
from kgplatform.ingest.pdf.cues import Cues
from kgplatform.ingest.pdf.drafts import Draft
from kgplatform.ingest.pdf.geometry import holds, near, union, x_overlap, y_overlap
from kgplatform.ingest.pdf.layout import Layout
from kgplatform.ingest.pdf.sheets import Sheet

_CONTINUED = re.compile(
    r"(?i)\W*(?:cont(?:inued|['’]?d|\b)|\(?continued)|.{0,200}\(cont(?:inued|d?\.?)\)\W*$"
)
# A wider gap, in points, ends a table.
_TABLE_GAP = 24


@dataclass(eq=False, slots=True)
class _Part:
    """A graphic, or a chunk of text that lies in some float."""

    box: Box
    chunk: Chunk | None = None

    @property
    def is_picture(self) -> bool:
        return self.chunk is None and self.box[2] - self.box[0] > 30 and self.box[3] - self.box[1] > 30


@dataclass(eq=False, slots=True)
class _Float:
    kind: Kind
    label: str | None
    caption: list[Chunk]
    parts: list[_Part] = field(default_factory=list)


def build_floats(chunks: list[Chunk], cues: list[Cues], layout: Layout) -> dict[Chunk, list[Draft]]:
    """Figures, tables and their captions, under the chunk at which each is read."""
    placed: dict[Chunk, list[Draft]] = defaultdict(list)
    known: dict[tuple[Kind, str | None], Draft] = {}
    algorithms = {chunk for chunk, own in zip(chunks, cues, strict=True) if "algorithm" in own}
    for sheet, group in groupby(chunks, key=lambda chunk: chunk.sheet):
        on_sheet = list(group)
        for found in _floats(sheet, on_sheet, layout, algorithms):
            texts = [part.chunk for part in found.parts if part.chunk]
            lines = sorted((line for chunk in texts for line in chunk.lines), key=lambda line: line.order)
            box = union(item.box for item in found.parts or found.caption)
            caption = " ".join(chunk.text for chunk in found.caption)
            numbered = caption_label(caption)
            earlier = known.get((found.kind, found.label))
            if earlier and numbered and (not numbered.rest or _CONTINUED.match(numbered.rest)):
                earlier.lines += lines
                earlier.regions.append(sheet.region(box))
                continue
            draft = known[found.kind, found.label] = Draft(
                found.kind, lines, found.label, regions=[sheet.region(box)]
            )
            place = next(iter(found.caption or texts), None) or min(
                on_sheet, key=lambda c: abs(c.box[1] - box[3])
            )
            placed[place].append(draft)
            if found.caption:
                lines = [line for chunk in found.caption for line in chunk.lines]
                placed[place].append(Draft(Kind.CAPTION, lines, caption_of=draft))
    return placed


def _floats(sheet: Sheet, chunks: list[Chunk], layout: Layout, algorithms: set[Chunk]) -> list[_Float]:
    floats = _captions(chunks)
    walls = [chunk for chunk in chunks if chunk.role not in (Role.FLOAT, Role.OTHER)]
    free = [_Part(chunk.box, chunk) for chunk in chunks if chunk.role == Role.FLOAT]
    # Rules under running heads, fraction bars and the frames of text boxes are no figures.
    prose = [chunk.box for chunk in walls if chunk.role != Role.CAPTION]
    free += [
        _Part(box)
        for box in sheet.graphics
        if 0.08 * sheet.height < box[3]
        and box[1] < 0.93 * sheet.height
        and not any(near(box, text, -3) for text in prose)
    ]
    loose = _uncaptioned([part for part in free if part.chunk], algorithms, only_algorithms=True)
    taken = {part for found in loose for part in found.parts}
    walls += [part.chunk for part in taken if part.chunk]
    free = [part for part in free if part not in taken]
    for found in sorted(floats, key=lambda found: found.kind != Kind.TABLE):
        found.parts = _claim(found, free, walls, layout)
        taken = set(found.parts)
        free = [part for part in free if part not in taken]
    free = _adopt(floats, free)
    loose += _uncaptioned([part for part in free if part.chunk], algorithms, only_algorithms=False)
    if not any(chunk.role in (Role.TITLE, Role.ABSTRACT) for chunk in chunks):
        pictures = [
            p for p in free if p.chunk is None and p.box[2] - p.box[0] > 100 and p.box[3] - p.box[1] > 80
        ]
        for picture in pictures:
            owner = next((f for f in loose if holds(picture.box, f.parts[0].box, 20)), None)
            if owner is None:
                loose.append(owner := _Float(Kind.FIGURE, None, []))
            owner.parts.append(picture)
    return floats + loose


def _captions(chunks: list[Chunk]) -> list[_Float]:
    floats: list[_Float] = []
    for chunk in chunks:
        if chunk.role != Role.CAPTION:
            continue
        if numbered := caption_label(chunk.text):
            floats.append(_Float(numbered.kind, numbered.label, [chunk]))
            continue
        beside = [found for found in floats if near(found.caption[-1].box, chunk.box, 2.5 * chunk.size)]
        beside = beside or [f for f in floats if y_overlap(f.caption[0].box, chunk.box) > 0]
        if beside:
            beside[-1].caption.append(chunk)
        else:
            chunk.role = Role.FLOAT
    return floats


def _claim(found: _Float, free: list[_Part], walls: list[Chunk], layout: Layout) -> list[_Part]:
    """What lies above or below the caption, as far as the next running text or caption."""
    box = union(chunk.box for chunk in found.caption)
    others = [wall.box for wall in walls if wall not in found.caption]
    left, right = layout.margins(max(found.caption[0].lines, key=lambda line: line.x1 - line.x0))
    for other in others:
        if y_overlap(other, box) > 0:
            left = max(left, (other[2] + box[0]) / 2) if other[2] <= box[0] else left
            right = min(right, (other[0] + box[2]) / 2) if other[0] >= box[2] else right
    strip = (min(left, box[0]), box[1], max(right, box[2]), box[3])
    others = [other for other in others if x_overlap(other, strip) > 15]
    ceiling = max((other[3] for other in others if other[3] <= box[1] + 2), default=0.0)
    floor = min((other[1] for other in others if other[1] >= box[3] - 2), default=float("inf"))
    above, below = [], []
    for part in free:
        top, bottom = part.box[1], part.box[3]
        if x_overlap(part.box, strip) > min(15, 0.5 * (part.box[2] - part.box[0])):
            if ceiling < (top + bottom) / 2 < box[1]:
                above.append((box[1] - bottom, box[1] - top, part))
            elif box[1] <= (top + bottom) / 2 < floor:
                below.append((top - box[3], bottom - box[3], part))
    if found.kind == Kind.TABLE:
        sides = [rows for side in (below, above) if (rows := _rows(side))]
        # The caption of a table usually stands above it.
        nearest = min(
            sides, key=lambda rows: rows[0][0] + (0 if rows[0][2].box[1] > box[1] else 4), default=[]
        )
        if nearest:
            return [part for _, _, part in nearest]
        above, below = below, above
    sides = [side for side in (above, below) if any(part.is_picture for _, _, part in side)]
    beside = [(0.0, 0.0, part) for part in free if part.is_picture and y_overlap(part.box, box) > 0]
    return [part for _, _, part in next(filter(None, (*sides, beside, above, below)), [])]


def _rows(side: list[tuple[float, float, _Part]]) -> list[tuple[float, float, _Part]]:
    """The parts of a table, given with their least and greatest distance from its caption."""
    rows: list[tuple[float, float, _Part]] = []
    reach = 1.5 * _TABLE_GAP
    for start, end, part in sorted(side, key=lambda entry: entry[0]):
        if start > reach:
            break
        rows.append((start, end, part))
        reach = max(reach, end + _TABLE_GAP)
    return rows if any(part.chunk for _, _, part in rows) else []


def _adopt(floats: list[_Float], free: list[_Part]) -> list[_Part]:
    """Give floats the parts that lie level with them, beyond their caption's column; return the rest."""
    boxes = {found: union(part.box for part in found.parts) for found in floats if found.parts}
    rest = []
    for part in free:
        level = [f for f, box in boxes.items() if box[1] - 12 < (part.box[1] + part.box[3]) / 2 < box[3] + 12]
        if level:
            max(level, key=lambda found: x_overlap(boxes[found], part.box)).parts.append(part)
        else:
            rest.append(part)
    return rest


def _uncaptioned(parts: list[_Part], algorithms: set[Chunk], only_algorithms: bool) -> list[_Float]:
    """Algorithms, listings and tables with no number: runs of neighbouring text."""
    runs: list[list[_Part]] = []
    for part in parts:
        reach = 12 if only_algorithms else 30
        if runs and part.chunk not in algorithms and y_overlap(runs[-1][-1].box, part.box) > -reach:
            runs[-1].append(part)
        else:
            runs.append([part])
    floats = []
    for run in runs:
        lines = [line for part in run if part.chunk for line in part.chunk.lines]
        if run[0].chunk in algorithms:
            floats.append(_Float(Kind.FIGURE, None, [], run))
        elif not only_algorithms and sum(len(line.text) for line in lines) > 40:
            tabular = sum("\t" in line.text for line in lines) > 0.5 * len(lines) > 0.5
            floats.append(_Float(Kind.TABLE if tabular else Kind.FIGURE, None, [], run))
    return floats
