"""From a paper to the related work that it does not cite, best first."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from msgspec import Struct

from kgplatform.cypher.graph import Graph
from kgplatform.ingest.loading import IngestReport
from kgplatform.naming import bare_subgraphs
from kgplatform.resolve.work import Work
from kgplatform.subgraph import Subgraph
from kgplatform.suggestions.candidates import Candidates, find_candidates
from kgplatform.suggestions.exclusions import is_among
from kgplatform.suggestions.features import describe
from kgplatform.suggestions.neighbourhood import Neighbourhood, find_neighbourhood
from kgplatform.suggestions.profile import Profile
from kgplatform.suggestions.ranker import Ranker
from kgplatform.suggestions.reasons import find_reason

HOW_TO_ADD = "Add papers on its subject with `kgp ingest FOLDER`."


class Suggestion(Struct, frozen=True):
    id: str
    title: str
    reason: str
    year: int | None
    authors: tuple[str, ...]
    # From 0 to 1.
    score: float
    # The ids of the closest papers that cite it.
    cited_by: tuple[str, ...]
    # What the paper calls it, without citing it.
    named_as: str | None


class Suggestions(Struct, frozen=True):
    source: str
    title: str | None
    # None for a file.
    paper_id: str | None
    suggestions: tuple[Suggestion, ...]
    # Why the list is empty, or what it leaves out.
    not_checked: tuple[str, ...]


def suggest(graph: Graph, subgraph: Subgraph, limit: int = 20, year: int | None = None) -> Suggestions:
    """Work from after `year` is left out: by default the paper's year, or else the newest that it cites."""
    around = find_neighbourhood(graph, Profile(subgraph, year))
    found = tuple(islice(suggestions_around(graph, around), limit))
    notes = []
    if len(found) < limit and (gap := library_gap(around)):
        notes.append(f"{gap[0].upper()}{gap[1:]}. {HOW_TO_ADD}")
    elif not found:
        notes.append("The library knows no earlier work on this subject that the paper does not cite.")
    if note := year_note(around):
        notes.append(note)
    document = subgraph.document
    return Suggestions(document.source, document.title, subgraph.paper_id, found, tuple(notes))


def suggest_each(
    graph: Graph, names: Iterable[str | Path], report: IngestReport, limit: int = 20, year: int | None = None
) -> Iterator[Suggestions]:
    """For files, folders, and stored papers by id or title. A name that gives no paper goes into `report`."""
    return (suggest(graph, subgraph, limit, year) for subgraph in bare_subgraphs(graph, names, report))


def suggestions_around(graph: Graph, around: Neighbourhood) -> Iterator[Suggestion]:
    if around.library.works and (candidates := find_candidates(graph, around)).works:
        yield from ranked(around, candidates, Ranker.load().scores(describe(around, candidates)))


def ranked(around: Neighbourhood, candidates: Candidates, scores: np.ndarray) -> Iterator[Suggestion]:
    for row in admissible(around, candidates, scores):
        work = candidates.works[row]
        listing = work.listing
        if reason := find_reason(around, work, listing.id in candidates.votes["paragraphs"]):
            score = round(float(scores[row]), 4)
            yield Suggestion(
                listing.id, work.label, reason.text, listing.year, listing.authors, score, *reason[1:]
            )


def admissible(around: Neighbourhood, candidates: Candidates, scores: np.ndarray) -> Iterator[int]:
    """Rows of the candidates, best first, without the paper itself, what it cites, and repeats."""
    profile = around.profile
    taken: list[Work] = []
    for row in np.argsort(-scores, kind="stable").tolist():
        listing = candidates.works[row].listing
        work = listing.work()
        if not (profile.is_version(listing) or profile.bibliography.has(listing) or is_among(work, taken)):
            taken.append(work)
            yield row


def library_gap(around: Neighbourhood) -> str | None:
    """Why the library can say little about this paper, if that is so."""
    if not around.library.works:
        return "the library is empty"
    if not around.closest():
        return "no other paper in the library is on this paper's subject"
    return None


def year_note(around: Neighbourhood) -> str | None:
    profile = around.profile
    if profile.is_year_inferred and any(
        paper.listing.not_before > profile.year for paper in around.closest()
    ):
        return (
            f"Work after {profile.year}: the paper gives no date, and cites nothing newer. "
            "`kgp suggest --year YEAR` looks further."
        )
    return None
