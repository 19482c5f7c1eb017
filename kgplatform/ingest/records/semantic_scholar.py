"""Papers from the Semantic Scholar Graph API."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace

from kgplatform.document import Document
from kgplatform.ingest.identifiers import catalogue_ids, find_arxiv_id, find_doi, find_year
from kgplatform.ingest.records.fields import People, Record, as_reference, names, typed
from kgplatform.ingest.values import tidy, without_markup


class _Journal(Struct):
    name: str | None = None


class _Paper(Struct, rename="camel"):
    paper_id: str | None = None
    corpus_id: int | str | None = None
    external_ids: dict[str, str | int | None] | None = None
    title: str | None = None
    authors: People = None
    abstract: str | None = None
    year: int | str | None = None
    venue: str | None = None
    journal: _Journal | None = None
    citation_count: int | None = None
    references: list[_Paper] | None = None
    citations: list[_Paper] | None = None


class _Link(Struct, rename="camel"):
    """An item of a page of references or citations. The page does not say whose they are."""

    cited_paper: _Paper | None = None
    citing_paper: _Paper | None = None


def recognises(record: Record) -> bool:
    return not record.keys().isdisjoint(("paperId", "corpusId", "citedPaper", "citingPaper"))


def read(record: Record, source: str) -> list[Document]:
    """The paper, then each paper that its record lists as citing it."""
    link = typed(record, _Link)
    paper = link.cited_paper or link.citing_paper or typed(record, _Paper)
    cited, citing = (
        [work for each in papers or () if (work := _document(each, source)).external_ids or work.title]
        for papers in (paper.references, paper.citations)
    )
    document = replace(_document(paper, source), references=tuple(map(as_reference, cited)))
    return [document, *(replace(work, references=(as_reference(document),)) for work in citing)]


def _document(paper: _Paper, source: str) -> Document:
    ids = {scheme: str(value) for scheme, value in (paper.external_ids or {}).items() if value}
    return Document(
        source,
        external_ids=catalogue_ids(
            s2=paper.paper_id, s2corpus=paper.corpus_id or ids.get("CorpusId"), pmid=ids.get("PubMed")
        ),
        title=without_markup(paper.title),
        authors=names(paper.authors),
        abstract=without_markup(paper.abstract),
        year=find_year(paper.year),
        venue=tidy(paper.venue or (paper.journal.name if paper.journal else None)),
        doi=find_doi(ids.get("DOI")),
        arxiv_id=find_arxiv_id(ids.get("ArXiv")),
        citation_count=paper.citation_count,
    )
