"""Whether the paper says what a sentence says.

The model splices the paper's sentences, and goes wrong at the joins. So a sentence counts as supported only
if each of its clauses has its words, in their order, in one sentence of the paper.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache

from rapidfuzz.distance import LCSseq

from kgplatform.generate.checks.passages import Passage, Passages

_CLAUSE_START = re.compile(
    r"[,;:] | (?=(?:which|where|that|by|to|based on|and (?:then |also )?[a-z]+s) )", re.IGNORECASE
)
_NEGATION = re.compile(r"\b(?:no|not|never|without|cannot|neither|nor)\b|n['’]t\b", re.IGNORECASE)
_MOST_PASSAGES = 2
_CANDIDATES = 4
_FEWEST_TERMS = 3


def supporting(sentence: str, passages: Passages) -> list[Passage]:
    """The fewest passages that between them state `sentence`, or none."""
    cuts = [match.end() for match in _CLAUSE_START.finditer(sentence)]

    @cache
    def stating(start: int, end: int) -> Passage | None:
        clause = sentence[start:end]
        terms = passages.terms(clause)
        if len(terms) < _FEWEST_TERMS:
            return None
        return next(
            (p for p in passages.closest(terms, _CANDIDATES) if _states(p, clause, terms, passages)), None
        )

    if whole := stating(0, len(sentence)):
        return [whole]
    for cut in cuts:
        if (first := stating(0, cut)) and (second := stating(cut, len(sentence))) and first != second:
            return [first, second]
    return []


def _states(passage: Passage, clause: str, terms: Sequence[str], passages: Passages) -> bool:
    if _NEGATION.search(clause) and not _NEGATION.search(passage.text):
        return False
    return LCSseq.similarity(terms, passage.terms) >= 0.85 * len(terms)
