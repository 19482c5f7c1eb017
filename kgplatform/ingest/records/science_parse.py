"""Science Parse output, which PeerRead and ASAP-Review use for the text of their papers."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec import Struct, field
from rapidfuzz import fuzz

from kgplatform.document import Document, Kind, Reference
from kgplatform.ingest.body import Body, Float, Passage
from kgplatform.ingest.entries import completed
from kgplatform.ingest.identifiers import find_year
from kgplatform.ingest.labels import caption_label
from kgplatform.ingest.records.fields import People, Record, names, typed
from kgplatform.ingest.values import tidy

# These give away the decision, so they must not pass for the paper's text.
_RUNNING_HEAD = re.compile(
    r"(?:(?:Published|Under review|Accepted) as an? (?:conference|workshop) (?:paper|contribution) at"
    r"|Workshop track -) \w+ \d{4}"
)
_FORMULA_NUMBER = re.compile(r"\s\((\d{1,3}[a-z]?)\)$")
_RELATION = re.compile(r"[=≤≥≈∝←→∼<>]")
_PROSE = re.compile(r"(?:\b(?:[a-z]{2,}|a),? ){4}")
_SAME_TEXT = 90


class _Section(Struct):
    heading: str | None = None
    text: str | None = None


class _Entry(Struct):
    title: str | None = None
    author: People = None
    authors: People = None
    venue: str | None = None
    year: int | str | None = None
    pattern: str | None = field(default=None, name="citeRegEx")


class _Paper(Struct, rename="camel"):
    title: str | None = None
    authors: People = None
    abstract_text: str | None = None
    year: int | str | None = None
    sections: list[_Section] | None = None
    references: list[_Entry] | None = None


class _File(Struct):
    id: str | int | None = None
    metadata: _Paper | None = None


def recognises(record: Record) -> bool:
    paper = record.get("metadata", record)
    return isinstance(paper, dict) and ("abstractText" in paper or {"sections", "references"} <= paper.keys())


def read(record: Record, source: str) -> list[Document]:
    file = typed(record, _File)
    paper = file.metadata or typed(record, _Paper)
    abstract = tidy(_RUNNING_HEAD.sub("", paper.abstract_text or ""))
    body = Body({})
    for index, section in enumerate(paper.sections or ()):
        heading = tidy(_RUNNING_HEAD.sub("", section.heading or ""))
        if heading:
            body.add_flat_heading(heading)
        elif index == 0 and fuzz.ratio(section.text or "", abstract or "", score_cutoff=_SAME_TEXT):
            continue
        for paragraph in _paragraphs(section.text or ""):
            _add(body, paragraph)
    document = Document(
        source,
        # The server's own output has a hash of the PDF as its id, and no "metadata".
        id=str(file.id) if file.metadata and file.id is not None else None,
        title=tidy(paper.title),
        authors=names(paper.authors),
        abstract=abstract,
        year=find_year(paper.year),
        references=tuple(
            entry for entry in map(_reference, paper.references or ()) if entry.raw or entry.label
        ),
    )
    return [body.finish(document, (), curated=False)]


def _paragraphs(text: str) -> Iterator[str]:
    """The lines of a section, joined again where a page or column broke a sentence."""
    pieces: list[str] = []
    for line in filter(None, map(tidy, _RUNNING_HEAD.sub("", text).split("\n"))):
        if pieces and not (line[0].islower() and _breaks_off(pieces[-1]) and not _formula_number(line)):
            yield " ".join(pieces)
            pieces = []
        pieces.append(line)
    if pieces:
        yield " ".join(pieces)


def _breaks_off(line: str) -> bool:
    return (line[-1].isalpha() or line[-1] in ",-") and _PROSE.search(line) is not None


def _formula_number(line: str) -> str | None:
    number = _FORMULA_NUMBER.search(line, max(0, len(line) - 8))
    return number[1] if number and _RELATION.search(line) and not _PROSE.search(line) else None


def _add(body: Body, text: str) -> None:
    caption = caption_label(text)
    if caption and caption.punctuated:
        body.add_float(Float(caption.kind, caption.label, Passage(""), Passage(text)))
    elif number := _formula_number(text):
        body.add(Kind.FORMULA, Passage(text), label=number)
    else:
        body.add(Kind.PARAGRAPH, Passage(text))


def _reference(entry: _Entry) -> Reference:
    return completed(
        Reference(
            title=tidy(entry.title),
            authors=names(entry.author or entry.authors),
            year=find_year(entry.year),
            venue=tidy((entry.venue or "").removeprefix("In ").rstrip(",. ")),
            # A numbered entry's pattern is its number.
            label=entry.pattern if entry.pattern and entry.pattern.isdigit() else None,
        )
    )
