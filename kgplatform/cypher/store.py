"""Writing documents to the graph, a batch to a transaction, so that a paper is whole or absent."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import cast

import msgspec

from kgplatform.cypher import texts, works
from kgplatform.cypher.concepts import remove_concepts
from kgplatform.cypher.graph import Graph, QueryError, Row, Transaction, fetch, load_queries, run_for
from kgplatform.document import Document, Reference
from kgplatform.errors import InputError
from kgplatform.resolve.matching import contradicts
from kgplatform.resolve.work import LONGEST_KEY, Work

_QUERIES = load_queries("store")
# Nodes and edges in a transaction, roughly: enough to hide the round trips, little enough for a small heap.
_BATCH_SIZE = 30_000


class Outcome(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "unchanged"


class Stored(msgspec.Struct, frozen=True):
    source: str
    paper_id: str
    outcome: Outcome
    # Set when two files hold the text of one paper.
    note: str | None = None


@dataclass(slots=True, eq=False)
class _Entry:
    """A document on its way in."""

    document: Document
    digest: str | None
    work: Work = field(init=False)
    # A plain id stands for a stored work of which the reference says nothing more.
    cited: list[Work | str] = field(default_factory=list)
    outcome: Outcome = Outcome.UNCHANGED
    note: str | None = None
    refusal: str | None = None

    @property
    def paper_id(self) -> str:
        return cast(str, self.work.survivor.id)

    def changed_graph(self) -> None:
        if self.outcome is Outcome.UNCHANGED:
            self.outcome = Outcome.UPDATED


def store_documents(graph: Graph, documents: Iterable[Document]) -> list[Stored]:
    """Store them all, or raise the error of the first that cannot be."""
    stored = []
    for result in store_each(graph, documents):
        if isinstance(result, InputError):
            raise result
        stored.append(result)
    return stored


def store_each(graph: Graph, documents: Iterable[Document]) -> Iterator[Stored | InputError]:
    """What became of each document. One that cannot be stored does not hold up the others."""
    batch: list[Document] = []
    size = 0
    for document in documents:
        ids = (record.id for record in (document, *document.references) if record.id)
        if len(longest := max(ids, key=len, default="")) > LONGEST_KEY:
            yield InputError(
                document.source, f"the id {longest[:40]}... is over {LONGEST_KEY} characters long"
            )
            continue
        batch.append(document)
        size += 5 + 3 * len(document.blocks) + len(document.references) * (4 if document.has_text else 1)
        if size >= _BATCH_SIZE:
            yield from _store_batch(graph, batch)
            batch, size = [], 0
    if batch:
        yield from _store_batch(graph, batch)


def _store_batch(graph: Graph, batch: Sequence[Document]) -> Iterator[Stored | InputError]:
    try:
        yield from graph.transact(lambda transaction: _write(transaction, batch))
    except (UnicodeEncodeError, OverflowError, QueryError) as error:
        if isinstance(error, QueryError) and not error.is_about_values:
            raise
        if len(batch) == 1:
            yield InputError(batch[0].source, f"it holds a value that cannot be stored: {error}")
        else:
            yield from _store_batch(graph, batch[: len(batch) // 2])
            yield from _store_batch(graph, batch[len(batch) // 2 :])


def _write(transaction: Transaction, documents: Sequence[Document]) -> list[Stored | InputError]:
    transaction.run(_QUERIES["lock"]).consume()
    entries = [
        _Entry(document, texts.digest(document) if document.has_text else None) for document in documents
    ]
    loaded = texts.known_sources(transaction, [entry.digest for entry in entries if entry.digest])
    first_copies: dict[str, _Entry] = {}
    fresh = [
        entry
        for entry in entries
        if not entry.digest
        or (entry.digest not in loaded and first_copies.setdefault(entry.digest, entry) is entry)
    ]
    renamed = _resolve(transaction, fresh)
    fresh = [entry for entry in fresh if not entry.refusal]

    def id_of(cited: Work | str) -> str:
        return renamed.get(cited, cited) if isinstance(cited, str) else cast(str, cited.survivor.id)

    current, uncited = _choose_texts(transaction, [entry for entry in fresh if entry.digest])
    cited_ids = {
        entry: list(map(id_of, entry.cited)) for entry in fresh if entry in current or not entry.digest
    }
    texts.write_elements(
        transaction, [texts.elements_row(e.paper_id, e.document, cited_ids[e]) for e in current]
    )
    _write_citations(transaction, cited_ids)
    _write_reviews(transaction, fresh)
    works.remove_unused(
        transaction, uncited + [id_of(c) for e in fresh if e not in cited_ids for c in e.cited]
    )

    def result_of(entry: _Entry) -> Stored | InputError:
        source, first = entry.document.source, first_copies.get(entry.digest or "", entry)
        if first.refusal:
            return InputError(source, first.refusal)
        paper_id = id_of(loaded[entry.digest]) if entry.digest in loaded else first.paper_id
        return Stored(source, paper_id, entry.outcome, entry.note)

    return list(map(result_of, entries))


def _resolve(transaction: Transaction, entries: list[_Entry]) -> dict[str, str]:
    """Give each entry and reference its stored work. Returns the new ids of works that were merged away."""
    named = {r.id for entry in entries for r in entry.document.references if r.id and not r.title}
    known = works.existing_ids(transaction, named)
    unknown: dict[str, Work] = {}

    def record_of(reference: Reference) -> Work | str:
        if not reference.id or reference.title:
            return Work.of_reference(reference)
        if reference.id in known:
            return reference.id
        if reference.id not in unknown:
            unknown[reference.id] = Work.of_reference(reference)
        return unknown[reference.id]

    for entry in entries:
        entry.work = Work.of_document(entry.document)
        entry.cited = list(map(record_of, entry.document.references))
    resolver = works.resolver_for(transaction, [*(entry.work for entry in entries), *_cited_records(entries)])

    # Papers first, since they describe themselves better than their citations do.
    for entry in entries:
        record = entry.work
        before = resolver.find(record)
        if before and contradicts(record, before):
            entry.refusal = (
                f"its id {record.id!r} already belongs to another paper, {before.title!r}; "
                "remove that one, or give this data a KGP_HOME of its own"
            )
            continue
        if before is None or (before.is_only_cited and not record.is_only_cited):
            entry.outcome = Outcome.ADDED
        entry.work = resolver.add(record)
        if entry.work.changed != set():
            entry.changed_graph()
    for record in _cited_records(entry for entry in entries if not entry.refusal):
        if (work := resolver.add(record)) is not record:
            record.merged_into = work
    remove_concepts(transaction, [cast(str, work.id) for work in works.merged_away(resolver.works)])
    works.write_works(transaction, resolver.works)
    return {work.id: cast(str, work.survivor.id) for work in resolver.works if work.id and work.merged_into}


def _cited_records(entries: Iterable[_Entry]) -> Iterable[Work]:
    return dict.fromkeys(record for entry in entries for record in entry.cited if isinstance(record, Work))


def _choose_texts(transaction: Transaction, entries: list[_Entry]) -> tuple[list[_Entry], list[str]]:
    """A paper keeps its latest text, but never gives up one with pages for one without.

    Returns the entries whose text is to be written, and the works that the replaced texts cited.
    """
    stored = texts.current_sources(transaction, {entry.paper_id for entry in entries})
    held = {paper_id: (source["path"], source["has_pages"]) for paper_id, source in stored.items()}
    chosen: dict[str, _Entry] = {}
    for entry in entries:
        entry.changed_graph()
        path, had_pages = held.get(entry.paper_id, (None, False))
        has_pages = texts.has_pages(entry.document)
        if had_pages and not has_pages:
            entry.note = f"the same paper as {path}, whose text is kept because it has pages"
            continue
        if path not in (None, texts.stored_path(entry.document)):
            entry.note = f"the same paper as {path}, whose text it replaces"
        held[entry.paper_id] = (texts.stored_path(entry.document), has_pages)
        chosen[entry.paper_id] = entry
    replaced = [paper_id for paper_id in chosen if paper_id in stored]
    remove_concepts(transaction, replaced)
    uncited = texts.remove_texts(transaction, replaced)
    sources = [
        texts.source_row(e.paper_id, e.document, cast(str, e.digest), chosen.get(e.paper_id) is e)
        for e in entries
    ]
    texts.write_sources(transaction, sources)
    return list(chosen.values()), uncited


def _write_citations(transaction: Transaction, cited_ids: dict[_Entry, list[str]]) -> None:
    """One `CITES` for each pair. A printed one holds its `raw` text and its places in the bibliography."""
    citing = {entry.paper_id for entry, cited in cited_ids.items() if cited}
    rows = fetch(transaction, _QUERIES["cited_ids"], ids=list(citing)) if citing else []
    stored = {row["id"]: set(row["cited"]) for row in rows}
    edges: defaultdict[str, dict[str, Row]] = defaultdict(dict)
    for entry, cited in cited_ids.items():
        paper_id = entry.paper_id
        if not cited:
            continue
        own = edges[paper_id]
        if entry.digest:
            printed: dict[str, Row] = {}
            for index, (target, reference) in enumerate(zip(cited, entry.document.references, strict=True)):
                printed.setdefault(target, {"raw": reference.raw, "entries": []})["entries"].append(index)
            own |= {
                target: edge | {"listed": True} if target in own else edge for target, edge in printed.items()
            }
        else:
            own |= {target: own[target] | {"listed": True} if own.get(target) else {} for target in cited}
        own.pop(paper_id, None)
        if own.keys() - stored.get(paper_id, set()):
            entry.changed_graph()

    printed_rows, listed_rows, known_rows = [], [], []
    for paper_id, own in edges.items():
        if known := {target: own.pop(target) for target in own.keys() & stored.get(paper_id, set())}:
            known_rows.append({"id": paper_id, "edges": known})
        if with_text := [(target, edge) for target, edge in own.items() if edge]:
            printed_rows.append({"id": paper_id, "edges": with_text})
        if listed := [target for target, edge in own.items() if not edge]:
            listed_rows.append({"id": paper_id, "cited": listed})
    run_for(transaction, _QUERIES["update_citations"], rows=known_rows)
    run_for(transaction, _QUERIES["add_printed_citations"], rows=printed_rows)
    run_for(transaction, _QUERIES["add_listed_citations"], rows=listed_rows)


def _write_reviews(transaction: Transaction, entries: list[_Entry]) -> None:
    reviews: defaultdict[str, dict[str, Row]] = defaultdict(dict)
    for entry in entries:
        for review in entry.document.reviews:
            reviews[entry.paper_id][review.text] = msgspec.structs.asdict(review)
    rows = [{"id": paper_id, "reviews": list(by_text.values())} for paper_id, by_text in reviews.items()]
    run_for(transaction, _QUERIES["add_reviews"], rows=rows)
