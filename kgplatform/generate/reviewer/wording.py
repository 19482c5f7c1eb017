"""Telling the words that are a paper's own from those that any paper or review has."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_PART = re.compile(r"[^\W_]+")
# Acronyms, numbers, and capitalised words within a sentence.
_NAME = re.compile(r"\b\w+[A-Z]\w*|\b\w*\d+(?:\.\d+)?\w*|(?<=[a-z,;] )[A-Z]\w+")
_ENDING = re.compile(r"(?<=\w{3})(?:ations?|ing|ies|ed|es|ly|[esy])$")
# A word is common if more than this share of papers have it in a review.
_COMMON_SHARE = 0.15
_LONGEST_TERM = 3


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    return _ENDING.sub("", word)


def stems(text: str) -> list[str]:
    return [_stem(word) for word in _PART.findall(text.lower())]


def common_stems(reviews_by_paper: Iterable[str]) -> frozenset[str]:
    papers = [set(stems(text)) for text in reviews_by_paper]
    counts = Counter(stem for paper in papers for stem in paper)
    return frozenset(stem for stem, count in counts.items() if count > max(1, _COMMON_SHARE * len(papers)))


class Wording:
    """The vocabulary of the text that the model reads of one paper."""

    def __init__(self, text: str, common: frozenset[str]) -> None:
        words = stems(text)
        self._stems = frozenset(words)
        # A rare word that the paper uses once is seldom what it is about.
        self._own = frozenset(
            stem
            for stem, count in Counter(words).items()
            if count > 1 and len(stem) > 1 and not stem.isdigit()
        ).difference(common)
        self._terms = Counter(term.lower() for term in self._runs(text))
        self._spelling = {term.lower(): term for term, _ in reversed(Counter(self._runs(text)).most_common())}

    def own_stems(self, text: str) -> frozenset[str]:
        return self._own.intersection(stems(text))

    def has_foreign_name(self, text: str) -> bool:
        """Whether `text` has a name or number that the paper lacks."""
        return not self._stems.issuperset(stems(" ".join(_NAME.findall(text))))

    def terms_in(self, text: str) -> list[str]:
        """The paper's own terms that `text` uses, spelled as in the paper."""
        return [self._spelling[term.lower()] for term in self._runs(text) if term.lower() in self._terms]

    def key_terms(self, count: int) -> list[str]:
        """The most used of the paper's own terms, each with a word that those before it lack."""
        terms: list[str] = []
        seen: set[str] = set()
        for term in sorted(self._terms, key=lambda term: -self._terms[term] * len(stems(term)) ** 0.5):
            if not seen.issuperset(self.own_stems(term)):
                terms.append(self._spelling[term])
                seen.update(stems(term))
        return terms[:count]

    def _runs(self, text: str) -> Iterator[str]:
        """Stretches of adjacent words that are the paper's own."""
        start = end = length = 0
        for word in _WORD.finditer(text):
            if not self.own_stems(word[0]):
                continue
            if length and (length == _LONGEST_TERM or text[end : word.start()] != " "):
                yield text[start:end]
                length = 0
            start, end, length = (start if length else word.start()), word.end(), length + 1
        if length:
            yield text[start:end]
