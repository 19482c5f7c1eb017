"""What `kgp enrich` has asked and learned. It is kept on the papers, so that any run continues the last.

`Paper.enrichment` is a `State`. `Paper.openalex_references` holds the OpenAlex ids of a work's references,
which become `CITES` as soon as the work at the other end is known.
"""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from typing import Any, NamedTuple, cast

from kgplatform.cypher import works
from kgplatform.cypher.concepts import remove_concepts
from kgplatform.cypher.graph import Graph, Row, Transaction, fetch, load_queries, run_for
from kgplatform.cypher.runs import take_turn
from kgplatform.document import Document
from kgplatform.resolve.work import GENERATED_ID_PREFIX, Origin, Work

_QUERIES = load_queries("enrichment")
_PAPERS_A_LINKING = 500


class State(StrEnum):
    UNASKED = ""
    UNKNOWN_IDENTIFIER = "unknown identifier"
    NOT_FOUND = "not found"
    FOUND = "found"


class Found(NamedTuple):
    record: Document
    # The stored work that it was looked up for, if any.
    paper_id: str | None = None


def own_ids(graph: Graph) -> list[str]:
    return graph.read(_QUERIES["own_ids"], generated=GENERATED_ID_PREFIX)[0]["ids"]


def cited_ids(graph: Graph, paper_ids: list[str]) -> list[str]:
    """What these papers cite, apart from each other."""
    return sorted(set(graph.read(_QUERIES["cited_ids"], ids=paper_ids)[0]["ids"]).difference(paper_ids))


def works_in(graph: Graph, paper_ids: list[str], *states: State) -> list[Work]:
    """Those of these papers that are in one of the states, the most cited first."""
    rows = graph.read(_QUERIES["unasked"], ids=paper_ids, states=[state.value for state in states])
    return [Work.of_node(row["work"]) for row in rows]


def forget(graph: Graph, paper_ids: list[str]) -> None:
    _write(graph, "forget", ids=paper_ids)


def save(
    graph: Graph, found: Sequence[Found], missing: Sequence[str], state: State, replace_counts: bool
) -> int:
    """Fills in what the works lack, marks the `missing` ones with `state`, and counts the new works."""

    def write(transaction: Transaction) -> int:
        take_turn(transaction)
        records = [_as_citation(*each) for each in found]
        resolver = works.resolver_for(transaction, records)
        stored = {work.id for work in resolver.works}
        references = {}
        for record, (document, _) in zip(records, found, strict=True):
            if record.id and record.id not in stored:
                continue
            if known := resolver.find(record):
                record.id = known.id
                if known.citation_count is not None and not replace_counts:
                    record.citation_count = None
            # Concepts are extracted from every abstract, and should describe the library, not all it cites.
            if not known or (known.is_only_cited and not known.given_id):
                record.abstract = None
            references[resolver.add(record)] = [key for r in document.references for key in r.external_ids]
        remove_concepts(transaction, [cast(str, work.id) for work in works.merged_away(resolver.works)])
        works.write_works(transaction, resolver.works)
        rows = [{"id": work.survivor.id, "references": keys} for work, keys in references.items()]
        run_for(transaction, _QUERIES["mark_found"], rows=rows)
        run_for(transaction, _QUERIES["mark_missing"], ids=list(missing), state=state.value)
        return len({work.survivor.id for work in references} - stored)

    return graph.transact(write)


def unknown_references(graph: Graph, paper_ids: list[str], fewest: int) -> list[str]:
    """The "openalex:W1" of the works that are not stored, though `fewest` of these papers cite them."""
    return [row["key"] for row in graph.read(_QUERIES["unknown_references"], ids=paper_ids, fewest=fewest)]


def drop_references(graph: Graph, keys: list[str]) -> None:
    """For ids that OpenAlex lists as references but has no work for."""
    _write(graph, "drop_references", keys=keys)


def link(graph: Graph) -> int:
    """Counts the citations that it adds."""
    ids = graph.read(_QUERIES["with_references"])[0]["ids"]
    starts = range(0, len(ids), _PAPERS_A_LINKING)
    return sum(_write(graph, "link", ids=ids[at : at + _PAPERS_A_LINKING])[0]["added"] for at in starts)


def _as_citation(record: Document, paper_id: str | None) -> Work:
    """With the standing of a citation, a record corrects nothing, and a cited work stays a cited work."""
    work = Work.of_document(record)
    work.id, work.origin = paper_id, Origin.CITATION
    return work


def _write(graph: Graph, name: str, /, **parameters: Any) -> list[Row]:
    def write(query: str, transaction: Transaction) -> list[Row]:
        take_turn(transaction)
        return fetch(transaction, query, **parameters)

    return graph.transact(partial(write, _QUERIES[name]))
