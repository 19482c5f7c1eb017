"""The sections, paragraphs, figures, tables and formulas of a JATS article."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from kgplatform.document import Kind
from kgplatform.ingest.body import Body, Float, Passage, float_number
from kgplatform.ingest.labels import caption_label, heading_label
from kgplatform.ingest.markup.tree import Element, Text, first, plain

_SECTIONS = ("sec", "app", "ack", "notes")
_FLOATS = {"fig": Kind.FIGURE, "table-wrap": Kind.TABLE, "chem-struct-wrap": Kind.FIGURE}
_GROUPS = {
    *("app-group", "boxed-text", "def", "def-item", "def-list", "disp-formula-group", "disp-quote"),
    *("fig-group", "list", "list-item", "statement", "table-wrap-group"),
}
_PARAGRAPHS = ("p", "preformat", "code", "term")
_DISPLAYED = {"disp-formula", "list", "def-list", "disp-quote", "disp-formula-group", "statement"}
_SET_ASIDE = {*_FLOATS, "fig-group", "table-wrap-group", "boxed-text"}
_NOT_RUNNING_TEXT = {"fn", "object-id", "supplementary-material", "media", "annotation", "annotation-xml"}
_NOTE_MARKERS = ("fn", "table-fn", "author-notes", "aff", "corresp")
_SPACED = {"p", "title", "break", "label", "list-item"}
_TEX_DOCUMENT = re.compile(r"\\begin\{document\}(.*)\\end\{document\}")


def read_body(article: Element) -> Body:
    apart = article.xpath("(floats-group|floats-wrap)//*[self::fig or self::table-wrap]")
    body = Body({item.get("id", f"#{index}"): _float(item) for index, item in enumerate(apart)})
    for part in article.xpath("body|floats-group/boxed-text"):
        _add_children(body, part, 0)
    body.add_unmentioned_floats()
    for part in article.iterfind("back"):
        _add_children(body, part, 0)
    return body


def paragraphs(parent: Element) -> Iterator[str]:
    """The text of an abstract or a report, with the titles of its parts."""
    for part in parent.xpath(".//p[not(ancestor::p or ancestor::caption)]|.//sec/title"):
        text = running_text(part).text
        if text and not text.startswith("DOI:"):
            yield text if part.tag == "p" else f"{text.rstrip(':.')}:"


def running_text(element: Element) -> Passage:
    text = Text()
    _add_inline(text, element)
    return text.take()


def _add_children(body: Body, parent: Element, level: int) -> None:
    for child in parent:
        _add_block(body, child, level)


def _add_block(body: Body, element: Element, level: int) -> None:
    if element.tag in _SECTIONS:
        _add_section(body, element, level)
    elif element.tag in _PARAGRAPHS:
        _add_paragraph(body, element, level)
    elif element.tag in _FLOATS or element.tag == "disp-formula":
        item = _float(element)
        if item.content.text or item.kind is not Kind.FORMULA or item.label:
            body.add_float(item, element.get("id"))
    elif element.tag in _GROUPS:
        _add_children(body, element, level)
    elif element.tag == "caption":  # Of a box or a group of figures.
        body.add(Kind.PARAGRAPH, running_text(element))


def _add_section(body: Body, section: Element, level: int) -> None:
    if section.find("ref-list") is not None and section.find("p") is None:
        return
    text = Text()
    printed = first(section, "label")
    for part in section.iterchildren("label", "title"):
        text.separate()
        _add_inline(text, part)
    heading = text.take()
    if not heading.text and section.tag == "ack" and section.find("sec") is None:
        heading = Passage("Acknowledgements")
    number = heading_label(f"{printed} X" if printed else heading.text)
    # Without a <label>, the "A" of "A Simple Bound" is a word.
    is_word = not printed and heading.text[1:2] == " " and heading.text[0].isalpha() and section.tag != "app"
    label = _unprinted_label(section) or (number.label if number and not is_word else printed)
    body.add(Kind.HEADING, heading, section.get("id"), label, level + 1)
    _add_children(body, section, level + bool(heading.text))


def _add_paragraph(body: Body, paragraph: Element, level: int) -> None:
    """A formula or list parts the paragraph that holds it. A figure or table waits until its end."""
    text = Text()
    later: list[Element] = []

    def add_block(child: Element) -> None:
        if child.tag in _DISPLAYED and child.getparent() is paragraph:
            body.add(Kind.PARAGRAPH, text.take())
            _add_block(body, child, level)
        else:
            later.append(child)

    _add_inline(text, paragraph, add_block)
    body.add(Kind.PARAGRAPH, text.take())
    for child in later:
        _add_block(body, child, level)


def _add_inline(text: Text, element: Element, add_block: Callable[[Element], None] | None = None) -> None:
    def add(child: Element) -> None:
        if child.tag == "xref":
            if child.get("ref-type") not in _NOTE_MARKERS:
                text.add_marked(child, child.get("rid", "").split(), add)
        elif add_block and (child.tag in _DISPLAYED or child.tag in _SET_ASIDE):
            add_block(child)
        elif child.tag in ("inline-formula", "disp-formula") and child.find(".//xref") is None:
            text.add(_formula(child))
        elif child.tag in _SPACED:
            text.separate()
            text.add_content(child, add)
            text.separate()
        elif child.tag not in _NOT_RUNNING_TEXT and child.tag not in _SET_ASIDE:
            text.add_content(child, add)

    text.add_content(element, add)


def _unprinted_label(element: Element) -> str | None:
    return next((label.get("alt") for label in element.iterchildren("label") if not plain(label)), None)


def _formula(formula: Element) -> str:
    """Its TeX if it has any, else the characters of its MathML or text."""
    if tex := first(formula, ".//tex-math", ".//annotation[@encoding='application/x-tex']"):
        # PubMed Central wraps each formula in a whole LaTeX document.
        inner = _TEX_DOCUMENT.search(tex) if tex.endswith("\\end{document}") else None
        tex = (inner[1] if inner else tex).strip("$ ")
        return rf"\({tex}\)" if formula.tag == "inline-formula" else tex
    text = Text()

    def add(child: Element) -> None:
        if child.tag not in ("label", "caption", *_NOT_RUNNING_TEXT):
            text.add_content(child, add)

    text.add_content(formula, add)
    return text.take().text


def _float(element: Element) -> Float:
    printed = first(element, "label") or ""
    kind = _FLOATS.get(element.tag, Kind.FORMULA)
    caption = Text()
    parts = element.findall("caption")
    if parts and kind is not Kind.FORMULA:
        caption.add(f"{printed} ")
    for part in parts:
        _add_inline(caption, part)
    passage = caption.take()
    if kind is Kind.FORMULA:
        return Float(kind, float_number(printed), Passage(_formula(element)), passage)
    content = Text()
    for words in element.iterchildren("alt-text"):
        _add_inline(content, words)
    rows = element.xpath(".//*[self::tr or self::row][not(ancestor::td)]")
    content.add_rows(rows, lambda cell: _add_inline(content, cell))
    found = None if printed else caption_label(passage.text)
    return Float(
        kind,
        found.label if found else float_number(printed) or _unprinted_label(element),
        content.take(),
        passage,
    )
