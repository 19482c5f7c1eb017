"""Reading the citation graph, and reading and writing `Paper.citation_vector`."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any, NamedTuple

import neo4j
import numpy as np

from kgplatform.cypher.graph import Graph, Row, load_queries
from kgplatform.cypher.runs import Run, Write, add_to_run, read_run, replace_run, wait_for_index
from kgplatform.errors import KgpError
from kgplatform.progress import progress

RUN_KIND = "citations"
_VALUES_A_BATCH = 640_000
_VECTORS_A_READ = 5000
_QUERIES = load_queries("citation_vectors")


class Citations(NamedTuple):
    """The papers that cite or are cited, in the order of their ids."""

    ids: list[str]
    titles: list[str | None]
    # (citations, 2): the positions of the citing and the cited paper, sorted.
    edges: np.ndarray


def read_citations(graph: Graph) -> Citations:
    nodes, ids, titles, counts, cited_nodes = [], [], [], [], array("q")
    with graph.session(neo4j.READ_ACCESS) as session:
        rows = session.run(_QUERIES["citations"])
        for node, paper_id, title, cited in progress(rows, label="Reading citations", unit=" papers"):
            nodes.append(node)
            ids.append(paper_id)
            titles.append(title)
            counts.append(len(cited))
            cited_nodes.extend(cited)
    # Sorted, so that a seed's result does not depend on the order in which papers were loaded.
    order = sorted(range(len(ids)), key=lambda row: str(ids[row]))
    position = np.full(max(max(nodes, default=0), np.max(cited_nodes, initial=0)) + 1, -1)
    position[np.array(nodes, int)[order]] = np.arange(len(ids))
    citing, cited = np.repeat(position[nodes], counts), position[np.asarray(cited_nodes)]
    # A load that runs meanwhile can cite a paper that the scan has passed.
    pairs = np.sort((citing * len(ids) + cited)[cited >= 0])
    edges = np.column_stack(np.divmod(pairs, len(ids))).astype(np.int32)
    return Citations([ids[row] for row in order], [titles[row] for row in order], edges)


def replace_citation_vectors(
    graph: Graph,
    ids: Sequence[str],
    vectors: np.ndarray,
    *,
    settings: Mapping[str, Any],
    scores: Mapping[str, Any],
    model: bytes,
) -> Run:
    """Make these the only citation vectors. The server then builds their index in the background."""
    return replace_run(
        graph,
        RUN_KIND,
        settings=settings,
        scores=scores,
        clear=["citation_vectors.clear"],
        writes=(
            Write("citation_vectors.set", {"ids": ids[rows], "vectors": vectors[rows]})
            for rows in _batches(*vectors.shape)
        ),
        model=model,
        index="citation_vectors.index",
    )


def await_index(graph: Graph) -> None:
    wait_for_index(graph, "citation_vector")


@contextmanager
def one_run(graph: Graph) -> Iterator[Run | None]:
    """The current run, for reads that span transactions. Fails at the end if another has replaced it."""
    run = read_run(graph, RUN_KIND)
    yield run
    if run and read_run(graph, RUN_KIND) != run:
        raise KgpError("`kgp embed citations` replaced the vectors while they were being read; try again")


def read_vectors(graph: Graph, ids: Iterable[str]) -> dict[str, np.ndarray]:
    """The citation vectors of those of these papers that have one."""
    wanted = sorted(set(ids))
    vectors: dict[str, np.ndarray] = {}
    for start in range(0, len(wanted), _VECTORS_A_READ):
        vectors |= _by_id(graph.read(_QUERIES["by_id"], ids=wanted[start : start + _VECTORS_A_READ]))
    return vectors


def read_all_vectors(graph: Graph) -> dict[str, np.ndarray]:
    """Every citation vector, in the order of the papers' ids."""
    vectors: dict[str, np.ndarray] = {}
    with progress(label="Reading vectors", unit=" papers") as bar:
        while True:
            page = graph.read(_QUERIES["page"], first=next(reversed(vectors), ""), limit=_VECTORS_A_READ)
            vectors |= _by_id(page)
            bar.update(len(page))
            if len(page) < _VECTORS_A_READ:
                return vectors


def fill_citation_vectors(graph: Graph) -> int:
    """Give papers that came after the last run the mean of their references' vectors; returns how many.

    A new work with no such reference takes the mean of the papers that cite it.
    """
    run = read_run(graph, RUN_KIND)
    if run is None:
        return 0
    missing = graph.read(_QUERIES["without_vectors"])
    neighbours = chain.from_iterable(paper["references"] + paper["citing"] for paper in missing)
    filled = spread(missing, read_vectors(graph, neighbours))
    ids = list(filled)

    for rows in _batches(len(ids), run.settings["dimensions"]):
        vectors = np.stack([filled[paper] for paper in ids[rows]])
        if not add_to_run(
            graph, run, [Write("citation_vectors.set", {"ids": ids[rows], "vectors": vectors})]
        ):
            return 0
    return len(ids)


def spread(missing: Sequence[Row], known: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Vectors for those `missing` papers that citations connect to a `known` one, spreading outwards.

    Papers that can take theirs from references always go before papers that need those citing them.
    """
    papers = {paper["id"]: paper for paper in missing}
    vectors = dict(known)
    # The papers that may have a neighbour with a vector on that side.
    waiting = {"references": set(papers), "citing": set(papers)}
    while side := next((side for side in waiting if waiting[side]), None):
        found = {}
        for paper_id in waiting[side].difference(vectors):
            if around := [vectors[other] for other in papers[paper_id][side] if other in vectors]:
                found[paper_id] = np.mean(around, axis=0)
        waiting[side] = set()
        # The index takes no vector of zeros, which opposite references would give.
        found = {paper_id: vector for paper_id, vector in found.items() if vector.any()}
        vectors |= found
        for paper_id in found:
            waiting["references"].update(other for other in papers[paper_id]["citing"] if other in papers)
            waiting["citing"].update(other for other in papers[paper_id]["references"] if other in papers)
    return {paper_id: vectors[paper_id] for paper_id in papers if paper_id in vectors}


def _batches(count: int, dimensions: int) -> Iterator[slice]:
    size = _VALUES_A_BATCH // dimensions
    return (slice(start, start + size) for start in range(0, count, size))


def _by_id(rows: Iterable[Row]) -> dict[str, np.ndarray]:
    return {row["id"]: np.array(row["vector"], np.float32) for row in rows}
