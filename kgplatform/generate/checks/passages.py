"""Finding the sentences of a paper that a remark is about."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from Stemmer import Stemmer

from kgplatform.document import Document, Kind
from kgplatform.generate.extraction import STOP_WORDS
from kgplatform.generate.findings.paper_text import texts
from kgplatform.text import plain_words, sentence_spans

# How a review speaks of a paper, where the paper says "we": no sign of what it is about.
_FRAME_WORDS = """
    paper work author manuscript study submission article propose present introduce develop show demonstrate
    method approach call name new novel provide aim address focus consider use base result main specifically
    particular finally first furthermore moreover additionally idea key way
"""
_SHORT_WORDS = frozenset("a an as at be by do i if in is it of on or so to up us we".split())  # noqa: SIM905


class Passage(NamedTuple):
    # A position in the paper, or None for the abstract.
    element: int | None
    start: int
    end: int
    text: str
    terms: frozenset[str]
    pairs: frozenset[tuple[str, str]]


class Passages:
    def __init__(self, document: Document) -> None:
        self._stemmer = Stemmer("english")
        self._frame = frozenset(self._stemmer.stemWords(_FRAME_WORDS.split()))
        self.all = [
            self._passage(element, start, end, text[start:end])
            for element, text in texts(document)
            if element is None or document.blocks[element].kind in (Kind.PARAGRAPH, Kind.CAPTION)
            for start, end in sentence_spans(text)
        ]
        self._holding = defaultdict(list)
        for index, passage in enumerate(self.all):
            for term in passage.terms:
                self._holding[term].append(index)

    def terms(self, text: str) -> list[str]:
        """The stems of the words that carry meaning."""
        words = [word for word in plain_words(text) if word not in STOP_WORDS and word not in _SHORT_WORDS]
        return [stem for stem in self._stemmer.stemWords(words) if stem not in self._frame]

    def weight(self, term: str) -> float:
        """Inverse frequency among the sentences; greatest for a word that the paper lacks."""
        return math.log((len(self.all) + 2) / (len(self._holding.get(term, ())) + 1))

    def covering(self, text: str, most: int) -> list[tuple[Passage, float]]:
        """Passages chosen in turn for the words of `text` still unmatched, each with the share that it adds."""
        terms = self.terms(text)
        open_terms = {term: self.weight(term) for term in terms}
        total, pairs = sum(open_terms.values()), set(pairwise(terms))
        chosen = []
        for _ in range(most):
            gains: Counter[int] = Counter()
            for term, weight in open_terms.items():
                for index in self._holding.get(term, ()):
                    gains[index] += weight  # type: ignore[assignment]
            if not gains:
                break
            best = max(gains, key=lambda index: (self._appeal(index, gains[index], pairs), -index))
            chosen.append((self.all[best], gains[best] / total))
            open_terms = {t: weight for t, weight in open_terms.items() if t not in self.all[best].terms}
        return chosen

    def first(self, pattern: re.Pattern[str]) -> Passage | None:
        return next((passage for passage in self.all if pattern.search(passage.text)), None)

    def _appeal(self, index: int, gain: float, pairs: set[tuple[str, str]]) -> float:
        """Words in the same order count for more, and a very long sentence, which has every word, for less."""
        passage = self.all[index]
        return (gain + len(pairs & passage.pairs)) / max(1, len(passage.terms) / 25) ** 0.5

    def _passage(self, element: int | None, start: int, end: int, text: str) -> Passage:
        terms = self.terms(text)
        return Passage(element, start, end, text, frozenset(terms), frozenset(pairwise(terms)))
