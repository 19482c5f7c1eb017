"""What the impact model learns from, and its predictions in the graph."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from kgplatform.cypher.graph import Graph, load_queries
from kgplatform.cypher.runs import Run, Write, replace_run

_QUERIES = load_queries("impact")
_ROWS_A_WRITE = 5000
_PROPERTIES = {"citations": "predicted_citations_per_year", "rating": "predicted_rating"}


class Prediction(NamedTuple):
    value: float
    # Four in five true values fell within such a range, in cross-validation.
    low: float
    high: float
    # The mean absolute error there.
    error: float


def known_values(graph: Graph, target: str, counted_in: int) -> dict[str, float]:
    """Citations a year or the mean rating, for each paper with full text that has it."""
    rows = graph.read(_QUERIES[f"papers_with_{target}"], counted_in=counted_in)
    return {row["id"]: row["value"] for row in rows}


def replace_predictions(
    graph: Graph,
    target: str,
    predictions: Mapping[str, Prediction],
    *,
    settings: dict[str, Any],
    scores: dict[str, Any],
) -> Run:
    names = [_PROPERTIES[target] + ending for ending in ("", "_low", "_high", "_error")]
    rows = [
        {"id": paper_id, "properties": dict(zip(names, prediction, strict=True))}
        for paper_id, prediction in predictions.items()
    ]
    writes = (
        Write("impact.set_predictions", {"rows": rows[start : start + _ROWS_A_WRITE]})
        for start in range(0, len(rows), _ROWS_A_WRITE)
    )
    clear = [f"impact.clear_{target}"]
    return replace_run(
        graph, f"impact-{target}", settings=settings, scores=scores, clear=clear, writes=writes
    )
