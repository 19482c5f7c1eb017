"""XML: JATS articles and GROBID's TEI."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from kgplatform.document import Document
from kgplatform.errors import InputError
from kgplatform.ingest.files import NotPapers
from kgplatform.ingest.markup.jats import read_article
from kgplatform.ingest.markup.tei import read_tei
from kgplatform.ingest.markup.tree import parse

_READERS = {"article": read_article, "TEI": read_tei}


def read_xml(path: Path) -> Iterator[Document | InputError]:
    """Each paper in the file, which may be a set of them or the envelope of an archive's answer."""
    root = parse(path)
    papers = [
        paper
        for paper in root.iter(*_READERS)
        if any(part.tag in ("front", "body", "teiHeader", "text") for part in paper)
        and next(paper.iterancestors(*_READERS), None) is None
    ]
    if not papers:
        raise NotPapers(path, f"neither a JATS <article> nor a <TEI> document, but <{root.tag}>")
    for paper in papers:
        document = _READERS[paper.tag](paper, str(path))
        if document.title or document.doi or document.abstract or document.blocks or document.references:
            yield document
        else:
            yield InputError(
                path, f"line {paper.sourceline}: the <{paper.tag}> has no title, text or references"
            )
