"""Choosing the papers to export, and their tables."""

from __future__ import annotations

from kgplatform.analysis.lookup import find_work
from kgplatform.cypher.export import COLUMNS, all_ids, neighbours, own_ids, read_rows
from kgplatform.cypher.graph import Graph
from kgplatform.export.choices import Selection, TableName
from kgplatform.tabular import Table


def select(graph: Graph, selection: Selection, subject: str) -> list[str]:
    """The ids, sorted. `subject` is the table or network that they are for."""
    if selection.papers:
        frontier = chosen = {find_work(graph, name) for name in selection.papers}
        hops = int(subject == "citations") if selection.hops is None else selection.hops
        while frontier and (hops := hops - 1) >= 0:
            frontier = neighbours(graph, list(frontier)) - chosen
            chosen = chosen | frontier
        ids = sorted(chosen)
    else:
        ids = sorted(all_ids(graph))
    return ids if selection.cited else own_ids(graph, ids)


def read_table(graph: Graph, table: TableName, selection: Selection) -> Table:
    return Table(list(COLUMNS[table]), list(read_rows(graph, table, select(graph, selection, table))))
