"""From documents to the graph: store them, then bring vectors and concepts up to date."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from kgplatform.cypher.citation_vectors import fill_citation_vectors
from kgplatform.cypher.concepts import settle_entities
from kgplatform.cypher.graph import Graph
from kgplatform.cypher.store import Outcome, is_edge_list_row, store_each
from kgplatform.document import Document
from kgplatform.errors import InputError
from kgplatform.ingest.concepts.library import extract_pending
from kgplatform.ingest.reading import ReadReport
from kgplatform.ingest.scope import ConceptScope
from kgplatform.progress import progress

_MOST_WAITING_CITATIONS = 2_000_000


class IngestReport(ReadReport):
    """The counts are of papers, each once however many files describe it."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0


def load(
    graph: Graph, documents: Iterable[Document], report: IngestReport, concepts: ConceptScope
) -> set[str]:
    """Returns the ids of the papers."""
    # It brings SciPy, which commands that only read need not wait for.
    from kgplatform.embed.relations.results import fill_relations

    outcomes: dict[Outcome, set[str]] = {outcome: set() for outcome in Outcome}
    for result in store_each(graph, edge_lists_last(documents)):
        if isinstance(result, InputError):
            report.note(result)
            continue
        outcomes[result.outcome].add(result.paper_id)
        if result.note:
            report.warn(result.source, result.note)
    added, updated = outcomes[Outcome.ADDED], outcomes[Outcome.UPDATED]
    report.added, report.updated = len(added), len(updated - added)
    report.unchanged = len(outcomes[Outcome.UNCHANGED] - added - updated)
    fill_citation_vectors(graph)
    fill_relations(graph)
    if concepts is ConceptScope.NONE:
        settle_entities(graph)
    else:
        extract_pending(graph, whole_text=concepts is ConceptScope.FULL)
    return set().union(*outcomes.values())


def edge_lists_last(documents: Iterable[Document]) -> Iterator[Document]:
    """Linking stored papers is much quicker than creating bare nodes and describing them afterwards."""
    waiting: list[Document] = []
    citations = 0
    for document in documents:
        if citations < _MOST_WAITING_CITATIONS and is_edge_list_row(document):
            waiting.append(document)
            citations += len(document.references)
        else:
            yield document
    yield from progress(waiting, label="Citations", unit="paper")
