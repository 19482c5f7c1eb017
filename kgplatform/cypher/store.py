"""Writing documents to the graph, a batch to a transaction, so that a paper is whole or absent."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain, count
from typing import cast

import msgspec
from msgspec.structs import replace

from kgplatform.cypher import texts, works
from kgplatform.cypher.concepts import remove_concepts
from kgplatform.cypher.graph import Graph, QueryError, Row, Transaction, fetch, load_queries, run_for
from kgplatform.cypher.runs import take_turn
from kgplatform.document import Document
from kgplatform.errors import InputError
from kgplatform.ingest.identifiers import public_ids
from kgplatform.resolve.matching import contradicts
from kgplatform.resolve.work import GENERATED_ID_PREFIX, LONGEST_KEY, Work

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
    work: Work
    # A plain id stands for a work of which the reference says nothing more.
    cited: list[Work | str]
    is_edge_list_row: bool
    outcome: Outcome = Outcome.UNCHANGED
    note: str | None = None
    refusal: str | None = None

    @classmethod
    def of(cls, document: Document) -> _Entry:
        """Does all that needs no graph."""
        work = Work.of_document(document)
        cited = [r.id if r.id and not r.title else Work.of_reference(r) for r in document.references]
        for record in (work, *cited):
            if isinstance(record, Work):
                record.lookup_keys()
        digest = texts.digest(document) if document.has_text else None
        return cls(document, digest, work, cited, is_edge_list_row(document))

    @property
    def paper_id(self) -> str:
        return cast(str, self.work.survivor.id)

    @property
    def size(self) -> float:
        if self.is_edge_list_row:
            return 1 + len(self.cited) / 4
        return 5 + 3 * len(self.document.blocks) + len(self.cited) * (4 if self.digest else 1)

    def changed_graph(self) -> None:
        if self.outcome is Outcome.UNCHANGED:
            self.outcome = Outcome.UPDATED


def is_edge_list_row(document: Document) -> bool:
    """Whether it gives nothing but the user's ids, of a paper and of those that it cites."""
    if not document.id or document.title or document.id.startswith(GENERATED_ID_PREFIX):
        return False
    doi, arxiv_id, external_ids = public_ids(document.id)
    bare = Document(document.source, document.id, external_ids, doi=doi, arxiv_id=arxiv_id)
    return replace(document, references=()) == bare and all(r.id and not r.title for r in document.references)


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
    # The next batch is read and prepared while the server works on this one.
    with ThreadPoolExecutor(1) as writer:
        writing: Future[list[Stored | InputError]] | None = None
        for batch, errors in _batches(documents):
            yield from errors
            if writing:
                yield from writing.result()
            writing = writer.submit(_store_batch, graph, batch) if batch else None
        if writing:
            yield from writing.result()


def _batches(documents: Iterable[Document]) -> Iterator[tuple[list[_Entry], list[InputError]]]:
    batch: list[_Entry] = []
    errors: list[InputError] = []
    size = 0.0
    for document in documents:
        ids = filter(None, (document.id, *(reference.id for reference in document.references)))
        if len(longest := max(ids, key=len, default="")) > LONGEST_KEY:
            cause = f"the id {longest[:40]}... is over {LONGEST_KEY} characters long"
            errors.append(InputError(document.source, cause))
            continue
        try:
            batch.append(_Entry.of(document))
        except (UnicodeEncodeError, OverflowError) as error:
            errors.append(_unstorable(document, error))
            continue
        size += batch[-1].size
        if size >= _BATCH_SIZE:
            yield batch, errors
            batch, errors, size = [], [], 0
    yield batch, errors


def _store_batch(graph: Graph, batch: list[_Entry]) -> list[Stored | InputError]:
    documents = [entry.document for entry in batch]
    # An attempt changes its entries, so one after a passing failure starts from new ones.
    attempts = chain([batch], (list(map(_Entry.of, documents)) for _ in count()))
    try:
        return graph.transact(lambda transaction: _write(transaction, next(attempts)))
    except (UnicodeEncodeError, OverflowError, QueryError) as error:
        if isinstance(error, QueryError) and not error.is_about_values:
            raise
        if len(batch) == 1:
            return [_unstorable(documents[0], error)]
        batch, half = next(attempts), len(batch) // 2
        return _store_batch(graph, batch[:half]) + _store_batch(graph, batch[half:])


def _unstorable(document: Document, error: Exception) -> InputError:
    return InputError(document.source, f"it holds a value that cannot be stored: {error}")


def _write(transaction: Transaction, entries: list[_Entry]) -> list[Stored | InputError]:
    take_turn(transaction)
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
    described = _leave_stored_ids(transaction, entries)
    resolver = works.resolver_for(transaction, [*(e.work for e in described), *_cited_records(entries)])

    # Papers first, since they describe themselves better than their citations do.
    for entry in described:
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


def _leave_stored_ids(transaction: Transaction, entries: list[_Entry]) -> list[_Entry]:
    """A mere id of a stored work needs no resolving, and stays plain. Returns the entries that do."""
    citing = {entry: entry.paper_id for entry in entries if entry.is_edge_list_row}
    named = {cited for entry in entries for cited in entry.cited if isinstance(cited, str)}
    named.update(citing.values())
    unknown = named - works.existing_ids(transaction, named)
    records: dict[str, Work] = {}
    for entry in entries if unknown else ():
        for index, cited in enumerate(entry.cited):
            if isinstance(cited, str) and cited in unknown:
                if cited not in records:
                    records[cited] = Work.of_reference(entry.document.references[index])
                entry.cited[index] = records[cited]
    return [entry for entry in entries if entry not in citing or citing[entry] in unknown]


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
    positions: defaultdict[str, int] = defaultdict(count().__next__)
    for paper_id, own in edges.items():
        if known := {target: own.pop(target) for target in own.keys() & stored.get(paper_id, set())}:
            known_rows.append({"id": paper_id, "edges": known})
        if with_text := [(target, edge) for target, edge in own.items() if edge]:
            printed_rows.append({"id": paper_id, "edges": with_text})
        if listed := [positions[target] for target, edge in own.items() if not edge]:
            listed_rows.append({"citing": positions[paper_id], "cited": listed})
    run_for(transaction, _QUERIES["update_citations"], rows=known_rows)
    run_for(transaction, _QUERIES["add_printed_citations"], rows=printed_rows)
    run_for(transaction, _QUERIES["add_listed_citations"], ids=list(positions), rows=listed_rows)


def _write_reviews(transaction: Transaction, entries: list[_Entry]) -> None:
    reviews: defaultdict[str, dict[str, Row]] = defaultdict(dict)
    for entry in entries:
        for review in entry.document.reviews:
            reviews[entry.paper_id][review.text] = msgspec.structs.asdict(review)
    rows = [{"id": paper_id, "reviews": list(by_text.values())} for paper_id, by_text in reviews.items()]
    run_for(transaction, _QUERIES["add_reviews"], rows=rows)
