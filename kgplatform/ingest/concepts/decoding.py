"""From probabilities to mentions, relations and clusters."""

from __future__ import annotations

import numpy as np

from kgplatform.ingest.concepts.annotation import (
    ENTITY_TYPES,
    RELATION_TYPES,
    Annotation,
    Mention,
    Relation,
    Span,
)
from kgplatform.ingest.concepts.beliefs import Beliefs

ENTITY_THRESHOLD = 0.4
_NESTED_THRESHOLD = 0.7
_RELATION_THRESHOLD = 0.3
_COREFERENCE_THRESHOLD = 0.4


def decode(beliefs: Beliefs) -> Annotation:
    mentions = _mentions(beliefs)
    return Annotation(list(mentions.values()), _relations(beliefs, mentions), _clusters(beliefs, mentions))


def _mentions(beliefs: Beliefs) -> dict[int, Mention]:
    """By candidate, in reading order. Of spans that overlap the likeliest wins, unless both are sure."""
    is_entity = 1 - beliefs.entities[:, 0]
    taken: set[int] = set()
    mentions = {}
    for index in np.argsort(-is_entity, kind="stable").tolist():
        first, last = beliefs.candidates.spans[index].tolist()
        words = range(first, last + 1)
        if is_entity[index] > (ENTITY_THRESHOLD if taken.isdisjoint(words) else _NESTED_THRESHOLD):
            taken.update(words)
            types = beliefs.entities[index, 1:]
            mentions[index] = Mention((first, last), ENTITY_TYPES[types.argmax()], float(types.max()))
    return dict(sorted(mentions.items()))


def _relations(beliefs: Beliefs, mentions: dict[int, Mention]) -> list[Relation]:
    pairs = beliefs.candidates.pairs
    confidences = beliefs.relations[:, 1:].max(1) * (1 - beliefs.entities[pairs, 0]).prod(1)
    relations = []
    for index in np.flatnonzero(confidences > _RELATION_THRESHOLD):
        backward, kind = divmod(int(beliefs.relations[index, 1:].argmax()), len(RELATION_TYPES))
        head, tail = pairs[index, ::-1] if backward else pairs[index]
        if head in mentions and tail in mentions:
            ends = mentions[head].span, mentions[tail].span
            relations.append(Relation(*ends, RELATION_TYPES[kind], float(confidences[index])))
    return relations


def _clusters(beliefs: Beliefs, mentions: dict[int, Mention]) -> list[list[Span]]:
    """Each mention joins its likeliest antecedent."""
    likely = np.flatnonzero(beliefs.coreference[:, 1] > _COREFERENCE_THRESHOLD)
    links = beliefs.candidates.links[likely[np.argsort(beliefs.coreference[likely, 1], kind="stable")]]
    antecedents = {later: earlier for earlier, later in links.tolist() if earlier in mentions}
    roots: dict[int, int] = {}
    clusters: dict[int, list[Span]] = {}
    for index, mention in mentions.items():
        roots[index] = roots[antecedents[index]] if index in antecedents else index
        clusters.setdefault(roots[index], []).append(mention.span)
    return [cluster for cluster in clusters.values() if len(cluster) > 1]
