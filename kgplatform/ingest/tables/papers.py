"""Tables with a paper on each row."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TypeVar

from kgplatform.document import Document
from kgplatform.errors import InputError
from kgplatform.ingest import values
from kgplatform.ingest.identifiers import catalogue_ids, find_arxiv_id, find_doi, find_year, public_ids
from kgplatform.ingest.latex import latex_to_text
from kgplatform.ingest.names import given_first, split_authors
from kgplatform.ingest.tables.columns import KEYS
from kgplatform.ingest.tables.edges import reference_to
from kgplatform.ingest.tables.table import MISSING, Table, is_comment

T = TypeVar("T")

_QUOTED = re.compile(r"""'([^']*)'|"([^"]*)\"""")
_ESCAPE = re.compile(r"\\u(?![dD][89a-fA-F])([0-9a-fA-F]{4})")
_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum):? [\d\s.,]+", re.IGNORECASE)
_ID_SEPARATOR = re.compile(r"[;|,]")


def read_papers(table: Table) -> Iterator[Document | InputError]:
    headings = [heading.strip() for heading in table.headings]
    width = max(index for index, heading in enumerate(headings, 1) if heading)
    for row in table.rows():
        if isinstance(row, InputError):
            yield row
            continue
        line, cells = row[0], [cell.strip() for cell in row[1]]
        if not any(cells) or cells == headings or (len(cells) < width and is_comment(cells[0])):
            continue
        if _TOTAL.fullmatch(" ".join(cells).strip()):
            continue
        fields = {
            column: cells[at]
            for column, at in table.columns.items()
            if at < len(cells) and cells[at] not in MISSING
        }
        if any(cells[len(headings) :]):
            yield table.error(
                line,
                f"{len(cells)} cells under {len(headings)} headings; "
                f"put quotes round any cell that holds {table.delimiter!r}",
            )
        elif len(cells) == 1 < width:
            yield table.error(line, f"one cell under {width} headings: {cells[0][:80]!r}")
        else:
            document = _document(str(table.path), line, fields)
            if document.title or document.id or document.doi or document.arxiv_id or document.external_ids:
                yield document
            else:
                wanted = " or ".join(column for column in ("title", *KEYS) if column in table.columns)
                yield table.error(line, f"the row has no {wanted}")


def _document(source: str, line: int, fields: dict[str, str]) -> Document:
    warnings = []

    def parsed(column: str, parse: Callable[[str], T | None]) -> T | None:
        if column not in fields:
            return None
        value = parse(fields[column])
        if value is None:
            warnings.append(f"line {line}: cannot read {fields[column][:80]!r} as the {column}; left out")
        return value

    paper_id = values.own_id(fields.get("id", ""))
    doi, arxiv_id, external_ids = public_ids(paper_id)
    return Document(
        source,
        id=paper_id or None,
        external_ids=external_ids + catalogue_ids(pmid=fields.get("pmid")),
        title=values.tidy(fields.get("title")),
        authors=_authors(fields.get("authors", "")),
        abstract=values.tidy(fields.get("abstract")),
        year=parsed("year", find_year),
        venue=values.tidy(fields.get("venue")),
        doi=parsed("doi", find_doi) or doi,
        arxiv_id=parsed("arxiv_id", find_arxiv_id) or arxiv_id or find_arxiv_id(fields.get("url")),
        references=tuple(map(reference_to, parsed("references", _ids) or ())),
        decision=parsed("decision", values.decision),
        citation_count=parsed("citation_count", values.count),
        warnings=tuple(warnings),
    )


def _authors(cell: str) -> tuple[str, ...]:
    if names := _list_items(cell):
        return tuple(map(given_first, names))
    return split_authors(latex_to_text(cell) if "\\" in cell or "~" in cell else cell)


def _ids(cell: str) -> list[str] | None:
    """The ids in a cell, or None if it holds printed references."""
    ids = [item.strip() for item in _list_items(cell) or _ID_SEPARATOR.split(cell.strip("[]"))]
    return None if any(" " in item for item in ids) else list(dict.fromkeys(filter(None, ids)))


def _list_items(cell: str) -> list[str]:
    """The strings of a list as Python or JSON writes it."""
    if not cell.startswith(("['", '["')):
        return []
    cell = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), cell)
    return [item for single, double in _QUOTED.findall(cell) if (item := single or double)]
