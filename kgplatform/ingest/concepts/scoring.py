"""Precision, recall and F1 as published for SciERC."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from kgplatform.ingest.concepts.annotation import Annotation


class Score(NamedTuple):
    """In per cent."""

    precision: float
    recall: float
    f1: float


def _typed_relations(annotation: Annotation) -> Iterable[Hashable]:
    types = {mention.span: mention.type for mention in annotation.mentions}
    return ((r.head, types.get(r.head), r.tail, types.get(r.tail), r.type) for r in annotation.relations)


# What must agree for a prediction to count.
_MEASURES: dict[str, Callable[[Annotation], Iterable[Hashable]]] = {
    "entities": lambda annotation: ((m.span, m.type) for m in annotation.mentions),
    "relations": lambda annotation: ((r.head, r.tail, r.type) for r in annotation.relations),
    "typed relations": _typed_relations,
    "coreference": lambda annotation: (p for c in annotation.clusters for p in combinations(sorted(c), 2)),
}


def score(predicted: Sequence[Annotation], gold: Sequence[Annotation]) -> dict[str, Score]:
    """Micro-averages over all passages. Coreference counts the pairs of spans in one cluster."""
    scores = {}
    for name, items in _MEASURES.items():
        found, wanted = (
            {(i, item) for i, a in enumerate(side) for item in items(a)} for side in (predicted, gold)
        )
        right = 100 * len(found & wanted)
        scores[name] = Score(
            right / max(len(found), 1),
            right / max(len(wanted), 1),
            2 * right / max(len(found) + len(wanted), 1),
        )
    return scores
