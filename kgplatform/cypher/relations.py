"""Element vectors, sub-relations and inferred edges in the graph."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kgplatform.cypher.graph import Graph, load_queries
from kgplatform.cypher.runs import Run, Write, add_to_run, replace_run, wait_for_index
from kgplatform.structure import Edge

RUN_KIND = "relations"
_VECTORS_A_WRITE = 4000
_QUERIES = load_queries("relations")


class Summary(NamedTuple):
    id: str
    title: str | None
    abstract: str | None


class RefinedEdge(NamedTuple):
    edge: Edge
    sub_relation: int
    probability: float


class RefinedPaper(NamedTuple):
    id: str
    text_vector: NDArray[np.float32]
    # A row for each position; none for a paper without full text.
    element_vectors: NDArray[np.float32]
    stated: Sequence[RefinedEdge] = ()
    inferred: Sequence[RefinedEdge] = ()


def papers_with_text(graph: Graph, *, only_new: bool = False) -> list[str]:
    """With `only_new`, those whose text came after the last run."""
    return [row["id"] for row in graph.read(_QUERIES["papers_with_text"], only_new=only_new)]


def papers_with_summary(graph: Graph, *, only_new: bool = False) -> list[str]:
    """The papers that have a title or an abstract, but no full text."""
    return graph.read(_QUERIES["papers_with_summary"], only_new=only_new)[0]["ids"]


def read_summaries(graph: Graph, ids: Sequence[str]) -> Iterator[list[Summary]]:
    """In batches."""
    for start in range(0, len(ids), _VECTORS_A_WRITE):
        [row] = graph.read(_QUERIES["summaries"], ids=list(ids[start : start + _VECTORS_A_WRITE]))
        yield [Summary(*values) for values in row["summaries"]]


def replace_relations(
    graph: Graph,
    papers: Iterable[RefinedPaper],
    *,
    settings: dict[str, Any],
    scores: dict[str, Any],
    model: bytes,
) -> Run:
    """The server then builds the index of the papers' vectors in the background."""
    return replace_run(
        graph,
        RUN_KIND,
        settings=settings,
        scores=scores,
        clear=["relations.clear_papers", "relations.clear_elements"],
        writes=(write for batch in _batches(papers) for write in _writes(batch)),
        model=model,
        index="relations.index",
    )


def await_index(graph: Graph) -> None:
    wait_for_index(graph, "text_vector")


def add_relations(graph: Graph, run: Run, papers: Iterable[RefinedPaper]) -> None:
    for batch in _batches(papers):
        if not add_to_run(graph, run, _writes(batch)):
            return


def _batches(papers: Iterable[RefinedPaper]) -> Iterator[list[RefinedPaper]]:
    batch, size = [], 0
    for paper in papers:
        # A paper without a word has no direction, and Neo4j takes no cosine of zeros.
        if not paper.text_vector.any():
            continue
        batch.append(paper)
        size += 1 + len(paper.element_vectors)
        if size >= _VECTORS_A_WRITE:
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
    if not any(len(paper.element_vectors) for paper in papers):
        return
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
