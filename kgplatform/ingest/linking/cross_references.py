"""Mentions of a paper's own sections, appendices, figures, tables and formulas."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from kgplatform.document import Block, Citation, CrossReference, Kind
from kgplatform.ingest.labels import ROMAN, caption_label, float_label, label_key
from kgplatform.ingest.linking.label_lists import read_list
from kgplatform.ingest.linking.numbered import BLANK, before
from kgplatform.ingest.linking.targets import Targets
from kgplatform.ingest.linking.unannounced import bare_equations, titled_sections

_WORDS = {
    "float": "figures figure figs fig tables table tabs tab tbl",
    # Ordinary words too, so they count only where the paper has such an element.
    "series": "schemes scheme charts chart graphs graph plates plate exhibits exhibit",
    "section": "sections section subsections subsection subsec sects sect secs sec §§ §",
    "appendix": "appendices appendixes appendix appx apps app annex",
    "formula": "equations equation eqns eqn eqs equ eq formulas formulae formula",
}
_GROUP = {word: group for group, words in _WORDS.items() for word in words.split()}
# Grouped by first letter, with the cases spelled out, the pattern is several times faster than a plain list.
_SPELLINGS = "|".join(
    f"{first}(?:{'|'.join(word[1:] for word in words)})"
    for first, words in groupby(
        sorted({form for word in _GROUP for form in (word, word.title(), word.upper())}, reverse=True),
        itemgetter(0),
    )
)
_KEYWORD = re.compile(rf"({_SPELLINGS})(?![a-z])\.?[\s:~-]{{0,3}}(?:[Nn]o\.\s?|§\s?)?(?=[(\[\dA-Z])")
_SERIES = re.compile(r"(?i:supplement(?:ary|al)?|suppl?\.?|supp\.?|supporting|extended data|online)\s+\Z")

_OTHER_WORK_AFTER = re.compile(r"\)?,?\s(?:of|in|from)\s(?:the\s(?:\w+\s)?paper\s)?(?:[Rr]ef\.\s?)?[(\[]?")
_OTHER_WORK_BEFORE = re.compile(r"(?:\b[Tt]heir|\bhis|\bher|(?i:file) \d+[:,])\s\Z")
# What parts a citation from a place in the cited work.
_LOCATOR = re.compile(r"[,:]\s?|\)?,\s(?:p+\.|[Cc]hapter|[Cc]h\.)\s?\d+,\s")
_SUPPLEMENT_AFTER = re.compile(
    r"[\s(]{0,3}(?:(?:of|in|from)\s)?(?:(?:the|our)\s)?(?:(?i:online|electronic)\s)?"
    r"(?:(?P<apart>(?i:suppl|supporting)|E?SI\b|ESM\b)|(?i:appendi))"
)
_ROMAN_LABEL = re.compile(rf"{ROMAN}(?:[.-].*)?")
# How far past a citation a label with no target is taken to be the cited work's.
_NEAR = 4
_SUPPLEMENT = ("S", "Extended")


class _Mention(NamedTuple):
    reference: CrossReference
    # Whether the text itself places the element in an appendix or a supplement.
    in_appendix: bool


def find_cross_references(
    blocks: Sequence[Block], texts: Sequence[str], citations: Sequence[Sequence[Citation]]
) -> list[list[CrossReference]]:
    """For each block, what its text names. `texts` are the blocks' texts without inline formulas."""
    targets = Targets(blocks)
    mentions = [
        [] if block.kind is Kind.HEADING else _Scanner(text, cited, targets).scan(block)
        for block, text, cited in zip(blocks, texts, citations, strict=True)
    ]
    # A paper that speaks of an appendix it lacks was cut short, and numbering goes on in the missing part.
    # A supplement counts for itself.
    is_cut = not targets.has_appendix and any(
        m.in_appendix and m.reference.target is None and not m.reference.label.startswith(_SUPPLEMENT)
        for block in mentions
        for m in block
    )

    def is_own(mention: _Mention) -> bool:
        reference = mention.reference
        if reference.target is not None:
            return True
        if mention.in_appendix:
            return targets.has_appendix and not reference.label.startswith(_SUPPLEMENT)
        number = label_key(reference.label).partition(".")[0]
        return not (is_cut and number.isdecimal() and int(number) > targets.last_number[reference.kind])

    return [[mention.reference for mention in block if is_own(mention)] for block in mentions]


class _Scanner:
    def __init__(self, text: str, citations: Sequence[Citation], targets: Targets) -> None:
        self._cited = sorted({(citation.start, citation.end) for citation in citations})
        self._targets = targets
        # A raised citation runs into a label: "Table 1.12".
        characters = None
        for start, end in self._cited:
            if text[start : start + 1].isdigit():
                characters = characters or list(text)
                characters[start:end] = BLANK * (end - start)
        self._text = "".join(characters) if characters else text

    def scan(self, block: Block) -> list[_Mention]:
        text = self._text
        own_label = caption_label(text) if block.kind is Kind.CAPTION else None
        found: list[_Mention] = []
        for keyword in _KEYWORD.finditer(text, len(text) - len(own_label.rest) if own_label else 0):
            if not (keyword[1].islower() and text[keyword.start() - 1 : keyword.start()].isalpha()):
                found += self._mentions(keyword)
        if block.kind is Kind.PARAGRAPH:
            more = [*bare_equations(text, self._targets), *titled_sections(text, self._targets)]
            spans = [(m.reference.start, m.reference.end) for m in found] + self._cited if more else []
            taken = {offset for span in spans for offset in range(*span)}
            found += [_Mention(reference, False) for reference in more if reference.start not in taken]
        return sorted(found, key=lambda mention: mention.reference.start)

    def _mentions(self, keyword: re.Match[str]) -> Iterator[_Mention]:
        """The elements that "Figs. 2a, b and 4-6" names."""
        text, word = self._text, keyword[1].lower()
        group, plural = _GROUP[word], word.endswith(("s", "§§"))
        items = list(
            read_list(text, keyword.end(), plural=plural, has_panels=group not in ("section", "appendix"))
        )
        if not items or self._is_in_other_work(keyword.start(), items[-1].end):
            return
        series = before(_SERIES, text, keyword.start())
        supplement = _SUPPLEMENT_AFTER.match(text, items[-1].end)
        _, cited_end = self._cited_around(keyword.start())[0]
        for item in items:
            kind, label, target = self._resolve(word, series[0] if series else "", item.label)
            is_first = item is items[0]
            if target is None:
                is_letter = len(label) == 1 and label.isalpha() and group != "appendix"
                is_doubtful = (
                    group == "series" or word.startswith("formula") or " " in item.label or label == "0"
                )
                # As in "cross sections (5 µm thick)".
                is_aside = group == "section" and text[item.start] in "(["
                if (
                    is_doubtful
                    or is_aside
                    or is_letter
                    or not (is_first or plural)
                    or keyword.start() - cited_end < _NEAR
                ):
                    continue
            elif supplement and supplement["apart"] and label[0].isdigit() and not self._targets.has_appendix:
                continue
            is_lettered = label[0].isalpha() and not _ROMAN_LABEL.fullmatch(label)
            start = (series or keyword).start() if is_first else item.start
            in_appendix = bool(series or supplement or is_lettered or group == "appendix")
            yield _Mention(CrossReference(start, item.end, kind, label, target), in_appendix)

    def _resolve(self, word: str, series: str, label: str) -> tuple[Kind, str, int | None]:
        group = _GROUP[word]
        if group in ("float", "series"):
            kind, label = float_label(series, "table" if word == "tbl" else word, label)
        else:
            kind = Kind.FORMULA if group == "formula" else Kind.HEADING
            label = f"S{label}" if series and label[0].isdigit() else label
        # Some papers go on counting sections in the appendix, but a plain "Appendix 1" is not section 1.
        return kind, label, self._targets.find(kind, label, appendix=group == "appendix" and "." not in label)

    def _cited_around(self, position: int) -> tuple[tuple[int, int], tuple[int, int]]:
        """The spans of the last citation that starts before `position` and of the next."""
        index = bisect_left(self._cited, (position, 0))
        nowhere = (-_NEAR, -_NEAR)
        return self._cited[index - 1] if index else nowhere, self._cited[index] if index < len(
            self._cited
        ) else nowhere

    def _is_in_other_work(self, start: int, end: int) -> bool:
        """As in "[5, Table 2]", "(Lee 2019, Fig. 3)", "Table 2 of [5]", "their Fig. 3" and "equation [5]"."""
        text = self._text
        (last_start, last_end), (next_start, _) = self._cited_around(start)
        if start < last_end:
            return text[last_start] == "[" or text[start - 2] != ";"
        if (
            last_end > 0
            and text[last_end - 1] != BLANK
            and (locator := _LOCATOR.fullmatch(text, last_end, start))
        ):
            return len(locator[0]) > 2 or text[last_end - 1].isalnum()
        after = _OTHER_WORK_AFTER.match(text, end)
        if start < next_start < end:
            return text[next_start] == "["
        return bool((after and end < next_start <= after.end()) or before(_OTHER_WORK_BEFORE, text, start))
