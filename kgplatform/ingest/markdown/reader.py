"""From a Markdown file to a `Document`."""

from __future__ import annotations

import re
from pathlib import Path

from kgplatform.document import Document
from kgplatform.errors import InputError
from kgplatform.ingest.files import MEGABYTE, read_text
from kgplatform.ingest.linking import link
from kgplatform.ingest.markdown.bibliography import split_bibliography
from kgplatform.ingest.markdown.blocks import read_blocks
from kgplatform.ingest.markdown.chunks import Form, read_chunks
from kgplatform.ingest.markdown.front import read_front
from kgplatform.ingest.markdown.line_numbers import without_line_numbers

# Room for a book, or for a paper with its images embedded.
MAX_BYTES = 64 * MEGABYTE

_METADATA = re.compile(r"\A---\n(?:[\w-]+:.*\n(?:[ -].*\n)*?)+---\n")


def read_markdown(path: Path) -> Document:
    text = without_line_numbers(_METADATA.sub(_title_heading, read_text(path, MAX_BYTES)))
    chunks = read_chunks(text)
    front = read_front(chunks)
    body, references = split_bibliography(front.body)
    blocks, superscripts = read_blocks(body)
    if not (blocks or references or front.title or front.abstract):
        raise InputError(path, "the file has no text")
    document = Document(
        source=str(path),
        title=front.title,
        authors=front.authors,
        abstract=front.abstract,
        blocks=tuple(blocks),
        references=tuple(references),
        warnings=tuple(
            f"the converter could not read a page: {chunk.text}"
            for chunk in chunks
            if chunk.form is Form.MISSING_PAGE
        ),
    )
    return link(document, superscripts)


def _title_heading(metadata: re.Match[str]) -> str:
    """Of a YAML header, only the title is a part of the paper."""
    title = re.search(r"^title: *[\"']?(.+?)[\"']?$", metadata[0], re.MULTILINE)
    return f"# {title[1]}\n\n" if title else ""
