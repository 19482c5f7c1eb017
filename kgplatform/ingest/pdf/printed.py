"""A PDF file as chunks in reading order: all that can be known before any has a role."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pymupdf

from kgplatform.document import HiddenText
from kgplatform.errors import InputError
from kgplatform.ingest.files import MEGABYTE, read_bytes
from kgplatform.ingest.pdf.chunks import Chunk
from kgplatform.ingest.pdf.cutting import build_chunks
from kgplatform.ingest.pdf.layout import Layout
from kgplatform.ingest.pdf.lines import Line, build_lines
from kgplatform.ingest.pdf.links import CitationLink, read_links
from kgplatform.ingest.pdf.margins import drop_line_numbers, drop_running_heads
from kgplatform.ingest.pdf.order import reading_order
from kgplatform.ingest.pdf.rows import column_starts
from kgplatform.ingest.pdf.sheets import BLANK, IMAGE_ONLY, Page, read_page
from kgplatform.text import squash

MAX_PAGES = 2000
MAX_BYTES = 512 * MEGABYTE
_MUPDF_ERRORS = (RuntimeError, ValueError, pymupdf.mupdf.FzErrorBase)


class Bookmark(NamedTuple):
    level: int
    title: str
    page: int


@dataclass(slots=True)
class Printed:
    chunks: list[Chunk]
    layout: Layout
    # The title in the file's properties. It may as well be a file name or a template's.
    stated_title: str
    bookmarks: list[Bookmark]
    links: list[CitationLink]
    # The running heads and stamps of the first page, where a paper prints its own DOI and date.
    imprint: list[str]
    hidden_text: list[HiddenText]
    warnings: list[str]


def read_printed(path: Path) -> Printed:
    with _open(path) as pdf:
        pages, links, warnings = _read_pages(path, pdf)
        bookmarks = [Bookmark(*entry) for entry in pdf.get_toc()]
        title = (pdf.metadata or {}).get("title") or ""
    sheets = [sheet for page in pages for sheet in page.sheets]
    drop_line_numbers(sheets)
    columns = column_starts(sheets)
    by_sheet = {sheet: build_lines(sheet, columns) for sheet in sheets}
    heads = drop_running_heads(by_sheet)
    lines = [line for lines in by_sheet.values() for line in reading_order(lines)]
    if not lines:
        raise InputError(path, f"the PDF {IMAGE_ONLY}")
    layout = Layout(lines)
    imprint = [*pages[0].stamps, *(line.text for line in heads if line.sheet.page <= 2)]
    hidden = _unprinted([text for page in pages for text in page.hidden_text], lines)
    return Printed(build_chunks(lines, layout), layout, title, bookmarks, links, imprint, hidden, warnings)


def _unprinted(hidden: list[HiddenText], lines: list[Line]) -> list[HiddenText]:
    """Typesetters leave invisible copies of captions and titles. They say nothing that a reader misses."""
    pages: dict[int, list[str]] = {passage.page: [] for passage in hidden}
    for line in lines if hidden else ():
        if line.sheet.page in pages:
            pages[line.sheet.page].append(line.text)
    shown = {page: squash(" ".join(texts)) for page, texts in pages.items()}
    return [passage for passage in hidden if squash(passage.text) not in shown[passage.page]]


def _open(path: Path) -> pymupdf.Document:
    data = read_bytes(path, MAX_BYTES)
    if b"%PDF-" not in data[:1024]:
        raise InputError(path, "the file is not a PDF")
    # MuPDF reports the flaws that it works around on standard output.
    pymupdf.TOOLS.mupdf_display_errors(False)
    pymupdf.TOOLS.reset_mupdf_warnings()
    # A file may be saved in several parts, each with an end of its own.
    whole = data.rfind(b"%%EOF") > data.rfind(b" obj")
    truncated = InputError(path, "the PDF is truncated. Download or copy it again")
    try:
        pdf = pymupdf.open(stream=data, filetype="pdf")
        count = 0 if pdf.needs_pass else pdf.page_count
    except _MUPDF_ERRORS as error:
        raise InputError(path, f"the PDF is damaged ({error})") if whole else truncated from error
    # MuPDF repairs half a file into one with blank pages, which would pass for a short paper.
    if not whole and pdf.is_repaired:
        raise truncated
    if pdf.needs_pass:
        raise InputError(path, "the PDF is encrypted. Save a copy without its password")
    if count == 0:
        raise InputError(path, "the PDF is empty: it has no pages")
    if count > MAX_PAGES:
        raise InputError(path, f"the PDF has {count} pages, more than the limit of {MAX_PAGES}")
    return pdf


def _read_pages(path: Path, pdf: pymupdf.Document) -> tuple[list[Page], list[CitationLink], list[str]]:
    pages, links = [], []
    targets: dict[str, tuple[int, float, float]] = {}
    troubles: dict[str, list[int]] = defaultdict(list)
    for number in range(pdf.page_count):
        try:
            page = read_page(loaded := pdf[number])
            links += read_links(loaded, targets)
        except _MUPDF_ERRORS:
            troubles["is damaged"].append(number + 1)
            continue
        pages.append(page)
        if page.trouble:
            troubles[page.trouble].append(number + 1)
    if not any(sheet.fragments for page in pages for sheet in page.sheets):
        trouble = min(troubles, key=lambda trouble: (trouble == BLANK, -len(troubles[trouble])))
        raise InputError(path, f"the PDF {trouble}")
    return (
        pages,
        links,
        [
            f"Page {number} {trouble}."
            for number, trouble in sorted((n, t) for t, ns in troubles.items() for n in ns)
        ],
    )
