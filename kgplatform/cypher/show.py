"""All that `kgp show` says of one paper."""

from __future__ import annotations

from kgplatform.cypher.graph import Graph, Row, load_queries


def read_view(graph: Graph, paper_id: str, most_citing: int) -> Row | None:
    rows = graph.read(load_queries("show")["paper"], id=paper_id, most_citing=most_citing)
    return next((row | {"elements": dict(row["elements"])} for row in rows), None)
