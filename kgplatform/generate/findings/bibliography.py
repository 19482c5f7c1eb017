"""Bibliography entries that are never cited, or that are there twice."""

from __future__ import annotations

import re
from collections.abc import Iterator

from kgplatform.document import Document, Reference
from kgplatform.generate.draft import Finding
from kgplatform.generate.evidence import entry, shortened
from kgplatform.generate.findings.paper_text import is_incomplete, texts
from kgplatform.resolve.resolver import Resolver
from kgplatform.resolve.work import Work
from kgplatform.text import squash

# With fewer cited, the likelier fault is that the markers were not read.
_LEAST_SHARE_CITED = 0.75
_NUMBER_LIST = r"(?:\d{1,3}\s?[-–—,;]\s?)*\d{1,3}"
_BRACKETED = re.compile(r"\[[^\[\]]{1,200}\]")
# Superscript and parenthesised markers look like any number beside a word or a bracket.
_ATTACHED = re.compile(
    rf"(?<=[^\s\d])(?<!\d\.){_NUMBER_LIST}|(?<=[.,;)] ){_NUMBER_LIST}|(?i:refs?\.? ){_NUMBER_LIST}"
)


def uncited_entries(document: Document) -> Iterator[Finding]:
    cited = {citation.reference for block in document.blocks for citation in block.citations}
    if len(cited) < _LEAST_SHARE_CITED * len(document.references) or is_incomplete(document):
        return
    text = "\n".join(text for _, text in texts(document))
    markers = [block.text[c.start : c.end] for block in document.blocks for c in block.citations]
    by_number = 2 * sum(not re.search(r"[^\W\d]", marker) for marker in markers) > len(markers)
    numbers, letters = _numbers_in_markers(document, text), squash(text)
    for index, reference in enumerate(document.references):
        if index in cited or not (reference.title and reference.year):
            continue
        if by_number:
            label = reference.label or str(index + 1)
            is_absent = label.isdigit() and int(label) not in numbers
        else:
            names = [
                squash(name) for name in (*Work.of_reference(reference).surnames[:1], reference.label) if name
            ]
            is_absent = bool(reference.authors) and not any(name in letters for name in names)
        if is_absent:
            text_of_finding = f"{_name(reference)} is in the bibliography but is never cited."
            yield Finding("uncited_reference", text_of_finding, (entry(document, index),))


def duplicate_entries(document: Document) -> Iterator[Finding]:
    resolver = Resolver([])
    first_entry: dict[Work, int] = {}
    for index, reference in enumerate(document.references):
        record = Work.of_reference(reference)
        if not (record.titles and record.titles[0].is_distinctive and record.authors):
            continue
        first = first_entry.setdefault(resolver.add(record), index)
        earlier = Work.of_reference(document.references[first])
        # Further apart, the two may be editions, or a conference paper and its journal version.
        same_time = abs((earlier.year or 0) - (reference.year or 0)) <= 1
        if first != index and same_time and earlier.titles[0].key == record.titles[0].key:
            text = f"{_name(reference)} is in the bibliography twice."
            yield Finding("duplicate_reference", text, (entry(document, first), entry(document, index)))


def _numbers_in_markers(document: Document, text: str) -> set[int]:
    """Every number that could be a citation in this paper's style, linked or not."""
    surroundings = [b.text[max(0, c.start - 1) : c.end + 1] for b in document.blocks for c in b.citations]
    bracketed = 2 * sum("[" in around or "]" in around for around in surroundings) > len(surroundings)
    numbers: set[int] = set()
    for marker in (_BRACKETED if bracketed else _ATTACHED).findall(
        text.replace("]-[", "-").replace("]–[", "-")
    ):
        for first, last in re.findall(r"(?<!\d)(\d{1,3})(?!\d)(?:\s?[-–—]+\s?(\d{1,3}))?", marker):
            numbers.update((int(first), *range(int(first), int(last or first) + 1)))
    return numbers


def _name(reference: Reference) -> str:
    title = f"“{shortened(reference.title or '', 120)}”"
    return f"Entry [{reference.label}], {title}," if reference.label else title
