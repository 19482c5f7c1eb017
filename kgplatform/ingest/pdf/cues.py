"""What can be said of each chunk by looking at it, in terms that mean the same in every layout."""

from __future__ import annotations

from bisect import bisect
from itertools import groupby

from rapidfuzz import fuzz

from kgplatform.ingest.pdf.chunks import Chunk, ends_sentence, is_below
from kgplatform.ingest.pdf.layout import Layout
from kgplatform.ingest.pdf.surroundings import add_surroundings
from kgplatform.ingest.pdf.wording import front_cues, wording_cues
from kgplatform.text import squash

Cues = set[str]
# No more space above the chunk than between the lines of a paragraph.
TIGHT = frozenset({"above=0", "above=1"})
_LAST_ABSTRACT_PAGE = 20
# Running text in any size, as some journals set their methods in small type.
_PASSAGE = frozenset({"wordy", "at margin", "reaches right"})


def find_cues(chunks: list[Chunk], layout: Layout, stated_title: str) -> list[Cues]:
    title = squash(stated_title) if stated_title.count(" ") > 2 else None
    first_page = chunks[0].sheet.page
    all_cues = []
    for i, chunk in enumerate(chunks):
        cues = _typeface(chunk, layout) | _place(chunk, layout) | wording_cues(chunk)
        cues.add(f"above={_gap(chunks[i - 1], chunk, layout) if i else 'none'}")
        cues.add(f"below={_gap(chunk, chunks[i + 1], layout) if i + 1 < len(chunks) else 'none'}")
        if i and chunks[i - 1].style == chunk.style:
            cues.add("same style")
        if chunk.sheet.page <= first_page + 2:
            cues |= front_cues(chunk)
            if title and 20 < len(chunk.text) < 300 and fuzz.ratio(squash(chunk.text), title) > 85:
                cues.add("stated title")
        elif chunk.sheet.page <= _LAST_ABSTRACT_PAGE and chunk.text.lower() == "abstract":
            cues |= {"abstract word", "word alone"}
        if _is_prose(chunk, cues):
            cues.add("prose")
        elif cues >= _PASSAGE and len(chunk.lines) > 1 and cues.isdisjoint(("cells", "gap", "caption")):
            cues.add("passage")
        if i and chunks[i - 1].text[-1] not in ",:" and ends_sentence(chunks[i - 1].lines[-1]):
            cues.add("after sentence")
        all_cues.append(cues)
    for _, on_sheet in groupby(zip(chunks, all_cues, strict=True), key=lambda pair: pair[0].sheet):
        add_surroundings(dict(on_sheet), layout)
    return all_cues


def _typeface(chunk: Chunk, layout: Layout) -> Cues:
    style, first = chunk.style, chunk.lines[0]
    ratio = chunk.size / max(layout.body.size, 1)
    cues = {f"size={bisect((0.72, 0.86, 0.96, 1.04, 1.15, 1.35, 1.7), ratio)}"}
    cues.add("small" if ratio < 0.96 else "large" if ratio > 1.04 else "body size")
    cues.add("body font" if style.face == layout.body.face else "other font")
    if chunk.math:
        cues.add(f"math={bisect((0.1, 0.25, 0.5), chunk.math)}")
    for name in ("bold", "italic", "monospaced", "coloured"):
        if getattr(style, name) and not getattr(layout.body, name):
            cues.add(name)
    capitals = chunk.text.isupper() and len(chunk.text) > 4
    if capitals:
        cues.add("capitals")
    # An italic heading turns a Latin name upright.
    mostly = len(chunk.lines) < 3 and first.first_style.face == style.face and chunk.text[-1].isalnum()
    whole = chunk.uniform or style.bold or (mostly and style.italic and chunk.math < 0.2)
    if (layout.stands_out(style) and whole and not style.monospaced) or capitals:
        cues.add("stands out")
    elif not first.uniform and layout.stands_out(first.first_style):
        cues.add("lead-in")
    return cues


def _place(chunk: Chunk, layout: Layout) -> Cues:
    sheet, box, first = chunk.sheet, chunk.box, chunk.lines[0]
    left, right = layout.margins(max(chunk.lines, key=lambda line: line.x1 - line.x0))
    em = layout.body.size or 1
    before, after = (box[0] - left) / em, (right - box[2]) / em
    cues = {
        f"lines={bisect((2, 3, 4, 8), len(chunk.lines))}",
        f"indent={bisect((-2.5, -0.4, 0.4, 2.8, 6), before)}",
        f"y={bisect((0.1, 0.25, 0.5, 0.8, 0.9), box[1] / sheet.height)}",
    }
    if -2.5 < before < 3.8:
        cues.add("at margin")
    if after < 3.8:
        cues.add("reaches right")
    if before > 0.8 and abs(before - after) < 1.2:
        cues.add("centred")
    if len(chunk.lines) > 1 and chunk.lines[1].x0 - first.x0 > 0.4 * em:
        cues.add("hanging")
    if chunk.lines[-1].base < layout.top - 1.2 * em:
        cues.add("above text")
    elif first.base > layout.bottom + 1.2 * em:
        cues.add("below text")
    if sheet.to_page is not None:
        cues.add("turned")
    if (tabs := sum([line.text.count("\t") for line in chunk.lines])) > 0:
        cues.add("cells" if tabs > 1.4 * len(chunk.lines) else "gap")
    return cues


def _gap(above: Chunk, below: Chunk, layout: Layout) -> str:
    last, first = above.lines[-1], below.lines[0]
    if not is_below(last, first):
        return "break" if last.sheet is not first.sheet or last.base - first.base > 100 else "beside"
    extra = (first.base - last.base - layout.pitch(first)) / first.size
    return str(bisect((-0.3, 0.15, 0.7, 1.6, 4), extra))


def _is_prose(chunk: Chunk, cues: Cues) -> bool:
    """Running text in the body's size."""
    if "body size" not in cues or not cues.isdisjoint(("cells", "caption", "monospaced")):
        return False
    if (
        len(chunk.lines) > 2
        and "wordy" in cues
        and ("gap" not in cues or 5 * chunk.text.count("\t") < len(chunk.lines))
        and len(chunk.text) > 30 * len(chunk.lines)
    ):
        return True
    return (
        "at margin" in cues
        and "reaches right" in cues
        and "plain=0" not in cues
        and "equation number" not in cues
    )
