"""`kgp embed citations`: from the graph's citations to its `Paper.citation_vector`."""

from __future__ import annotations

import logging
from dataclasses import asdict

from kgplatform.cypher.citation_vectors import (
    Citations,
    await_index,
    fill_citation_vectors,
    read_citations,
    replace_citation_vectors,
)
from kgplatform.cypher.graph import Graph
from kgplatform.cypher.runs import Run
from kgplatform.embed.coordinates import fit_alignment
from kgplatform.embed.line.fitting import Fitted, fit_line
from kgplatform.embed.line.settings import DEFAULT, LineSettings
from kgplatform.errors import KgpError

log = logging.getLogger(__name__)


def embed_citations(graph: Graph, settings: LineSettings = DEFAULT) -> Run:
    """Train LINE on the graph's citations, and replace the last run's vectors and their index."""
    citations = read_citations(graph)
    if len(citations.ids) < 2:
        raise KgpError(
            "the graph has no citations between papers; load papers or a citation list with `kgp ingest`"
        )
    log.info("Embedding %s papers with %s citations", f"{len(citations.ids):,}", f"{len(citations.edges):,}")
    run = store_run(graph, citations, fit_line(citations.edges, len(citations.ids), settings))
    # Papers may have been loaded during training.
    fill_citation_vectors(graph)
    await_index(graph)
    return run


def store_run(graph: Graph, citations: Citations, fitted: Fitted) -> Run:
    counts = {"papers": len(citations.ids), "citations": len(citations.edges)}
    return replace_citation_vectors(
        graph,
        citations.ids,
        fitted.vectors,
        settings=asdict(fitted.settings),
        scores=counts | fitted.scores,
        model=fit_alignment(fitted.vectors, citations.titles),
    )
