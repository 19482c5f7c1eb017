"""Figures that the abstract claims and the paper never gives."""

from __future__ import annotations

import re
from collections.abc import Iterator

from kgplatform.cypher.texts import has_pages
from kgplatform.document import Document, Kind
from kgplatform.generate.draft import Finding
from kgplatform.generate.evidence import sentence_at
from kgplatform.generate.findings.paper_text import has_lost_floats, is_incomplete

_NUMBER = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)|\d{0,9}[.·]\d{1,9}|\d{1,12}")
# A result, as opposed to a count, a year, a version or part of a name.
_CLAIMED = re.compile(r"(?<![\w.,^{/-])(\d{1,6}\.\d{1,6}(?![.\w-]*\w)|\d{2,3}(?=\s?\\?%))(\s?\\?%)?")
_ROUGHLY = re.compile(
    r"(?:over|about|around|nearly|almost|approximately|roughly|than|least|most|up to|[~≈<>≤≥∼]|sim)\W{0,4}$",
    re.I,
)


def unsupported_numbers(document: Document) -> Iterator[Finding]:
    if not _CLAIMED.search(document.abstract or ""):
        return
    tables = [block for block in document.blocks if block.kind is Kind.TABLE]
    # The number may well be in a table that is only a picture.
    if document.warnings or not all(re.search(r"\d", table.text) for table in tables):
        return
    if not has_pages(document) and (is_incomplete(document) or has_lost_floats(document)):
        return
    elsewhere = "\n".join([*(block.text for block in document.blocks), document.loose_text])
    given = set(map(_value, _NUMBER.findall(elsewhere)))
    abstract = document.abstract or ""
    seen = set()
    for claim in _CLAIMED.finditer(abstract):
        number = claim[1]
        if number in seen or _ROUGHLY.search(abstract, max(0, claim.start() - 20), claim.start()):
            continue
        seen.add(number)
        tolerance = 0.51 * 10 ** -len(number.partition(".")[2])
        if not any(
            abs(value * scale - float(number)) <= tolerance for value in given for scale in (1, 100, 0.01)
        ):
            printed = number + ("%" if claim[2] else "")
            text = f"The abstract gives {printed}, a figure that appears nowhere else in the text or tables."
            yield Finding("abstract_number", text, (sentence_at(document, None, claim.start()),))


def _value(number: str) -> float:
    return float(number.replace(",", "").replace("·", "."))
