"""Arithmetic on boxes."""

from __future__ import annotations

from collections.abc import Iterable

from kgplatform.document import Box


def union(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def x_overlap(a: Box, b: Box) -> float:
    """The width that two boxes share; negative for the gap between them."""
    return min(a[2], b[2]) - max(a[0], b[0])


def y_overlap(a: Box, b: Box) -> float:
    return min(a[3], b[3]) - max(a[1], b[1])


def near(a: Box, b: Box, margin: float) -> bool:
    return a[0] - margin <= b[2] and b[0] - margin <= a[2] and a[1] - margin <= b[3] and b[1] - margin <= a[3]


def holds(outer: Box, inner: Box, margin: float = 2.0) -> bool:
    return (
        outer[1] - margin <= inner[1]
        and inner[3] <= outer[3] + margin
        and outer[0] - margin <= inner[0]
        and inner[2] <= outer[2] + margin
    )


def cluster(boxes: Iterable[Box], margin: float) -> list[Box]:
    """Merge boxes that touch. Each is tried against the latest few, as a drawing's strokes come in a row."""
    clusters: list[Box] = []
    for box in boxes:
        if clusters and holds(clusters[-1], box, 0):
            continue
        for i in range(len(clusters) - 1, max(-1, len(clusters) - 25), -1):
            if near(clusters[i], box, margin):
                a = clusters.pop(i)
                box = min(a[0], box[0]), min(a[1], box[1]), max(a[2], box[2]), max(a[3], box[3])
        clusters.append(box)
    return clusters
