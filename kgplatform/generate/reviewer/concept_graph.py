"""A paper's concepts as a graph without edge labels, in which relations are nodes."""

from __future__ import annotations

from typing import NamedTuple

from kgplatform.subgraph import ConceptGraph

# Each relation, read forward and backward.
_PHRASES = {
    "USED_FOR": ("is used for", "uses"),
    "PART_OF": ("is a part of", "includes"),
    "FEATURE_OF": ("is a feature of", "has the feature"),
    "HYPONYM_OF": ("is a kind of", "is more general than"),
    "COMPARE": ("is compared with", "is a comparison for"),
    "EVALUATE_FOR": ("evaluates", "is evaluated by"),
    "CONJUNCTION": ("goes with", "is accompanied by"),
}
_MOST_ENTITIES = 64


class NodeGraph(NamedTuple):
    # The global node, then the entities, then two nodes for each relation.
    names: list[str]
    entities: int
    edges: list[tuple[int, int]]


def node_graph(title: str, graph: ConceptGraph) -> NodeGraph:
    names = [title, *(concept.name for concept in graph.concepts[:_MOST_ENTITIES])]
    entities = len(names) - 1
    edges = [edge for entity in range(1, entities + 1) for edge in ((0, entity), (entity, 0))]
    for relation in graph.relations:
        head, tail = relation.head + 1, relation.tail + 1
        if max(head, tail) <= entities:
            forward, inverse = len(names), len(names) + 1
            names += _PHRASES[relation.type]
            edges += [(head, forward), (forward, tail), (tail, inverse), (inverse, head)]
    return NodeGraph(names, entities, edges + [(node, node) for node in range(len(names))])
