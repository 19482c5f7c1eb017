"""Cutting lines into chunks. A doubtful place is cut, since chunks of one role are joined again later."""

from __future__ import annotations

import re

from kgplatform.ingest.labels import caption_label, heading_label
from kgplatform.ingest.pdf.chunks import Chunk, ends_sentence, is_below, leaves_room
from kgplatform.ingest.pdf.geometry import union, x_overlap, y_overlap
from kgplatform.ingest.pdf.layout import Layout
from kgplatform.ingest.pdf.lines import Line
from kgplatform.ingest.pdf.phrases import BULLET, EQUATION_NUMBER, ITEM, KEYWORDS, name_of

_WORD = re.compile(r"[A-Za-z]{3,}")


def build_chunks(lines: list[Line], layout: Layout) -> list[Chunk]:
    chunks = []
    for run in _runs(lines, layout):
        start = 0
        for i in range(1, len(run)):
            if _opens_chunk(run, start, i, layout):
                chunks.append(Chunk.of(run[start:i]))
                start = i
        chunks.append(Chunk.of(run[start:]))
    return _gather_scraps(chunks, layout)


def _gather_scraps(chunks: list[Chunk], layout: Layout) -> list[Chunk]:
    """Join the pieces of a formula, or the labels of an axis, to the text that they are level with."""
    groups: list[list[Chunk]] = []
    box, only_scraps = chunks[0].box, False
    for chunk in chunks:
        scrap = len(chunk.lines) < 4 and len(_WORD.findall(chunk.text)) < (4 if chunk.math > 0.1 else 1)
        last = groups[-1][-1] if groups else None
        if (
            last
            and last.sheet is chunk.sheet
            and (scrap or only_scraps)
            and y_overlap(box, chunk.box) > (-1.5 if scrap and only_scraps and chunk.math > 0.1 else 1)
            and (
                x_overlap(box, chunk.box) > -8
                or layout.margins(last.lines[0]) == layout.margins(chunk.lines[0])
            )
            and ((scrap and only_scraps) or (chunk if scrap else last).math > 0.1)
            and not caption_label(chunk.text)
            and not (len(groups[-1][0].lines) > 3 and any(map(_is_displayed, chunk.lines)))
        ):
            groups[-1].append(chunk)
            box, only_scraps = union((box, chunk.box)), only_scraps and scrap
        else:
            groups.append([chunk])
            box, only_scraps = chunk.box, scrap
    return [
        group[0]
        if len(group) == 1
        else Chunk.of(sorted((n for c in group for n in c.lines), key=lambda n: n.order))
        for group in groups
    ]


def _runs(lines: list[Line], layout: Layout) -> list[list[Line]]:
    """Lines of one size that follow each other down the page with no extra space."""
    runs: list[list[Line]] = []
    for line in lines:
        last = runs[-1][-1] if runs else None
        if last and is_below(last, line) and abs(last.size - line.size) < 0.07 * line.size:
            slack = 0.45 if line.math or last.math or not ends_sentence(last) else 0.17
            if line.base - last.base < layout.pitch(line) + slack * line.size:
                runs[-1].append(line)
                continue
        runs.append([line])
    return runs


def _is_displayed(line: Line) -> bool:
    """Whether the line ends in an equation's number."""
    return (
        line.text[-1] == ")"
        and line.text.count("\t") < 3
        and bool(EQUATION_NUMBER.fullmatch(line.text.rpartition("\t")[2]))
    )


def _same_display_type(last: Line, line: Line, layout: Layout) -> bool:
    if not layout.stands_out(last.style) or not layout.stands_out(line.style):
        return False
    return last.size > layout.body.size + 0.6 or (last.in_one_voice and line.in_one_voice)


def _opens_chunk(run: list[Line], start: int, i: int, layout: Layout) -> bool:
    last, line = run[i - 1], run[i]
    em = line.size
    right = max([other.x1 for other in run[max(0, i - 3) : i + 3]])
    short = leaves_room(last, line, right, layout)
    ended = ends_sentence(last)
    restyled = last.last_style.face != line.first_style.face
    if i == 1 and len(last.text) < 32 and name_of(last.text) == "genre" and line.text[0].isupper():
        return True
    if BULLET.match(line.text) or (KEYWORDS.match(line.text) and line.text[0].isupper()):
        return True
    emphasised = layout.stands_out(last.style) and last.in_one_voice
    caption = caption_label(line.text) if ended or short or restyled else None
    if caption and (short or (ended and (restyled or caption.punctuated)) or "\t" in last.text or emphasised):
        return True
    if "\t" in line.text and "\t" not in last.text[12:] and caption_label(run[start].text):
        return True
    if _is_displayed(last) != _is_displayed(line):
        return True
    if last.text.count("\t") > 1 and line.text.count("\t") > 1:
        return False
    if restyled and not (
        last.size > layout.body.size + 0.6 and last.last_style.bold == line.first_style.bold
    ):
        same_emphasis = (
            last.last_style.bold and line.first_style.bold and last.style.italic == line.style.italic
        )
        if (
            emphasised
            and not same_emphasis
            and i - start < 4
            and (short or not line.text[0].islower())
            and run[start].in_one_voice
        ):
            return True
        if (ended or short) and layout.stands_out(line.first_style) and line.in_one_voice:
            return True
    if _same_display_type(last, line, layout) and i - start < 5 and not ended:
        # A title or heading that runs over several lines, whatever their lengths.
        edge = layout.margins(last)[1]
        numbered, room = heading_label(line.text), leaves_room(last, line, edge, layout)
        aligned = abs(last.x0 - line.x0) < 1
        recased = aligned and last.text.isupper() != line.text.isupper()
        if (numbered and (numbered.depth > 1 or room)) or (recased and room):
            return True
        if recased and last.text.isupper() and len(last.text) > 8 and line.text[0].isupper():
            return True
        if last.style.bold or last.size > layout.body.size + 0.6:
            narrow = last.x1 - last.x0 < 25 * em and not line.text[0].islower()
            return room and aligned and edge - last.x1 > 9 * em and (short or narrow)
    if short:
        return ended or not line.text[0].islower() or right - last.x1 > 8 * em
    indent = line.x0 - last.x0
    following = run[i + 1] if i + 1 < len(run) else None
    if indent > 0.5 * em:
        hanging = i - start == 1 and (ITEM.match(last.text) or not ended)
        returns = following is None or following.x0 < line.x0 - 0.5 * em
        return not hanging and (ended or (returns and line.text[0].isupper()) or indent > 4 * em)
    if indent < -0.5 * em:
        return indent < -4 * em or (
            i - start > 1 and (ended or bool(ITEM.match(line.text)) or not line.text[0].islower())
        )
    return ended and bool(ITEM.match(line.text) and ITEM.match(run[start].text))
