"""Labelled reference strings, in GROBID's TEI and AnyStyle's XML."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lxml import etree

from kgplatform.document import Reference
from kgplatform.errors import InputError, KgpError
from kgplatform.ingest.files import read_bytes
from kgplatform.ingest.labels import entry_label
from kgplatform.ingest.references.parse import Piece, assemble
from kgplatform.text import squash

_FIELDS = {
    "author": "author",
    "editor": "editor",
    "date": "date",
    "title": "title",
    "journal": "venue",
    "container-title": "venue",
    "biblScope": "numbers",
    "volume": "numbers",
    "pages": "numbers",
    "url": "link",
    "doi": "link",
    "ptr": "link",
    "idno": "link",
}
_TEI_TITLES = {"a": "title", "j": "venue", "m": "book", "s": "other"}
_MEETING = re.compile(r"\b(?:proc|conf|sympos|workshop)", re.IGNORECASE)
_LEADING_IN = re.compile(r"\A\s*[Ii]n:?\s+")


@dataclass
class Example:
    pieces: list[Piece]

    @cached_property
    def reference(self) -> Reference:
        raw = " ".join("".join(text for _, text in self.pieces).split())
        return assemble(raw, ((field, re.sub(r"\s+", " ", text)) for field, text in self.pieces))


def is_held_out(reference: Reference) -> bool:
    """One work in ten, chosen by title, so that no spelling of a test work is trained on."""
    return zlib.crc32(squash(reference.title or reference.raw).encode()) % 10 == 0


def read_examples(folder: Path) -> list[Example]:
    """Every distinct labelled string in the XML files under `folder`."""
    examples: dict[str, Example] = {}
    for path in sorted(folder.rglob("*.xml")) if folder.is_dir() else [folder]:
        try:
            root = etree.fromstring(read_bytes(path), etree.XMLParser(resolve_entities=False, recover=True))
        except etree.XMLSyntaxError as error:
            raise InputError(path, f"the file is not XML: {error.msg}") from error
        for entry in root.iter("{*}bibl", "sequence") if root is not None else ():
            example = Example(_tidy(list(_pieces(entry))))
            if any(field != "other" for field, _ in example.pieces):
                examples.setdefault(example.reference.raw, example)
    if not examples:
        raise KgpError(f"{folder} has no labelled references. Give GROBID's or AnyStyle's training XML.")
    return list(examples.values())


def _pieces(entry: etree._Element) -> Iterator[Piece]:
    yield "other", entry.text or ""
    for child in entry.iterchildren("{*}*"):
        tag = etree.QName(child).localname
        field = _TEI_TITLES.get(child.get("level", ""), _FIELDS.get(tag, "other"))
        if child.get("type") == "collaboration":
            field = "author"
        if tag != "citation-number":
            yield field, "".join(child.itertext())
        yield "other", child.tail or ""


def _tidy(pieces: list[Piece]) -> list[Piece]:
    """Bring the two corpora to one convention."""
    has_title = any(field == "title" for field, _ in pieces)
    label, rest = entry_label(pieces[0][1])
    tidy = [("other", f"{rest} " if label else pieces[0][1])]
    for field, text in pieces[1:]:
        if field == "book":
            field = "venue" if has_title or _MEETING.search(text) else "title"
            has_title = has_title or field == "title"
        if field in ("venue", "editor") and (word := _LEADING_IN.match(text)):
            tidy.append(("other", word[0]))
            text = text[word.end() :]
        tidy.append((field, text))
    return tidy
