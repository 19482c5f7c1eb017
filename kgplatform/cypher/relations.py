"""Element vectors, sub-relations and inferred edges in the graph."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kgplatform.cypher.graph import Graph, load_queries
from kgplatform.cypher.runs import Run, Write, replace_run
from kgplatform.structure import Edge

RUN_KIND = "relations"
_ELEMENTS_A_WRITE = 4000


class RefinedEdge(NamedTuple):
    edge: Edge
    sub_relation: int
    probability: float


class RefinedPaper(NamedTuple):
    id: str
    text_vector: NDArray[np.float32]
    # A row for each position.
    element_vectors: NDArray[np.float32]
    stated: Sequence[RefinedEdge]
    inferred: Sequence[RefinedEdge]


def papers_with_text(graph: Graph) -> list[str]:
    return [row["id"] for row in graph.read(load_queries("relations")["papers_with_text"])]


def replace_relations(
    graph: Graph,
    papers: Iterable[RefinedPaper],
    *,
    settings: dict[str, Any],
    scores: dict[str, Any],
    model: bytes,
) -> Run:
    return replace_run(
        graph,
        RUN_KIND,
        settings=settings,
        scores=scores,
        clear=["relations.clear_papers", "relations.clear_elements"],
        writes=(write for batch in _batches(papers) for write in _writes(batch)),
        model=model,
    )


def _batches(papers: Iterable[RefinedPaper]) -> Iterator[list[RefinedPaper]]:
    batch, size = [], 0
    for paper in papers:
        batch.append(paper)
        size += len(paper.element_vectors)
        if size >= _ELEMENTS_A_WRITE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _incoming(paper: RefinedPaper) -> list[dict[str, tuple[int, float]]]:
    incoming: list[dict[str, tuple[int, float]]] = [{} for _ in paper.element_vectors]
    for (head, relation, tail), sub_relation, probability in paper.stated:
        incoming[tail][f"{relation}{head}"] = sub_relation, probability
    return incoming


def _writes(papers: Sequence[RefinedPaper]) -> Iterator[Write]:
    text_vectors = np.stack([paper.text_vector for paper in papers])
    yield Write("relations.set_papers", {"ids": [paper.id for paper in papers], "vectors": text_vectors})
    elements = {
        "ids": [
            f"{paper.id}#{position}" for paper in papers for position in range(len(paper.element_vectors))
        ],
        "vectors": np.concatenate([paper.element_vectors for paper in papers]),
        "edges": [edges for paper in papers for edges in _incoming(paper)],
    }
    yield Write("relations.set_elements", elements)
    inferred = [
        {
            "head": f"{paper.id}#{head}",
            "tail": f"{paper.id}#{tail}",
            "relation": relation,
            "sub_relation": sub_relation,
            "probability": probability,
        }
        for paper in papers
        for (head, relation, tail), sub_relation, probability in paper.inferred
    ]
    yield Write("relations.create_inferred", {"edges": inferred})
