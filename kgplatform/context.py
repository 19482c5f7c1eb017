"""Building the `Subgraph` of a stored paper or of a file. The same paper gives the same one either way."""

from __future__ import annotations

from collections.abc import Sequence

from kgplatform.cypher.graph import Graph
from kgplatform.cypher.papers import find_cited, read_papers
from kgplatform.document import Document
from kgplatform.embed.coordinates import shared_citation_vectors
from kgplatform.ingest.concepts.library import concept_graphs, read_concept_graphs
from kgplatform.subgraph import Subgraph


def stored_subgraphs(graph: Graph, paper_ids: Sequence[str]) -> list[Subgraph]:
    papers = list(read_papers(graph, paper_ids))
    concepts = read_concept_graphs(graph, [paper.id for paper in papers])
    vectors = _citation_vectors(graph, [paper.cited_ids for paper in papers])
    return [
        Subgraph(paper.document, paper.id, paper.cited_ids, concepts[paper.id], vector)
        for paper, vector in zip(papers, vectors, strict=True)
    ]


def file_subgraphs(graph: Graph, documents: Sequence[Document]) -> list[Subgraph]:
    """Only reads the graph: nothing of the documents is kept."""
    cited = [tuple(find_cited(graph, document.references)) for document in documents]
    known = zip(documents, cited, concept_graphs(documents), _citation_vectors(graph, cited), strict=True)
    return [Subgraph(document, None, ids, concepts, vector) for document, ids, concepts, vector in known]


def _citation_vectors(graph: Graph, cited: Sequence[Sequence[str | None]]) -> list[tuple[float, ...] | None]:
    return shared_citation_vectors(graph, [list(filter(None, ids)) for ids in cited])
