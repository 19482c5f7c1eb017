"""A part of the graph as a NetworkX or PyTorch Geometric object."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from kgplatform.cypher.export import read_rows, read_vectors
from kgplatform.cypher.graph import Graph, Row
from kgplatform.export.choices import Network, Selection
from kgplatform.export.tables import select

if TYPE_CHECKING:
    import networkx
    import torch
    from torch_geometric.data import HeteroData


class _Tables(NamedTuple):
    # With the label of their nodes.
    nodes: dict[str, str]
    # With the type of their edges, or None where a column gives it.
    edges: dict[str, str | None]


_TABLES = {
    Network.CITATIONS: _Tables({}, {"citations": "CITES"}),
    Network.AUTHORS: _Tables({"authors": "Author"}, {"authorships": "WROTE"}),
    Network.CONCEPTS: _Tables({"concepts": "Entity"}, {"mentions": "MENTIONS", "relations": None}),
    Network.STRUCTURE: _Tables({"elements": "Element"}, {"structure": None}),
}
_VECTORS = {"Paper": ("citation_vector", "text_vector"), "Element": ("vector",)}


def _read(graph: Graph, network: Network, selection: Selection) -> tuple[dict[str, Row], Iterator[Row]]:
    """Nodes by id, each with its `node_type`, and edges with `source`, `target` and `type`."""
    paper_ids = select(graph, selection, network)
    tables = _TABLES[network]
    nodes = {
        row.pop("id"): row | {"node_type": label}
        for table, label in {"papers": "Paper", **tables.nodes}.items()
        for row in read_rows(graph, table, paper_ids)
    }
    edges = (
        {"type": kind} | row
        for table, kind in tables.edges.items()
        for row in read_rows(graph, table, paper_ids)
        # A load that runs meanwhile can add edges to nodes that were not there.
        if row["source"] in nodes and row["target"] in nodes
    )
    if network is Network.CITATIONS or selection.papers:
        return nodes, edges
    # Most cited works have no authors, concepts or text in the graph, and would drown the others.
    kept = list(edges)
    joined = {edge[end] for edge in kept for end in ("source", "target")}
    return {id: node for id, node in nodes.items() if id in joined}, iter(kept)


def to_networkx(graph: Graph, network: Network, selection: Selection) -> networkx.DiGraph:
    """A `MultiDiGraph` for concepts and structure, where two nodes can have several edges."""
    import networkx

    nodes, edges = _read(graph, network, selection)
    is_simple = network in (Network.CITATIONS, Network.AUTHORS)
    result = networkx.DiGraph() if is_simple else networkx.MultiDiGraph()
    result.add_nodes_from((id, _known(node)) for id, node in nodes.items())
    result.add_edges_from((edge.pop("source"), edge.pop("target"), _known(edge)) for edge in edges)
    return result


def to_pyg(graph: Graph, network: Network, selection: Selection) -> HeteroData:
    """Each label's store has `id`, each kind of vector that some node has, and those side by side as `x`."""
    import torch
    from torch_geometric.data import HeteroData

    nodes, edges = _read(graph, network, selection)
    rows: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for id, node in nodes.items():
        rows[node["node_type"]][id] = len(rows[node["node_type"]])
    pairs = defaultdict(list)
    for edge in edges:
        head, tail = nodes[edge["source"]]["node_type"], nodes[edge["target"]]["node_type"]
        pairs[head, edge["type"], tail].append((rows[head][edge["source"]], rows[tail][edge["target"]]))

    data = HeteroData()
    for label, positions in rows.items():
        data[label].update({"num_nodes": len(positions), "id": list(positions)})
        matrices = {name: _matrix(graph, label, name, positions) for name in _VECTORS.get(label, ())}
        if known := {name: matrix for name, matrix in matrices.items() if matrix is not None}:
            data[label].update(known | {"x": torch.cat(list(known.values()), dim=1)})
    for edge_type, ends in pairs.items():
        data[edge_type].edge_index = torch.tensor(ends).T.contiguous()
    return data


def _matrix(graph: Graph, label: str, name: str, positions: dict[str, int]) -> torch.Tensor | None:
    """[nodes, dimensions], with zeros for a node that has no vector."""
    import numpy as np
    import torch

    matrix = None
    for id, vector in read_vectors(graph, label, name, list(positions)):
        if matrix is None:
            matrix = np.zeros((len(positions), len(vector)), np.float32)
        matrix[positions[id]] = vector
    return None if matrix is None else torch.from_numpy(matrix)


def _known(row: Row) -> Row:
    return {name: value for name, value in row.items() if value is not None}
