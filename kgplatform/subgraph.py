"""One paper with what the graph knows around it: the input of training and drafting."""

from __future__ import annotations

from msgspec import Struct

from kgplatform.document import Document


class Concept(Struct, frozen=True):
    name: str
    # Task, Method, Metric, Material, OtherScientificTerm or Generic.
    type: str


class ConceptRelation(Struct, frozen=True):
    # Indices into `ConceptGraph.concepts`.
    head: int
    tail: int
    # USED_FOR, PART_OF, FEATURE_OF, HYPONYM_OF, COMPARE, EVALUATE_FOR or CONJUNCTION.
    type: str


class ConceptGraph(Struct, frozen=True):
    """The concepts of a paper's title and abstract, coreferent mentions collapsed into the longest."""

    concepts: tuple[Concept, ...] = ()
    relations: tuple[ConceptRelation, ...] = ()


class Subgraph(Struct, frozen=True):
    document: Document
    # None for a file under review.
    paper_id: str | None = None
    # For each of `document.references`, its `Paper.id`, or None where the graph does not know the work.
    cited_ids: tuple[str | None, ...] = ()
    concepts: ConceptGraph = ConceptGraph()
    # From the references alone, since later citations would give away the paper's fate,
    # and in coordinates that every library shares. None where no reference has a vector.
    citation_vector: tuple[float, ...] | None = None
