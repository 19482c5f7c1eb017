"""PageRank, iterated here because Neo4j without its plug-ins cannot do so in time."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from kgplatform.cypher.graph import Graph
from kgplatform.cypher.saved import citation_pairs

DAMPING = 0.85
# Of the change in all ranks together, which sum to 1.
_TOLERANCE = 1e-7


def pagerank(citing: NDArray[np.int64], cited: NDArray[np.int64], size: int) -> NDArray[np.float64]:
    """rank = damping · Σ_citing rank / references + an equal share of the rest

    The rest is the random jump, and the rank of the papers without references.
    """
    share = DAMPING / np.bincount(citing, minlength=size).clip(min=1)
    ranks = np.full(size, 1 / size)
    while True:
        passed = np.bincount(cited, (ranks * share)[citing], size)
        before, ranks = ranks, passed + (1 - passed.sum()) / size
        if np.abs(ranks - before).sum() < _TOLERANCE:
            return ranks


def top_ranks(graph: Graph, limit: int) -> list[tuple[int, float]]:
    """Node numbers with their ranks, among the works that cite or are cited."""
    ends = np.stack(np.divmod(np.array(citation_pairs(graph), np.int64), 2**32))
    if not ends.size:
        return []
    is_used = np.bincount(ends.ravel()) > 0
    nodes = np.flatnonzero(is_used)
    citing, cited = (np.cumsum(is_used) - 1)[ends]
    ranks = pagerank(citing, cited, len(nodes))
    best = np.argsort(-ranks, kind="stable")[:limit]
    return list(zip(nodes[best].tolist(), ranks[best].tolist(), strict=True))
