"""Running a user's own Cypher."""

from __future__ import annotations

import base64
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import neo4j
from neo4j.graph import Node, Path, Relationship
from neo4j.spatial import Point

from kgplatform.cypher.graph import Graph, QueryError, Row


class Answer:
    """Rows of plain values, fetched as they are iterated."""

    def __init__(self, result: neo4j.Result) -> None:
        self._result = result
        self.columns = list(result.keys())

    def __iter__(self) -> Iterator[Row]:
        for record in self._result:
            yield dict(zip(self.columns, map(plain_value, record), strict=True))

    def changes(self) -> dict[str, int]:
        """What the query wrote, such as `nodes_created`. Ends the iteration."""
        counters = vars(self._result.consume().counters)
        return {name: count for name, count in counters.items() if count and not name.startswith("_")}


@contextmanager
def run_cypher(
    graph: Graph, cypher: str, parameters: Mapping[str, Any], write: bool = False
) -> Iterator[Answer]:
    """Without `write` the transaction is in read mode, so it is the server that refuses changes."""
    try:
        with graph.session(neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS) as session:
            yield Answer(session.run(cypher, dict(parameters)))
    except QueryError as error:
        if not write and error.code.endswith(("AccessMode", "Forbidden")):
            raise QueryError(
                f"{error}\nQueries are read-only unless --write is given.", error.code
            ) from error
        raise


def plain_value(value: Any) -> Any:
    """What JSON can hold. A node or relationship becomes its properties, with `_labels` or `_type`."""
    match value:
        case None | str() | int():
            return value
        case float():
            return value if math.isfinite(value) else None
        case Node():
            return {"_labels": sorted(value.labels), **plain_value(dict(value))}
        case Relationship():
            return {"_type": value.type, **plain_value(dict(value))}
        case Path():
            steps = [part for pair in zip(value.relationships, value.nodes[1:], strict=True) for part in pair]
            return plain_value([value.start_node, *steps])
        case Point() | list():
            return [plain_value(item) for item in value]
        case dict():
            return {key: plain_value(item) for key, item in value.items()}
        case bytes() | bytearray():
            return base64.b64encode(value).decode()
        case _:
            return str(value)
