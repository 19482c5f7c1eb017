"""The first guess at the bibliography. It may lack a heading, and floats or an appendix may break it."""

from __future__ import annotations

import re

from kgplatform.ingest.labels import entry_label
from kgplatform.ingest.pdf.chunks import Chunk, Role
from kgplatform.ingest.pdf.cues import TIGHT, Cues

_ENTRY = {"year", "cited", "author first", "entry label", "raised start", "hanging"}
_SMALL_PRINT = re.compile(r"(?i)copyright|©|received|citation:|(?:how to )?cite this|this (?:is an|article)")
_LOOK_AHEAD = 6


def mark_references(chunks: list[Chunk], cues: list[Cues], roles: list[Role], zones: list[str]) -> None:
    entries = [len(own & _ENTRY) >= 3 and "year" in own and "cells" not in own for own in cues]
    announced = any(
        "name=references" in own and role == Role.HEADING for own, role in zip(cues, roles, strict=True)
    )
    zone, size, raised = "body", 0.0, False
    for i in range(zones.count("front"), len(chunks)):
        chunk, own = chunks[i], cues[i]
        ahead = sum(entries[i + 1 : i + 1 + _LOOK_AHEAD])
        fits = not size or abs(chunk.size - size) < 0.07 * size
        if "name=references" in own and (roles[i] == Role.HEADING or (ahead > 1 and not announced)):
            zone, size, roles[i] = "references", 0.0, Role.HEADING
        elif zone != "references":
            resumes = zone == "back" and fits and ahead >= (3 if "body size" in own else 1)
            begins = ahead >= 3 and not announced and 2 * i > len(chunks)
            if (entries[i] and (resumes or begins)) or (begins and {"year", "entry label"} <= own):
                zone, size, roles[i] = "references", chunk.size, Role.REFERENCE
                for j in _missed_opening(chunks, cues, i) if begins else ():
                    roles[j], zones[j] = Role.REFERENCE, zone
        elif roles[i] != Role.CAPTION or entries[i]:
            size = size or (chunk.size if own & {"year", "entry label"} else 0.0)
            if not own & TIGHT and _SMALL_PRINT.match(chunk.text):
                zone, roles[i] = "back", Role.OTHER
            elif _ends_list(own, roles[i]) and (ahead < 2 or own & {"named", "large"}):
                zone = "back"
            elif fits and "in graphic" not in own and ("cells" not in own or own & {"year", "entry label"}):
                outside = roles[i] == Role.OTHER and own & {"above text", "below text"} and not own & _ENTRY
                if "raised start" in own and not own & {"year", "author first"} and not raised:
                    roles[i] = Role.OTHER
                elif (ahead or own & {*_ENTRY, *TIGHT, "address"}) and not outside:
                    raised = raised or "raised start" in own
                    roles[i] = Role.REFERENCE
            elif roles[i] != Role.FLOAT and "prose" not in own:
                roles[i] = Role.OTHER
        zones[i] = zone


def _missed_opening(chunks: list[Chunk], cues: list[Cues], found: int) -> range:
    """The chunks from entry 1 on, where a list without a heading was known only by a later entry."""
    for i in range(found, max(0, found - 3 * _LOOK_AHEAD), -1):
        if abs(chunks[i].size - chunks[found].size) > 0.3 or ("numbered" in cues[i] and "bold" in cues[i]):
            break
        if entry_label(chunks[i].text)[0] == "1":
            return range(i, found)
    return range(0)


def _ends_list(cues: Cues, role: Role) -> bool:
    if cues & TIGHT or cues & {"in graphic", "year", "cited"}:
        return False
    prominent = "stands out" in cues and "ends=." not in cues and cues & {"bold", "large", "named"}
    return role == Role.HEADING or bool(prominent)
