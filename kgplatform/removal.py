"""`kgp remove`: taking papers out of the graph, and on request out of the database's files."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec import Struct

from kgplatform.analysis.lookup import find_work
from kgplatform.cypher.graph import Graph
from kgplatform.cypher.removal import Removed, preview, remove_papers
from kgplatform.ingest.loading import IngestReport, load
from kgplatform.ingest.scope import ConceptScope


class RemovalReport(Struct, frozen=True):
    papers: list[Removed]
    # Works that no other paper cites.
    works_removed: int


def to_remove(graph: Graph, papers: Iterable[str]) -> list[Removed]:
    """What `remove` would take. A part of a title is not enough, and one unknown name fails them all."""
    return preview(graph, _ids(graph, papers))


def remove(graph: Graph, papers: Iterable[str]) -> RemovalReport:
    report = RemovalReport(*remove_papers(graph, _ids(graph, papers)))
    # A load of nothing renames the concepts that lost a vote, and gives vectors to what stays as cited.
    load(graph, [], IngestReport(), ConceptScope.NONE)
    return report


def _ids(graph: Graph, papers: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(find_work(graph, name, exactly=True) for name in papers))
