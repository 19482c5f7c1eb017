"""What the graph knows around one paper. Every read starts at an index and is bounded."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from datetime import date
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from kgplatform.cypher import search
from kgplatform.cypher.graph import Graph, QueryError, Row, load_queries
from kgplatform.resolve.work import Work

Scores = dict[str, float]

_QUERIES = load_queries("related")
# Past these counts a work or a concept is common to many subjects, and slow to follow.
_MOST_CITATIONS = 2000
_MOST_MARKERS = 300
_MOST_MENTIONS = 500
_PARAGRAPHS = 1000
_CONTEXTS = 6


class Overview(NamedTuple):
    works: int
    has_concepts: bool
    # Of the works that were asked about: how often each is cited, and the vectors of those that have one.
    citations: dict[str, int]
    vectors: np.ndarray


class Listing(Struct, frozen=True):
    """A work as the library lists it."""

    id: str
    title: str | None
    authors: tuple[str, ...]
    year: int | None
    # Its year or, without one, the newest that it cites.
    not_before: int
    doi: str | None
    arxiv_id: str | None
    has_text: bool
    abstract: str | None = None

    def work(self) -> Work:
        return Work(None, self.title, self.authors, self.year, doi=self.doi, arxiv_id=self.arxiv_id)


class CitingPaper(NamedTuple):
    listing: Listing
    reference_count: int
    references: frozenset[str]


class CitedWork(NamedTuple):
    listing: Listing
    citations: int
    vector: np.ndarray | None
    # The words in front of some of the markers that cite it.
    contexts: list[str]
    # Its title or, where none is known, a printed entry or an identifier.
    label: str


def overview(graph: Graph, cited_ids: Collection[str]) -> Overview:
    [row] = graph.read(_QUERIES["overview"], ids=sorted(cited_ids))
    vectors = np.array([vector for *_, vector in row["cited"] if vector], np.float32)
    return Overview(row["works"], row["entities"] > 0, {id: count for id, count, _ in row["cited"]}, vectors)


def by_references(graph: Graph, citations: Mapping[str, int], limit: int) -> Scores:
    """Papers that cite the same works, of which `citations` says how often each is cited."""
    weights = [[id, rarity(count)] for id, count in citations.items() if count <= _MOST_CITATIONS]
    return _scores(graph.read(_QUERIES["by_references"], weights=weights, limit=limit) if weights else [])


def rarity(citations: int) -> float:
    return (citations + 3) ** -0.5


def by_words(graph: Graph, field: str, weights: Mapping[str, float], limit: int) -> Scores:
    """BM25 on "title" or "abstract". The words hold only lower-case letters and digits."""
    terms = " ".join(f"{word}^{weight:.2f}" for word, weight in weights.items())
    if not terms:
        return {}
    query = _QUERIES["by_words"]
    return _scores(search.query_index(graph, "paper_text", query, lucene=f"{field}:({terms})", limit=limit))


def by_concepts(graph: Graph, keys: Collection[str], limit: int) -> Scores:
    query = _QUERIES["by_concepts"]
    return _scores(graph.read(query, keys=sorted(keys), most_mentions=_MOST_MENTIONS, limit=limit))


def by_vector(graph: Graph, vector: np.ndarray, limit: int) -> Scores:
    try:
        return _scores(search.papers_by_vector(graph, "citation_vector", vector.tolist(), limit))
    except QueryError:
        # `kgp embed citations` is replacing the vectors, and their index with them.
        return {}


def by_paragraphs(graph: Graph, cited_ids: Collection[str], limit: int) -> Scores:
    """Works that the library cites in one paragraph with these."""
    bounds = {"most_markers": _MOST_MARKERS, "paragraphs": _PARAGRAPHS, "limit": limit}
    return _scores(graph.read(_QUERIES["by_paragraphs"], ids=sorted(cited_ids), **bounds))


def citing_papers(graph: Graph, ids: Collection[str], year: int) -> list[CitingPaper]:
    """With their references up to `year`."""
    rows = graph.read(_QUERIES["neighbours"], ids=sorted(ids), year=year, this_year=date.today().year)
    return [CitingPaper(_listing(row), row["reference_count"], frozenset(row["references"])) for row in rows]


def cited_works(graph: Graph, ids: Collection[str]) -> list[CitedWork]:
    rows = graph.read(
        _QUERIES["candidates"], ids=sorted(ids), contexts=_CONTEXTS, this_year=date.today().year
    )
    return [
        CitedWork(
            _listing(row),
            row["citations"],
            np.array(row["vector"], np.float32) if row["vector"] else None,
            list(filter(None, row["contexts"])),
            row["paper"]["title"] or row["entry"] or row["paper"]["doi"] or row["paper"]["id"],
        )
        for row in rows
    ]


def citing_ids(graph: Graph, paper_id: str) -> set[str]:
    return {id for row in graph.read(_QUERIES["citing"], id=paper_id) for id in row["ids"]}


def most_cited(graph: Graph, limit: int) -> list[tuple[str, int | None]]:
    """Ids and years. This one scans the library."""
    return [(row["id"], row["year"]) for row in graph.read(_QUERIES["most_cited"], limit=limit)]


def entities(graph: Graph, keys: Collection[str]) -> dict[str, tuple[str, list[str]]]:
    """The type and the spellings that the library gives each of these keys."""
    rows = graph.read(_QUERIES["entities"], keys=sorted(keys))
    return {row["key"]: (row["type"], row["aliases"] or []) for row in rows}


def _scores(rows: Iterable[Row]) -> Scores:
    return {row["id"]: row["score"] for row in rows}


def _listing(row: Row) -> Listing:
    paper = row["paper"]
    settled = {"authors": tuple(paper["authors"] or ()), "has_text": bool(paper["has_text"])}
    return Listing(**paper | settled, not_before=paper["year"] or row["newest_cited"] or 0)
