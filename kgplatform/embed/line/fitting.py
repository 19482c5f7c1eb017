"""From edges to vectors, with scores that say how well the vectors tell citations from random pairs."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kgplatform.embed.line.settings import LineSettings
from kgplatform.embed.line.training import combine, thread_count, train_orders, undirected

_SCORED_EDGES = 2000
_HELD_OUT_SHARE = 0.01
# An AUC over fewer edges is mostly chance.
_FEWEST_HELD_OUT = 20


class Fitted(NamedTuple):
    # (nodes, dimensions), float32.
    vectors: np.ndarray
    # With the samples and threads that were used.
    settings: LineSettings
    scores: dict[str, float]


def fit_line(edges: np.ndarray, nodes: int, settings: LineSettings) -> Fitted:
    """Embed the undirected graph with these (n, 2) `edges` between nodes numbered from 0."""
    random = np.random.default_rng(settings.seed)
    adjacency = undirected(edges, nodes)
    samples = settings.samples_for(nodes, adjacency.nnz // 2)
    settings = replace(settings, samples=samples, threads=thread_count(settings))
    scores = {}
    held_out = spare_edges(adjacency, random) if settings.hold_out else edges[:0]
    if len(held_out) < _FEWEST_HELD_OUT:
        orders = train_orders(adjacency, settings)
    else:
        seen = adjacency > undirected(held_out, nodes)
        orders = train_orders(seen, settings)
        others = random.integers(nodes, size=len(held_out))
        scores["held_out_auc"] = _cosine_auc(combine(orders, seen, settings), held_out, others)
        degrees = np.diff(seen.indptr)
        scores["degree_auc"] = auc(degrees[held_out[:, 1]], degrees[others])
    # Smoothing over the whole graph puts the held-out edges to use.
    vectors = combine(orders, adjacency, settings)
    sample = edges[random.integers(len(edges), size=_SCORED_EDGES)]
    scores["training_auc"] = _cosine_auc(vectors, sample, random.integers(nodes, size=len(sample)))
    return Fitted(vectors, settings, scores)


def spare_edges(adjacency: csr_array, random: np.random.Generator) -> np.ndarray:
    """A few random edges without which every node still has one."""
    count = min(_SCORED_EDGES, int(adjacency.nnz // 2 * _HELD_OUT_SHARE))
    arcs = random.choice(adjacency.nnz, count, replace=False)
    edges = np.column_stack([np.searchsorted(adjacency.indptr, arcs, "right") - 1, adjacency.indices[arcs]])
    left = np.diff(adjacency.indptr) - np.bincount(edges.ravel(), minlength=adjacency.shape[0])
    return edges[(left[edges] > 0).all(axis=1)]


def auc(true_scores: np.ndarray, false_scores: np.ndarray) -> float:
    """The chance that a true pair outscores a false one. scikit-learn's takes longer to import than a run."""
    return float(np.sign(true_scores[:, None] - false_scores).mean() + 1) / 2


def _cosine_auc(vectors: np.ndarray, edges: np.ndarray, others: np.ndarray) -> float:
    """Each edge against the pair of its source and a node of `others`. All vectors are equally long."""
    sources = vectors[edges[:, 0]]
    return auc((sources * vectors[edges[:, 1]]).sum(axis=1), (sources * vectors[others]).sum(axis=1))
