"""The works that some signal puts forward, with each signal's vote."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from kgplatform.cypher import related
from kgplatform.cypher.graph import Graph
from kgplatform.cypher.related import CitedWork, Scores
from kgplatform.suggestions.neighbourhood import Neighbour, Neighbourhood

# How each kind of close paper weighs its vote for the works that it cites.
_VOTERS: dict[str, Callable[[Neighbour], float]] = {
    "co-citation": lambda paper: paper.by_references**2,
    "text": lambda paper: paper.by_words**4,
    "concepts": lambda paper: paper.by_concepts**2,
    "closeness": lambda paper: paper.closeness**4,
}
# How many works each signal puts forward.
_PUT_FORWARD = {
    "co-citation": 150,
    "text": 80,
    "concepts": 30,
    "closeness": 120,
    "paragraphs": 150,
    "title": 50,
    "names": 60,
    "abstract": 25,
    "vector": 20,
}
_SCORED = 400


class Candidates(NamedTuple):
    works: list[CitedWork]
    votes: dict[str, Scores]


def find_candidates(graph: Graph, around: Neighbourhood) -> Candidates:
    profile, vectors = around.profile, around.library.vectors
    votes = {name: _votes(around.neighbours, weight) for name, weight in _VOTERS.items()}
    votes["paragraphs"] = related.by_paragraphs(graph, profile.cited, _SCORED)
    votes["title"] = related.by_words(graph, "title", profile.search_words, _SCORED)
    votes["names"] = related.by_words(graph, "title", profile.names.search_words(), _PUT_FORWARD["names"])
    votes["abstract"] = {
        paper.listing.id: paper.closeness
        for paper in around.neighbours
        if paper.listing.not_before <= profile.year
    }
    centre = vectors.mean(axis=0) if len(vectors) else None
    wanted = _PUT_FORWARD["vector"] + len(profile.cited)
    votes["vector"] = related.by_vector(graph, centre, wanted) if centre is not None and centre.any() else {}
    barred = profile.cited | around.barred
    votes = {
        name: {id: vote for id, vote in found.items() if id not in barred} for name, found in votes.items()
    }
    ids = {
        id
        for name, found in votes.items()
        for _, id in heapq.nlargest(_PUT_FORWARD[name], ((vote, id) for id, vote in found.items()))
    }
    works = [work for work in related.cited_works(graph, ids) if work.listing.not_before <= profile.year]
    return Candidates(works, votes)


def _votes(neighbours: list[Neighbour], weigh: Callable[[Neighbour], float]) -> Scores:
    """For each work, the weighted share of the neighbours that cite it."""
    total = sum(map(weigh, neighbours))
    votes: Scores = defaultdict(float)
    for paper in neighbours:
        if weight := weigh(paper):
            for work in paper.references:
                votes[work] += weight / total
    return votes
