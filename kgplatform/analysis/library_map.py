"""A map of the library, on which papers with similar citation vectors lie together."""

from __future__ import annotations

from threading import Lock

import numpy as np
from msgspec import Struct

from kgplatform.analysis.projection import project
from kgplatform.cypher.citation_vectors import one_run, read_vectors
from kgplatform.cypher.graph import Graph
from kgplatform.cypher.views import mapped_papers

MOST_PAPERS = 6000


class Place(Struct, frozen=True):
    id: str
    title: str | None
    year: int | None
    venue: str | None
    decision: str | None
    # The library holds its text or abstract, and does not only cite it.
    is_own: bool
    cited_by: int
    # From -1 to 1.
    x: float
    y: float


class LibraryMap(Struct, frozen=True):
    # Empty until `kgp embed citations` has run.
    papers: list[Place]
    # The least cited papers, beyond the limit.
    left_out: int


class Cartographer:
    """Keeps the last layout, which holds until the vectors or the papers change."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._lock = Lock()
        self._drawn_for: object = None
        self._points: dict[str, list[float]] = {}

    def draw(self) -> LibraryMap:
        with self._lock, one_run(self._graph) as run:
            papers, total = mapped_papers(self._graph, MOST_PAPERS)
            ids = sorted(paper["id"] for paper in papers)
            if (run, ids) != self._drawn_for:
                vectors = read_vectors(self._graph, ids)
                points = project(np.stack(list(vectors.values()))).round(4).tolist() if vectors else []
                self._points, self._drawn_for = dict(zip(vectors, points, strict=True)), (run, ids)
            places = [
                Place(**paper, x=point[0], y=point[1])
                for paper in papers
                if (point := self._points.get(paper["id"]))
            ]
        return LibraryMap(places, total - len(places))
