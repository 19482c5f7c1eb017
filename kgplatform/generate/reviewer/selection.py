"""Choosing the points of a draft from those that the model wrote."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from kgplatform.generate.extraction import STOP_WORDS
from kgplatform.generate.reviewer.targets import Prompt, suits
from kgplatform.generate.reviewer.wording import Wording, stems
from kgplatform.text import sentences

Sections = dict[str, list[str]]
# Whether a text may stand in a section.
Keep = Callable[[str, str], bool]

# A section ends with the sentence or point that brings it to this length.
_WORDS = {"summary": 115, "strengths": 75, "weaknesses": 140, "questions": 80}
_WHOLE = re.compile(r"[.?!][\"”')]*$")
# The gap that a formula left in the model's input; a machine's "I"; a remark on what the authors know.
_UNFIT = re.compile(r"\.\.\.|\bI\b|\bauthors\b.{0,30}\b(?:idea|aware|familiar|understanding|honest)")
# Where a complaint mostly stops making sense.
_AFTERTHOUGHT = re.compile(r", which (?:is|are) .*(?=\.$)")
# Points are written apart, and a draft must not both praise and fault one of these.
_VERDICT = re.compile(r"novel|motivat")
_OWN_WORD_MERIT = 0.3
# A sentence says nothing new if the draft has this share of its runs of three words,
_REPEATED_RUNS = 0.5
# or its section has this share of its content words.
_REPEATED_WORDS = 0.7
_STOP_STEMS = frozenset(stems(" ".join(STOP_WORDS)))


class Candidate(NamedTuple):
    prompt: Prompt
    text: str
    # The mean log-probability of its tokens.
    fluency: float


def keep_all(section: str, text: str) -> bool:
    return True


def select(candidates: Sequence[Candidate], wording: Wording, keep: Keep = keep_all) -> Sections:
    draft: Sections = {section: [] for section in _WORDS}
    for section, chosen in draft.items():
        offered = [candidate for candidate in candidates if candidate.prompt.section == section]
        for parts in _summary(offered) if section == "summary" else _points(offered, wording):
            if len(" ".join(chosen).split()) >= _WORDS[section]:
                break
            if section == "weaknesses" and _verdicts(parts[:1]) & _verdicts(draft["strengths"]):
                continue
            new = list(_new(parts, " ".join(chosen), " ".join(map(" ".join, draft.values()))))
            if text := next((t for t in _forms(section, new, wording) if keep(section, t)), None):
                chosen.append(text)
    return draft


def _sentences(candidate: Candidate) -> list[str]:
    found = sentences(" ".join(candidate.text.split()))
    return [_AFTERTHOUGHT.sub("", s) for s in found] if candidate.prompt.section == "weaknesses" else found


def _is_fit(sentence: str) -> bool:
    return bool(_WHOLE.search(sentence)) and not _UNFIT.search(sentence)


def _summary(candidates: Sequence[Candidate]) -> list[list[str]]:
    return [[sentence] for candidate in candidates for sentence in _sentences(candidate) if _is_fit(sentence)]


def _points(candidates: Sequence[Candidate], wording: Wording) -> list[list[str]]:
    """The best first: fluent, in the paper's own words, and on a topic that no better one has."""

    def merit(candidate: Candidate) -> float:
        return candidate.fluency + _OWN_WORD_MERIT * min(2, len(wording.own_stems(candidate.text)))

    ranked = sorted(candidates, key=merit, reverse=True)
    topics = [candidate.prompt.topic for candidate in ranked]
    order = sorted(range(len(ranked)), key=lambda place: topics[:place].count(topics[place]))
    return [list(takewhile(_is_fit, _sentences(ranked[place]))) for place in order]


def _verdicts(texts: Sequence[str]) -> set[str]:
    return set(_VERDICT.findall(" ".join(texts).lower()))


def _runs(text: str) -> set[tuple[str, ...]]:
    words = stems(text)
    return set(zip(words, words[1:], words[2:], strict=False))


def _content(text: str) -> set[str]:
    return {stem for stem in stems(text) if len(stem) > 2} - _STOP_STEMS


def _new(parts: Sequence[str], in_section: str, in_draft: str) -> Iterator[str]:
    """The sentences up to the first that repeats something, since later ones may lean on it."""
    said_runs, said_words = _runs(in_draft), _content(in_section)
    for sentence in parts:
        runs, words = _runs(sentence), _content(sentence)
        if len(runs & said_runs) >= _REPEATED_RUNS * len(runs):
            return
        if len(words & said_words) >= _REPEATED_WORDS * len(words):
            return
        said_runs |= runs
        said_words |= words
        yield sentence


def _forms(section: str, parts: Sequence[str], wording: Wording) -> list[str]:
    """The openings of a point that suit its section, longest first, without a stock phrase at the end."""
    forms: list[str] = []
    for count, last in enumerate(parts, start=1):
        text = " ".join(parts[:count])
        if forms and not wording.own_stems(last):
            break
        if suits(section, text):
            forms.append(text)
    return forms[::-1]
