"""Edge lists: a citing and a cited id on each line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from kgplatform.document import Document, Reference
from kgplatform.errors import InputError
from kgplatform.ingest.identifiers import public_ids
from kgplatform.ingest.tables.table import HEADER_WITHIN, MISSING, Table, is_comment
from kgplatform.ingest.values import own_id

# What may follow the two ids where no header names the columns: a weight or a date.
_WEIGHT = re.compile(r"[-+.]*\d[-+.:/\deET]*")


def read_edges(table: Table) -> Iterator[Document | InputError]:
    """One `Document` for each citing paper, in the order of their first lines."""
    first_line = table.lines_before if table.headings else _first_edge(table)
    citing_at, cited_at = table.columns["citing"], table.columns["cited"]
    width = len(table.headings) or 2
    # A paper is cited many times over, and all share one `Reference`.
    works: dict[str, Reference] = {}
    citations: dict[str, list[Reference]] = {}
    headings = _tidy(table.headings)
    for row in table.rows():
        if isinstance(row, InputError):
            yield row
            continue
        line, cells = row
        # Most lines are of two papers that earlier lines have vouched for.
        if len(cells) == width:
            cited = citations.get(cells[citing_at])
            work = works.get(cells[cited_at])
            if cited is not None and work is not None:
                cited.append(work)
                continue
        cells = _tidy(cells)
        if line < first_line or _is_filler(cells) or cells == headings:
            continue
        if not _is_edge(table, cells):
            yield table.error(line, f"expected a citing and a cited id, but found {' '.join(cells)[:80]!r}")
            continue
        citing_id, cited_id = own_id(cells[citing_at]), own_id(cells[cited_at])
        if cited_id not in works:
            works[cited_id] = reference_to(cited_id)
        citations.setdefault(citing_id, []).append(works[cited_id])
    source = str(table.path)
    for paper_id, references in citations.items():
        doi, arxiv_id, external_ids = public_ids(paper_id)
        distinct = tuple(dict(zip(map(id, references), references, strict=True)).values())
        references.clear()
        yield Document(source, paper_id, external_ids, doi=doi, arxiv_id=arxiv_id, references=distinct)


def reference_to(paper_id: str) -> Reference:
    doi, arxiv_id, external_ids = public_ids(paper_id)
    return Reference(id=paper_id, doi=doi, arxiv_id=arxiv_id, external_ids=external_ids)


def _first_edge(table: Table) -> int:
    """The line on which a list without a known header begins, below any title."""
    rows = ((row[0], _tidy(row[1])) for row in table.rows() if not isinstance(row, InputError))
    sample = list(islice((row for row in rows if not _is_filler(row[1])), HEADER_WITHIN))
    edges = [(line, cells) for line, cells in sample if _is_edge(table, cells)]
    if not edges or 2 * len(edges) < len(sample):
        raise table.unknown()
    # Words above ids that all hold digits are a header, and which way its edges run is anyone's guess.
    numbered = [any(map(str.isdigit, cells[0] + cells[1])) for _, cells in edges]
    if len(edges) > 1 and not numbered[0] and all(numbered[1:]):
        raise table.error(
            edges[0][0], f"unknown headings {edges[0][1][:2]}; call the columns citing and cited"
        )
    # A line of the shape of an edge, or a lone id, is a broken edge and not a title.
    return next(
        line
        for line, cells in sample
        if len(cells) == len(edges[0][1])
        or (len(cells) == 1 and " " not in cells[0] and cells[0][-1].isdigit())
    )


def _tidy(cells: list[str]) -> list[str]:
    """Cells without padding. A lone cell is a line that is parted by other blanks than the rest."""
    cells = cells[0].split() if len(cells) == 1 else [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _is_filler(cells: list[str]) -> bool:
    return not cells or is_comment(cells[0])


def _is_edge(table: Table, cells: list[str]) -> bool:
    if any(at >= len(cells) or cells[at] in MISSING for at in table.columns.values()):
        return False
    if table.headings:
        return len(cells) <= len(table.headings)
    rest = cells[2:]
    return not rest or is_comment(rest[0]) or rest[0].startswith("{") or _is_weight(rest)


def _is_weight(cells: list[str]) -> bool:
    return len(cells) == 1 and _WEIGHT.fullmatch(cells[0]) is not None
