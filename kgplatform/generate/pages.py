"""Where a draft's evidence is printed, and a copy of the PDF with each remark beside it."""

from __future__ import annotations

from itertools import count
from pathlib import Path

import pymupdf
from rapidfuzz import fuzz

from kgplatform.document import Box
from kgplatform.errors import InputError
from kgplatform.generate.draft import Comment, Draft, Evidence
from kgplatform.text import squash

_COLOURS = {
    "summary": (0.7, 0.85, 1.0),
    "strengths": (0.7, 0.95, 0.7),
    "weaknesses": (1.0, 0.75, 0.7),
    "questions": (0.88, 0.78, 1.0),
    "findings": (1.0, 0.92, 0.45),
}
_AUTHOR = "kgp draft"
_LEAST_LIKENESS = 70
_NOTE_SPACING = 24


def quote_boxes(pdf: pymupdf.Document, evidence: Evidence) -> list[Box]:
    """A box for each printed line of the quotation, or the element's box where its words are not found."""
    if not evidence.page or not evidence.bbox or evidence.page > len(pdf):
        return []
    page = pdf[evidence.page - 1]
    area = pymupdf.Rect(evidence.bbox) + (-2, -2, 2, 2)  # noqa: RUF005
    words = [word for word in page.get_text("words") if area.contains(_centre(word))]
    letters = [squash(word[4]) for word in words]
    owners = [word for word, spelled in zip(words, letters, strict=True) for _ in spelled]
    found = fuzz.partial_ratio_alignment(
        squash(evidence.quote), "".join(letters), score_cutoff=_LEAST_LIKENESS
    )
    lines: dict[tuple[int, int], pymupdf.Rect] = {}
    for word in dict.fromkeys(owners[found.dest_start : found.dest_end] if found else ()):
        lines[word[5:7]] = lines.get(word[5:7], pymupdf.Rect(word[:4])) | word[:4]
    return [tuple(line) for line in lines.values()] or [evidence.bbox]


def annotate(draft: Draft, paper: Path) -> bytes:
    """The PDF at `paper`, with a highlight at each piece of evidence and a note for the other remarks."""
    try:
        pdf = pymupdf.open(paper, filetype="pdf")
        if not pdf.is_pdf:
            raise ValueError("not a PDF")
    except (RuntimeError, ValueError) as error:
        raise InputError(paper, f"only a PDF that is still there can be annotated: {error}") from error
    with pdf:
        notes = [(1, "Notice", draft.notice)]
        for section, remark in draft.remarks():
            subject = f"{section.title()} ({remark.kind})" if isinstance(remark, Comment) else "Finding"
            others = [f"\n- {evidence.quote}" for evidence in remark.evidence if evidence.paper_id]
            text = remark.text + "".join(others)
            placed = [_highlight(pdf, e, subject, text, _COLOURS[section]) for e in remark.evidence]
            if not any(placed):
                unseen = [f"\n“{e.quote}”" for e in remark.evidence if not e.paper_id]
                page = next((e.page for e in remark.evidence if e.page and e.page <= len(pdf)), 1)
                notes.append((page, subject, text + "".join(unseen)))
        for index, (number, subject, text) in enumerate(notes):
            page = pdf[number - 1]
            note = page.add_text_annot((8, 8 + _NOTE_SPACING * index), text)
            note.set_info(title=_AUTHOR, subject=subject)
        return pdf.tobytes()


def save_annotated(draft: Draft, folder: Path) -> Path:
    """Writes NAME.review.pdf, numbered if there is one already, since that may hold a reviewer's own notes."""
    content = annotate(draft, Path(draft.source))
    name = Path(draft.source).stem
    targets = (folder / f"{name}.review{f'-{number}' if number > 1 else ''}.pdf" for number in count(1))
    target = next(target for target in targets if not target.exists())
    try:
        folder.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)
    except OSError as error:
        raise InputError(target, f"it cannot be written: {error.strerror}") from error
    return target


def _highlight(
    pdf: pymupdf.Document, evidence: Evidence, subject: str, text: str, colour: tuple[float, ...]
) -> bool:
    # Hidden text has no place: a highlight over it would show nothing, or lie off the page.
    if not evidence.page or (evidence.place is None and evidence.element is None):
        return False
    if not (boxes := quote_boxes(pdf, evidence)):
        return False
    page = pdf[evidence.page - 1]
    highlight = page.add_highlight_annot([pymupdf.Rect(box) for box in boxes])
    highlight.set_info(title=_AUTHOR, subject=subject, content=text)
    highlight.set_colors(stroke=colour)
    highlight.update()
    return True


def _centre(word: tuple[float, ...]) -> pymupdf.Point:
    return pymupdf.Point((word[0] + word[2]) / 2, (word[1] + word[3]) / 2)
