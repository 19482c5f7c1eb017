"""Taking papers out of the graph, in one transaction."""

from __future__ import annotations

import msgspec

from kgplatform.cypher import works
from kgplatform.cypher.concepts import remove_concepts
from kgplatform.cypher.graph import Graph, Row, Transaction, fetch, load_queries, run_for
from kgplatform.cypher.runs import take_turn
from kgplatform.document import Document
from kgplatform.resolve.work import GENERATED_ID_PREFIX, Work

_QUERIES = load_queries("removal")
# Enough entries to describe a work, however many papers cite it.
_MOST_BIBLIOGRAPHIES = 50


class Removed(msgspec.Struct, frozen=True):
    id: str
    title: str | None
    elements: int
    reviews: int
    # If other papers cite it, it stays as a cited work.
    cited_by: int


def preview(graph: Graph, paper_ids: list[str]) -> list[Removed]:
    return [Removed(**row) for row in graph.read(_QUERIES["summaries"], ids=paper_ids)]


def remove_papers(graph: Graph, paper_ids: list[str]) -> tuple[list[Removed], int]:
    """Also counts the works that went because nothing cites them any more."""

    def write(transaction: Transaction) -> tuple[list[Removed], int]:
        take_turn(transaction)
        summaries = [Removed(**row) for row in fetch(transaction, _QUERIES["summaries"], ids=paper_ids)]
        unused = _unused(transaction, _drop_contents(transaction, paper_ids), paper_ids)
        _drop_contents(transaction, unused)
        _drop_nodes(transaction, unused)

        rows = fetch(transaction, _QUERIES["still_cited"], ids=paper_ids, most=_MOST_BIBLIOGRAPHIES)
        cited = {row["work"]["id"]: _as_cited(row) for row in rows}
        _drop_nodes(transaction, [paper_id for paper_id in paper_ids if paper_id not in cited])
        for name in ("drop_attachments", "strip"):
            run_for(transaction, _QUERIES[name], ids=list(cited))
        works.write_works(transaction, list(cited.values()))
        return [s if s.id in cited else msgspec.structs.replace(s, cited_by=0) for s in summaries], len(
            unused
        )

    return graph.transact(write)


def _drop_contents(transaction: Transaction, ids: list[str]) -> list[str]:
    """Returns the works that these papers cited."""
    remove_concepts(transaction, ids)
    run_for(transaction, _QUERIES["drop_elements"], ids=ids)
    run_for(transaction, load_queries("works")["remove_authors"], ids=ids)
    return fetch(transaction, _QUERIES["drop_citations"], ids=ids)[0]["uncited"]


def _drop_nodes(transaction: Transaction, ids: list[str]) -> None:
    for name in ("drop_attachments", "drop_papers"):
        run_for(transaction, _QUERIES[name], ids=ids)


def _unused(transaction: Transaction, uncited: list[str], removed: list[str]) -> list[str]:
    """The cited works that no chain of citations leads to any more, though they may cite each other."""
    below: dict[str, Row] = {}
    seen = set(removed)
    frontier = set(uncited) - seen
    while frontier:
        seen |= frontier
        rows = fetch(transaction, _QUERIES["only_cited"], ids=list(frontier), generated=GENERATED_ID_PREFIX)
        below |= {row["id"]: row for row in rows}
        frontier = {cited for row in rows for cited in row["cited"]} - seen
    needed = [id for id, row in below.items() if any(citing not in below for citing in row["citing"])]
    while needed:
        if work := below.pop(needed.pop(), None):
            needed += work["cited"]
    return list(below)


def _as_cited(row: Row) -> Work:
    """The work as it would be if only the papers that cite it had ever been loaded."""
    old = Work.of_node(row["work"])
    work = Work(old.id, changed=set())
    for layout, entries in row["printed"]:
        references = msgspec.json.decode(layout, type=Document).references
        for entry in entries:
            work.absorb(Work.of_reference(references[entry]), keep_title=True)
    # A list or record leaves no entry, so the work keeps what that must have named it by.
    if row["is_listed"] and not old.given_id:
        names = tuple(alias for alias in old.aliases if alias in old.identifiers)
        work.absorb(Work(doi=old.doi, arxiv_id=old.arxiv_id, aliases=names), keep_title=False)
        if not (work.title or old.identifiers):
            work.absorb(Work(title=old.title, authors=old.authors, year=old.year), keep_title=False)
    return work
