"""The sentences of a paper, indexed by the words that carry meaning."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from Stemmer import Stemmer

from kgplatform.document import Document, Kind
from kgplatform.generate.extraction import STOP_WORDS
from kgplatform.generate.findings.paper_text import texts
from kgplatform.text import plain_words, sentence_spans

_SHORT_WORDS = "a an as at be by do e g i if in is it no of on or s so t to up us we"
# How a review speaks of a paper, where the paper says "we": no sign of what it is about.
_FRAME_WORDS = """
    paper work author manuscript study submission article propose present introduce develop show shown
    demonstrate method approach call name dub term namely new novel provide aim address focus consider use
    base result main specifically particular finally first furthermore moreover additionally idea key way
    algorithm framework technique design scheme
"""
NEGATION = "not"
_NEGATIONS = re.compile(
    r"\b(?:no|not(?! only)|never|without|cannot|neither|nor)\b|n['’]t\b|\b(not only)", re.I
)
# Small words that change what a sentence claims.
_TELLING = {NEGATION, "more", "only", "all", "before", "after", "above", "below"}
_SKIPPED = STOP_WORDS.union(_SHORT_WORDS.split()) - _TELLING
# A longer sentence has more of any remark's words by chance.
_USUAL_TERMS = 25


class Passage(NamedTuple):
    # A position in the paper, or None for the abstract.
    element: int | None
    start: int
    end: int
    text: str
    terms: Sequence[str]


class Passages:
    def __init__(self, document: Document) -> None:
        self._stemmer = Stemmer("english")
        self._frame = frozenset(self._stemmer.stemWords(_FRAME_WORDS.split()))
        self.all = [
            Passage(element, start, end, text[start:end], self.terms(text[start:end]))
            for element, text in texts(document)
            if element is None or document.blocks[element].kind in (Kind.PARAGRAPH, Kind.CAPTION)
            for start, end in sentence_spans(text)
        ]
        self._holding: dict[str | tuple[str, str], list[int]] = defaultdict(list)
        for index, passage in enumerate(self.all):
            for key in _keys(passage.terms):
                self._holding[key].append(index)

    def terms(self, text: str) -> list[str]:
        """The stems of the words that carry meaning, in order."""
        words = plain_words(_NEGATIONS.sub(lambda found: "" if found[1] else f" {NEGATION}", text))
        stems = self._stemmer.stemWords([word for word in words if word not in _SKIPPED])
        return [stem for stem in stems if stem not in self._frame]

    def first(self, pattern: re.Pattern[str]) -> Passage | None:
        return next((passage for passage in self.all if pattern.search(passage.text)), None)

    def uses(self, term: str) -> int:
        return len(self._holding.get(term, ()))

    def with_all(self, terms: Iterable[str]) -> list[Passage]:
        """Those that have every one of `terms`, in any order."""
        holding = [set(self._holding.get(term, ())) for term in terms]
        return [self.all[index] for index in sorted(set.intersection(*holding))] if holding else []

    def closest(self, terms: Sequence[str], most: int) -> list[Passage]:
        """Those with most of the rare `terms`, better still side by side. The earlier wins a tie."""
        scores: dict[int, float] = defaultdict(float)
        for key in _keys(terms):
            gain = math.log((len(self.all) + 2) / (self.uses(key) + 1)) if isinstance(key, str) else 1
            for index in self._holding.get(key, ()):
                scores[index] += gain

        def appeal(index: int) -> tuple[float, int]:
            return scores[index] / max(1, len(self.all[index].terms) / _USUAL_TERMS) ** 0.5, -index

        return [self.all[index] for index in nlargest(most, scores, key=appeal)]


def _keys(terms: Sequence[str]) -> Iterable[str | tuple[str, str]]:
    return dict.fromkeys([*terms, *pairwise(terms)])
