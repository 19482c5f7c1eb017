"""A `Document`'s structure as a JATS article."""

from __future__ import annotations

import re
from collections.abc import Sequence

from lxml import etree

from kgplatform.document import Block, Document, Kind, Reference
from kgplatform.ingest.labels import caption_label, heading_label
from kgplatform.ingest.markup.tree import CELL_SEPARATOR, Element
from kgplatform.ingest.names import surname

_TAGS = {Kind.HEADING: "sec", Kind.FIGURE: "fig", Kind.TABLE: "table-wrap", Kind.FORMULA: "disp-formula"}
_REF_TYPES = {**_TAGS, Kind.TABLE: "table"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ROW = re.compile(r"[^\n]+")
# Elements whose white space is no part of the text, and so may be indented.
_LAYOUT = (
    *(
        "article",
        "front",
        "journal-meta",
        "article-meta",
        "contrib-group",
        "body",
        "sec",
        "fig",
        "table-wrap",
    ),
    *("table", "back", "ref-list", "ref", "citation-alternatives"),
)


def to_jats(document: Document) -> str:
    article = etree.Element("article", {"dtd-version": "1.3"})
    _write_front(_add(article, "front"), document)
    _write_body(_add(article, "body"), document.blocks)
    if document.references:
        entries = _add(_add(article, "back"), "ref-list")
        for index, reference in enumerate(document.references):
            _write_reference(_add(entries, "ref", id=f"ref{index}"), reference)
    _indent(article, 0)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{etree.tostring(article, encoding="unicode")}\n'


def _write_front(front: Element, document: Document) -> None:
    if document.venue:
        _add(_add(_add(front, "journal-meta"), "journal-title-group"), "journal-title", document.venue)
    meta = _add(front, "article-meta")
    _write_ids(meta, "article-id", document)
    _add(_add(meta, "title-group"), "article-title", document.title or "")
    if document.authors:
        group = _add(meta, "contrib-group")
        for author in document.authors:
            _write_name(_add(group, "contrib", contrib_type="author"), author)
    if document.year:
        _add(_add(meta, "pub-date"), "year", str(document.year))
    if document.abstract:
        _add(_add(meta, "abstract"), "p", document.abstract)


def _write_body(body: Element, blocks: Sequence[Block]) -> None:
    captions: dict[int | None, Block] = {}
    for block in blocks:
        if block.caption_of is not None:
            captions.setdefault(block.caption_of, block)
    sections = [(0, body)]
    for index, block in enumerate(blocks):
        if block.kind is Kind.HEADING:
            while len(sections) > 1 and sections[-1][0] >= block.level:
                sections.pop()
            sections.append((block.level, _add(sections[-1][1], "sec", id=f"block{index}")))
            _write_heading(sections[-1][1], block)
        elif block.kind in _TAGS:
            _write_float(
                _add(sections[-1][1], _TAGS[block.kind], id=f"block{index}"), block, captions.get(index)
            )
        elif block.kind is Kind.PARAGRAPH:
            _write_text(_add(sections[-1][1], "p"), block)
        elif captions.get(block.caption_of) is not block:
            _write_float(_add(sections[-1][1], "fig"), Block(Kind.FIGURE, ""), block)


def _write_heading(section: Element, heading: Block) -> None:
    number = heading_label(heading.text)
    rest = number.rest if number and number.label == heading.label else heading.text
    start = _write_label(section, heading.label, heading.text, rest)
    _write_text(_add(section, "title"), heading, start)


def _write_float(element: Element, block: Block, caption: Block | None) -> None:
    text, start = caption.text if caption else "", 0
    if block.kind is not Kind.FORMULA:
        number = caption_label(text)
        start = _write_label(element, block.label, text, number.rest if number else text)
    elif block.label:
        _add(element, "label", f"({block.label})")
    if caption:
        _write_text(_add(_add(element, "caption"), "p"), caption, start)
    if block.kind is Kind.FORMULA:
        _add(element, "tex-math", block.text)
    elif block.text and block.kind is Kind.FIGURE:
        _add(element, "alt-text", block.text)
    elif block.text:
        table = _add(element, "table")
        for line in _ROW.finditer(block.text):
            row, start = _add(table, "tr"), line.start()
            for cell in line[0].split(CELL_SEPARATOR):
                _write_text(_add(row, "td"), block, start, start + len(cell))
                start += len(cell) + len(CELL_SEPARATOR)


def _write_label(parent: Element, label: str | None, text: str, rest: str) -> int:
    """Write the number that opens `text`, if a space sets it off, and return where the `rest` begins."""
    start = len(text) - len(rest)
    if start and (not rest or text[start - 1].isspace()):
        _add(parent, "label", text[:start].strip())
        return start
    # A label's text is printed, so a number that the text lacks goes into an attribute.
    if label:
        _add(parent, "label", alt=label)
    return 0


def _write_text(element: Element, block: Block, start: int = 0, end: int | None = None) -> None:
    """Write `block.text[start:end]` with an <xref> round each marker. Markers that overlap share one."""
    end = len(block.text) if end is None else end
    markers = [(each.start, each.end, "bibr", f"ref{each.reference}") for each in block.citations] + [
        (each.start, each.end, _REF_TYPES[each.kind], f"block{each.target}")
        for each in block.cross_references
        if each.target is not None and each.kind in _REF_TYPES
    ]
    inside = sorted((m for m in markers if start <= m[0] < m[1] <= end), key=lambda marker: marker[0])
    element.text = _legal(block.text[start : inside[0][0] if inside else end])
    position = start
    for index, (first, last, ref_type, target) in enumerate(inside):
        if first >= position:
            xref = _add(element, "xref", block.text[first:last], ref_type=ref_type, rid=target)
            position = last
        else:
            xref.set("rid", f"{xref.get('rid')} {target}")
        following = inside[index + 1][0] if index + 1 < len(inside) else end
        xref.tail = _legal(block.text[position:following])


def _write_reference(entry: Element, reference: Reference) -> None:
    if reference.label:
        _add(entry, "label", reference.label)
    forms = _add(entry, "citation-alternatives") if reference.raw else entry
    if reference.raw:
        _add(forms, "mixed-citation", reference.raw)
    # A source without a title is read as a book's title, unless the entry says that it is a journal's.
    fields = _add(forms, "element-citation", publication_type="other" if reference.title else "journal")
    if reference.authors:
        group = _add(fields, "person-group", person_group_type="author")
        for author in reference.authors:
            _write_name(group, author)
    for tag, value in {
        "article-title": reference.title,
        "source": reference.venue,
        "year": reference.year,
    }.items():
        if value:
            _add(fields, tag, str(value))
    _write_ids(fields, "pub-id", reference)
    if reference.url or not len(fields):
        _add(fields, "uri" if reference.url else "comment", reference.url or reference.id or "")


def _write_ids(parent: Element, tag: str, work: Document | Reference) -> None:
    pmid = next((each.removeprefix("pmid:") for each in work.external_ids if each.startswith("pmid:")), None)
    for scheme, value in {"doi": work.doi, "arxiv": work.arxiv_id, "pmid": pmid}.items():
        if value:
            _add(parent, tag, value, pub_id_type=scheme)


def _write_name(parent: Element, author: str) -> None:
    given, family, suffix = author.rpartition(surname(author) or author)
    if not given.strip() or suffix.strip(" JrSIV.") or "," in author or not family[0].isalpha():
        _add(parent, "collab", author)
        return
    name = _add(parent, "name")
    for tag, part in {"surname": family, "given-names": given, "suffix": suffix}.items():
        if part.strip():
            _add(name, tag, part.strip())


def _add(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
    element = etree.SubElement(
        parent, tag, {name.replace("_", "-"): value for name, value in attributes.items()}
    )
    element.text = _legal(text)
    return element


def _legal(text: str) -> str | None:
    return _NOT_XML.sub("\ufffd", text) or None


def _indent(element: Element, depth: int) -> None:
    if element.tag in _LAYOUT and len(element):
        element.text = "\n" + "  " * (depth + 1)
        for child in element:
            child.tail = element.text
            _indent(child, depth + 1)
        child.tail = "\n" + "  " * depth
