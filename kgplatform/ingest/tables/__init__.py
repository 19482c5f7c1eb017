"""Tables of papers and edge lists of citations."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from kgplatform.document import Document
from kgplatform.errors import InputError
from kgplatform.ingest.files import NotPapers
from kgplatform.ingest.tables.edges import read_edges
from kgplatform.ingest.tables.papers import read_papers
from kgplatform.ingest.tables.table import Table


def read_table(path: Path, headerless: bool = True) -> Iterator[Document | InputError]:
    """`headerless` lets a file without a header be read as an edge list."""
    table = Table.open(path)
    if not table.headings and not headerless:
        raise NotPapers(
            path, "no header of papers or citations; to read it as an edge list, give its own path"
        )
    return read_edges(table) if table.is_edge_list else read_papers(table)
