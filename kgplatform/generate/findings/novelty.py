"""The closest earlier papers: what they share with this one, and what none of them has."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from kgplatform.cypher.concepts import read_graphs
from kgplatform.cypher.graph import Graph
from kgplatform.generate.draft import Evidence, Finding
from kgplatform.generate.evidence import passage
from kgplatform.generate.findings.paper_text import Vocabulary, first_mention, listed
from kgplatform.ingest.concepts.acronyms import find_acronyms
from kgplatform.ingest.concepts.names import is_generic, name_key
from kgplatform.subgraph import Concept, ConceptGraph
from kgplatform.suggestions.neighbourhood import Neighbour, Neighbourhood
from kgplatform.suggestions.words import stems

_DESCRIBED, _COMPARED = 3, 10
_CONCEPTS_SHOWN, _RELATIONS_SHOWN = 4, 2
_LEAST_SHARED_REFERENCES = 3
_LONGEST_NAME = 60
# The most telling first.
_TYPES = ("Task", "Method", "Material", "Metric", "OtherScientificTerm")
_PHRASES = {
    "USED_FOR": "is used for",
    "PART_OF": "is part of",
    "HYPONYM_OF": "is a kind of",
    "FEATURE_OF": "is a feature of",
    "COMPARE": "is compared with",
    "EVALUATE_FOR": "evaluates",
}


class _Ideas:
    """The concepts and relations of a title and abstract, under keys that ignore their spelling."""

    def __init__(self, graph: ConceptGraph, text: str) -> None:
        acronyms = find_acronyms([text])
        self._said = Vocabulary(text)
        self.stems = set(stems(text))
        # Without a title's capitals, where the abstract has the name too.
        telling = {
            index: replace(concept, name=concept.name.lower()) if concept.name.lower() in text else concept
            for index, concept in enumerate(graph.concepts)
            if _is_telling(concept)
        }
        keys = {index: name_key(concept.name, acronyms) for index, concept in telling.items()}
        in_order = sorted(telling, key=lambda index: _TYPES.index(telling[index].type))
        self.concepts = {keys[index]: telling[index] for index in in_order}
        self.relations = {
            (keys[r.head], kind, keys[r.tail]): f"“{telling[r.head].name} {phrase} {telling[r.tail].name}”"
            for kind, phrase in _PHRASES.items()
            for r in graph.relations
            if r.type == kind and r.head in telling and r.tail in telling
        }

    def has(self, key: str) -> bool:
        """The extractor misses concepts, so the words are enough."""
        return key in self.concepts or self._said.has_key(key)


def _is_telling(concept: Concept) -> bool:
    name = concept.name
    is_plain_word = name.isalpha() and name.islower() and concept.type not in ("Task", "Metric")
    return concept.type in _TYPES and len(name) <= _LONGEST_NAME and not (is_plain_word or is_generic(name))


def earlier_papers(around: Neighbourhood) -> list[Neighbour]:
    return [paper for paper in around.closest() if paper.listing.not_before <= around.profile.year][
        :_COMPARED
    ]


def novelty(graph: Graph, around: Neighbourhood, concepts: ConceptGraph) -> Iterator[Finding]:
    profile, earlier = around.profile, earlier_papers(around)
    graphs = read_graphs(graph, [paper.listing.id for paper in earlier])
    own = _Ideas(concepts, f"{profile.document.title or ''}. {profile.summary}")
    others = [
        _Ideas(graphs.get(listing.id, ConceptGraph()), f"{listing.title or ''}. {listing.abstract or ''}")
        for listing, *_ in earlier
    ]
    described = [
        (paper, shared)
        for paper, ideas in zip(earlier[:_DESCRIBED], others, strict=False)
        if (shared := _shared(own, ideas, paper.shared_references))
    ]
    if not described:
        return
    sentences = []
    for paper, shared in described:
        listing = paper.listing
        is_cited = listing.id in profile.cited or profile.bibliography.has(listing)
        facts = ", ".join(filter(None, (str(listing.year or ""), "cited" if is_cited else "not cited")))
        sentences.append(f"“{listing.title or listing.id}” ({facts}) shares {shared}.")
    evidence = tuple(Evidence(p.listing.title or p.listing.id, paper_id=p.listing.id) for p, _ in described)
    yield Finding("novelty", " ".join(["Closest earlier work in the library:", *sentences]), evidence)
    if all(paper.listing.abstract for paper in earlier):
        yield from _new_here(around, own, others)


def _shared(own: _Ideas, other: _Ideas, references: int) -> str:
    keys = list(filter(other.has, own.concepts))
    names = [own.concepts[key].name for key in keys if sum(key in longer for longer in keys) == 1]
    relations = [text for key, text in own.relations.items() if key in other.relations]
    parts = _parts(names, relations)
    if references >= _LEAST_SHARED_REFERENCES:
        parts.append(f"{references} references")
    return "; ".join(parts)


def _new_here(around: Neighbourhood, own: _Ideas, others: Sequence[_Ideas]) -> Iterator[Finding]:
    # Old words in another order, within one abstract, are no new concept.
    new = {
        key: concept
        for key, concept in own.concepts.items()
        if not any(other.has(key) or other.stems.issuperset(stems(concept.name)) for other in others)
    }
    # A contribution is more often a method than a task.
    names = [concept.name for concept in sorted(new.values(), key=lambda c: c.type != "Method")]
    relations = [
        text
        for (head, _, tail), text in own.relations.items()
        if not any(other.has(head) and other.has(tail) for other in others)
    ]
    # Most relations of a new concept are new, so those between known concepts say more.
    known = {text for (head, _, tail), text in own.relations.items() if head not in new and tail not in new}
    relations.sort(key=lambda text: text not in known)
    document = around.profile.document
    places = (first_mention(document, f"(?i){re.escape(name)}") for name in names[:_CONCEPTS_SHOWN])
    evidence = tuple(dict.fromkeys(place for found in places for place in found))[:2]
    if names and document.abstract:
        which = (
            f"the {len(others)} closest earlier papers" if len(others) > 1 else "the closest earlier paper"
        )
        text = f"New beside the title and abstract of {which}: {'; '.join(_parts(names, relations))}."
        yield Finding("novelty", text, evidence or (passage(document, None),))


def _parts(names: list[str], relations: list[str]) -> list[str]:
    kinds = (("concept", names[:_CONCEPTS_SHOWN]), ("relation", relations[:_RELATIONS_SHOWN]))
    return [f"the {kind}{'s' * (len(items) > 1)} {listed(items)}" for kind, items in kinds if items]
