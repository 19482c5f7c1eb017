"""The full-text indexes, and the queries of `kgp search`.

The indexes are not part of the schema: Neo4j fills one in a single pass after a load in less time than it
takes to update it during the load.
"""

from __future__ import annotations

import logging
from typing import Any

from kgplatform.cypher.graph import Graph, QueryError, Row, load_queries

log = logging.getLogger(__name__)

INDEXES = ("paper_text", "element_text")
_QUERIES = load_queries("search")


def start_search_indexes(graph: Graph, *names: str) -> list[str]:
    """Has the server fill the missing indexes in the background. Returns those that are not ready."""
    online = {row["name"] for row in graph.read(_QUERIES["online"])}
    waiting = [name for name in names or INDEXES if name not in online]
    for name in waiting:
        graph.write(_QUERIES[name])
    return waiting


def await_search_indexes(graph: Graph, *names: str) -> None:
    for name in start_search_indexes(graph, *names):
        log.info("Waiting for Neo4j to build the search index %s", name)
        graph.run(_QUERIES["await_index"], name=name)


def query_index(graph: Graph, index: str, query: str, /, **parameters: Any) -> list[Row]:
    """Read through a full-text index, which is built first if it is not there yet."""
    try:
        return graph.read(query, **parameters)
    except QueryError:
        await_search_indexes(graph, index)
        return graph.read(query, **parameters)


def papers_by_words(graph: Graph, lucene: str, limit: int) -> list[Row]:
    """Each of the `..._by_...` searches gives `id`, `element_id` and `score`, best first."""
    return query_index(graph, "paper_text", _QUERIES["papers_by_words"], lucene=lucene, limit=limit)


def passages_by_words(graph: Graph, lucene: str, paper_id: str | None, limit: int) -> list[Row]:
    query = _QUERIES["passages_by_words"]
    return query_index(graph, "element_text", query, lucene=lucene, paper=paper_id, limit=limit)


def papers_by_vector(graph: Graph, index: str, vector: list[float], limit: int) -> list[Row]:
    return graph.read(_QUERIES["papers_by_vector"], index=index, vector=vector, limit=limit)


def passages_by_vector(
    graph: Graph, paper_ids: list[str], most_papers: int, vector: list[float], limit: int
) -> list[Row]:
    """Within the first `most_papers` of these papers that have text."""
    query = _QUERIES["passages_by_vector"]
    return graph.read(query, papers=paper_ids, most_papers=most_papers, vector=vector, limit=limit)


def paper_vector(graph: Graph, paper_id: str, index: str) -> list[float] | None:
    return next((row[index] for row in graph.read(_QUERIES["vectors"], id=paper_id)), None)


def describe_hits(graph: Graph, hits: list[Row]) -> list[Row]:
    return graph.read(_QUERIES["describe"], hits=hits) if hits else []


def papers_by_title(graph: Graph, lucene: str) -> list[str]:
    return [row["id"] for row in query_index(graph, "paper_text", _QUERIES["papers_by_title"], lucene=lucene)]


def papers_by_source(graph: Graph, paths: list[str]) -> list[str]:
    return [row["id"] for row in graph.read(_QUERIES["papers_by_source"], paths=paths)]


def most_cited_first(graph: Graph, paper_ids: list[str]) -> list[Row]:
    return graph.read(_QUERIES["most_cited_first"], ids=paper_ids)


def concept_named(graph: Graph, name: str, keys: list[str]) -> str | None:
    return next((row["name"] for row in graph.read(_QUERIES["concept_by_name"], name=name, keys=keys)), None)


def concepts_containing(graph: Graph, name: str) -> list[str]:
    return [row["name"] for row in graph.read(_QUERIES["concepts_containing"], name=name)]


def has_concepts(graph: Graph) -> bool:
    return bool(graph.read(_QUERIES["any_concept"]))
