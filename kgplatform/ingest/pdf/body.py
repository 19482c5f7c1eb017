"""Headings, paragraphs and formulas from chunks, with the floats set in between."""

from __future__ import annotations

import re

from kgplatform.document import Kind
from kgplatform.ingest.labels import heading_label
from kgplatform.ingest.pdf.chunks import Chunk, Role, ends_sentence, is_below, leaves_room
from kgplatform.ingest.pdf.cues import Cues
from kgplatform.ingest.pdf.drafts import Draft
from kgplatform.ingest.pdf.layout import Layout
from kgplatform.ingest.pdf.lines import Line
from kgplatform.ingest.pdf.phrases import BULLET, EQUATION_NUMBER, ITEM, THEOREM

_UNFINISHED = re.compile(r"(?i)(?:[,-]|\b(?:of|and|for|in|on|with|the|to|by|from|against|an?))$")


def build_body(
    chunks: list[Chunk], cues: list[Cues], layout: Layout, floats: dict[Chunk, list[Draft]]
) -> list[Draft]:
    """`floats` holds the figures, tables and captions, under the chunk at which each is read."""
    drafts: list[Draft] = []
    # The block that the text runs in, which floats and footnotes do not close, and its latest chunk.
    current: Draft | None = None
    latest = chunks[0]
    note: Draft | None = None
    # The last running text, if it broke off in the middle of a sentence.
    broken: tuple[Draft, Chunk] | None = None
    for chunk, own in zip(chunks, cues, strict=True):
        drafts += floats.get(chunk, ())
        if chunk.role == Role.OTHER and note and "same style" in own and "raised start" not in own:
            note.lines += chunk.lines
            continue
        note = None
        if chunk.role == Role.OTHER and _is_footnote(chunk, own):
            drafts.append(note := Draft(Kind.PARAGRAPH, list(chunk.lines)))
        if chunk.role not in (Role.HEADING, Role.PARAGRAPH, Role.FORMULA):
            continue
        kind = Kind(chunk.role.value)
        if broken and _resumes(broken[1], latest, chunk):
            current, broken = broken[0], None
            current.lines += chunk.lines
        elif current and current.kind == kind and _continues(latest, chunk, layout):
            current.lines += chunk.lines
        else:
            drafts.append(current := Draft(kind, list(chunk.lines)))
        latest = chunk
        if kind == Kind.FORMULA:
            broken = None
        elif kind == Kind.PARAGRAPH and {"prose", "body font"} <= own:
            broken = None if ends_sentence(chunk.lines[-1]) else (current, chunk)
    return [
        part for draft in drafts for part in (_formulas(draft) if draft.kind == Kind.FORMULA else [draft])
    ]


def _is_footnote(chunk: Chunk, cues: Cues) -> bool:
    """A numbered note on the text. Notes on the authors stay out, as the authors do."""
    low = chunk.box[1] > 0.6 * chunk.sheet.height
    return low and {"raised start", "small", "opens=0"} <= cues and not cues & {"affiliation", "imprint"}


def _resumes(broken: Chunk, latest: Chunk, chunk: Chunk) -> bool:
    """Whether `chunk` ends the sentence of `broken`, past a note or a box that was taken for text."""
    return (
        latest is not broken
        and chunk.role == Role.PARAGRAPH
        and chunk.text[:2].islower()
        and chunk.style.is_like(broken.style)
        and chunk.sheet.page - broken.sheet.page < 4
        and (ends_sentence(latest.lines[-1]) or not chunk.style.is_like(latest.style))
    )


def _continues(before: Chunk, chunk: Chunk, layout: Layout) -> bool:
    last, line = before.lines[-1], chunk.lines[0]
    step = line.base - last.base
    if chunk.role == Role.FORMULA:
        return line.sheet is last.sheet and abs(step) < 5 * layout.body.size
    if chunk.role == Role.HEADING:
        return is_below(last, line) and _heading_goes_on(before, chunk, layout)
    ended = ends_sentence(last)
    if BULLET.match(line.text) or (ITEM.match(line.text) and (ended or ITEM.match(before.text))):
        return False
    if line.text[0].islower() and not ended:
        return True
    left, right = layout.margins(last)
    if len(before.lines) > 2:
        right = max(other.x1 for other in before.lines)
    if leaves_room(last, line, right, layout) or abs(before.size - chunk.size) > 0.07 * chunk.size:
        return False
    if is_below(last, line) and step < 3 * layout.pitch(line):
        return (not ended or line.text[:3].islower()) and step < 1.6 * layout.pitch(line)
    left = chunk.lines[1].x0 if len(chunk.lines) > 1 else layout.margins(line)[0] + last.x0 - left
    if line.x0 - left > 0.5 * line.size:
        return False
    opens_anew = line.first_style.face != last.last_style.face and (line.first_style.bold or line.lead > 12)
    return not ended or not (opens_anew or THEOREM.match(line.text))


def _heading_goes_on(before: Chunk, chunk: Chunk, layout: Layout) -> bool:
    last, line = before.lines[-1], chunk.lines[0]
    numbered = heading_label(f"{before.text} X")
    if (
        numbered and numbered.rest == "X" and chunk.style.size >= before.style.size - 4
    ):  # "Appendix B" on a line of its own.
        return not heading_label(chunk.text)
    capitals = last.text.isupper() and line.text.isupper()
    if (
        abs(last.size - line.size) > (2.5 if capitals else 0.3)
        or last.last_style.bold != line.first_style.bold
    ):
        return False
    if line.base - last.base > layout.pitch(line) + 0.35 * line.size or heading_label(chunk.text):
        return False
    if line.text[:4].islower() or _UNFINISHED.search(last.text):
        return True
    left, right = layout.margins(last)
    full = not leaves_room(last, line, right + max(0, min(last.x0 - left, right - last.x1)), layout)
    return (full or (capitals and bool(numbered))) and last.text.isupper() == line.text.isupper()


def _formulas(draft: Draft) -> list[Draft]:
    """One formula for each printed number; a line goes with the number that is nearest."""
    numbers: dict[Line, str] = {}
    right = max(line.x1 for line in draft.lines)
    for line in draft.lines:
        match = EQUATION_NUMBER.search(line.text)
        if match and line.x1 > right - (5 if match[0][0] == " " else 30):
            numbers[line] = match[1]
    if not numbers:
        return [draft]
    formulas = {line: Draft(Kind.FORMULA, [], label) for line, label in numbers.items()}
    for line in sorted(draft.lines, key=lambda line: line in numbers):
        nearest = line if line in numbers else min(numbers, key=lambda number: abs(number.base - line.base))
        formulas[nearest].lines.append(line)
    return list(formulas.values())
