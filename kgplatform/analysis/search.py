"""`kgp search`: papers and passages by their words, by their meaning, or by a paper that they are like."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct, convert

from kgplatform.analysis.lookup import find_work
from kgplatform.analysis.snippets import Span, snippet
from kgplatform.analysis.terms import Terms, phrase
from kgplatform.cypher import search as index
from kgplatform.cypher.graph import Graph, Row
from kgplatform.document import Box
from kgplatform.errors import InputError, KgpError

MOST_HITS = 10_000

_PAPER_FIELDS = {"title": 2.0, "abstract": 1.0, "authors": 1.0}
_PASSAGES_FOR_A_PAPER = 10
# Elements have no vector index, so a search by meaning reads those of the papers that are nearest.
_NEAR_WORKS = 500
_NEAR_PAPERS = 30


class Hit(Struct, frozen=True):
    id: str
    title: str | None
    authors: tuple[str, ...]
    year: int | None
    venue: str | None
    has_text: bool
    # BM25 for words, the cosine for vectors.
    score: float
    snippet: str
    # Where the words searched for are in `snippet`.
    highlights: tuple[Span, ...]
    # Set where the snippet is of a passage, and not of the abstract.
    element_id: str | None = None
    kind: str | None = None
    section: str | None = None
    page: int | None = None
    bbox: Box | None = None


def search(
    graph: Graph,
    text: str,
    *,
    passages: bool = False,
    meaning: bool = False,
    paper: str | None = None,
    limit: int = 10,
) -> list[Hit]:
    """Best first. With `paper`, the passages of that paper alone."""
    _check(limit)
    paper_id = find_work(graph, paper) if paper else None
    passages = passages or paper_id is not None
    if meaning:
        return _hits(graph, _by_meaning(graph, text, passages, paper_id, limit), [text])
    terms = Terms.parse(text)
    if not terms.wanted:
        return []

    def find(every: bool) -> list[Row]:
        if passages:
            return _passages(graph, terms, every, paper_id, limit)
        return _papers(graph, terms, every, limit)

    found = find(every=True) or (find(every=False) if len(terms.wanted) > 1 else [])
    return _hits(graph, found, terms.wanted)


def similar(graph: Graph, paper: str, *, meaning: bool = False, limit: int = 10) -> list[Hit]:
    """The works nearest to a stored one, by their citation vectors or with `meaning` their text vectors."""
    _check(limit)
    paper_id = find_work(graph, paper)
    name, command = ("text_vector", "relations") if meaning else ("citation_vector", "citations")
    if not (vector := index.paper_vector(graph, paper_id, name)):
        raise InputError(paper, f"it has no {name.replace('_', ' ')}; `kgp embed {command}` makes them")
    near = index.papers_by_vector(graph, name, vector, limit + 1)
    return _hits(graph, [row for row in near if row["id"] != paper_id][:limit], [])


def _check(limit: int) -> None:
    if not 1 <= limit <= MOST_HITS:
        raise KgpError(f"the limit must be from 1 to {MOST_HITS:,}")


def _papers(graph: Graph, terms: Terms, every: bool, limit: int) -> list[Row]:
    """Those that match in title, abstract or authors, and then those that only do in a passage."""
    found = {
        row["id"]: row for row in index.papers_by_words(graph, terms.lucene(_PAPER_FIELDS, every), limit)
    }
    # A passage without the unwanted word says nothing about the rest of its paper.
    if len(found) < limit and not terms.unwanted:
        for row in _passages(graph, terms, every, None, limit * _PASSAGES_FOR_A_PAPER):
            found.setdefault(row["id"], row)
    return list(found.values())[:limit]


def _passages(graph: Graph, terms: Terms, every: bool, paper_id: str | None, limit: int) -> list[Row]:
    within = f" +paper_id:{phrase(paper_id)}^0" if paper_id else ""
    return index.passages_by_words(graph, terms.lucene({"text": 1.0}, every) + within, paper_id, limit)


def _by_meaning(graph: Graph, text: str, passages: bool, paper_id: str | None, limit: int) -> list[Row]:
    from kgplatform.embed.text_space import load_text_encoder

    if (encoder := load_text_encoder(graph)) is None:
        raise KgpError("a search by meaning needs text vectors; run `kgp embed relations` first")
    vector = encoder.encode([text])[0].tolist()
    if not any(vector):
        return []
    if paper_id:
        return index.passages_by_vector(graph, [paper_id], 1, vector, limit)
    near = index.papers_by_vector(graph, "text_vector", vector, _NEAR_WORKS if passages else limit)
    if not passages:
        return near
    return index.passages_by_vector(graph, [row["id"] for row in near], _NEAR_PAPERS, vector, limit)


def _hits(graph: Graph, found: list[Row], terms: Sequence[str]) -> list[Hit]:
    rows = index.describe_hits(graph, found)
    for row in rows:
        row["snippet"], row["highlights"] = snippet(row.pop("text"), terms)
    return convert(rows, list[Hit], strict=False)
