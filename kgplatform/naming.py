"""From what a user names (a file, a folder, an id or a title) to subgraphs."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from kgplatform.context import file_subgraphs, stored_subgraphs
from kgplatform.cypher.graph import Graph
from kgplatform.cypher.papers import find_paper
from kgplatform.errors import InputError
from kgplatform.ingest.loading import IngestReport, load
from kgplatform.ingest.reading import read_papers
from kgplatform.ingest.scope import ConceptScope
from kgplatform.subgraph import Subgraph


def named_subgraphs(
    graph: Graph, names: Iterable[str | Path], report: IngestReport, keep: bool = False
) -> Iterator[Subgraph]:
    """A name that gives no paper goes into `report`. Files are stored only with `keep`."""
    for name in names:
        # Not `Path.exists`, which raises on a title that is too long for a file name.
        if isinstance(name, Path) or os.path.exists(name):  # noqa: PTH110
            for document in read_papers([Path(name)], report):
                if keep and (stored := load(graph, [document], report, ConceptScope.ABSTRACT)):
                    [subgraph] = file_subgraphs(graph, [document])
                    yield replace(subgraph, paper_id=stored.pop())
                else:
                    yield from file_subgraphs(graph, [document])
            continue
        try:
            yield from stored_subgraphs(graph, [find_paper(graph, name)])
        except InputError as error:
            report.note(error)
