"""The Python API: one library of papers, and what can be done with it."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Self

from kgplatform.cypher.console import run_cypher
from kgplatform.cypher.graph import Row, connect
from kgplatform.ingest.loading import IngestReport, load
from kgplatform.ingest.reading import read_papers
from kgplatform.ingest.scope import ConceptScope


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
        self, *paths: str | Path, concepts: str = "abstract", workers: int | None = None
    ) -> IngestReport:
        """Load files and folders. A file that fails is in the report, and the others are loaded."""
        report = IngestReport()
        load(self.graph, read_papers(map(Path, paths), report, workers), report, ConceptScope(concepts))
        return report

    def query(
        self, cypher: str, parameters: dict[str, Any] | None = None, *, write: bool = False
    ) -> list[Row]:
        """The rows of a Cypher query, which is read-only unless `write` is set."""
        with run_cypher(self.graph, cypher, parameters or {}, write) as answer:
            return list(answer)
