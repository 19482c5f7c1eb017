"""What a run writes for each paper, be it there during the run or ingested later."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from kgplatform.cypher.graph import Graph
from kgplatform.cypher.papers import read_papers
from kgplatform.cypher.relations import (
    RUN_KIND,
    RefinedEdge,
    RefinedPaper,
    add_relations,
    papers_with_summary,
    papers_with_text,
    read_summaries,
)
from kgplatform.cypher.runs import read_run
from kgplatform.embed.relations.elements import RELATIONS, Elements, encode_paper, summary_text
from kgplatform.embed.relations.explanation import has_sub_relations
from kgplatform.embed.text_space import load_text_encoder
from kgplatform.embed.text_vectors import TextEncoder
from kgplatform.progress import progress
from kgplatform.structure import Edge

if TYPE_CHECKING:
    from kgplatform.embed.relations.refiner import RefinedEdges, Refiner


def fill_relations(graph: Graph) -> None:
    """Apply the last run's model to the papers that came after it."""
    run, encoder = read_run(graph, RUN_KIND), load_text_encoder(graph)
    if run is None or encoder is None:
        return
    add_relations(graph, run, summarised(graph, papers_with_summary(graph, only_new=True), encoder))
    if not (ids := papers_with_text(graph, only_new=True)):
        return
    refiner = None
    if has_sub_relations(run):
        # Only this needs PyTorch.
        from kgplatform.embed.relations.refiner import load_refiner

        refiner = load_refiner(graph)
    add_relations(graph, run, from_full_text(graph, ids, encoder, refiner))


def summarised(graph: Graph, ids: Sequence[str], encoder: TextEncoder) -> Iterator[RefinedPaper]:
    """Papers without full text, by their title and abstract."""
    for batch in read_summaries(graph, ids):
        vectors = encoder.encode([summary_text(paper.title, paper.abstract) for paper in batch])
        for paper, vector in zip(batch, vectors, strict=True):
            yield RefinedPaper(paper.id, vector, vectors[:0])


def from_full_text(
    graph: Graph, ids: Sequence[str], encoder: TextEncoder, refiner: Refiner | None = None
) -> Iterator[RefinedPaper]:
    for stored in progress(read_papers(graph, ids), label="Embedding", total=len(ids), unit="paper"):
        paper = encode_paper(stored.document, encoder)
        edges = (refiner.stated(paper), refiner.inferred(paper)) if refiner else ()
        yield refined(stored.id, paper, *edges)


def refined(paper_id: str, paper: Elements, *stated_and_inferred: RefinedEdges) -> RefinedPaper:
    # A zero vector has no cosine, so an element without words stands in for its paper.
    vectors = np.where(paper.vectors.any(axis=1, keepdims=True), paper.vectors, paper.text_vector)
    return RefinedPaper(paper_id, paper.text_vector, vectors[1:], *map(_by_position, stated_and_inferred))


def _by_position(edges: RefinedEdges) -> list[RefinedEdge]:
    rows = zip(
        edges.triples.tolist(), edges.sub_relations.tolist(), edges.probabilities.tolist(), strict=True
    )
    return [
        RefinedEdge(Edge(head - 1, RELATIONS[relation], tail - 1), sub_relation, probability)
        for (head, relation, tail), sub_relation, probability in rows
    ]
