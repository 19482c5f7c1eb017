"""Works from the OpenAlex API or snapshot."""

from __future__ import annotations

from msgspec import Struct

from kgplatform.document import Document, Reference
from kgplatform.ingest.identifiers import catalogue_ids, find_arxiv_id, find_doi, find_year
from kgplatform.ingest.records.fields import Record, names, typed
from kgplatform.ingest.values import tidy, without_markup


class _Named(Struct):
    display_name: str | None = None


class _Authorship(Struct):
    author: _Named | None = None
    raw_author_name: str | None = None


class _Location(Struct):
    source: _Named | None = None
    raw_source_name: str | None = None
    landing_page_url: str | None = None


class _Ids(Struct):
    pmid: str | int | None = None


class _Work(Struct):
    id: str | None = None
    ids: _Ids | None = None
    doi: str | None = None
    title: str | None = None
    display_name: str | None = None
    publication_year: int | str | None = None
    authorships: list[_Authorship] | None = None
    primary_location: _Location | None = None
    locations: list[_Location] | None = None
    abstract_inverted_index: dict[str, list[int]] | None = None
    referenced_works: list[str] | None = None
    cited_by_count: int | None = None


def recognises(record: Record) -> bool:
    return (
        "openalex.org/W" in str(record.get("id")) or "authorships" in record or "publication_year" in record
    )


def read(record: Record, source: str) -> list[Document]:
    work = typed(record, _Work)
    location = work.primary_location or _Location()
    addresses = " ".join(place.landing_page_url or "" for place in [location, *(work.locations or ())])
    words = sorted(
        (at, word) for word, places in (work.abstract_inverted_index or {}).items() for at in places
    )
    people = [
        (each.author and each.author.display_name) or each.raw_author_name for each in work.authorships or ()
    ]
    document = Document(
        source,
        external_ids=catalogue_ids(openalex=work.id, pmid=work.ids.pmid if work.ids else None),
        title=without_markup(work.title or work.display_name),
        authors=names([*people]),
        abstract=without_markup(" ".join(word for _, word in words)),
        year=find_year(work.publication_year),
        venue=tidy((location.source and location.source.display_name) or location.raw_source_name),
        doi=find_doi(work.doi),
        arxiv_id=find_arxiv_id(f"{work.doi} {addresses}"),
        references=tuple(
            Reference(external_ids=ids)
            for cited in work.referenced_works or ()
            if (ids := catalogue_ids(openalex=cited))
        ),
        citation_count=work.cited_by_count,
    )
    return [document]
