"""From what a user names (a file, a folder, an id or a title) to subgraphs."""

from __future__ import annotations

import filecmp
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby, product
from pathlib import Path

from msgspec.structs import replace

from kgplatform.context import file_subgraphs, stored_subgraphs
from kgplatform.cypher.graph import Graph
from kgplatform.cypher.papers import find_cited, find_paper
from kgplatform.cypher.papers import read_papers as read_stored
from kgplatform.document import Document
from kgplatform.errors import InputError
from kgplatform.ingest.loading import IngestReport, load
from kgplatform.ingest.reading import read_papers
from kgplatform.ingest.scope import ConceptScope
from kgplatform.ingest.sources import find_sources
from kgplatform.subgraph import Subgraph


def named_subgraphs(
    graph: Graph, names: Iterable[str | Path], report: IngestReport, keep: bool = False
) -> Iterator[Subgraph]:
    """A name that gives no paper goes into `report`. Files are stored only with `keep`."""
    for paper in named_papers(graph, names, report):
        if isinstance(paper, Document):
            yield _file_subgraph(graph, paper, report, keep)
        else:
            yield from stored_subgraphs(graph, [paper])


def bare_subgraphs(graph: Graph, names: Iterable[str | Path], report: IngestReport) -> Iterator[Subgraph]:
    """Without concepts and vectors, so that no model is loaded."""
    for paper in named_papers(graph, names, report):
        if isinstance(paper, Document):
            yield bare_subgraph(graph, paper)
        else:
            yield from (Subgraph(p.document, p.id, p.cited_ids) for p in read_stored(graph, [paper]))


def bare_subgraph(graph: Graph, document: Document) -> Subgraph:
    return Subgraph(document, None, tuple(find_cited(graph, document.references)))


def named_papers(graph: Graph, names: Iterable[str | Path], report: IngestReport) -> Iterator[Document | str]:
    """The documents of files and folders, and the ids of stored papers."""
    for are_paths, run in groupby(names, _is_path):
        if are_paths:
            # Read together, so that a paper's text meets its record and a crash costs only one file.
            yield from read_papers(map(Path, run), report)
            continue
        for name in run:
            try:
                yield find_paper(graph, str(name))
            except InputError as error:
                report.note(error)


def files_and_copies(names: Iterable[str | Path], folders: Iterable[Path]) -> list[Path]:
    """The files and folders among `names`, and any copy of such a file that lies under `folders`."""
    found = [Path(name) for name in names if _is_path(name)]
    for named, other in product(find_sources(found), find_sources(folders)):
        # A file that cannot be opened is reported when it is read.
        with suppress(OSError):
            if filecmp.cmp(named.path, other.path, shallow=False):
                found.append(other.path)
    return found


def _is_path(name: str | Path) -> bool:
    # Not `Path.exists`, which raises on a title that is too long for a file name.
    return isinstance(name, Path) or os.path.lexists(name)


def _file_subgraph(graph: Graph, document: Document, report: IngestReport, keep: bool) -> Subgraph:
    stored = load(graph, [document], report, ConceptScope.ABSTRACT) if keep else ()
    [subgraph] = file_subgraphs(graph, [document])
    return replace(subgraph, paper_id=next(iter(stored), None))
