"""What a chain of local decisions cannot see: that sections are numbered in order, and formulas are whole."""

from __future__ import annotations

from collections import Counter

from kgplatform.ingest.labels import heading_label
from kgplatform.ingest.pdf.chunks import Chunk, Role
from kgplatform.ingest.pdf.cues import TIGHT, Cues
from kgplatform.ingest.pdf.geometry import y_overlap


def repair_roles(chunks: list[Chunk], cues: list[Cues], roles: list[Role]) -> None:
    _gather_formulas(chunks, cues, roles)
    headings = [i for i, role in enumerate(roles) if role == Role.HEADING]
    numbered = [i for i in headings if "numbered" in cues[i]]
    strays = _out_of_sequence(chunks, [i for i in numbered if "subnumbered" not in cues[i]])
    numbered_paper = len(numbered) - len(strays) >= 3
    styles = {chunks[i].style for i in numbered if i not in strays}
    for i in headings:
        own = cues[i]
        following = cues[i + 1] if i + 1 < len(cues) and roles[i + 1] == Role.PARAGRAPH else set()
        runs_on = "opens=a" in following and following & TIGHT and not own & {"named", "subnumbered", "large"}
        # Among numbered sections, a punctuated phrase in the text's size is the lead-in of a paragraph.
        lead_in = (
            numbered_paper
            and own & {"ends=.", "ends=:", "ends=,", "ends=?"}
            and not own & {"numbered", "large"}
        )
        if (
            i in strays
            or runs_on
            or (
                lead_in
                and not ("named" in own and any(map(chunks[i].style.is_like, styles)))
                and "lettered" not in own
            )
        ):
            roles[i] = Role.PARAGRAPH if "at margin" in own and "in graphic" not in own else Role.FLOAT


def _out_of_sequence(chunks: list[Chunk], places: list[int]) -> set[int]:
    """Items of a list among the sections 1, 2, 3: those in another style that use a number again."""
    numbers = {i: found.label for i in places if (found := heading_label(chunks[i].text))}
    looks = {
        i: (chunks[i].style.size, chunks[i].text[len(label) : len(label) + 1].strip())
        for i, label in numbers.items()
    }
    counts = Counter(look for look, _ in {(looks[i], label) for i, label in numbers.items()})
    main = max(counts, key=lambda look: (counts[look] >= 3, look[0], counts[look]), default=None)
    if main is None or counts[main] < 3:
        return set()
    used = {label for i, label in numbers.items() if looks[i] == main}
    return {
        i
        for i, label in numbers.items()
        if looks[i] != main
        and (label in used or not label.isdigit() or str(int(label) - 1) not in used or looks[i][0] < main[0])
    }


def _gather_formulas(chunks: list[Chunk], cues: list[Cues], roles: list[Role]) -> None:
    """Limits and fractions that touch a formula belong to it."""
    forward = [(i, i - 1) for i in range(1, len(chunks))]
    for i, neighbour in (*forward, *((b, a) for a, b in reversed(forward))):
        if (
            roles[i] == Role.FLOAT
            and roles[neighbour] == Role.FORMULA
            and chunks[i].sheet is chunks[neighbour].sheet
        ):
            enclosed = cues[i] & {"in table", "in algorithm", "in graphic", "ruled"}
            symbolic = chunks[i].math > 0.1 or "wordy" not in cues[i] or len(chunks[i].text) < 30
            if symbolic and not enclosed and y_overlap(chunks[i].box, chunks[neighbour].box) > -9:
                roles[i] = Role.FORMULA
