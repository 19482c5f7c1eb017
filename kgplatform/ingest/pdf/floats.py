"""Figures and tables: each caption claims the graphics and stray text beside it."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from kgplatform.document import Box, Kind
from kgplatform.ingest.labels import caption_label
from kgplatform.ingest.pdf.chunks import Chunk, Role
from kgplatform.ingest.pdf.cues import Cues
from kgplatform.ingest.pdf.drafts import Draft
from kgplatform.ingest.pdf.geometry import cluster, holds, near, union, x_overlap, y_overlap
from kgplatform.ingest.pdf.layout import Layout
from kgplatform.ingest.pdf.lines import Line

_CONTINUED = re.compile(r"(?i)\W*cont(?:inued|['’]?d|\b)|.{0,200}\(cont(?:inued|d?\.?)\)\W*$")
# A wider gap, in points, ends a table.
_TABLE_GAP = 24


@dataclass(eq=False, slots=True)
class _Part:
    """A graphic, or a chunk of text that lies in some float."""

    box: Box
    chunk: Chunk | None = None

    def is_picture(self, least: float = 30) -> bool:
        return self.chunk is None and self.box[2] - self.box[0] > least and self.box[3] - self.box[1] > least


@dataclass(eq=False, slots=True)
class _Float:
    kind: Kind
    label: str | None = None
    caption: list[Chunk] = field(default_factory=list)
    parts: list[_Part] = field(default_factory=list)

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
    part: _Part


def build_floats(chunks: list[Chunk], cues: list[Cues], layout: Layout) -> dict[Chunk, list[Draft]]:
    """Figures, tables and their captions, under the chunk at which each is read.

    Text that turns out to lie in no float is given another role.
    """
    placed: dict[Chunk, list[Draft]] = defaultdict(list)
    known: dict[tuple[Kind, str | None], Draft] = {}
    latest: Draft | None = None
    body_page = next((chunk.sheet.page for chunk in chunks if chunk.role == Role.PARAGRAPH), 0)
    for sheet, group in groupby(zip(chunks, cues, strict=True), key=lambda pair: pair[0].sheet):
        on_sheet = dict(group)
        # Logos and side bars surround a title.
        front = sheet.page < body_page or any(chunk.role in (Role.TITLE, Role.ABSTRACT) for chunk in on_sheet)
        for found in _floats(on_sheet, layout, front):
            box = union([part.box for part in found.parts] or [chunk.box for chunk in found.caption])
            numbered = caption_label(" ".join(chunk.text for chunk in found.caption))
            resumed = None
            if numbered and (not numbered.rest or _CONTINUED.match(numbered.rest)):
                resumed = known.get((found.kind, found.label))
            elif not numbered and latest and found.kind == latest.kind == Kind.TABLE:
                left_off = latest.regions[-1]
                overflows = left_off.page == sheet.page - 1 and left_off.bbox[3] > 0.75 * sheet.height
                resumed = latest if overflows and box[1] < 0.2 * sheet.height else None
            if resumed:
                resumed.lines += found.lines
                resumed.regions.append(sheet.region(box))
                continue
            latest = Draft(found.kind, found.lines, found.label, regions=[sheet.region(box)])
            known[found.kind, found.label] = latest
            place = min(found.caption[:1] or found.chunks or on_sheet, key=lambda c: abs(c.box[1] - box[3]))
            placed[place].append(latest)
            if found.caption:
                lines = [line for chunk in found.caption for line in chunk.lines]
                placed[place].append(Draft(Kind.CAPTION, lines, caption_of=latest))
    return placed


def _floats(cues: dict[Chunk, Cues], layout: Layout, front: bool) -> list[_Float]:
    sheet = next(iter(cues)).sheet
    floats, algorithms = _captions(list(cues)), _algorithms(cues)
    in_algorithms = {chunk for found in algorithms for chunk in found.chunks}
    walls = [chunk for chunk in cues if chunk.role not in (Role.FLOAT, Role.OTHER) or chunk in in_algorithms]
    free = [
        _Part(chunk.box, chunk) for chunk in cues if chunk.role == Role.FLOAT and chunk not in in_algorithms
    ]
    # Rules under running heads, fraction bars and the frames of text boxes are no figures.
    prose = [
        c.box for c in walls if c.role != Role.CAPTION and (len(c.lines) > 1 or "in graphic" not in cues[c])
    ]
    graphics = [
        box for box in sheet.graphics if 0.08 * sheet.height < box[3] and box[1] < 0.93 * sheet.height
    ]
    free += [_Part(box) for box in graphics if not any(near(box, text, -3) for text in prose)]
    for found in sorted(floats, key=lambda found: (found.kind != Kind.TABLE, found.caption[0].box[1])):
        found.parts = _claim(found, free, walls, layout)
        taken = set(found.parts)
        free = [part for part in free if part not in taken]
    free = _adopt(floats, free)
    return floats + algorithms + _uncaptioned(free, cues, front)


def _captions(chunks: list[Chunk]) -> list[_Float]:
    floats: list[_Float] = []
    for chunk in chunks:
        if chunk.role != Role.CAPTION:
            continue
        if numbered := caption_label(chunk.text):
            floats.append(_Float(numbered.kind, numbered.label, [chunk]))
            continue
        beside = [found for found in floats if near(found.caption[-1].box, chunk.box, 2.5 * chunk.size)]
        beside = beside or [found for found in floats if y_overlap(found.caption[0].box, chunk.box) > 0]
        if beside:
            beside[-1].caption.append(chunk)
        else:
            chunk.role = Role.FLOAT
    return floats


def _algorithms(cues: dict[Chunk, Cues]) -> list[_Float]:
    floats: list[_Float] = []
    parts: list[_Part] = []
    for chunk, own in cues.items():
        if chunk.role != Role.FLOAT:
            parts = []
        elif "algorithm" in own:
            floats.append(_Float(Kind.FIGURE, parts=(parts := [_Part(chunk.box, chunk)])))
        elif parts and ("in algorithm" in own or y_overlap(parts[-1].box, chunk.box) > -12):
            parts.append(_Part(chunk.box, chunk))
    return floats


def _claim(found: _Float, free: list[_Part], walls: list[Chunk], layout: Layout) -> list[_Part]:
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


def _neighbours(strip: Box, free: list[_Part], walls: list[Box]) -> tuple[list[_Neighbour], list[_Neighbour]]:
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


def _rows(side: list[_Neighbour]) -> list[_Part]:
    """The parts that follow one another closely, away from a table's caption."""
    parts, reach = [], 1.5 * _TABLE_GAP
    for neighbour in sorted(side, key=lambda neighbour: neighbour.near):
        if neighbour.near > reach:
            break
        parts.append(neighbour.part)
        reach = max(reach, neighbour.far + _TABLE_GAP)
    return parts if any(part.chunk for part in parts) else []


def _adopt(floats: list[_Float], free: list[_Part]) -> list[_Part]:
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


def _uncaptioned(free: list[_Part], cues: dict[Chunk, Cues], front: bool) -> list[_Float]:
    """Pictures, listings and tables with no number. Other leftovers go back to the text."""
    parts = [part for part in free if part.chunk or part.is_picture(70)]
    # On a page with no running text, everything belongs together.
    reach = 14 if any(chunk.role in (Role.PARAGRAPH, Role.REFERENCE) for chunk in cues) else 60
    floats = []
    for box in cluster(cluster(sorted((part.box for part in parts), key=lambda box: box[1]), reach), reach):
        found = _Float(Kind.FIGURE, parts=[part for part in parts if holds(box, part.box, 0)])
        parts = [part for part in parts if not holds(box, part.box, 0)]
        role = _leftover_role(found, cues, front)
        for chunk in found.chunks:
            chunk.role = role
        if role == Role.FLOAT:
            lines = found.lines
            tabular = sum("\t" in line.text for line in lines) > max(1, 0.15 * len(lines))
            found.kind = (
                Kind.TABLE
                if tabular and not any("in graphic" in cues[c] and c.size < 6 for c in found.chunks)
                else Kind.FIGURE
            )
            floats.append(found)
    return floats


def _leftover_role(found: _Float, cues: dict[Chunk, Cues], front: bool) -> Role:
    length = sum(len(chunk.text) for chunk in found.chunks)

    def mostly(*wanted: str) -> bool:
        return sum(len(chunk.text) for chunk in found.chunks if cues[chunk].issuperset(wanted)) > length / 2

    pictured = any(part.chunk is None for part in found.parts)
    enclosed = pictured or mostly("ruled") or mostly("in graphic")
    if not enclosed and sum(chunk.math * len(chunk.text) for chunk in found.chunks) > 0.15 * length:
        return Role.FORMULA
    if not pictured and length < 30:
        return Role.OTHER
    if mostly("monospaced"):
        return Role.FLOAT
    if front:
        return Role.OTHER
    rows = mostly("cells") or mostly("gap")
    return (
        Role.PARAGRAPH
        if not enclosed and not rows and mostly("wordy", "at margin", "reaches right")
        else Role.FLOAT
    )
