"""Concepts for files under review and for the papers of a graph."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, tee
from typing import NamedTuple

from kgplatform.cypher import concepts as stored
from kgplatform.cypher.graph import Graph
from kgplatform.cypher.papers import read_documents, read_papers
from kgplatform.document import Document
from kgplatform.ingest.concepts.paper import PaperConcepts, collapse, paper_acronyms, sources
from kgplatform.ingest.scope import ConceptScope
from kgplatform.progress import progress
from kgplatform.subgraph import ConceptGraph

# Papers that are written together: some seconds of work, which is what an interruption loses.
_ABSTRACTS_PER_WRITE = 200
_TEXTS_PER_WRITE = 5


class Extraction(NamedTuple):
    concepts: PaperConcepts
    # Of the title and abstract, however much was read.
    graph: ConceptGraph


def extract(documents: Iterable[Document], whole_text: bool = False) -> Iterator[Extraction]:
    """One result for each document. Nothing is written."""
    from kgplatform.ingest.concepts.extractor import active_extractor

    papers, ahead = tee((document, sources(document, whole_text)) for document in documents)
    annotations = active_extractor().annotate(source.split.passage for _, found in ahead for source in found)
    for document, found in papers:
        passages = list(zip(found, annotations, strict=False))
        acronyms = paper_acronyms(document)
        head = collapse(passages[:1], acronyms)
        yield Extraction(collapse(passages, acronyms) if passages[1:] else head, head.graph())


def concept_graphs(documents: Sequence[Document]) -> list[ConceptGraph]:
    return [extraction.graph for extraction in extract(documents)] if documents else []


def read_concept_graphs(graph: Graph, paper_ids: Sequence[str]) -> dict[str, ConceptGraph]:
    """Of stored papers. Those whose extraction was deferred are read now, and nothing is written."""
    graphs = stored.read_graphs(graph, paper_ids)
    deferred = read_documents(graph, [paper_id for paper_id in paper_ids if paper_id not in graphs])
    return graphs | dict(zip(deferred, concept_graphs(list(deferred.values())), strict=True))


def extract_pending(graph: Graph, whole_text: bool = False) -> int:
    """Extracts and stores the concepts of the papers not yet done at this scope, and counts those papers."""
    scope = ConceptScope.FULL if whole_text else ConceptScope.ABSTRACT
    pending = stored.pending_papers(graph, scope)
    done = 0
    if pending:
        papers, ahead = tee(read_papers(graph, pending))
        results = zip(papers, extract((paper.document for paper in ahead), whole_text), strict=True)
        counted = iter(progress(results, label="Concepts", total=len(pending), unit="paper"))
        while batch := list(islice(counted, _TEXTS_PER_WRITE if whole_text else _ABSTRACTS_PER_WRITE)):
            done += stored.write_concepts(graph, [(paper, *found) for paper, found in batch], scope)
    stored.settle_entities(graph)
    return done
