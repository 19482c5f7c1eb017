"""Bibliography entries that are never cited, or that are there twice."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from rapidfuzz import fuzz

from kgplatform.cypher.texts import has_pages
from kgplatform.document import Document, Reference
from kgplatform.generate.draft import Finding
from kgplatform.generate.evidence import entry, shortened
from kgplatform.generate.findings.paper_text import is_incomplete, listed, whole_text
from kgplatform.resolve.resolver import Resolver
from kgplatform.resolve.work import Work
from kgplatform.text import plain_words, squash

# With fewer cited, the likelier fault is that the markers were not read.
_LEAST_SHARE_CITED = 0.75
# Floats are read out of turn, and so are their citations.
_LEAST_SHARE_IN_ORDER = 0.9
_MISSPELT = 85
_PART = re.compile(r"(?i)\b(?:chap(?:ter)?\.? \d|part [\dIV]+\b|errat|corrigend|supplement)")
_NUMBER_LIST = r"(?:\d{1,3}\s?[-–—,;]\s?)*\d{1,3}"
_BRACKETED = re.compile(r"\[[^\[\]]{1,200}\]")
# Superscript and parenthesised markers look like any number beside a word or a bracket.
_ATTACHED = re.compile(
    rf"(?:(?<=[^\s\d=<>±/-])(?<!\d\.)|(?<=[.,;)] )|(?i:refs?\.? )){_NUMBER_LIST}(?![\d%°]|\.\d)"
)
_LOCATOR = re.compile(
    r"(?i)\b(?:ch(?:apter)?|p+|pages?|sec(?:tion)?|theorem|lemma|eq|table|fig(?:ure)?)\.? ?\d+"
)
_DATE = re.compile(r"(?:1[89]|20)\d\d[a-z]?|al|press|forthcoming|submitted|nd|d")
# From a first author to the year, in words.
_LONGEST_CITATION = 10


def uncited_entries(document: Document) -> Iterator[Finding]:
    cited = {citation.reference for block in document.blocks for citation in block.citations}
    uncited = len(document.references) - len(cited)
    if not cited or uncited > max(1, (1 - _LEAST_SHARE_CITED) * len(document.references)):
        return
    # A text without pages came through a converter, which may have dropped a table with its citations.
    if not uncited or document.warnings or not has_pages(document):
        return
    markers = [block.text[c.start : c.end] for block in document.blocks for c in block.citations]
    by_number = 2 * sum(not re.search(r"[^\W\d]", marker) for marker in markers) > len(markers)
    numbers = _numbers_in_markers(document, whole_text(document))
    checked = len(document.references)
    if is_incomplete(document):
        # In the order of citation, what only the absent appendix cites comes last.
        checked = max(cited) if by_number and _is_in_order_of_citation(document) else 0
    absent = []
    for index, reference in enumerate(document.references[:checked]):
        # Anything less may be the rest of another entry.
        if index in cited or not (reference.year and (reference.title or reference.label)):
            continue
        if by_number:
            label = reference.label or str(index + 1)
            is_absent = label.isdigit() and int(label) not in numbers
        else:
            is_absent = bool(reference.authors) and not _may_be_named(document, reference)
        if is_absent:
            absent.append(index)
    if absent:
        first, *more = (document.references[index] for index in absent)
        labels = [f"[{reference.label}]" for reference in (first, *more) if reference.label]
        entries = f"Entries {listed(labels)}" if len(labels) == len(absent) else f"{len(absent)} entries"
        subject = f"{entries} are" if more else f"{_name(first)} is"
        evidence = tuple(entry(document, index) for index in absent)
        yield Finding("uncited_reference", f"{subject} in the bibliography but never cited.", evidence)


def duplicate_entries(document: Document) -> Iterator[Finding]:
    resolver = Resolver([])
    entries: dict[tuple[Work, str], list[int]] = {}
    for index, reference in enumerate(document.references):
        record = Work.of_reference(reference)
        if record.titles and record.titles[0].is_distinctive and record.authors:
            title = record.titles[0].key
            entries.setdefault((resolver.add(record), title), []).append(index)
    for first, *others in entries.values():
        reference = document.references[first]
        if repeats := [
            index for index in others if _is_repeat(document, reference, document.references[index])
        ]:
            times = f"{len(repeats) + 1} times" if repeats[1:] else "twice"
            evidence = tuple(entry(document, index) for index in (first, *repeats[:2]))
            yield Finding(
                "duplicate_reference", f"{_name(reference)} is in the bibliography {times}.", evidence
            )


def _is_in_order_of_citation(document: Document) -> bool:
    order = dict.fromkeys(citation.reference for block in document.blocks for citation in block.citations)
    return sum(a < b for a, b in pairwise(order)) >= _LEAST_SHARE_IN_ORDER * (len(order) - 1) > 3


def _is_repeat(document: Document, first: Reference, second: Reference) -> bool:
    # A neural converter may print an entry again in place of the next.
    if first.raw == second.raw and not has_pages(document):
        return False
    # Parts of one book, or volumes of one series, share a title.
    if any(_PART.search(entry.raw) for entry in (first, second)) and squash(first.raw) != squash(second.raw):
        return False
    # Further apart, the two may be editions, or a conference paper and its journal version.
    return abs((first.year or 0) - (second.year or 0)) <= 1


def _may_be_named(document: Document, reference: Reference) -> bool:
    """Whether its key is in the text, or its first author before a date, other than in others' citations."""
    first_author = Work.of_reference(reference).surnames[:1]
    confusable = {
        index
        for index, other in enumerate(document.references)
        if other.year == reference.year and Work.of_reference(other).surnames[:1] == first_author
    }
    pieces = [document.abstract or "", document.loose_text]
    for block in document.blocks:
        text = block.text
        for c in block.citations:
            if c.reference not in confusable:
                text = text[: c.start] + " " * (c.end - c.start) + text[c.end :]
        pieces.append(text)
    words = plain_words(" ".join(pieces))
    if reference.label and squash(reference.label) in "".join(words):
        return True
    dates = [at for at, word in enumerate(words) if _DATE.fullmatch(word)]
    dated = {word for at in dates for word in words[max(0, at - _LONGEST_CITATION) : at]}
    # The entry's first words too, in case its authors were misread.
    opening = [word for word in plain_words(reference.raw)[:2] if len(word) > 3]
    names = [*first_author, *opening]
    return not names or any(_is_spelling(name, word) for name in names for word in dated)


def _is_spelling(name: str, word: str) -> bool:
    return name == word or (len(name) > 4 and (name in word or fuzz.ratio(name, word) >= _MISSPELT))


def _numbers_in_markers(document: Document, text: str) -> set[int]:
    """Every number that could be a citation in this paper's style, linked or not."""
    surroundings = [b.text[max(0, c.start - 1) : c.end + 1] for b in document.blocks for c in b.citations]
    bracketed = 2 * sum("[" in around or "]" in around for around in surroundings) > len(surroundings)
    numbers: set[int] = set()
    for marker in (_BRACKETED if bracketed else _ATTACHED).findall(
        text.replace("]-[", "-").replace("]–[", "-")
    ):
        for first, last in re.findall(
            r"(?<!\d)(\d{1,3})(?!\d)(?:\s?[-–—]+\s?(\d{1,3}))?", _LOCATOR.sub("", marker)
        ):
            numbers.update((int(first), *range(int(first), int(last or first) + 1)))
    return numbers


def _name(reference: Reference) -> str:
    title = f"“{shortened(reference.title or reference.raw, 120)}”"
    return f"Entry [{reference.label}], {title}," if reference.label else title
