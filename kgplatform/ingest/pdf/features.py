"""The CRF's view of a chunk: its cues, the first guess, and those of its neighbours."""

from __future__ import annotations

from typing import NamedTuple

from kgplatform.ingest.pdf.chunks import Chunk, Role
from kgplatform.ingest.pdf.cues import Cues, find_cues
from kgplatform.ingest.pdf.printed import Printed
from kgplatform.ingest.pdf.rules import guess_roles

# Cues that matter in a neighbour too.
_TELLING = frozenset(
    {"prose", "caption", "cells", "in graphic", "stands out", "people", "affiliation", "keywords", "named"}
    | {"word alone", "same style", "ends=.", "ends=:", "ends=,", "opens=a", "length=1", "equation number"}
)
# Cues whose meaning depends on the zone.
_ZONED = frozenset(
    {"prose", "small", "large", "body size", "body font", "stands out", "wordy", "imprint", "named"}
    | {"lead-in", "year", "people", "affiliation", "in graphic", "numbered", "leads text"}
    | {"lines=0", "lines=3", "lines=4"}
)


class Evidence(NamedTuple):
    """One entry for each chunk."""

    cues: list[Cues]
    guesses: list[Role]
    zones: list[str]


def gather_evidence(printed: Printed) -> Evidence:
    cues = find_cues(printed.chunks, printed.layout, printed.stated_title)
    return Evidence(cues, *guess_roles(printed.chunks, cues))


def features(chunks: list[Chunk], evidence: Evidence) -> list[list[str]]:
    cues, guesses, zones = evidence
    telling = [own & _TELLING for own in cues]
    roles = ["none", *guesses, "none"]
    first_page = chunks[0].sheet.page
    items = []
    for i, own in enumerate(cues):
        zone, guess = zones[i], guesses[i]
        item = [
            *own,
            *[f"{zone}:{cue}" for cue in own & _ZONED],
            zone,
            # Repeating a feature eases its penalty, so the guess is overruled only on good evidence.
            *[f"guess={guess}"] * 3,
            f"{zone}:guess={guess}",
            f"-guess={roles[i]}",
            f"+guess={roles[i + 2]}",
            f"page={min(chunks[i].sheet.page - first_page, 2)}",
        ]
        if i:
            item += [f"-{cue}" for cue in telling[i - 1]]
            if "same style" in own and ("above=0" in own or "above=1" in own):
                item.append(f"continued guess={roles[i]}")
        if i + 1 < len(cues):
            item += [f"+{cue}" for cue in telling[i + 1]]
        items.append(item)
    return items


def without_guess(items: list[list[str]]) -> list[list[str]]:
    return [[feature for feature in item if "guess=" not in feature] for item in items]
