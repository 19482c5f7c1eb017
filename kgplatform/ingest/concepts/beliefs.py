"""Probabilities over a passage's candidate mentions: a network's output, and its training target."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from kgplatform.ingest.concepts.annotation import ENTITY_TYPES, RELATION_TYPES, Example, Passage

WIDEST_SPAN = 10
# A candidate is paired with this many before it, so that work grows linearly with the text.
_REACH = 40

# Class 0 is "none". A pair is in reading order, so each relation has a forward and a backward class.
ENTITY_CLASSES = 1 + len(ENTITY_TYPES)
RELATION_CLASSES = 1 + 2 * len(RELATION_TYPES)
LIKENESSES = 3


class Candidates(NamedTuple):
    spans: np.ndarray  # [M, 2] first and last word, sorted
    pairs: np.ndarray  # [P, 2] indices of two spans in one sentence, which may be related
    links: np.ndarray  # [L, 2] indices of two spans, which may corefer
    likeness: np.ndarray  # [L] 1 where a link's spans end in the same word, 2 where all words agree


class Beliefs(NamedTuple):
    candidates: Candidates
    entities: np.ndarray  # [M, ENTITY_CLASSES]; a span that is no candidate is no entity
    # Both given that the two spans are entities.
    relations: np.ndarray  # [P, RELATION_CLASSES]
    coreference: np.ndarray  # [L, 2]


def pair_up(passage: Passage, spans: np.ndarray) -> Candidates:
    later = np.repeat(np.arange(len(spans)), _REACH)
    earlier = later - np.tile(np.arange(1, _REACH + 1), len(spans))
    links = np.stack([earlier, later], axis=1)[earlier >= 0]

    def alike(values: np.ndarray) -> np.ndarray:
        return values[links[:, 0]] == values[links[:, 1]]

    names = [" ".join(passage.words[first : last + 1]).lower().removesuffix("s") for first, last in spans]
    same_name = alike(np.array([hash(name) for name in names]))
    same_ending = alike(np.array([hash(name.rpartition(" ")[2]) for name in names]))
    pairs = links[alike(passage.sentence_of[spans[:, 0]])]
    return Candidates(spans, pairs, links, same_name.astype(np.int64) + same_ending)


def certain_beliefs(example: Example) -> Beliefs:
    """An annotation as probabilities of 0 and 1."""
    passage, annotation = example
    types = {m.span: m.type for m in annotation.mentions if m.span[1] - m.span[0] < WIDEST_SPAN}
    spans = sorted(types)
    candidates = pair_up(passage, np.array(spans, dtype=np.int64).reshape(-1, 2))

    classes = {}
    for head, tail, name, _ in annotation.relations:
        classes[head, tail] = 1 + RELATION_TYPES.index(name)
        classes[tail, head] = classes[head, tail] + len(RELATION_TYPES)
    together = {(a, b) for cluster in annotation.clusters for a in cluster for b in cluster}
    return Beliefs(
        candidates,
        _one_hot([1 + ENTITY_TYPES.index(types[span]) for span in spans], ENTITY_CLASSES),
        _one_hot([classes.get((spans[a], spans[b]), 0) for a, b in candidates.pairs], RELATION_CLASSES),
        _one_hot([int((spans[a], spans[b]) in together) for a, b in candidates.links], 2),
    )


def _one_hot(classes: list[int], count: int) -> np.ndarray:
    return np.eye(count, dtype=np.float32)[classes]
