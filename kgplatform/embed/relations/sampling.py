"""False triples, from the easiest to the hardest to tell from true ones."""

from __future__ import annotations

from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from kgplatform.embed.relations.elements import KINDS, RELATIONS, Elements, Indices


class Corruption(Enum):
    # Head and tail from any paper.
    RANDOM = auto()
    # The others replace the head or the tail: by any node, by one of its paper, by one of its paper and kind.
    ONE_END = auto()
    SAME_PAPER = auto()
    SAME_PAPER_AND_KIND = auto()


def is_stated(elements: Elements, triples: Indices) -> NDArray[np.bool_]:
    """Whether each of `triples` is an edge of the paper."""
    shape = (len(elements.kinds), len(RELATIONS), len(elements.kinds))
    stated, asked = (np.ravel_multi_index(tuple(some.T), shape) for some in (elements.triples, triples))
    stated = np.append(np.sort(stated), np.prod(shape))
    return stated[np.searchsorted(stated, asked)] == asked


def _draw_from_same_group(groups: Indices, nodes: Indices, random: np.random.Generator) -> Indices:
    sizes = np.bincount(groups)
    starts = np.cumsum(sizes) - sizes
    wanted = groups[nodes]
    return np.argsort(groups, kind="stable")[starts[wanted] + random.integers(sizes[wanted])]


def corrupt(
    elements: Elements, triples: Indices, how: Corruption, random: np.random.Generator
) -> tuple[Indices, NDArray[np.bool_]]:
    """A changed copy of each triple, and whether it is usable: false, and between two different nodes."""
    changed = triples.copy()
    if how is Corruption.RANDOM:
        changed[:, [0, 2]] = random.integers(len(elements.kinds), size=(len(triples), 2))
    else:
        groups = {
            Corruption.ONE_END: np.zeros_like(elements.papers),
            Corruption.SAME_PAPER: elements.papers,
            Corruption.SAME_PAPER_AND_KIND: elements.papers * len(KINDS) + elements.kinds,
        }[how]
        ends = np.arange(len(triples)), 2 * random.integers(2, size=len(triples))
        changed[ends] = _draw_from_same_group(groups, triples[ends], random)
    return changed, (changed[:, 0] != changed[:, 2]) & ~is_stated(elements, changed)
