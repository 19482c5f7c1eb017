"""The work that is handed to a worker process."""

from __future__ import annotations

from msgspec import Struct

from kgplatform.cypher.papers import read_documents
from kgplatform.document import Document
from kgplatform.errors import InputError
from kgplatform.generate.draft import Draft
from kgplatform.generate.reading_view import ReadingView, original_pdf, reading_view
from kgplatform.ingest.loading import IngestReport, load
from kgplatform.ingest.scope import ConceptScope
from kgplatform.naming import bare_subgraph
from kgplatform.service.uploads import Upload, read_upload, read_uploads
from kgplatform.service.workshop import Workshop
from kgplatform.suggestions import Suggestions, suggest


class Drafted(Struct, frozen=True):
    draft: Draft
    view: ReadingView | None


def draft(workshop: Workshop, *, paper: Upload | str, with_view: bool) -> Drafted:
    """Of an upload, or of the stored paper with this id."""
    workshop.announce("Reading the paper")
    document = _document(workshop, paper)
    written = workshop.draft(document, paper if isinstance(paper, str) else None)
    if not with_view:
        return Drafted(written, None)
    workshop.announce("Marking the evidence")
    pdf = original_pdf(document) if isinstance(paper, str) else paper.content
    return Drafted(written, reading_view(written, document, pdf))


def suggestions(workshop: Workshop, *, upload: Upload, limit: int) -> Suggestions:
    workshop.announce("Reading the paper")
    document = _document(workshop, upload)
    workshop.announce("Comparing with the library")
    return suggest(workshop.graph, bare_subgraph(workshop.graph, document), limit)


def ingest(workshop: Workshop, *, uploads: list[Upload], concepts: ConceptScope) -> IngestReport:
    workshop.announce("Reading the papers")
    report = IngestReport()
    load(workshop.graph, read_uploads(uploads, workshop.scratch, report), report, concepts)
    return report


def _document(workshop: Workshop, paper: Upload | str) -> Document:
    if isinstance(paper, Upload):
        return read_upload(paper, workshop.scratch)
    if found := read_documents(workshop.graph, [paper]).get(paper):
        return found
    raise InputError(paper, "the paper was removed from the library")
