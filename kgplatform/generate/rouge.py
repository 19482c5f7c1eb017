"""ROUGE-1 and ROUGE-2 F, equal to the `rouge-score` package's with `use_stemmer=True`.

That package stems both texts anew for every pair; here a text is counted once and a word stemmed once.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

_WORD = re.compile(r"[a-z0-9]+")


class Rouge(NamedTuple):
    """F scores from 0 to 1."""

    unigram: float
    bigram: float


class NGrams(NamedTuple):
    unigrams: Counter[str]
    bigrams: Counter[tuple[str, str]]


@cache
def _porter() -> Callable[[str], str]:
    # NLTK takes seconds to import, which drafting a review should not pay.
    from nltk.stem.porter import PorterStemmer

    return PorterStemmer().stem


@lru_cache(maxsize=1 << 18)
def _stem(word: str) -> str:
    return _porter()(word) if len(word) > 3 else word


def tokens(text: str) -> list[str]:
    return list(map(_stem, _WORD.findall(text.lower())))


def ngrams(text: str) -> NGrams:
    words = tokens(text)
    return NGrams(Counter(words), Counter(pairwise(words)))


def _f_score(one: Counter, other: Counter) -> float:
    shared = sum(min(one[gram], other[gram]) for gram in one.keys() & other.keys())
    return 2 * shared / (one.total() + other.total()) if shared else 0.0


def rouge(candidate: NGrams, references: Sequence[NGrams]) -> Rouge:
    """The mean over the references, of which there must be at least one."""
    return Rouge(
        fmean(_f_score(candidate.unigrams, reference.unigrams) for reference in references),
        fmean(_f_score(candidate.bigrams, reference.bigrams) for reference in references),
    )
