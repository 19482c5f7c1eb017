"""How much a review repeats itself and the reviews of other papers, in runs of four words."""

from __future__ import annotations

from collections.abc import Sequence

from kgplatform.generate.rouge import tokens

Phrase = tuple[str, ...]

_PHRASE_LENGTH = 4
# A fixed number, or the figure would grow with the number of papers scored.
OTHER_PAPERS = 10


def phrases(text: str) -> list[Phrase]:
    words = tokens(text)
    return list(zip(*(words[shift:] for shift in range(_PHRASE_LENGTH)), strict=False))


def self_repetition(own: Sequence[Phrase]) -> float | None:
    """The share of a review's phrases that it has used before."""
    return 1 - len(set(own)) / len(own) if own else None


def cross_repetition(own: Sequence[Phrase], others: Sequence[Sequence[Phrase]]) -> float | None:
    """The share of a review's phrases that are also in one of the other reviews."""
    if not own or not others:
        return None
    seen = set(own).intersection(phrase for other in others for phrase in other)
    return sum(phrase in seen for phrase in own) / len(own)
