"""Drawing edges and negatives inside the kernel."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numba import njit
from scipy.sparse import csr_array

NEGATIVE_POWER = 0.75


class Sampler(NamedTuple):
    # (2 * edges, 2): each edge in both directions, sorted by source. Both ends share a cache line.
    arcs: np.ndarray
    # (nodes + 1,): where each node's arcs begin.
    starts: np.ndarray
    # (nodes,): Walker's alias table. A uniformly drawn node stays with chance `keep`, or yields to its alias.
    keep: np.ndarray
    alias: np.ndarray


def make_sampler(adjacency: csr_array) -> Sampler:
    degrees = np.diff(adjacency.indptr)
    arcs = np.empty((adjacency.nnz, 2), np.int32)
    arcs[:, 0] = np.repeat(np.arange(len(degrees), dtype=np.int32), degrees)
    arcs[:, 1] = adjacency.indices
    weights = degrees**NEGATIVE_POWER
    return Sampler(arcs, adjacency.indptr.astype(np.int64), *_alias_table(weights / weights.mean()))


@njit(cache=True)
def _alias_table(keep: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Tops up each weight under 1 from one over 1. `keep` comes in as the weights, with a mean of 1."""
    alias = np.empty(len(keep), np.int32)
    for node in range(len(keep)):
        alias[node] = node
    donor = 0
    for node in range(len(keep)):
        short = node
        # A donor that drops under 1 behind the sweep is topped up at once.
        while short <= node and keep[short] < 1:
            while donor < len(keep) and keep[donor] < 1:
                donor += 1
            if donor == len(keep):
                return keep, alias
            alias[short] = donor
            keep[donor] -= 1 - keep[short]
            short = donor
    return keep, alias


@njit
def _random(counter: np.uint64) -> float:
    """Uniform in [0, 1): the SplitMix64 hash of a counter, so that no draw waits for the one before."""
    bits = np.uint64(counter) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(bits >> np.uint64(11)) * 2.0**-53


@njit
def draw_pairs(sampler: Sampler, hops: int, counter: int, pairs: np.ndarray) -> int:
    """Fills `pairs` with the ends of random walks, equally many of each length from 1 to `hops`.

    A walk of one hop is an edge. Each stage is a loop of independent loads, whose cache misses overlap.
    Returns the advanced counter.
    """
    arcs, starts = sampler.arcs, sampler.starts
    for i in range(len(pairs)):
        arc = int(_random(counter + i) * len(arcs))
        pairs[i, 0], pairs[i, 1] = arcs[arc, 0], arcs[arc, 1]
    for hop in range(1, hops):
        counter += len(pairs)
        walking = len(pairs) * (hops - hop) // hops
        for i in range(walking):
            first, last = starts[pairs[i, 1]], starts[pairs[i, 1] + 1]
            pairs[i, 1] = first + int(_random(counter + i) * (last - first))
        for i in range(walking):
            pairs[i, 1] = arcs[pairs[i, 1], 1]
    return counter + len(pairs)


@njit
def draw_negatives(sampler: Sampler, counter: int, nodes: np.ndarray) -> int:
    """Fills `nodes` in proportion to degree^0.75. Returns the advanced counter."""
    for i in range(len(nodes)):
        position = _random(counter + i) * len(sampler.keep)
        node = int(position)
        alias = sampler.alias[node]
        nodes[i] = node if position - node < sampler.keep[node] else alias
    return counter + len(nodes)
