"""Vectors as points in the plane, with nearest neighbours kept together.

Neighbours attract and random pairs repel, with the forces of negative sampling under a Cauchy kernel, as in
LargeVis and UMAP. All pairs move at once, so that a round is a few NumPy operations. Points are complex
numbers.
"""

from __future__ import annotations

import numpy as np

_NEIGHBOURS = 10
_ROUNDS = 300
_STRANGERS = 20
_ROWS_AT_ONCE = 1000
_START_SPREAD = 5


def project(vectors: np.ndarray, seed: int = 0) -> np.ndarray:
    """(n, dimensions) to (n, 2), within -1 and 1. Nearness is by cosine."""
    count = len(vectors)
    if count < 3:
        return np.column_stack([np.linspace(-0.5, 0.5, count), np.zeros(count)])
    random = np.random.default_rng(seed)
    unit = (vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)).astype(np.float32)
    neighbours = nearest(unit, min(_NEIGHBOURS, max(1, count // 5)))
    tails = neighbours.ravel()
    closeness = (1 / np.sqrt(np.arange(1, neighbours.shape[1] + 1))).astype(np.float32)
    weight = closeness.sum() + np.bincount(tails, np.tile(closeness, count), count)
    points = _principal_plane(unit) + random.normal(0, 0.01, (count, 2)) @ [1, 1j]
    points = points.astype(np.complex64)
    for rate in np.linspace(1, 0, _ROUNDS, endpoint=False):
        apart = points[:, None] - points[neighbours]
        pull = apart * (closeness / (1 + _squared(apart)))
        pulled = np.bincount(tails, pull.real.ravel(), count) + 1j * np.bincount(
            tails, pull.imag.ravel(), count
        )
        apart = points[:, None] - points[random.integers(count, size=(count, _STRANGERS))]
        squares = _squared(apart)
        push = apart / ((0.01 + squares) * (1 + squares))
        points += 3 * rate * (pulled - pull.sum(axis=1) + push.sum(axis=1)) / weight
    plane = np.column_stack([points.real, points.imag]).astype(float)
    plane -= (plane.max(axis=0) + plane.min(axis=0)) / 2
    return plane / np.abs(plane).max()


def nearest(unit: np.ndarray, count: int) -> np.ndarray:
    """(n, count): the other rows with the largest dot product, the nearest first."""
    found = []
    for start in range(0, len(unit), _ROWS_AT_ONCE):
        distance = -unit[start : start + _ROWS_AT_ONCE] @ unit.T
        np.fill_diagonal(distance[:, start:], np.inf)
        closest = np.argpartition(distance, count - 1, axis=1)[:, :count]
        order = np.take_along_axis(distance, closest, axis=1).argsort(axis=1)
        found.append(np.take_along_axis(closest, order, axis=1))
    return np.concatenate(found)


def _principal_plane(unit: np.ndarray) -> np.ndarray:
    """A start that gives the map its overall shape, which the local forces would not find."""
    centred = unit - unit.mean(axis=0)
    _, axes = np.linalg.eigh(centred.T @ centred)
    points = centred @ axes[:, -1] + 1j * (centred @ axes[:, -min(2, len(axes))])
    return points * _START_SPREAD / max(points.std(), 1e-9)


def _squared(points: np.ndarray) -> np.ndarray:
    return points.real**2 + points.imag**2
