"""Where a draft's evidence is printed, and a copy of the PDF with each remark beside it."""

from __future__ import annotations

from collections import Counter
from itertools import count
from pathlib import Path
from typing import Any

import pymupdf
from rapidfuzz import fuzz

from kgplatform.document import Box
from kgplatform.errors import InputError
from kgplatform.generate.draft import Comment, Draft, Evidence
from kgplatform.generate.markdown import verdict_in_words
from kgplatform.ingest.files import read_bytes, stem, suffix
from kgplatform.text import squash

_COLOURS = {
    "summary": (0.7, 0.85, 1.0),
    "strengths": (0.7, 0.95, 0.7),
    "weaknesses": (1.0, 0.75, 0.7),
    "questions": (0.88, 0.78, 1.0),
    "findings": (1.0, 0.92, 0.45),
}
_AUTHOR = "kgp draft"
_LEAST_LIKENESS = 85
_SLACK = 2
_NOTE_MARGIN = 8
_NOTE_SPACING = 24


def quote_boxes(pdf: pymupdf.Document, evidence: Evidence) -> list[Box]:
    """A box for each printed line of the quotation, or the element's box where its words are not found.

    Like `Evidence.bbox`, they are on the page as it is shown, after any rotation.
    """
    if not evidence.page or not evidence.bbox or evidence.page > len(pdf):
        return []
    return _printed_lines(pdf, evidence) or [evidence.bbox]


def annotate(draft: Draft, paper: Path) -> bytes:
    """The PDF at `paper`, with a highlight at each piece of evidence and a note for the other remarks."""
    with _opened(paper, draft) as pdf:
        overall = [draft.notice, f"Recommendation: {verdict_in_words(draft.recommendation)}"]
        overall += [f"Not checked: {gap}" for gap in draft.not_checked]
        notes = [(1, "Draft review", "\n\n".join(overall))]
        for section, remark in draft.remarks():
            subject = f"{section.title()} ({remark.kind})" if isinstance(remark, Comment) else "Finding"
            # Not every viewer shows the subject.
            text = f"{subject}: {remark.text}" + "".join(
                f"\n- {e.quote}" for e in remark.evidence if e.paper_id
            )
            own = [e for e in remark.evidence if not e.paper_id]
            if visible := list(filter(_is_visible, own)):
                for evidence in visible:
                    _highlight(pdf, evidence, subject, text, _COLOURS[section])
            else:
                page = next((e.page for e in own if e.page), 1)
                notes.append((page, subject, text + "".join(f"\n“{e.quote}”" for e in own)))
        _add_notes(pdf, notes)
        return pdf.tobytes()


def save_annotated(draft: Draft, folder: Path) -> Path:
    """Writes NAME.review.pdf, numbered if there is one already, since that may hold the reviewer's notes."""
    paper = Path(draft.source)
    content = annotate(draft, paper)
    targets = (folder / f"{stem(paper)}.review{f'-{n}' if n > 1 else ''}.pdf" for n in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        target = next(target for target in targets if not target.exists())
        target.write_bytes(content)
    except OSError as error:
        raise InputError(folder, f"the annotated PDF cannot be written there: {error.strerror}") from error
    return target


def _opened(paper: Path, draft: Draft) -> pymupdf.Document:
    """A stored paper's file may have been moved or replaced since it was read."""
    try:
        if suffix(paper) != ".pdf":
            raise InputError(paper, "it is not a PDF")
        pdf = pymupdf.open(stream=read_bytes(paper), filetype="pdf")
    except (InputError, RuntimeError) as error:
        raise InputError(paper, f"it cannot be annotated: {getattr(error, 'cause', error)}") from error
    quoted = [e for _, remark in draft.remarks() for e in remark.evidence if e.page]
    visible = list(filter(_is_visible, quoted))
    if (
        pdf.needs_pass
        or any((e.page or 0) > len(pdf) for e in quoted)
        or (visible and not any(_printed_lines(pdf, e) for e in visible))
    ):
        pdf.close()
        raise InputError(paper, "it cannot be annotated: it is no longer the paper that was read")
    return pdf


def _is_visible(evidence: Evidence) -> bool:
    """Hidden text has no place: a highlight over it would show nothing, or lie off the page."""
    return bool(evidence.page and evidence.bbox and (evidence.place or evidence.element is not None))


def _printed_lines(pdf: pymupdf.Document, evidence: Evidence) -> list[Box]:
    page = pdf[(evidence.page or 1) - 1]
    area = pymupdf.Rect(evidence.bbox) * page.derotation_matrix + (-_SLACK, -_SLACK, _SLACK, _SLACK)
    words = [
        word
        for word in page.get_text("words")
        if area.x0 <= (word[0] + word[2]) / 2 <= area.x1 and area.y0 <= (word[1] + word[3]) / 2 <= area.y1
    ]
    lines: dict[tuple[int, int], pymupdf.Rect] = {}
    for word in dict.fromkeys(_spelling(words, squash(evidence.quote))):
        lines[word[5:7]] = lines.get(word[5:7], pymupdf.Rect(word[:4])) | word[:4]
    return [tuple(line * page.rotation_matrix) for line in lines.values()]


def _spelling(words: list[Any], letters: str) -> list[Any]:
    """The run of `words` that spells `letters`."""
    spelled = [squash(word[4]) for word in words]
    owners = [word for word, own in zip(words, spelled, strict=True) for _ in own]
    printed = "".join(spelled)
    if found := fuzz.partial_ratio_alignment(letters, printed, score_cutoff=_LEAST_LIKENESS):
        return owners[found.dest_start : found.dest_end]
    # A sentence may start at the foot of one column and go on in the next.
    starts = ((fuzz.ratio(letters[:length], printed[-length:]), length) for length in range(1, len(letters)))
    likeness, length = max(starts, default=(0, 0))
    return owners[-length:] if likeness >= _LEAST_LIKENESS else []


def _highlight(
    pdf: pymupdf.Document, evidence: Evidence, subject: str, text: str, colour: tuple[float, ...]
) -> None:
    page = pdf[(evidence.page or 1) - 1]
    boxes = [pymupdf.Rect(box).quad * page.derotation_matrix for box in quote_boxes(pdf, evidence)]
    highlight = page.add_highlight_annot(boxes)
    highlight.set_info(title=_AUTHOR, subject=subject, content=text)
    highlight.set_colors(stroke=colour)
    highlight.update()


def _add_notes(pdf: pymupdf.Document, notes: list[tuple[int, str, str]]) -> None:
    """Down the left margin of their pages."""
    above: Counter[int] = Counter()
    for number, subject, text in notes:
        page = pdf[number - 1]
        corner = pymupdf.Point(_NOTE_MARGIN, _NOTE_MARGIN + _NOTE_SPACING * above[number])
        page.add_text_annot(corner * page.derotation_matrix, text).set_info(title=_AUTHOR, subject=subject)
        above[number] += 1
