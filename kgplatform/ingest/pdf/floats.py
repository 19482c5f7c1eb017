"""Figures and tables: each caption claims the graphics and stray text beside it."""

from __future__ import annotations

from collections import defaultdict
from itertools import groupby

from kgplatform.document import Box, Kind
from kgplatform.ingest.labels import caption_label
from kgplatform.ingest.pdf.chunks import Chunk, Role
from kgplatform.ingest.pdf.claims import Float, Part, adopt, claim
from kgplatform.ingest.pdf.cues import Cues
from kgplatform.ingest.pdf.drafts import Draft
from kgplatform.ingest.pdf.geometry import cluster, holds, near, union, y_overlap
from kgplatform.ingest.pdf.layout import Layout
from kgplatform.ingest.pdf.phrases import CONTINUED
from kgplatform.ingest.pdf.sheets import Sheet


def build_floats(chunks: list[Chunk], cues: list[Cues], layout: Layout) -> dict[Chunk, list[Draft]]:
    """Figures, tables and their captions, under the chunk at which each is read.

    Text that turns out to lie in no float is given another role.
    """
    placed: dict[Chunk, list[Draft]] = defaultdict(list)
    known: dict[tuple[Kind, str | None], Draft] = {}
    captions: dict[Draft, Draft] = {}
    # Floats whose caption so far only points to another page.
    stubs: set[Draft] = set()
    latest: Draft | None = None
    body_page = next((chunk.sheet.page for chunk in chunks if chunk.role == Role.PARAGRAPH), 0)
    for sheet, group in groupby(zip(chunks, cues, strict=True), key=lambda pair: pair[0].sheet):
        on_sheet = dict(group)
        # Logos and side bars surround a title.
        front = sheet.page < body_page or any(chunk.role in (Role.TITLE, Role.ABSTRACT) for chunk in on_sheet)
        for found in _floats(on_sheet, layout, front):
            box = union([part.box for part in found.parts] or [chunk.box for chunk in found.caption])
            numbered = caption_label(" ".join(chunk.text for chunk in found.caption))
            stub = numbered is not None and (not numbered.rest or CONTINUED.match(numbered.rest) is not None)
            place = min(found.caption[:1] or found.chunks or on_sheet, key=lambda c: abs(c.box[1] - box[3]))
            if numbered:
                draft = known.get((found.kind, found.label))
                draft = draft if stub or draft in stubs else None
            else:
                draft = latest if latest and _overflows(latest, found, box, sheet) else None
            if draft:
                draft.lines += found.lines
                draft.regions.append(sheet.region(box))
            else:
                draft = Draft(found.kind, found.lines, found.label, regions=[sheet.region(box)])
                known[found.kind, found.label] = draft
                placed[place].append(draft)
            latest = draft
            lines = [line for chunk in found.caption for line in chunk.lines]
            if lines and draft not in captions:
                captions[draft] = Draft(Kind.CAPTION, lines, caption_of=draft)
                placed[place].append(captions[draft])
                if stub:
                    stubs.add(draft)
            elif lines and not stub:
                captions[draft].lines = lines
                stubs.discard(draft)
            elif lines and draft.kind == Kind.FIGURE and len(lines[0].text) < 50:
                captions[draft].lines += lines[1:]
    return placed


def _overflows(latest: Draft, found: Float, box: Box, sheet: Sheet) -> bool:
    """Whether rows with no caption go on with the table at the foot of the page before."""
    left_off = latest.regions[-1]
    at_foot = left_off.page == sheet.page - 1 and left_off.bbox[3] > 0.75 * sheet.height
    return found.kind == latest.kind == Kind.TABLE and at_foot and box[1] < 0.2 * sheet.height


def _floats(cues: dict[Chunk, Cues], layout: Layout, front: bool) -> list[Float]:
    sheet = next(iter(cues)).sheet
    floats, algorithms = _captions(list(cues)), _algorithms(cues)
    in_algorithms = {chunk for found in algorithms for chunk in found.chunks}
    walls = [chunk for chunk in cues if chunk.role not in (Role.FLOAT, Role.OTHER) or chunk in in_algorithms]
    free = [
        Part(chunk.box, chunk) for chunk in cues if chunk.role == Role.FLOAT and chunk not in in_algorithms
    ]
    # Rules under running heads, fraction bars and the frames of text boxes are no figures.
    prose = [
        c.box for c in walls if c.role != Role.CAPTION and (len(c.lines) > 1 or "in graphic" not in cues[c])
    ]
    graphics = [
        box for box in sheet.graphics if 0.08 * sheet.height < box[3] and box[1] < 0.93 * sheet.height
    ]
    free += [Part(box) for box in graphics if not any(near(box, text, -3) for text in prose)]
    for found in sorted(floats, key=lambda found: (found.kind != Kind.TABLE, found.caption[0].box[1])):
        found.parts = claim(found, free, walls, layout)
        taken = set(found.parts)
        free = [part for part in free if part not in taken]
    free = adopt(floats, free)
    return floats + algorithms + _uncaptioned(free, cues, front)


def _captions(chunks: list[Chunk]) -> list[Float]:
    floats: list[Float] = []
    for chunk in chunks:
        if chunk.role != Role.CAPTION:
            continue
        if numbered := caption_label(chunk.text):
            floats.append(Float(numbered.kind, numbered.label, [chunk]))
            continue
        beside = [found for found in floats if near(found.caption[-1].box, chunk.box, 2.5 * chunk.size)]
        beside = beside or [found for found in floats if y_overlap(found.caption[0].box, chunk.box) > 0]
        if beside:
            beside[-1].caption.append(chunk)
        else:
            chunk.role = Role.FLOAT
    return floats


def _algorithms(cues: dict[Chunk, Cues]) -> list[Float]:
    floats: list[Float] = []
    parts: list[Part] = []
    for chunk, own in cues.items():
        if chunk.role != Role.FLOAT:
            parts = []
        elif "algorithm" in own:
            floats.append(Float(Kind.FIGURE, parts=(parts := [Part(chunk.box, chunk)])))
        elif parts and ("in algorithm" in own or y_overlap(parts[-1].box, chunk.box) > -12):
            parts.append(Part(chunk.box, chunk))
    return floats


def _uncaptioned(free: list[Part], cues: dict[Chunk, Cues], front: bool) -> list[Float]:
    """Pictures, listings and tables with no number. Other leftovers go back to the text."""
    parts = [part for part in free if part.chunk or part.is_picture(70)]
    # On a page with no running text, everything belongs together.
    reach = 14 if any(chunk.role in (Role.PARAGRAPH, Role.REFERENCE) for chunk in cues) else 60
    floats = []
    for box in cluster(cluster(sorted((part.box for part in parts), key=lambda box: box[1]), reach), reach):
        found = Float(Kind.FIGURE, parts=[part for part in parts if holds(box, part.box, 0)])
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


def _leftover_role(found: Float, cues: dict[Chunk, Cues], front: bool) -> Role:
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
