"""`kgp show`: one stored paper at a glance."""

from __future__ import annotations

import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct, convert

from kgplatform.analysis.lookup import find_work
from kgplatform.cypher.graph import Graph
from kgplatform.cypher.show import read_view
from kgplatform.errors import InputError
from kgplatform.subgraph import Concept

_MOST_CITING = 20
_CONCEPTS_SHOWN = 12
_WIDTH = 100


class Heading(Struct, frozen=True):
    text: str
    level: int
    page: int | None


class StoredReview(Struct, frozen=True):
    text: str
    rating: float | None
    is_meta: bool


class Neighbour(Struct, frozen=True):
    id: str
    title: str | None
    year: int | None
    has_text: bool
    # The bibliography entry that joins the two papers, if it is printed.
    raw: str | None


class PaperView(Struct, frozen=True):
    id: str
    title: str | None
    authors: tuple[str, ...]
    year: int | None
    venue: str | None
    doi: str | None
    arxiv_id: str | None
    abstract: str | None
    has_text: bool
    decision: str | None
    # Worldwide, from a record or from `kgp enrich`.
    citation_count: int | None
    source: str | None
    sections: tuple[Heading, ...]
    # How many of each kind.
    elements: dict[str, int]
    concepts: tuple[Concept, ...]
    reviews: tuple[StoredReview, ...]
    references: tuple[Neighbour, ...]
    # The most cited of the `cited_by_count` papers in the graph that cite this one.
    cited_by: tuple[Neighbour, ...]
    cited_by_count: int


def show(graph: Graph, paper: str) -> PaperView:
    if (row := read_view(graph, find_work(graph, paper), _MOST_CITING)) is None:
        raise InputError(paper, "it has just been removed")
    return convert(row, PaperView, strict=False)


def to_text(view: PaperView) -> str:
    facts = {
        "Id": view.id,
        "Authors": ", ".join(view.authors),
        "Year": view.year,
        "Venue": view.venue,
        "DOI": view.doi,
        "arXiv": view.arxiv_id,
        "Decision": view.decision,
        "Ratings": ", ".join(f"{review.rating:g}" for review in view.reviews if review.rating is not None),
        "Citations": None if view.citation_count is None else f"{view.citation_count:,} worldwide",
        "File": view.source,
        "Text": ", ".join(_counted(count, kind.lower()) for kind, count in view.elements.items()) or "none",
    }
    parts = {
        "Abstract": textwrap.wrap(view.abstract or "", _WIDTH),
        "Sections": map(_heading, view.sections),
        "Concepts": _concepts(view.concepts),
        f"Reviews ({len(view.reviews)})": map(_review, view.reviews),
        f"References ({len(view.references)})": map(_neighbour, view.references),
        f"Cited by ({view.cited_by_count:,})": map(_neighbour, view.cited_by),
    }
    lines = [view.title or "(no title)", *(f"  {name + ':':<11}{v}" for name, v in facts.items() if v)]
    for name, content in parts.items():
        if indented := [f"  {line}" for line in content]:
            lines += ["", name, *indented]
    if (more := view.cited_by_count - len(view.cited_by)) > 0:
        lines.append(f"  and {more:,} more, which `kgp saved cited_by` lists")
    return "\n".join(lines)


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _heading(heading: Heading) -> str:
    return "  " * (heading.level - 1) + heading.text + (f"  (p. {heading.page})" if heading.page else "")


def _concepts(concepts: Iterable[Concept]) -> Iterator[str]:
    by_type = defaultdict(list)
    for concept in concepts:
        by_type[concept.type].append(concept.name)
    for kind, names in sorted(by_type.items()):
        yield f"{kind}: {'; '.join(names[:_CONCEPTS_SHOWN])}"


def _review(review: StoredReview) -> str:
    label = "meta" if review.is_meta else "-" if review.rating is None else f"{review.rating:g}"
    return f"{label:<5}{textwrap.shorten(review.text, _WIDTH, placeholder='…')}"


def _neighbour(work: Neighbour) -> str:
    name = f"{work.title} ({work.year})" if work.title and work.year else work.title or work.raw or ""
    return f"{work.id}  {name}".rstrip()
