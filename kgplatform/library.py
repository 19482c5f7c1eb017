"""The Python API: one library of papers, and what can be done with it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from kgplatform.cypher.console import run_cypher
from kgplatform.cypher.graph import Row, connect
from kgplatform.errors import InputError
from kgplatform.ingest.loading import IngestReport, load
from kgplatform.ingest.reading import read_papers
from kgplatform.ingest.scope import ConceptScope
from kgplatform.naming import named_subgraphs
from kgplatform.subgraph import Subgraph

if TYPE_CHECKING:
    from kgplatform.generate.draft import Draft
    from kgplatform.generate.review import Drafter


class Library:
    """The graph at `NEO4J_URI`, or else that of `KGP_HOME`, whose server is started if need be."""

    def __init__(self) -> None:
        self.graph = connect()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the connection. The local server keeps running for later use."""
        self.graph.close()

    def ingest(
        self,
        *paths: str | Path,
        concepts: str = "abstract",
        workers: int | None = None,
        without: Iterable[str | Path] = (),
    ) -> IngestReport:
        """Load files and folders, but nothing at or under `without`.

        A file that fails is in the report, and the others are loaded.
        """
        report = IngestReport()
        documents = read_papers(map(Path, paths), report, workers, map(Path, without))
        load(self.graph, documents, report, ConceptScope(concepts))
        return report

    def query(
        self, cypher: str, parameters: dict[str, Any] | None = None, *, write: bool = False
    ) -> list[Row]:
        """The rows of a Cypher query, which is read-only unless `write` is set."""
        with run_cypher(self.graph, cypher, parameters or {}, write) as answer:
            return list(answer)

    def subgraph(self, paper: str | Path, *, keep: bool = False) -> Subgraph:
        """A file, or a stored paper by id or title, with what the graph knows around it."""
        report = IngestReport()
        found = list(islice(named_subgraphs(self.graph, [paper], report, keep), 2))
        if report.failed:
            raise InputError(report.failed[0].source, report.failed[0].cause)
        if len(found) != 1:
            raise InputError(paper, "it holds more than one paper")
        return found[0]

    def review(self, paper: str | Path, *, keep: bool = False) -> Draft:
        """Draft a review. A file stays out of the graph unless `keep` is set."""
        return self.drafter.draft(self.subgraph(paper, keep=keep))

    def review_each(
        self, papers: Iterable[str | Path], report: IngestReport, *, keep: bool = False
    ) -> Iterator[Draft]:
        """Draft reviews of many papers or folders. Those that give none go into `report`."""
        for subgraph in named_subgraphs(self.graph, papers, report, keep):
            try:
                yield self.drafter.draft(subgraph)
            except InputError as error:
                report.note(error)

    @cached_property
    def drafter(self) -> Drafter:
        """Holds the reviewer model, which is loaded on first use."""
        from kgplatform.generate.review import Drafter

        return Drafter(self.graph)
