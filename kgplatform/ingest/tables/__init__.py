"""Tables of papers and edge lists of citations."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from kgplatform.document import Document
from kgplatform.errors import InputError
from kgplatform.ingest.files import NotPapers, suffix
from kgplatform.ingest.tables.edges import read_edges
from kgplatform.ingest.tables.papers import read_papers
from kgplatform.ingest.tables.table import Table

# Two ids a line may as well be a paper and its class, so without a header the file's name has a say.
_EDGE_LIST_NAME = re.compile(r"edge|cit|link|graph|network|ref", re.IGNORECASE)
_OTHER_LIST_NAME = re.compile(r"label|class|feature|split", re.IGNORECASE)


def read_table(path: Path, in_folder: bool) -> Iterator[Document | InputError]:
    """A file that was only met `in_folder` needs a header, or a name that says it is an edge list."""
    is_vouched_for = not _OTHER_LIST_NAME.search(path.name) and (
        not in_folder or _EDGE_LIST_NAME.search(path.name)
    )
    try:
        table = Table.open(path)
    except InputError as error:
        if not is_vouched_for and suffix(path) == ".txt":
            raise NotPapers(path, error.cause) from error
        raise
    if not table.headings and not is_vouched_for:
        raise NotPapers(
            path, "no header of papers or citations; if it is an edge list, head it citing and cited"
        )
    return read_edges(table) if table.is_edge_list else read_papers(table)
