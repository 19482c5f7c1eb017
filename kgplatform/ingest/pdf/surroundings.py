"""Cues from what stands around a chunk on its sheet: graphics, rules and captions."""

from __future__ import annotations

import re
from itertools import pairwise

from kgplatform.document import Box, Kind
from kgplatform.ingest.labels import caption_label
from kgplatform.ingest.pdf.chunks import Chunk
from kgplatform.ingest.pdf.geometry import holds, x_overlap, y_overlap
from kgplatform.ingest.pdf.layout import Layout
from kgplatform.ingest.pdf.phrases import ALGORITHM

_DOI_ALONE = re.compile(r"(?i)(?:doi: ?)?(?:https?://(?:dx\.)?doi\.org/)?10\.\S+")
# A plot can have thousands of separate marks; the large shapes tell enough.
_MOST_GRAPHICS = 120


def add_surroundings(cues: dict[Chunk, set[str]], layout: Layout) -> None:
    """`cues` holds the chunks of one sheet, in reading order."""
    sheet = next(iter(cues)).sheet
    graphics = sorted((g for g in sheet.graphics if g[2] - g[0] > 20), key=lambda g: g[0] - g[2])[
        :_MOST_GRAPHICS
    ]
    pictures = [g for g in graphics if g[3] - g[1] > 20]
    rules = [g for g in graphics if g[3] - g[1] < 4 and g[2] - g[0] > 30]
    captions = [chunk for chunk, own in cues.items() if "caption" in own]
    tables = [c.box for c in captions if (found := caption_label(c.text)) and found.kind == Kind.TABLE]
    grids = [g for g in pictures if any(_adjoins(g, caption) for caption in tables)]
    for chunk, own in cues.items():
        if graphics:
            own |= _by_graphics(chunk.box, pictures, rules)
        if "caption" not in own and _extends_caption(chunk, captions, layout):
            own.add("after caption")
            captions.append(chunk)
        if (sheet.to_page is not None and tables) or any(holds(grid, chunk.box) for grid in grids):
            own.add("in table")
    for frame in _frames([rule for rule in rules if 0.07 < rule[1] / sheet.height < 0.94]):
        _mark_ruled(frame, cues, tables)


def _adjoins(box: Box, caption: Box) -> bool:
    return x_overlap(box, caption) > 0 and -25 < y_overlap(box, caption) < 3


def _by_graphics(box: Box, pictures: list[Box], rules: list[Box]) -> set[str]:
    cues = set()
    for picture in pictures:
        if holds(picture, box, 6):
            cues.add("in graphic")
        elif x_overlap(picture, box) > 0:
            if -10 < box[1] - picture[3] < 25:
                cues.add("under graphic")
            elif -10 < picture[1] - box[3] < 25:
                cues.add("over graphic")
    for rule in rules:
        if -2 < box[1] - rule[3] < 9 and x_overlap(rule, box) > 0:
            cues.add("under rule")
        elif -2 < rule[1] - box[3] < 9 and x_overlap(rule, box) > 0:
            cues.add("over rule")
    return cues


def _extends_caption(chunk: Chunk, captions: list[Chunk], layout: Layout) -> bool:
    """Whether the chunk is set like a caption that it stands right under, or beside as its second column."""
    first = chunk.lines[0]
    if len(chunk.text) < 70 and _DOI_ALONE.fullmatch(chunk.text):
        return False
    for caption in captions[-20:]:
        last = caption.lines[-1]
        if abs(last.size - chunk.size) > 0.3 or "\t" in first.text:
            continue
        reach = layout.pitch(last) + chunk.size * (0.1 if layout.is_body(chunk.style) else 0.45)
        if 0 < first.base - last.base < reach and x_overlap(caption.box, chunk.box) > 0:
            return True
        beside = abs(caption.box[1] - chunk.box[1]) < 3 and 0 < chunk.box[0] - caption.box[2] < 40
        if beside and len(chunk.text) > 25 and len(caption.lines) >= len(chunk.lines):
            return chunk.style.face == last.last_style.face and not layout.is_body(chunk.style)
    return False


def _frames(rules: list[Box]) -> list[list[Box]]:
    """For each width of rule, the spaces between successive rules of that width."""
    families: list[list[Box]] = []
    for rule in sorted(rules, key=lambda rule: rule[1]):
        family = next(
            (f for f in families if abs(f[0][0] - rule[0]) < 3 and abs(f[0][2] - rule[2]) < 3), None
        )
        if family is None:
            families.append(family := [])
        family.append(rule)
    return [
        [(a[0], a[1], a[2], b[3]) for a, b in pairwise(f)]
        for f in families
        if len(f) > 1 and f[0][2] - f[0][0] > 80
    ]


def _mark_ruled(spaces: list[Box], cues: dict[Chunk, set[str]], tables: list[Box]) -> None:
    runs: list[list[tuple[Box, list[Chunk]]]] = [[]]
    in_algorithm = False
    for space in spaces:
        inside = [chunk for chunk in cues if holds(space, chunk.box, 4)]
        named = bool(inside and ALGORITHM.match(inside[0].text))
        if named or in_algorithm:
            for chunk in inside:
                cues[chunk].add("in algorithm")
        if named or in_algorithm or any("caption" in cues[c] or _is_full_text(c, cues[c]) for c in inside):
            runs.append([])
        else:
            runs[-1].append((space, inside))
        # The name of an algorithm has a space to itself, and the steps fill the next.
        in_algorithm = named and space[3] - space[1] < 45
    for run in filter(None, runs):
        captioned = any(_adjoins(space, caption) for space in (run[0][0], run[-1][0]) for caption in tables)
        for chunk in (chunk for _, inside in run for chunk in inside):
            cues[chunk] |= {"ruled", "in table"} if captioned else {"ruled"} if len(run) > 1 else set()


def _is_full_text(chunk: Chunk, cues: set[str]) -> bool:
    return (
        len(chunk.lines) > 2
        and {"prose", "at margin", "reaches right", "body font"} <= cues
        and "gap" not in cues
    )
