"""Parsing XML safely, and reading running text out of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from html.entities import html5
from pathlib import Path
from typing import TypeAlias

from lxml import etree

from kgplatform.errors import InputError
from kgplatform.ingest.body import Mark, Passage
from kgplatform.ingest.files import MEGABYTE, read_bytes

MAX_BYTES = 100 * MEGABYTE
CELL_SEPARATOR = " | "

Element: TypeAlias = etree._Element


def parse(path: Path) -> Element:
    """The root element, without namespaces. No DTD is loaded and no entity of the file's is expanded."""
    # libxml2 itself refuses elements nested more than 256 deep.
    parser = etree.XMLParser(
        resolve_entities=False, load_dtd=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(read_bytes(path, MAX_BYTES).lstrip(), parser)
    except etree.XMLSyntaxError as error:
        cause = error.msg.partition(", line ")[0].partition(", use XML_PARSE")[0].strip()
        raise InputError(path, f"line {error.lineno}: not well-formed XML ({cause})") from error
    for element in root.iter(etree.Element):
        if element.tag[0] == "{":
            element.tag = element.tag.partition("}")[2]
    return root


class Text:
    """Running text with its white space collapsed, and the marks in it."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._marks: list[Mark] = []
        self._length = 0
        # What goes before the next word. It is held back so that no text starts or ends with it.
        self._gap = ""

    def add(self, text: str | None) -> None:
        if not text:
            return
        if text[0].isspace():
            self.separate()
        if words := " ".join(text.split()):
            self._parts.append(self._gap + words if self._parts else words)
            self._length += len(self._parts[-1])
            self._gap = " " if text[-1].isspace() else ""

    def separate(self, gap: str = " ") -> None:
        self._gap = gap if gap != " " else self._gap or gap

    def add_content(self, element: Element, add_child: Callable[[Element], None]) -> None:
        """Add what is inside `element`, leaving its child elements to `add_child`."""
        self.add(element.text)
        for child in element:
            if child.tag is etree.Entity:
                # The JATS DTD names characters as HTML does. Any other entity stays as it is written.
                self.add(html5.get(f"{child.name};", child.text))
            else:
                add_child(child)
            self.add(child.tail)

    def add_marked(self, element: Element, keys: Iterable[str], add_child: Callable[[Element], None]) -> None:
        start = self._length
        self.add_content(element, add_child)
        self._marks += [Mark(start, self._length, key) for key in keys]

    def add_rows(self, rows: Iterable[Element], add_cell: Callable[[Element], None]) -> None:
        for row in rows:
            self.separate("\n")
            for index, cell in enumerate(row.iterchildren(etree.Element)):
                if index:
                    self.add(CELL_SEPARATOR)
                add_cell(cell)

    def take(self) -> Passage:
        """The text so far; what is added next begins a new passage."""
        text = "".join(self._parts)
        marks = []
        for start, end, key in self._marks:
            # A marker with no text of its own, as inside a range, takes the character before it.
            start = start + text[start].isspace() if start < end else end - 1
            if start >= 0:
                marks.append(Mark(start, end, key))
        self._parts, self._marks, self._length = [], [], 0
        return Passage(text, tuple(marks))


def plain(element: Element | None) -> str:
    if element is None:
        return ""
    if not len(element):
        return " ".join((element.text or "").split())
    text = Text()

    def add(child: Element) -> None:
        text.add_content(child, add)

    text.add_content(element, add)
    return text.take().text


def first(parent: Element, *paths: str) -> str | None:
    """The first text at any of `paths`, tried in order."""
    return next(
        (text for path in paths for element in parent.iterfind(path) if (text := plain(element))), None
    )
