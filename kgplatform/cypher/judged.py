"""The stored papers that have been reviewed or decided."""

from __future__ import annotations

from kgplatform.cypher.graph import Graph, load_queries

_QUERIES = load_queries("judged")


def reviewed_titles(graph: Graph) -> dict[str, str | None]:
    """By id, for the papers that have a review and something to review."""
    return {row["id"]: row["title"] for row in graph.read(_QUERIES["reviewed"])}


def decided_ids(graph: Graph) -> list[str]:
    return [row["id"] for row in graph.read(_QUERIES["decided"])]
