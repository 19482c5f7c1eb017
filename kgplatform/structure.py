"""The four primitive relations between the elements of a paper."""

from __future__ import annotations

from typing import NamedTuple

from kgplatform.document import Document, Kind

PRIMITIVE_RELATIONS = ("PARENT_OF", "LEADS", "CAPTIONS", "REFERS_TO")
# The position that stands for the paper itself, the parent of its top-level elements.
PAPER = -1


class Edge(NamedTuple):
    head: int
    relation: str
    tail: int


def primitive_edges(document: Document) -> list[Edge]:
    """Edges between positions in `document.blocks`, each once."""
    edges = []
    open_sections = [(PAPER, -1)]
    last_child: dict[int, int] = {}
    for position, block in enumerate(document.blocks):
        while block.kind is Kind.HEADING and open_sections[-1][1] >= block.level:
            open_sections.pop()
        parent = open_sections[-1][0]
        edges.append(Edge(parent, "PARENT_OF", position))
        if parent in last_child:
            edges.append(Edge(last_child[parent], "LEADS", position))
        last_child[parent] = position
        if block.kind is Kind.HEADING:
            open_sections.append((position, block.level))
        if block.caption_of is not None:
            edges.append(Edge(position, "CAPTIONS", block.caption_of))
        if block.kind is Kind.PARAGRAPH and block.cross_references:
            targets = dict.fromkeys(mention.target for mention in block.cross_references)
            edges.extend(Edge(position, "REFERS_TO", target) for target in targets if target is not None)
    return edges
