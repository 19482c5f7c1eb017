"""Parts of the graph, in the shape in which they are drawn."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from kgplatform.cypher.graph import Graph, Row, load_queries
from kgplatform.cypher.relations import RUN_KIND
from kgplatform.cypher.runs import read_run
from kgplatform.errors import KgpError

# Of the references, and again of the citing papers.
MOST_NEIGHBOURS = 40
MOST_CONCEPTS = 120
_QUERIES = load_queries("views")


class Vertex(Struct, frozen=True):
    id: str
    kind: str
    caption: str
    # The paper that it is, or is part of.
    paper_id: str | None = None
    # A paper's citations within the library, or a concept's mentions in the paper.
    weight: int = 0
    year: int | None = None


class Link(Struct, frozen=True):
    head: str
    tail: str
    type: str


class Drawing(Struct, frozen=True):
    nodes: list[Vertex]
    links: list[Link]
    # Nodes beyond the limit, which are the least connected.
    left_out: int = 0


class StoredElement(Struct, frozen=True):
    position: int
    kind: str
    text: str
    page: int | None


class StructureEdge(Struct, frozen=True):
    """Between positions of elements, where -1 is the paper."""

    head: int
    tail: int
    relation: str
    # These two are None until `kgp embed relations` has run.
    sub_relation: int | None
    probability: float | None
    # A model's guess, which the paper does not say.
    inferred: bool


class SubRelation(Struct, frozen=True):
    relation: str
    sub_relation: int
    # Its commonest kinds of head and tail in the library, such as "paragraph → figure", with their share.
    kinds: dict[str, float]


class Structure(Struct, frozen=True):
    elements: list[StoredElement]
    edges: list[StructureEdge]
    sub_relations: list[SubRelation]


class PaperGraphs(Struct, frozen=True):
    structure: Structure
    concepts: Drawing
    citations: Drawing


class ShelvedPaper(Struct, frozen=True):
    id: str
    title: str | None
    authors: list[str]
    year: int | None
    venue: str | None
    has_text: bool
    cited_by: int


class Shelf(Struct, frozen=True):
    # With a text or an abstract.
    total: int
    only_cited: int
    citations: int
    papers: list[ShelvedPaper]


def is_reachable(graph: Graph) -> bool:
    try:
        # Not `read`, which would go on trying for half a minute.
        return bool(graph.run(_QUERIES["ping"]))
    except KgpError:
        return False


def shelf(graph: Graph, offset: int, limit: int) -> Shelf:
    [sizes] = graph.read(_QUERIES["sizes"])
    papers = [ShelvedPaper(**row) for row in graph.read(_QUERIES["shelf"], offset=offset, limit=limit)]
    return Shelf(sizes["own"], sizes["works"] - sizes["own"], sizes["citations"], papers)


def paper_graphs(graph: Graph, paper_id: str) -> PaperGraphs:
    return PaperGraphs(_structure(graph, paper_id), _concepts(graph, paper_id), _citations(graph, paper_id))


def citations_among(graph: Graph, paper_ids: Sequence[str]) -> Drawing:
    """Ids that are not a paper's are passed over."""
    rows = graph.read(_QUERIES["among"], ids=list(paper_ids)) if paper_ids else []
    return Drawing(
        [Vertex(row["id"], "Paper", row["caption"], row["id"], row["weight"], row["year"]) for row in rows],
        [Link(row["id"], cited, "CITES") for row in rows for cited in row["cited"]],
    )


def mapped_papers(graph: Graph, limit: int) -> tuple[list[Row], int]:
    """Those with a citation vector, the library's own before the most cited; and how many have one."""
    return graph.read(_QUERIES["mapped"], limit=limit), graph.read(_QUERIES["with_vectors"])[0]["total"]


def _structure(graph: Graph, paper_id: str) -> Structure:
    run = read_run(graph, RUN_KIND)
    return Structure(
        [StoredElement(**row) for row in graph.read(_QUERIES["elements"], id=paper_id)],
        [StructureEdge(**row) for row in graph.read(_QUERIES["structure_edges"], id=paper_id)],
        [
            SubRelation(meaning["relation"], meaning["sub_relation"], meaning["kinds"])
            for meaning in (run.scores.get("meanings", ()) if run else ())
        ],
    )


def _concepts(graph: Graph, paper_id: str) -> Drawing:
    rows = graph.read(_QUERIES["concepts"], id=paper_id)
    shown = {row["key"]: row for row in rows[:MOST_CONCEPTS]}
    return Drawing(
        [Vertex(key, row["type"], row["name"], weight=row["mentions"]) for key, row in shown.items()],
        [Link(key, tail, kind) for key, row in shown.items() for kind, tail in row["links"] if tail in shown],
        len(rows) - len(shown),
    )


def _citations(graph: Graph, paper_id: str) -> Drawing:
    rows = graph.read(_QUERIES["neighbours"], id=paper_id, limit=MOST_NEIGHBOURS)
    if not rows:
        return Drawing([], [])
    [row] = rows
    drawing = citations_among(graph, list(dict.fromkeys([paper_id, *row["cited"], *row["citing"]])))
    return Drawing(drawing.nodes, drawing.links, row["total"] - len(row["cited"]) - len(row["citing"]))
