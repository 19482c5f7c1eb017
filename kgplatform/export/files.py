"""`kgp export graphml`, `csv` and `bibtex`."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kgplatform.cypher.export import COLUMNS, read_rows
from kgplatform.cypher.graph import Graph, Row
from kgplatform.export.choices import Network, Selection, TableName
from kgplatform.export.networks import to_networkx
from kgplatform.export.tables import select
from kgplatform.tabular import write_csv
from kgplatform.whole_file import whole_file

log = logging.getLogger(__name__)

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LABEL_LENGTH = 80


def export_graphml(graph: Graph, file: Path, network: Network, selection: Selection) -> dict[str, int]:
    import networkx

    with whole_file(file) as draft:
        result = to_networkx(graph, network, selection)
        for id, node in result.nodes(data=True):
            # What Gephi and others print beside a node.
            node["label"] = (node.get("title") or node.get("name") or node.get("text") or id)[:_LABEL_LENGTH]
            node.update({name: _xml_value(value) for name, value in node.items()})
        for *_, edge in result.edges(data=True):
            edge.update({name: _xml_value(value) for name, value in edge.items()})
        if renamed := {id: _xml_value(id) for id in result if _NOT_XML.search(id)}:
            result = networkx.relabel_nodes(result, renamed)
        if result.is_multigraph():
            # The key becomes the edge's id, which must be unique in the file.
            edges = [(*ends, key, edge) for key, (*ends, edge) in enumerate(result.edges(data=True))]
            result.clear_edges()
            result.add_edges_from(edges)
        networkx.write_graphml(result, draft, infer_numeric_types=True, named_key_ids=False)
    return {"nodes": result.number_of_nodes(), "edges": result.number_of_edges()}


def export_csv(graph: Graph, file: Path, table: TableName, selection: Selection) -> dict[str, int]:
    counts = {"rows": 0}

    def rows() -> Iterator[Row]:
        for row in read_rows(graph, table, select(graph, selection, table)):
            counts["rows"] += 1
            yield row | {"authors": "; ".join(row["authors"])} if row.get("authors") else row

    # Excel takes a file for UTF-8 only if it starts with a byte order mark.
    with whole_file(file) as draft, draft.open("w", encoding="utf-8-sig", newline="") as stream:
        write_csv(stream, COLUMNS[table], rows())
    return counts


def export_bibtex(graph: Graph, file: Path, selection: Selection) -> dict[str, int]:
    from kgplatform.export.bibtex import to_bibtex

    with whole_file(file) as draft:
        papers = list(read_rows(graph, "papers", select(graph, selection, "papers")))
        citable = [paper for paper in papers if paper["title"] or paper["doi"] or paper["arxiv_id"]]
        if unnamed := len(papers) - len(citable):
            log.warning("Works left out because they have no title, DOI or arXiv id: %s", f"{unnamed:,}")
        draft.write_text(to_bibtex(citable), encoding="utf-8")
    return {"entries": len(citable)}


def _xml_value(value: Any) -> Any:
    """GraphML has no lists, and XML has no control characters."""
    if isinstance(value, list):
        value = "; ".join(value)
    return _NOT_XML.sub("\N{REPLACEMENT CHARACTER}", value) if isinstance(value, str) else value
