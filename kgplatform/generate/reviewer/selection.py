"""Choosing the points of a draft from those that the model wrote."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from kgplatform.generate.reviewer.targets import Prompt, suits
from kgplatform.generate.reviewer.wording import Wording, stems
from kgplatform.text import sentences

Sections = dict[str, list[str]]
# Whether a text may stand in a section.
Keep = Callable[[str, str], bool]

# A section ends with the sentence or point that brings it to this length.
_WORDS = {"summary": 95, "strengths": 65, "weaknesses": 130, "questions": 70}
_WHOLE = re.compile(r"[.?!][\"”')]*$")
# A sentence repeats the draft if this share of its runs of three words are already there.
_REPEATED_SHARE = 0.5


class Candidate(NamedTuple):
    prompt: Prompt
    text: str
    fluency: float
    prompt_score: float


def keep_all(section: str, text: str) -> bool:
    return True


def select(candidates: Sequence[Candidate], wording: Wording, keep: Keep = keep_all) -> Sections:
    draft: Sections = {section: [] for section in _WORDS}
    said: set[tuple[str, ...]] = set()
    for section, chosen in draft.items():
        offered = [candidate for candidate in candidates if candidate.prompt.section == section]
        for parts in _summary(offered) if section == "summary" else _points(offered, wording):
            if len(" ".join(chosen).split()) >= _WORDS[section]:
                break
            if text := _acceptable(section, list(_new(parts, said)), keep):
                chosen.append(text)
                said |= _runs(text)
    return draft


def _whole_sentences(text: str) -> list[str]:
    return [sentence for sentence in sentences(" ".join(text.split())) if _WHOLE.search(sentence)]


def _summary(candidates: Sequence[Candidate]) -> list[list[str]]:
    return [[sentence] for candidate in candidates for sentence in _whole_sentences(candidate.text)]


def _points(candidates: Sequence[Candidate], wording: Wording) -> list[list[str]]:
    return [_whole_sentences(c.text) for c in sorted(candidates, key=lambda c: -c.prompt_score)]


def _runs(text: str) -> set[tuple[str, ...]]:
    words = stems(text)
    return set(zip(words, words[1:], words[2:], strict=False))


def _new(parts: Sequence[str], said: set[tuple[str, ...]]) -> Iterator[str]:
    """The sentences up to the first that repeats something, since later ones may lean on it."""
    for sentence in parts:
        runs = _runs(sentence)
        if len(runs & said) >= _REPEATED_SHARE * len(runs):
            return
        said = said | runs
        yield sentence


def _acceptable(section: str, parts: Sequence[str], keep: Keep) -> str | None:
    """The longest opening of a point that suits its section and is kept."""
    openings = (" ".join(parts[:count]) for count in range(len(parts), 0, -1))
    return next((text for text in openings if suits(section, text) and keep(section, text)), None)
