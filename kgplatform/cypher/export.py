"""The graph as tables, for all papers or some."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from kgplatform.cypher.graph import Graph, Row, load_queries
from kgplatform.progress import progress

COLUMNS = {
    "papers": [
        *("id", "title", "authors", "year", "venue", "doi", "arxiv_id", "url"),
        *("abstract", "has_text", "decision", "citation_count"),
    ],
    "citations": ["source", "target", "raw"],
    "authors": ["id", "name"],
    "authorships": ["source", "target", "position"],
    "concepts": ["id", "name", "type"],
    "mentions": ["source", "target", "name", "count"],
    "relations": [
        "source",
        "target",
        "type",
        "source_name",
        "target_name",
        "paper_id",
        "confidence",
        "sentence",
    ],
    "elements": ["id", "paper_id", "position", "kind", "text", "page"],
    "structure": ["source", "target", "type", "sub_relation", "probability"],
    "reviews": ["paper_id", "rating", "is_meta", "text"],
}

_QUERIES = load_queries("export")
_IDS_A_READ = 5000
# A paper has some hundred elements. Relations are found by a scan, so it pays to ask for many at once.
_OTHER_SIZES = {"elements": 500, "structure": 500, "relations": 200_000}


def all_ids(graph: Graph) -> list[str]:
    return graph.read(_QUERIES["all_ids"])[0]["rows"]


def own_ids(graph: Graph, paper_ids: Sequence[str]) -> list[str]:
    """Without the works that are only cited."""
    return list(_read(graph, "own_ids", paper_ids))


def neighbours(graph: Graph, paper_ids: Sequence[str]) -> set[str]:
    return set(_read(graph, "neighbours", paper_ids))


def read_rows(graph: Graph, table: str, paper_ids: Sequence[str]) -> Iterator[Row]:
    """The rows of these papers. A citation needs both its ends among them."""
    rows = _read(graph, table, paper_ids)
    if table == "citations":
        chosen = set(paper_ids)
        rows = (row for row in rows if row[1] in chosen)
    elif table in ("authors", "concepts"):
        rows = iter(sorted(set(map(tuple, rows))))
    columns = COLUMNS[table]
    return (dict(zip(columns, row, strict=True)) for row in rows)


def read_vectors(
    graph: Graph, label: str, name: str, ids: Sequence[str]
) -> Iterator[tuple[str, list[float]]]:
    """Of those papers or elements that have one."""
    return _read(graph, f"{label.lower()}_vectors", ids, property=name)


def _read(graph: Graph, name: str, ids: Sequence[str], **parameters: Any) -> Iterator[Any]:
    size = _OTHER_SIZES.get(name, _IDS_A_READ)
    for start in progress(
        range(0, len(ids), size), label=f"Reading {name.replace('_', ' ')}", unit=" batches"
    ):
        yield from graph.read(_QUERIES[name], ids=list(ids[start : start + size]), **parameters)[0]["rows"]
