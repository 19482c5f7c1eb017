"""The saved queries, as queries/saved.cypher declares them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct, convert

from kgplatform.cypher.console import run_cypher
from kgplatform.cypher.graph import Graph, load_queries
from kgplatform.tabular import Table

_PARAMETER = re.compile(r"// \$(?P<name>\w+) \((?P<kind>\w+)(?: = (?P<default>.+?))?\): (?P<summary>.+)")


class Parameter(Struct, frozen=True):
    name: str
    kind: Literal["paper", "concept", "text", "integer"]
    summary: str
    required: bool
    default: str | int | None


class SavedQuery(Struct, frozen=True):
    name: str
    summary: str
    parameters: tuple[Parameter, ...]
    cypher: str


def _declared(name: str, text: str) -> SavedQuery:
    summary, *lines = text.splitlines()
    parameters = [
        convert({**match.groupdict(), "required": match["default"] is None}, Parameter)
        for match in _PARAMETER.finditer(text)
    ]
    if "$limit" in text:
        parameters.append(Parameter("limit", "integer", "the most rows", False, 20))
    cypher = "\n".join(line for line in lines if not _PARAMETER.match(line))
    return SavedQuery(name, summary.removeprefix("// "), tuple(parameters), cypher)


SAVED = {name: _declared(name, text) for name, text in load_queries("saved").items()}


def read_table(graph: Graph, cypher: str, parameters: Mapping[str, Any]) -> Table:
    with run_cypher(graph, cypher, parameters) as answer:
        return Table(answer.columns, list(answer))


def citation_pairs(graph: Graph) -> list[int]:
    """For each citation, the number of the citing node times 2**32, plus that of the cited node."""
    return graph.read(load_queries("pagerank")["citations"])[0]["pairs"]
