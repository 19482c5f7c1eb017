"""Papers with references hidden, and the candidates that a library then offers: to train on or to score."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kgplatform.cypher import related
from kgplatform.cypher.graph import Graph
from kgplatform.cypher.papers import find_cited
from kgplatform.document import Document, Reference
from kgplatform.ingest.reading import ReadReport
from kgplatform.naming import bare_subgraph
from kgplatform.suggestions.candidates import Candidates, find_candidates
from kgplatform.suggestions.features import Features, describe
from kgplatform.suggestions.hiding import hide_references
from kgplatform.suggestions.neighbourhood import Neighbourhood, find_neighbourhood
from kgplatform.suggestions.profile import Profile

NOTHING_HIDDEN = (
    "the library knows none of the hidden references; ingest papers on the same subject, "
    "and give files that are not among them"
)


class Trial(NamedTuple):
    around: Neighbourhood
    candidates: Candidates
    features: Features
    # The hidden works that the library knows.
    hidden: set[str]


def run_trials(
    graph: Graph,
    documents: Iterable[Document],
    report: ReadReport,
    folds: int = 1,
    seed: int = 0,
    vectors: bool = True,
) -> Iterator[Trial]:
    for document in documents:
        if _is_in_library(graph, document):
            report.warn(
                document.source, "left out, since the library holds its references and would give them away"
            )
            continue
        whole = bare_subgraph(graph, document)
        for fold in range(folds):
            subgraph, hidden = hide_references(whole, fold, seed)
            if hidden:
                around = find_neighbourhood(graph, Profile(subgraph), vectors=vectors)
                candidates = find_candidates(graph, around)
                yield Trial(
                    around, candidates, describe(around, candidates) if candidates.works else {}, hidden
                )


def _is_in_library(graph: Graph, document: Document) -> bool:
    fields = ("id", "title", "authors", "year", "doi", "arxiv_id")
    [found] = find_cited(graph, [Reference(**{name: getattr(document, name) for name in fields})])
    return found is not None and any(
        paper.reference_count for paper in related.citing_papers(graph, [found], 0)
    )
