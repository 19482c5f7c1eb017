"""A first guess at each chunk's role. The CRF takes it as one more feature and corrects it."""

from __future__ import annotations

from collections import defaultdict

from kgplatform.ingest.pdf.chunks import Chunk, Role
from kgplatform.ingest.pdf.cues import TIGHT, Cues
from kgplatform.ingest.pdf.fonts import Style
from kgplatform.ingest.pdf.front_rules import mark_front
from kgplatform.ingest.pdf.phrases import AFFILIATION
from kgplatform.ingest.pdf.reference_rules import mark_references
from kgplatform.ingest.pdf.repair import repair_roles

_LONGEST_HEADING = 170
_NEVER_HEADING = {
    "cells",
    "algorithm",
    "in algorithm",
    "in table",
    "step",
    "bullet",
    "size=0",
    "equation number",
    "ends=,",
    "name=genre",
}
_SHORT_AND_SET_OFF = {"stands out", "lines=0", "at margin", "wordy", "opens=A", "after sentence"}
_MARKED = {"numbered", "lettered", "named"}


def guess_roles(chunks: list[Chunk], cues: list[Cues]) -> tuple[list[Role], list[str]]:
    """The role of each chunk, and its zone: "front", "body", "references" or "back"."""
    roles: list[Role] = []
    previous = Role.OTHER
    for chunk, own in zip(chunks, cues, strict=True):
        roles.append(_evident_role(chunk, own, previous) or _likely_role(chunk, own, previous))
        # Headings are found later. Till then, small print under one must not pass for a table's note.
        heads = roles[-1] == Role.FLOAT and previous == Role.PARAGRAPH and own >= _SHORT_AND_SET_OFF
        previous = (
            Role.PARAGRAPH if heads and not own & {"ruled", "in graphic", "gap", "cells"} else roles[-1]
        )
    _mark_headings(chunks, cues, roles)
    start = mark_front(chunks, cues, roles)
    zones = ["front"] * start + ["body"] * (len(chunks) - start)
    mark_references(chunks, cues, roles, zones)
    repair_roles(chunks, cues, roles)
    return roles, zones


def _evident_role(chunk: Chunk, cues: Cues, previous: Role) -> Role | None:
    if "contents" in cues or _is_running_head(chunk, cues):
        return Role.OTHER
    if "caption" in cues or (
        {"after caption", "wordy"} <= cues and not cues & {"cells", "gap", "under rule"}
    ):
        return Role.CAPTION
    if cues & {"in algorithm", "in table"} or ("step" in cues and previous == Role.FLOAT):
        return Role.FLOAT
    if (
        {"small", "raised start", "at margin"} <= cues
        and cues & {"y=4", "y=5"}
        and "cells" not in cues
        and chunk.math < 0.3
    ):
        return Role.OTHER
    if {"small", "raised start"} <= cues and "cells" not in cues and AFFILIATION.search(chunk.text[:80]):
        return Role.OTHER
    if "algorithm" in cues and cues & {"stands out", "lead-in"}:
        return Role.FLOAT
    if (
        "ruled" in cues
        and previous in (Role.CAPTION, Role.FLOAT)
        and ("prose" not in cues or "under rule" in cues)
    ):
        return Role.FLOAT
    if "prose" in cues and not _in_cells(cues, previous):
        return Role.PARAGRAPH
    if (
        "equation number" in cues
        and not cues & {"size=0", "ruled"}
        and (_is_mathematical(chunk, cues) or previous == Role.FORMULA or "plain=0" in cues)
    ):
        return Role.FORMULA
    return Role.FLOAT if "in graphic" in cues and "math=3" not in cues else None


def _likely_role(chunk: Chunk, cues: Cues, previous: Role) -> Role:
    if {"passage", "large", "body font"} <= cues and "ruled" not in cues:
        return Role.PARAGRAPH
    text_size = "body size" in cues and "cells" not in cues
    if text_size and "at margin" in cues:
        if "wordy" in cues or ("indent=2" in cues and "plain=0" not in cues):
            return Role.FLOAT if _in_cells(cues, previous) or "ruled" in cues else Role.PARAGRAPH
        # The last line of a paragraph may be no more than a citation, alone at the top of a column.
        widow = {"above=break", "indent=2", "body font", "ends=."} <= cues and "after sentence" not in cues
        if previous == Role.PARAGRAPH and (cues & TIGHT or widow):
            return Role.PARAGRAPH
    in_flow = previous in (Role.PARAGRAPH, Role.FORMULA) and not cues & {"above=5", "ruled", "size=0"}
    if (
        in_flow
        and _is_mathematical(chunk, cues)
        and "wordy" not in cues
        and ("above=break" not in cues or text_size)
    ):
        return Role.FORMULA
    if in_flow and "above=break" not in cues:
        if previous == Role.FORMULA and len(chunk.text) < 60:
            return Role.FORMULA
        if text_size and "wordy" in cues:
            return Role.PARAGRAPH
    if chunk.math > 0.25 and "body size" in cues and previous != Role.FLOAT:
        return Role.FORMULA
    if {"wordy", "at margin"} <= cues and "cells" not in cues:
        return _small_print_role(chunk, cues, previous)
    return Role.FLOAT


def _small_print_role(chunk: Chunk, cues: Cues, previous: Role) -> Role:
    """A footnote, a note under a table, or a paragraph in another size."""
    if previous == Role.OTHER and cues & TIGHT:
        return Role.OTHER
    after_float = previous in (Role.FLOAT, Role.CAPTION)
    low = not cues.isdisjoint(("y=4", "y=5"))
    if (
        "small" in cues
        and cues & {"raised start", "imprint", "affiliation", "note mark"}
        and (low or not after_float)
    ):
        return Role.OTHER
    return (
        Role.PARAGRAPH if not after_float and len(chunk.lines) > 1 and "reaches right" in cues else Role.FLOAT
    )


def _is_running_head(chunk: Chunk, cues: Cues) -> bool:
    """One that is printed too seldom to be known by its repeating."""
    if (
        len(chunk.lines) > 2
        or not cues & {"above text", "below text"}
        or cues & {"large", "ruled", "caption"}
    ):
        return False
    if cues & {*TIGHT, "below=0", "below=1", "in graphic", "named", "equation number"}:
        return False
    return bool(cues & {"y=0", "y=5"} and "numbered" not in cues) or {"gap", "small"} <= cues


def _in_cells(cues: Cues, previous: Role) -> bool:
    return previous == Role.FLOAT and bool(cues & TIGHT) and not cues & {"body font", "reaches right"}


def _is_mathematical(chunk: Chunk, cues: Cues) -> bool:
    return chunk.math > 0.1 or "relation" in cues


def _mark_headings(chunks: list[Chunk], cues: list[Cues], roles: list[Role]) -> None:
    """A style is trusted to be a heading's if most short chunks in it lead into running text."""
    candidates = [
        i
        for i, role in enumerate(roles)
        if role not in (Role.CAPTION, Role.OTHER) and _may_head(chunks[i], cues[i])
    ]
    votes: dict[Style, list[bool]] = defaultdict(list)
    for i in reversed(candidates):
        following = cues[i + 1] if i + 1 < len(cues) else set()
        text = (
            following & {"prose", "bullet", "leads text"}
            or {"body size", "body font", "wordy", "at margin"} <= following
            or ("passage" in following and roles[i + 1] == Role.PARAGRAPH)
        )
        if text and not cues[i] & {"below=5", "below=beside"}:
            cues[i].add("leads text")
        votes[chunks[i].style].append("leads text" in cues[i])
    for i in candidates:
        own, vote = cues[i], votes[chunks[i].style]
        trusted = sum(vote) >= max(2, len(vote) / 2)
        own |= {"may head", f"style heads={min(sum(vote), 3)},{trusted}"}
        if _heads(own, trusted, roles[i - 1]):
            roles[i] = Role.HEADING
    for i in range(1, len(chunks) - 1):
        if roles[i] == roles[i + 1] == Role.PARAGRAPH and _is_plain_heading(chunks[i], cues[i], cues[i + 1]):
            cues[i].add("plain heading")
            roles[i] = Role.HEADING


def _is_plain_heading(chunk: Chunk, cues: Cues, following: Cues) -> bool:
    """A line in the text's own type, set apart by space or an underline, that is no sentence."""
    return (
        {"lines=0", "opens=A", "ends=other", "wordy", "at margin", "after sentence"} <= cues
        and cues.isdisjoint(
            (*_NEVER_HEADING, *TIGHT, "reaches right", "gap", "theorem", "lead-in", "address")
        )
        and {"prose", "opens=A"} <= following
        and cues.isdisjoint(("below=4", "below=5", "below=break", "below=beside", "year", "relation"))
        and not chunk.math
        and chunk.text[-1].isalpha()
        and ":" not in chunk.text
    )


def _heads(cues: Cues, trusted: bool, previous: Role) -> bool:
    if "name=references" in cues:
        return trusted or not cues & {"in graphic", "ruled"} or "small" not in cues
    if "ends=." in cues and not ("bold" in cues and trusted):
        return False
    if cues & {"ruled", "in graphic"} and not trusted and not cues & _MARKED:
        return False
    if cues & _MARKED and "in graphic" not in cues and (trusted or {"large", "at margin"} <= cues):
        return True
    # Typescripts leave no space around their headings.
    set_off = not cues & TIGHT or (trusted and {"after sentence", "opens=A", "ends=other", "lines=0"} <= cues)
    return "leads text" in cues and (set_off or previous == Role.HEADING or "bold" in cues)


def _may_head(chunk: Chunk, cues: Cues) -> bool:
    if len(chunk.lines) > 3 or len(chunk.text) > _LONGEST_HEADING or cues & _NEVER_HEADING:
        return False
    if ("theorem" in cues and "large" not in cues) or sum(map(str.isalpha, chunk.text)) < 3:
        return False
    if _is_mathematical(chunk, cues) and ("plain=0" in cues or not ("numbered" in cues or "wordy" in cues)):
        return False
    if (chunk.text[:4].islower() and "bold" not in cues) or "address" in cues or "doi:" in chunk.text:
        return False
    return "stands out" in cues or (bool(cues & {"named", "subnumbered"}) and "ends=." not in cues)
