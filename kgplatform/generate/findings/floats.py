"""Figures and tables that the text never refers to, and references to ones that do not exist."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from kgplatform.cypher.texts import has_pages
from kgplatform.document import Document, Kind
from kgplatform.generate.draft import Evidence, Finding
from kgplatform.generate.evidence import passage, sentence_at
from kgplatform.generate.findings.paper_text import (
    is_incomplete,
    listed,
    mentions_supplement,
    texts,
    whole_text,
)
from kgplatform.ingest.labels import label_key

_WORDS = {Kind.FIGURE: r"fig(?:ure)?", Kind.TABLE: r"t(?:ab(?:le)?|bl)"}
_NUMBER = re.compile(r"(?:[A-Z]\.?)?\d+(?:\.\d+)?|\b[IVX]+\b")
_RANGE = re.compile(r"(\d+)[a-z]?\s*(?:[-–—~]+|to|through)\s*(?:[A-Za-z]+\.?\s*)?(\d+)")
_BROKEN_LINK = re.compile(
    r"(?i:\b(?:fig(?:ure)?|tab(?:le)?|sec(?:tion)?|appendix|eq(?:uation)?|algorithm|theorem|lemma)s?\.?)\s*\(?\?\?"
    r"|\bet al\. \?\?|\[\?(?:, ?\?)*\s?\]|Error! Reference source not found"
)
_SUPPLEMENTS_OWN_NUMBER = re.compile(
    r"\b(?:Fig(?:ure)?|Table)s?\.? ?S\d|\b(?:Supplement(?:ary|al)|S\d+) (?:Fig|Table)"
)
# With fewer of them found in the text, the likelier fault is that the mentions were not read.
_LEAST_SHARE_MENTIONED = 0.25


def unreferenced_floats(document: Document) -> Iterator[Finding]:
    if document.warnings:
        return
    captions = {b.caption_of: i for i, b in enumerate(document.blocks) if b.caption_of is not None}
    floats = {
        position: (block.kind, block.label)
        for position in captions
        if (block := document.blocks[position]).kind in _WORDS
        and block.label
        and _NUMBER.fullmatch(block.label)
    }
    names = Counter(floats.values())
    mentions = {kind: list(_loose_mentions(document, kind)) for kind in _WORDS}
    linked = {mention.target for block in document.blocks for mention in block.cross_references}
    unmentioned = [
        position
        for position, (kind, label) in floats.items()
        if names[kind, label] == 1
        and position not in linked
        and not _has_bare_mention(document, position, label)
        and not any(
            label_key(label) in labels and where not in (position, captions[position])
            for where, labels in mentions[kind]
        )
    ]
    if len(floats) > 2 and len(unmentioned) > (1 - _LEAST_SHARE_MENTIONED) * len(floats):
        return
    for kind in _WORDS:
        if positions := [position for position in unmentioned if floats[position][0] is kind]:
            labels = listed([floats[position][1] for position in positions])
            subject = f"{kind.title()}s {labels} are" if positions[1:] else f"{kind.title()} {labels} is"
            evidence = tuple(passage(document, captions[position]) for position in positions)
            yield Finding(f"unreferenced_{kind}", f"{subject} never referred to in the text.", evidence)


def missing_floats(document: Document) -> Iterator[Finding]:
    # An absent appendix may go on counting, and a converter may have dropped the last table.
    if document.warnings or not has_pages(document):
        return
    if is_incomplete(document) and not _SUPPLEMENTS_OWN_NUMBER.search(whole_text(document)):
        return
    found: dict[tuple[Kind, str], list[Evidence]] = {}
    for position, block in enumerate(document.blocks):
        for mention in block.cross_references:
            if mention.target is None and mention.kind in _WORDS:
                evidence = sentence_at(document, position, mention.start)
                if not mentions_supplement(evidence.quote):
                    found.setdefault((mention.kind, mention.label), []).append(evidence)
    for (kind, label), places in found.items():
        if _is_surely_absent(document, kind, label):
            text = f"The text refers to {kind.title()} {label}, which the paper does not have."
            yield Finding(f"missing_{kind}", text, tuple(dict.fromkeys(places))[:3])


def broken_links(document: Document) -> Iterator[Finding]:
    """What LaTeX and Word print for a label that they cannot find."""
    places = [
        sentence_at(document, position, match.start())
        for position, text in texts(document)
        if position is None or document.blocks[position].kind in (Kind.PARAGRAPH, Kind.CAPTION)
        for match in _BROKEN_LINK.finditer(text)
    ]
    if places:
        count = (
            "A cross-reference or citation is"
            if len(places) == 1
            else f"{len(places)} cross-references or citations are"
        )
        yield Finding("broken_reference", f"{count} printed unresolved.", tuple(dict.fromkeys(places))[:5])


def _has_bare_mention(document: Document, position: int, label: str) -> bool:
    """As in "our design (1)", just above or below the figure."""
    nearby = document.blocks[max(0, position - 2) : position + 4]
    has_formula = any(block.kind is Kind.FORMULA and block.label == label for block in document.blocks)
    return not has_formula and any(b.kind is Kind.PARAGRAPH and f" ({label})" in b.text for b in nearby)


def _loose_mentions(document: Document, kind: Kind) -> Iterator[tuple[int | None, set[str]]]:
    """Every number that stands soon after the word, far more than are real mentions."""
    pattern = re.compile(rf"(?i:{_WORDS[kind]}s?)(?![a-z]{{2}})(?=(.{{0,40}}))", re.DOTALL)
    for position, text in (*texts(document), (None, document.loose_text)):
        for match in pattern.finditer(text):
            after = re.split(
                r"\b(?!and\b|through\b|left\b|right\b|top\b|bottom\b)[A-Za-z][a-z]{2,}|\[", match[1]
            )[0]
            numbers = _NUMBER.findall(after)
            numbers += [str(n) for a, b in _RANGE.findall(after) for n in range(int(a[:3]), int(b[:3]))]
            yield (
                position,
                {label_key(part) for number in numbers for part in (number, number.partition(".")[0])},
            )


def _is_surely_absent(document: Document, kind: Kind, label: str) -> bool:
    """The others of its kind are all there, and nothing looks like its caption, misread."""
    floats = [block.label and label_key(block.label) for block in document.blocks if block.kind is kind]
    numbers = sorted({int(key) for key in floats if key and key.isdecimal()})
    if not label_key(label).isdecimal() or numbers != list(range(1, len(numbers) + 1)):
        return False
    if not numbers and any(floats):
        return False
    # One without a number, after the last with one, may have its caption inside its picture.
    unnumbered = len(list(takewhile(lambda key: not key, reversed(floats))))
    if int(label_key(label)) <= len(numbers) + unnumbered:
        return False
    name = rf"(?i:{_WORDS[kind]})\.?\s*{re.escape(label)}\b"
    like_caption = re.compile(rf"^\W*{name}\W*(?-i:[A-Z])|{name}\s*[:|]")
    return not re.search(name, document.loose_text) and not any(
        like_caption.search(block.text) or (block.kind in _WORDS and re.search(name, block.text))
        for block in document.blocks
    )
