"""From a Markdown file to a `Document`."""

from __future__ import annotations

import re
from pathlib import Path

from msgspec.structs import replace

from kgplatform.document import Block, Document, Kind
from kgplatform.errors import InputError
from kgplatform.ingest.files import MEGABYTE, read_text
from kgplatform.ingest.labels import CaptionLabel, caption_label
from kgplatform.ingest.linking import link
from kgplatform.ingest.linking.numbered import Span
from kgplatform.ingest.markdown.bibliography import split_bibliography
from kgplatform.ingest.markdown.chunks import Chunk, Form, read_chunks
from kgplatform.ingest.markdown.front import read_front
from kgplatform.ingest.markdown.inline import plain, table_text, with_superscripts
from kgplatform.ingest.markdown.line_numbers import without_line_numbers
from kgplatform.ingest.markdown.outline import Outline

# Room for a book, or for a paper with its images embedded.
MAX_BYTES = 64 * MEGABYTE

_METADATA = re.compile(r"\A---\n(?:[\w-]+:.*\n(?:[ -].*\n)*?)+---\n")
_FOOTNOTE = re.compile(r"Footnote(?:text)? ?(?P<mark>\S{0,3}):|<sup>")
_ABOUT_AUTHORS = re.compile(
    r"correspond|equal(?:ly)? contrib|contributed equally|work (?:was )?done|\S@\S", re.IGNORECASE
)
_FLOATS = (Kind.FIGURE, Kind.TABLE)


def read_markdown(path: Path) -> Document:
    text = without_line_numbers(_METADATA.sub("", read_text(path, MAX_BYTES)))
    chunks = read_chunks(text)
    front = read_front(chunks)
    body, references = split_bibliography(front.body)
    blocks, superscripts = _blocks(_rejoined(body))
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


def _caption(chunks: list[Chunk], index: int) -> CaptionLabel | None:
    """The label of a chunk that is a caption, and not a paragraph that opens with "Table 2 shows"."""
    chunk = chunks[index]
    if (
        chunk.form not in (Form.TEXT, Form.HEADING, Form.IMAGE)
        or chunk.text.lstrip("*_")[:1] not in "FTSECAGP"
    ):
        return None
    printed = caption_label(plain(chunk.text[:80]))
    if printed is None or printed.punctuated:
        return printed
    beside = any(near.form in (Form.TABLE, Form.IMAGE) for near in chunks[max(0, index - 1) : index + 2])
    return (
        printed if beside and not printed.rest[:1].islower() and printed.rest[:1] not in (",", "(") else None
    )


def _rejoined(chunks: list[Chunk]) -> list[Chunk]:
    """With the paragraphs that a page, column or float cut in two made whole."""
    joined: list[Chunk] = []
    unfinished = None
    for index, chunk in enumerate(chunks):
        is_aside = chunk.form in (Form.TABLE, Form.IMAGE, Form.CODE, Form.MISSING_PAGE)
        if chunk.form is Form.TEXT and _FOOTNOTE.match(chunk.text):
            if not _ABOUT_AUTHORS.search(chunk.text):
                joined.append(chunk)
        elif is_aside or _caption(chunks, index):
            joined.append(chunk)
        elif unfinished is not None and chunk.form is Form.TEXT and chunk.text[:1].islower():
            first = joined[unfinished].text
            whole = first[:-1] + chunk.text if re.search(r"[a-z]-\Z", first[-2:]) else f"{first} {chunk.text}"
            joined[unfinished] = joined[unfinished]._replace(text=whole)
            unfinished = unfinished if _is_unfinished(whole) else None
        else:
            unfinished = (
                len(joined) if chunk.form in (Form.TEXT, Form.ITEM) and _is_unfinished(chunk.text) else None
            )
            joined.append(chunk)
    return joined


def _is_unfinished(text: str) -> bool:
    return not text.rstrip('*_"”').endswith((".", "?", "!", ":"))


def _blocks(chunks: list[Chunk]) -> tuple[list[Block], dict[int, list[Span]]]:
    blocks: list[Block] = []
    superscripts: dict[int, list[Span]] = {}
    outline = Outline()
    taken = None
    for index, chunk in enumerate(chunks):
        if index == taken or chunk.form is Form.MISSING_PAGE:
            continue
        if printed := _caption(chunks, index):
            wanted = (Form.TABLE, Form.IMAGE) if printed.kind is Kind.TABLE else (Form.IMAGE, Form.TABLE)
            following = chunks[index + 1] if index + 1 < len(chunks) else None
            is_free = bool(blocks) and blocks[-1].kind in _FLOATS and blocks[-1].label is None
            if is_free and (
                blocks[-1].kind is printed.kind or not following or following.form is not wanted[0]
            ):
                blocks[-1] = replace(blocks[-1], kind=printed.kind, label=printed.label)
            else:
                # Nougat leaves out the picture, and Docling puts it after the caption.
                if following and following.form is wanted[0] and not _caption(chunks, index + 1):
                    taken = index + 1
                content = (
                    table_text(following.text)
                    if taken == index + 1 and following and following.form is Form.TABLE
                    else ""
                )
                blocks.append(Block(printed.kind, content, label=printed.label))
            text, superscripts[len(blocks)] = with_superscripts(chunk.text)
            blocks.append(Block(Kind.CAPTION, text, caption_of=len(blocks) - 1))
        elif chunk.form is Form.HEADING:
            if text := plain(chunk.text):
                blocks.append(outline.heading(text, chunk.level))
        elif chunk.form is Form.FORMULA:
            blocks.append(Block(Kind.FORMULA, chunk.text, label=chunk.label))
        elif chunk.form is Form.TABLE:
            blocks.append(Block(Kind.TABLE, table_text(chunk.text)))
        elif chunk.form is Form.IMAGE:
            blocks.append(Block(Kind.FIGURE, ""))
        else:
            text, spans = with_superscripts(chunk.text)
            if any(map(str.isalnum, text)):
                superscripts[len(blocks)] = spans
                blocks.append(Block(Kind.PARAGRAPH, text))
    return blocks, superscripts
