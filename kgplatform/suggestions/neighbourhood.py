"""The papers of the library that are closest to one paper, by references, words and concepts."""

from __future__ import annotations

import math
from itertools import islice
from typing import NamedTuple

from kgplatform.cypher import related
from kgplatform.cypher.graph import Graph
from kgplatform.cypher.related import Listing, Overview
from kgplatform.suggestions.profile import Profile
from kgplatform.suggestions.words import cosine, subject_vector

# Of `Neighbour.closeness`. Papers of different fields stay below the first; the second means one subject.
RELATED, CLOSE = 0.25, 0.4

_BY_REFERENCES, _BY_WORDS, _BY_CONCEPTS = 50, 40, 20
# More are scored than are read, so that a paper found one way has its score in the others too.
_SCORED = 200
# Two bibliographies of three entries each should not look alike for sharing one.
_SMOOTHING = 4


class Neighbour(NamedTuple):
    listing: Listing
    references: frozenset[str]
    reference_count: int
    shared_references: int
    # Each of these three is relative to the best in the library.
    by_references: float
    by_words: float
    by_concepts: float
    # These two mean the same in any library.
    subject_cosine: float
    reference_cosine: float

    @property
    def closeness(self) -> float:
        return self.subject_cosine + self.reference_cosine


class Neighbourhood(NamedTuple):
    profile: Profile
    library: Overview
    # The closest first.
    neighbours: list[Neighbour]
    # The paper's other versions, and the works that cite it.
    barred: set[str]

    def closest(self, least: float = RELATED, count: int = 20) -> list[Neighbour]:
        return [paper for paper in self.neighbours[:count] if paper.closeness >= least]


def find_neighbourhood(graph: Graph, profile: Profile, *, vectors: bool = True) -> Neighbourhood:
    library = related.overview(graph, profile.cited)
    if not library.works:
        return Neighbourhood(profile, library, [], set())
    if not vectors:
        library = library._replace(vectors=library.vectors[:0])
    scores = (
        related.by_references(graph, library.citations, _SCORED),
        related.by_words(graph, "abstract", profile.search_words, _SCORED),
        related.by_concepts(graph, profile.concept_keys(), _SCORED) if library.has_concepts else {},
    )
    counts = (_BY_REFERENCES, _BY_WORDS, _BY_CONCEPTS)
    ids = {id for found, count in zip(scores, counts, strict=True) for id in islice(found, count)}
    papers, versions = [], set()
    for paper in related.citing_papers(graph, ids, profile.year):
        listing = paper.listing
        likeness = cosine(profile.subject, subject_vector(listing.title, listing.abstract))
        if profile.is_version(listing, likeness, len(paper.references & profile.cited)):
            versions.add(listing.id)
        else:
            papers.append((paper, likeness))
    best = [max((score for id, score in found.items() if id not in versions), default=1) for found in scores]
    neighbours = []
    for (listing, reference_count, references), likeness in papers:
        shared = len(references & profile.cited)
        both = math.sqrt((reference_count + _SMOOTHING) * (len(profile.document.references) + _SMOOTHING))
        a, b, c = (found.get(listing.id, 0) / top for found, top in zip(scores, best, strict=True))
        neighbours.append(
            Neighbour(listing, references, reference_count, shared, a, b, c, likeness, shared / both)
        )
    neighbours.sort(key=lambda neighbour: -neighbour.closeness)
    later = related.citing_ids(graph, profile.paper_id) if profile.paper_id else set()
    return Neighbourhood(profile, library, neighbours, versions | later)
