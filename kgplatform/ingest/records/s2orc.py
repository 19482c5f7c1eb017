"""S2ORC's releases of 2019 to 2021, and the output of its converter, s2orc-doc2json."""

from __future__ import annotations

import re

from msgspec import Struct

from kgplatform.document import Document, Kind, Reference
from kgplatform.ingest.body import Body, Float, Mark, Passage, float_number
from kgplatform.ingest.entries import completed
from kgplatform.ingest.identifiers import catalogue_ids, find_arxiv_id, find_doi, find_year
from kgplatform.ingest.labels import caption_label
from kgplatform.ingest.records.fields import People, Record, names, typed
from kgplatform.ingest.values import tidy

_PARSES = ("grobid_parse", "pdf_parse", "latex_parse", "jats_parse")
_HASH = re.compile(r"[0-9a-f]{40}")
_FLOATS = {"figure": Kind.FIGURE, "table": Kind.TABLE}


class _Span(Struct):
    start: int | None = None
    end: int | None = None
    ref_id: str | None = None
    raw_str: str | None = None
    latex: str | None = None
    eq_num: str | None = None


class _Paragraph(Struct):
    text: str = ""
    section: str | None = None
    sec_num: str | None = None
    cite_spans: list[_Span] | None = None
    ref_spans: list[_Span] | None = None
    eq_spans: list[_Span] | None = None


class _Entry(Struct):
    title: str | None = None
    authors: People = None
    year: int | str | None = None
    venue: str | None = None
    other_ids: dict[str, list[str | int] | str | None] | None = None
    raw_text: str | None = None
    link: str | int | None = None
    links: str | int | None = None


class _Float(Struct):
    text: str | None = None
    type: str | None = None
    type_str: str | None = None


class _Parse(Struct):
    abstract: list[_Paragraph] | str | None = None
    body_text: list[_Paragraph] | None = None
    back_matter: list[_Paragraph] | None = None
    bib_entries: dict[str, _Entry] | None = None
    ref_entries: dict[str, _Float] | None = None


class _Details(Struct):
    paper_id: str | int | None = None
    title: str | None = None
    authors: People = None
    abstract: list[_Paragraph] | str | None = None
    year: int | str | None = None
    venue: str | None = None
    journal: str | None = None
    doi: str | None = None
    arxiv_id: str | None = None
    pubmed_id: str | int | None = None
    outbound_citations: list[str | int] | None = None


def recognises(record: Record) -> bool:
    marks = ("body_text", "bib_entries", "outbound_citations", "has_pdf_parse", *_PARSES)
    return not record.keys().isdisjoint(marks)


def read(record: Record, source: str) -> list[Document]:
    metadata = record.get("metadata")
    details = typed({**record, **metadata} if isinstance(metadata, dict) else record, _Details)
    parses = [typed(record[name], _Parse) for name in _PARSES if record.get(name)] or [typed(record, _Parse)]
    parse = next((each for each in parses if each.body_text), parses[0])
    entries = parse.bib_entries or {}
    paper_id = str(details.paper_id or "")
    # The converter names a paper after its file. Only a number or a hash is Semantic Scholar's.
    scheme = "s2corpus" if paper_id.isdigit() else "s2" if _HASH.fullmatch(paper_id) else None
    linked = (
        Reference(external_ids=catalogue_ids(s2corpus=cited)) for cited in details.outbound_citations or ()
    )
    document = Document(
        source,
        id=None if scheme else paper_id or None,
        external_ids=catalogue_ids(**({scheme: paper_id} if scheme else {}), pmid=details.pubmed_id),
        title=tidy(details.title),
        authors=names(details.authors),
        abstract=_abstract(details.abstract) or _abstract(parse.abstract),
        year=find_year(details.year),
        venue=tidy(details.venue or details.journal),
        doi=find_doi(details.doi),
        arxiv_id=find_arxiv_id(details.arxiv_id),
        references=tuple(map(_reference, entries.values())) or tuple(linked),
    )
    body = Body(_floats(parse))
    _add_paragraphs(body, parse.body_text or [])
    body.add_unmentioned_floats()
    _add_paragraphs(body, parse.back_matter or [])
    return [body.finish(document, entries, curated=False)]


def _abstract(abstract: list[_Paragraph] | str | None) -> str | None:
    return tidy(" ".join(part.text for part in abstract) if isinstance(abstract, list) else abstract)


def _add_paragraphs(body: Body, paragraphs: list[_Paragraph]) -> None:
    section = None
    for paragraph in paragraphs:
        heading = tidy(paragraph.section) and tidy(f"{paragraph.sec_num or ''} {paragraph.section}")
        if heading and heading != section:
            section = heading
            body.add_flat_heading(heading)
        if paragraph.text == "EQUATION" and paragraph.eq_spans:
            formula = paragraph.eq_spans[0]
            text = tidy(formula.raw_str or formula.latex) or ""
            body.add(Kind.FORMULA, Passage(text), formula.ref_id, float_number(formula.eq_num or ""))
        elif paragraph.text.strip():
            marks = _marks(paragraph.text, [*(paragraph.cite_spans or ()), *(paragraph.ref_spans or ())])
            body.add(Kind.PARAGRAPH, Passage(paragraph.text, marks))


def _marks(text: str, spans: list[_Span]) -> tuple[Mark, ...]:
    marks = (Mark(span.start or 0, span.end or 0, span.ref_id) for span in spans if span.ref_id)
    return tuple(
        sorted((mark for mark in marks if 0 <= mark.start < mark.end <= len(text)), key=lambda m: m.start)
    )


def _floats(parse: _Parse) -> dict[str, Float]:
    # Many captions have lost their "Table 1", and then the first mention tells the number.
    mentions: dict[str, str] = {}
    for paragraph in parse.body_text or ():
        for start, end, key in _marks(paragraph.text, paragraph.ref_spans or []):
            mentions.setdefault(key, paragraph.text[start:end].lstrip("(["))
    floats = {}
    for key, entry in (parse.ref_entries or {}).items():
        if kind := _FLOATS.get(entry.type or entry.type_str or ""):
            text = tidy(entry.text) or ""
            mention = mentions.get(key, "")
            found = caption_label(text) or caption_label(mention) or caption_label(f"{kind} {mention}")
            floats[key] = Float(
                found.kind if found else kind, found.label if found else None, Passage(""), Passage(text)
            )
    return floats


def _reference(entry: _Entry) -> Reference:
    ids = {
        scheme.lower(): str(found[0] if isinstance(found, list) else found)
        for scheme, found in (entry.other_ids or {}).items()
        if found
    }
    return completed(
        Reference(
            raw=tidy(entry.raw_text) or "",
            title=tidy(entry.title),
            authors=names(entry.authors),
            year=find_year(entry.year),
            venue=tidy(entry.venue),
            doi=find_doi(ids.get("doi")),
            arxiv_id=find_arxiv_id(ids.get("arxiv")),
            external_ids=catalogue_ids(s2corpus=entry.link or entry.links, pmid=ids.get("pmid")),
        )
    )
