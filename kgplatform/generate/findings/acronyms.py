"""Acronyms that the paper uses and never spells out."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from kgplatform.document import Document, Kind
from kgplatform.generate.draft import Finding
from kgplatform.generate.evidence import sentence_at
from kgplatform.generate.findings.paper_text import listed, opens_appendix, texts, whole_text

_LEAST_USES = 3
_MOST_REPORTED = 3
_ACRONYM = re.compile(r"(?<![\w\\{/^-])([A-Z]{3,5})s?(?![\w}/]|-[\dA-Z]|['’]\d)")
_NO_DEFINITION_NEEDED = frozenset(
    Path(__file__).with_name("familiar_acronyms.txt").read_text("utf-8").split()
)
_BACK_MATTER = re.compile(
    r"(?i)acknowledg|funding|grant info|author(?:s['’]?|['’]s)? contrib"
    r"|competing|conflict|disclosure|checklist"
)
_SMALL_WORD = r"(?:(?:of|and|for|the|in|on|to|with|via|from|by|an?)[\s-]+){0,2}"


def undefined_acronyms(document: Document) -> Iterator[Finding]:
    if document.warnings:
        return
    uses = defaultdict(list)
    for position, text in _prose(document):
        for use in _ACRONYM.finditer(text):
            uses[use[1]].append((position, use.start()))
    if not any(len(places) >= _LEAST_USES for places in uses.values()):
        return
    everything = whole_text(document)
    cited_titles = "\n".join(reference.raw for reference in document.references).upper()
    words = set(re.findall(r"\b[A-Za-z][a-z]+\b", everything))
    candidates = (
        acronym
        for acronym, places in sorted(uses.items(), key=lambda item: -len(item[1]))
        if len(places) >= _LEAST_USES
        and len({position for position, _ in places}) > 1
        and acronym not in _NO_DEFINITION_NEEDED
        # A word in capitals, or the name of a cited work, is a name and not an abbreviation.
        and not {acronym.lower(), acronym.title()} & words
        and not re.search(rf"\b{acronym}", cited_titles)
        and not re.fullmatch(r"[IVXL]+|[ACGTU]+", acronym)
        and not _is_introduced(acronym, everything)
    )
    undefined = list(islice(candidates, _MOST_REPORTED))
    if undefined:
        subject = (
            f"The acronym {undefined[0]} is"
            if len(undefined) == 1
            else f"The acronyms {listed(undefined)} are"
        )
        evidence = tuple(sentence_at(document, *uses[acronym][0]) for acronym in undefined)
        yield Finding("undefined_acronym", f"{subject} used but never spelled out.", evidence)


def _prose(document: Document) -> Iterator[tuple[int | None, str]]:
    """Without the back matter, whose capitals are funders, the authors' initials and quoted data."""
    is_back_matter = False
    for position, text in texts(document):
        kind = Kind.PARAGRAPH if position is None else document.blocks[position].kind
        if kind is Kind.HEADING:
            is_back_matter = _BACK_MATTER.search(text) is not None
            # In some styles "A." only numbers a subsection.
            if opens_appendix(text) and not text.startswith("A. "):
                return
        elif kind is Kind.PARAGRAPH and not is_back_matter and not _BACK_MATTER.match(text):
            yield position, text


def _is_introduced(acronym: str, text: str) -> bool:
    """Generous on purpose: any bracket, citation or naming phrase beside it, or words that spell it."""
    name = rf"\b{acronym}s?\b"
    if re.search(
        rf"[(\[]\W?{name}|{name}\s*(?:[(\[:=—]"
        r"|,? (?:i\.e|stands for|denotes|refers to|is (?:an?|the)|an?|which)\b)",
        text,
    ):
        return True
    if re.search(
        rf"(?:called|named|termed|dubbed|known as|abbreviated|denoted?|referred to|[,;] or)\W+(?:\w+ )?{name}"
        rf"|{name}.{{0,20}}(?:short|stands) for",
        text,
    ):
        return True
    if re.search(
        rf"{name},\s[a-z]+ [a-z]+;"
        rf"|{name}\S* (?:\w+ )?(?:data ?sets?|benchmarks?|corpus|software|genes?|cells?|proteins?)\b",
        text,
    ):
        return True
    return is_spelled_out(acronym, text)


def is_spelled_out(acronym: str, text: str) -> bool:
    """Whether some run of words has its letters as initials."""
    spelled = rf"[a-z]*[\s-]+{_SMALL_WORD}".join(acronym)
    return re.search(rf"\b{spelled}[a-z]", text, re.IGNORECASE) is not None
