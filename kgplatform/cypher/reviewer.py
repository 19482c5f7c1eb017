"""Finding the papers that the reviewer model can learn from."""

from __future__ import annotations

from kgplatform.cypher.graph import Graph, load_queries

_QUERIES = load_queries("reviewer")


def read_review_texts(graph: Graph) -> dict[str, list[str]]:
    """The reviews of each paper that has a text or abstract, in order of id. Meta-reviews are left out."""
    return {row["id"]: row["texts"] for row in graph.read(_QUERIES["reviews"])}
