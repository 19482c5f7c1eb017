"""`kgp saved`: running a saved query by name, on papers and concepts as a user names them."""

from __future__ import annotations

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from kgplatform.analysis.lookup import find_concept, find_work
from kgplatform.cypher.graph import Graph, Row
from kgplatform.cypher.saved import SAVED, Parameter, SavedQuery, read_table
from kgplatform.errors import KgpError
from kgplatform.tabular import Table
from kgplatform.text import sentence_spans

__all__ = ["SAVED", "Parameter", "SavedQuery", "run_saved", "saved_query", "usage"]

_LARGEST_INTEGER = 10**9


def saved_query(name: str) -> SavedQuery:
    if query := SAVED.get(name.replace("-", "_")):
        return query
    close = get_close_matches(name, SAVED, n=1)
    hint = f"did you mean {close[0]}?" if close else "`kgp saved` lists them"
    raise KgpError(f"no saved query is called {name}; {hint}")


def usage(query: SavedQuery) -> str:
    """ "PAPER [limit=20]" """
    return " ".join(p.name.upper() if p.required else f"[{p.name}={p.default}]" for p in query.parameters)


def run_saved(graph: Graph, name: str, values: Mapping[str, Any] | None = None) -> Table:
    query, values = saved_query(name), values or {}
    if unknown := values.keys() - {parameter.name for parameter in query.parameters}:
        raise KgpError(f"{query.name} has no parameter {min(unknown)}; it takes {usage(query) or 'none'}")
    parameters = {p.name: _value(graph, query, p, values.get(p.name)) for p in query.parameters}
    if "$ranks" in query.cypher:
        from kgplatform.analysis.pagerank import top_ranks

        parameters["ranks"] = top_ranks(graph, parameters["limit"])
    table = read_table(graph, query.cypher, parameters)
    if table.columns[-2:] == ["paragraph", "start"]:
        return Table([*table.columns[:-2], "sentence"], list(map(_with_sentence, table.rows)))
    return table


def _value(graph: Graph, query: SavedQuery, parameter: Parameter, given: Any) -> Any:
    if given is None or not (text := str(given).strip()):
        if parameter.required:
            raise KgpError(f"{query.name} needs {parameter.name.upper()}: {parameter.summary}")
        return parameter.default
    match parameter.kind:
        case "paper":
            return find_work(graph, text)
        case "concept":
            return find_concept(graph, text)
        case "text":
            return text
    if not text.isdecimal() or len(text) > 10 or int(text) > _LARGEST_INTEGER:
        raise KgpError(f"{parameter.name} must be a whole number from 0 to {_LARGEST_INTEGER:,}, not {text}")
    return int(text)


def _with_sentence(row: Row) -> Row:
    """Cypher cannot tell the end of a sentence from that of "et al."."""
    text, marker = row.pop("paragraph"), row.pop("start")
    start, end = next((span for span in sentence_spans(text) if marker < span[1]), (0, len(text)))
    return row | {"sentence": text[start:end]}
