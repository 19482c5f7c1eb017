"""Running somebody else's Cypher within limits, for an answer that can be shown as a table or a graph."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
import neo4j
from neo4j.graph import Node, Path, Relationship

from kgplatform.cypher import guard, views
from kgplatform.cypher.console import plain_value
from kgplatform.cypher.graph import Graph, QueryError, Row
from kgplatform.cypher.views import Drawing, Link, Vertex

_CAPTIONS = ("title", "name", "text", "id")
_CAPTION_LENGTH = 200


class Allowance(NamedTuple):
    seconds: float
    rows: int
    bytes: int


class Rows(msgspec.Struct, frozen=True):
    columns: list[str]
    rows: list[Row]
    # There were more rows than fit the limits.
    truncated: bool
    # The nodes and relationships in the rows or, without any, the papers whose ids they hold.
    graph: Drawing


def run_guarded(graph: Graph, cypher: str, parameters: Mapping[str, Any], allowance: Allowance) -> Rows:
    try:
        with graph.session(neo4j.READ_ACCESS) as session:
            guard.check(session, cypher, parameters, allowance.seconds)
            # Leaving an explicit transaction ends the query, where leaving a session would run it to its end.
            transaction = session.begin_transaction(timeout=allowance.seconds)
            try:
                result = transaction.run(cypher, dict(parameters))
                return limited(graph, list(result.keys()), result, allowance)
            finally:
                transaction.close()
    except (OverflowError, UnicodeError) as error:
        raise QueryError(f"A value cannot be sent to Neo4j: {error}") from error
    except QueryError as error:
        if "TransactionTimedOut" in error.code:
            raise QueryError(f"The query ran past the time limit of {allowance.seconds:g} s.") from error
        raise


def limited(graph: Graph, columns: list[str], records: Iterable[Sequence[Any]], allowance: Allowance) -> Rows:
    """As many of the records as the allowance holds."""
    rows: list[Row] = []
    parts: list[Node | Relationship] = []
    size, truncated = 0, False
    for record in records:
        row = dict(zip(columns, map(plain_value, record), strict=True))
        size += len(msgspec.json.encode(row))
        if truncated := len(rows) == allowance.rows or size > allowance.bytes:
            break
        rows.append(row)
        parts.extend(_graph_parts(list(record)))
    drawing = _drawing(parts) if parts else views.citations_among(graph, _paper_ids(columns, rows))
    return Rows(columns, rows, truncated, drawing)


def _graph_parts(value: Any) -> Iterator[Node | Relationship]:
    match value:
        case Node():
            yield value
        case Relationship():
            yield from _graph_parts(list(value.nodes))
            yield value
        case Path():
            yield from _graph_parts([*value.nodes, *value.relationships])
        case list() | dict():
            for item in value.values() if isinstance(value, dict) else value:
                yield from _graph_parts(item)


def _drawing(parts: Sequence[Node | Relationship]) -> Drawing:
    nodes = {part.element_id: _vertex(part) for part in parts if isinstance(part, Node)}
    links = {
        part.element_id: Link(part.start_node.element_id, part.end_node.element_id, part.type)
        for part in parts
        if isinstance(part, Relationship) and part.start_node is not None and part.end_node is not None
    }
    return Drawing(list(nodes.values()), list(links.values()))


def _vertex(node: Node) -> Vertex:
    kind = min(node.labels - {"Element"} or node.labels, default="Node")
    caption = next((str(node[name]) for name in _CAPTIONS if node.get(name)), kind)
    paper_id = node.get("id" if kind == "Paper" else "paper_id")
    return Vertex(node.element_id, kind, caption[:_CAPTION_LENGTH], paper_id)


def _paper_ids(columns: Sequence[str], rows: Sequence[Row]) -> list[str]:
    named = [column for column in columns if column == "id" or column.endswith((".id", "_id"))]
    return list(dict.fromkeys(row[name] for row in rows for name in named if isinstance(row[name], str)))
