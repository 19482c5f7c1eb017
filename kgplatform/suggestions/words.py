"""The words that say what a paper is about."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from Stemmer import Stemmer

from kgplatform.text import plain_words

_COMMAND = re.compile(r"\\[A-Za-z]+|https?://\S+")


@lru_cache(maxsize=2**16)
def stem(word: str) -> str:
    # A stemmer may not be shared between threads.
    return Stemmer("english", 0).stemWord(word)


# A small library cannot tell which words are common, so those of any paper on any subject are listed.
_EMPTY = frozenset(map(stem, Path(__file__).with_name("empty_words.txt").read_text("utf-8").split()))


@lru_cache(maxsize=2**16)
def _content_stem(word: str) -> str:
    """Empty for a word that says nothing of the subject."""
    return "" if len(word) < 2 or word.isdigit() or stem(word) in _EMPTY else stem(word)


def _words(text: str) -> list[str]:
    return plain_words(_COMMAND.sub(" ", text) if "\\" in text or "://" in text else text)


def content_words(text: str) -> list[str]:
    return list(filter(_content_stem, _words(text)))


def stems(text: str) -> list[str]:
    return list(filter(None, map(_content_stem, _words(text))))


def subject_vector(title: str | None, abstract: str | None) -> dict[str, float]:
    """Stems with their weights, of unit length. A word of the title counts twice."""
    counts = Counter(2 * stems(title or "") + stems(abstract or ""))
    weights = {word: 1 + math.log(count) for word, count in counts.items()}
    length = math.hypot(*weights.values())
    return {word: weight / length for word, weight in weights.items()}


def cosine(a: Mapping[str, float], b: Mapping[str, float]) -> float:
    return sum(a[word] * b[word] for word in a.keys() & b.keys())
