"""Reading stored papers back, and finding the one that a user or a reference means."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from kgplatform.cypher.graph import Graph, Row, load_queries
from kgplatform.cypher.works import resolver_for
from kgplatform.document import Document, Reference, Review
from kgplatform.errors import InputError, KgpError
from kgplatform.ingest.identifiers import find_arxiv_id, find_doi
from kgplatform.resolve.titles import Title
from kgplatform.resolve.work import GENERATED_ID_PREFIX, Work, is_external_id

_QUERIES = load_queries("papers")
_PAPERS_PER_READ = 200


class StoredPaper(NamedTuple):
    id: str
    document: Document
    # The `Paper.id` of each of the document's references.
    cited_ids: tuple[str | None, ...]


def read_papers(graph: Graph, paper_ids: Sequence[str]) -> Iterator[StoredPaper]:
    """In the order given; an unknown id is passed over."""
    for start in range(0, len(paper_ids), _PAPERS_PER_READ):
        yield from map(
            _paper, graph.read(_QUERIES["read"], ids=list(paper_ids[start : start + _PAPERS_PER_READ]))
        )


def read_documents(graph: Graph, paper_ids: Sequence[str]) -> dict[str, Document]:
    return {paper.id: paper.document for paper in read_papers(graph, paper_ids)}


def find_cited(graph: Graph, references: Sequence[Reference]) -> list[str | None]:
    """The stored work of each reference, if there is one. Writes nothing."""
    records = list(map(Work.of_reference, references))
    with graph.session() as session:
        resolver = session.execute_read(resolver_for, records)
    return [work.id if (work := resolver.find(record)) else None for record in records]


def find_named(graph: Graph, name: str) -> list[Row]:
    """The `id`, `title` and `has_text` of the papers whose id, whole title, DOI or arXiv id is `name`."""
    title = Title(name)
    return (
        graph.read(_QUERIES["by_id"], id=name)
        or [
            r
            for r in graph.read(_QUERIES["by_title"], key=title.checksum)
            if Title(r["title"]).key == title.key
        ]
        or graph.read(_QUERIES["by_identifier"], doi=find_doi(name), arxiv_id=find_arxiv_id(name))
    )


def find_paper(graph: Graph, name: str) -> str:
    """The id of the paper that has `name` as its id, DOI, arXiv id, title or part of its title."""
    found = find_named(graph, name) or (
        graph.read(_QUERIES["by_words"], words=name) if Title(name).key else []
    )
    found = [row for row in found if row["has_text"]] or found
    if not found:
        raise InputError(name, "no such file, and no stored paper has that id or title")
    if len(found) > 1:
        choices = "".join(f"\n  {row['id']}  {row['title']}" for row in found)
        raise InputError(name, f"several stored papers fit; give one of these ids:{choices}")
    return found[0]["id"]


def _paper(row: Row) -> StoredPaper:
    properties = row["paper"]
    paper_id = properties.pop("id")
    if row["layout"]:
        layout = msgspec.json.decode(row["layout"], type=Document)
        by_entry = {entry: cited for cited, entries in row["cited"] for entry in entries or ()}
        cited_ids = tuple(by_entry.get(entry) for entry in range(len(layout.references)))
    else:
        cited_ids = tuple(cited for cited, _ in row["cited"])
        layout = Document(paper_id, references=tuple(Reference(id=cited) for cited in cited_ids))
    if len(layout.blocks) != len(row["texts"]):
        raise KgpError(f"elements of the paper {paper_id} were added or deleted outside kgp")
    document = replace(
        layout,
        id=None if paper_id.startswith(GENERATED_ID_PREFIX) else paper_id,
        external_ids=tuple(filter(is_external_id, properties.pop("aliases") or ())),
        authors=tuple(properties.pop("authors") or ()),
        blocks=tuple(
            replace(block, text=text) for block, text in zip(layout.blocks, row["texts"], strict=True)
        ),
        reviews=tuple(Review(**review) for review in row["reviews"]),
        **properties,
    )
    return StoredPaper(paper_id, document, cited_ids)
