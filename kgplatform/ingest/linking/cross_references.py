"""Mentions of a paper's own sections, appendices, figures, tables and formulas."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from kgplatform.document import Block, Citation, CrossReference, Kind
from kgplatform.ingest.labels import ROMAN, caption_label, float_label, label_key
from kgplatform.ingest.linking.numbered import DASH
from kgplatform.ingest.linking.targets import Targets
from kgplatform.text import squash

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
_KEYWORD = re.compile(rf"({_SPELLINGS})(?![a-z])\.?[\s:~-]{{0,2}}(?:[Nn]o\.\s?|§\s?)?(?=[(\[\dA-Z])")
_SERIES = re.compile(r"(?i:supplement(?:ary|al)?|suppl?\.?|supp\.?|supporting|extended data|online)\s+\Z")

_NUMBER = r"(?:[A-Z][.-]?)?\d{1,3}(?:\.\d{1,2})*(?!\d)"
_LETTERED = rf"(?:{ROMAN}(?:[.-][A-H](?![a-z])|\.\d{{1,2}})*|[A-Z])(?![A-Za-z\d])"
_PANEL = rf"[A-Za-z](?:\d|[iv]{{1,3}})?(?![A-Za-z])|\s?\([A-Za-z]{{1,3}}(?:(?:,|{DASH}|\sand)\s?[A-Za-z])*\)"
_ITEM = re.compile(
    rf"(?P<open>[(\[]\s?)?(?P<label>{_NUMBER}|{_LETTERED})(?P<panel>{_PANEL})?(?(open)\s?[)\]]?)"
)
_LONE_PANEL = re.compile(r"\(?[A-Za-z]\)?(?![\w.]\w|\w)")
_SEPARATOR = re.compile(
    rf"(?P<range>\s?{DASH}{{1,2}}\s?|\s(?:to|through)\s)|,?\s(?P<and>and|or|&)\s|\s?[,&/]\s?"
)
_QUANTITY = re.compile(r"\s?[%±×=]|[.,]\d|[a-z]{2}|-[a-z]")
_GOES_ON = re.compile(r"\s(?!and\b|or\b|to\b|for\b|in\b|we\b|show|resp|that\b)[a-z]")

_OTHER_WORK_AFTER = re.compile(r"\)?,?\s(?:of|in|from)\s(?:the\s(?:\w+\s)?paper\s)?(?:[Rr]ef\.\s?)?[(\[]?")
_OTHER_WORK_BEFORE = re.compile(r"(?:\b[Tt]heir|\bhis|\bher|(?i:additional file|file) \d+[:,])\s\Z")
_LOCATOR = re.compile(r"\)?,\s(?:p+\.|[Cc]hapter|[Cc]h\.)\s?\d+,\s")
_SUPPLEMENT_AFTER = re.compile(
    r"[\s,(]*(?:(?:of|in|from)\s)?(?:(?:the|our)\s)?(?:(?i:online|electronic)\s)?"
    r"(?:(?P<apart>(?i:suppl|supporting)|E?SI\b|ESM\b)|(?i:appendi))"
)
_BARE_EQUATION = re.compile(r"\(((?:[A-Z]\.?)?\d{1,3}(?:\.\d{1,2})?[a-z]?)\)")
_BEFORE_EQUATION = re.compile(
    r"(?:\b(?i:in|by|from|of|using|into|to|with|via|see|and|on|as|that|problem|objective|loss|constraints?"
    r"|inequality|conditions?|bound|model|system|identity|expression|relation|rule|update|\w+ing)|\),|\)[-–])\s?\Z"
)
_TITLED = re.compile(
    r"(?:[Ss]ee|[Ss]ection)\s(?:the\s)?(?:section\s)?[“\"‘']?(?P<after>[A-Z][\w ,-]{3,70})"
    r"|\s(?:sub)?[Ss]ection\b"
)
_TITLED_HINT = re.compile(r"e(?:ction\b(?! \d)|e (?:the )?\W?[A-Z])")
_LONGEST_RANGE = 30
_CONTEXT = 24
_TITLE_WORDS = 8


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
    is_cut = any(m.in_appendix and m.reference.target is None for ms in mentions for m in ms)
    is_cut = is_cut and not targets.has_appendix

    def is_own(mention: _Mention) -> bool:
        reference = mention.reference
        if reference.target is not None:
            return True
        if mention.in_appendix:
            return targets.has_appendix and not reference.label.startswith(("S", "Extended"))
        number = label_key(reference.label).partition(".")[0]
        return not (is_cut and number.isdecimal() and int(number) > targets.last_number(reference.kind))

    return [[mention.reference for mention in block if is_own(mention)] for block in mentions]


class _Scanner:
    def __init__(self, text: str, citations: Sequence[Citation], targets: Targets) -> None:
        # A raised citation runs into a label: "Table 1.12".
        for start, end in {(c.start, c.end) for c in citations if text[c.start : c.start + 1].isdigit()}:
            text = text[:start] + "�" * (end - start) + text[end:]
        self.text = text
        self.citations = citations
        self.targets = targets

    def scan(self, block: Block) -> list[_Mention]:
        text = self.text
        own_label = caption_label(text) if block.kind is Kind.CAPTION else None
        found: list[_Mention] = []
        for keyword in _KEYWORD.finditer(text, len(text) - len(own_label.rest) if own_label else 0):
            start = keyword.start()
            if not (keyword[1][0].islower() and text[start - 1 : start].isalpha()):
                found += self._list(keyword)
        if block.kind is Kind.PARAGRAPH:
            taken = [(m.reference.start, m.reference.end) for m in found]
            taken += [(citation.start, citation.end) for citation in self.citations]
            found += [
                _Mention(reference, False)
                for reference in (*self._bare_equations(), *self._titled_sections())
                if not any(start < reference.end and reference.start < end for start, end in taken)
            ]
        return sorted(found, key=lambda mention: mention.reference.start)

    def _before(self, pattern: re.Pattern[str], position: int) -> re.Match[str] | None:
        return pattern.search(self.text, max(0, position - _CONTEXT), position)

    def _list(self, keyword: re.Match[str]) -> list[_Mention]:
        """The elements that "Figs. 2a, b and 4-6" names."""
        text, word = self.text, keyword[1].lower()
        group = _GROUP[word]
        series = self._before(_SERIES, keyword.start())
        items = list(self._items(keyword.end(), lettered=group in ("section", "appendix")))
        if not items or self._is_in_other_work(keyword.start(), items[-1][0].end()):
            return []
        supplement = _SUPPLEMENT_AFTER.match(text, items[-1][0].end())
        mentions: list[_Mention] = []
        for place, (item, separator) in enumerate(items):
            labels = [item["label"]]
            if separator and separator["range"]:
                labels = _range(items[place - 1][0]["label"], item["label"])
            for printed in labels:
                kind, label, target = self._resolve(word, series[0] if series else "", printed)
                is_plain = place == 0 or word.endswith(("s", "§§"))
                if (
                    place
                    and not is_plain
                    and separator
                    and not separator["and"]
                    and _GOES_ON.match(text, item.end())
                ):
                    return mentions
                is_lettered = label[0].isalpha() and not re.fullmatch(rf"{ROMAN}(?:[.-].*)?", label)
                is_doubtful = group == "series" or (
                    label.isalpha() and len(label) == 1 and group != "appendix"
                )
                if target is None and (not is_plain or is_doubtful or label == "0"):
                    continue
                start = item.start() if place else (series or keyword).start()
                in_appendix = bool(series or supplement or is_lettered or group == "appendix")
                mentions.append(_Mention(CrossReference(start, item.end(), kind, label, target), in_appendix))
        if supplement and supplement["apart"] and not self.targets.has_appendix:
            return [m for m in mentions if m.reference.target is None or m.reference.label[0].isalpha()]
        return mentions

    def _items(self, position: int, lettered: bool) -> Iterator[tuple[re.Match[str], re.Match[str] | None]]:
        """Each label of a list, with the separator before it. Lone panel letters are passed over."""
        text = self.text
        separator = None
        previous = ""
        while True:
            item = _ITEM.match(text, position)
            is_panel = previous and not lettered and not previous.isalpha()
            if is_panel and (panel := _LONE_PANEL.match(text, position)):
                end = panel.end()
            elif item and not (
                previous and (_QUANTITY.match(text, item.end()) and not text.startswith(",", item.end()))
            ):
                if previous[:1].isdigit() and item["label"].isalpha():
                    return
                yield item, separator
                previous, end = item["label"], item.end()
            else:
                return
            if not (separator := _SEPARATOR.match(text, end)):
                return
            position = separator.end()

    def _resolve(self, word: str, series: str, label: str) -> tuple[Kind, str, int | None]:
        group = _GROUP[word]
        if group in ("float", "series"):
            kind, label = float_label(series, "table" if word == "tbl" else word, label)
        else:
            kind = Kind.FORMULA if group == "formula" else Kind.HEADING
            label = f"S{label}" if series and label[0].isdigit() else label
        return kind, label, self.targets.find(kind, label, appendix=group == "appendix")

    def _is_in_other_work(self, start: int, end: int) -> bool:
        """As in "[5, Table 2]", "(Lee 2019, Fig. 3)", "Table 2 of [5]" and "their Fig. 3"."""
        text = self.text
        after = _OTHER_WORK_AFTER.match(text, end)
        for citation in self.citations:
            if citation.start < start < citation.end and (
                text[citation.start] == "[" or text[start - 2] != ";"
            ):
                return True
            if (
                text[citation.end - 1].isalnum()
                and 0 < start - citation.end < 4
                and text[citation.end] in ",:"
            ):
                return text.rfind("(", 0, start) > text.rfind(")", 0, start)
            if _LOCATOR.fullmatch(text, citation.end, start):
                return True
            if after and end < citation.start <= after.end():
                return True
        return self._before(_OTHER_WORK_BEFORE, start) is not None

    def _bare_equations(self) -> Iterator[CrossReference]:
        """As in "substituting (3) into (5)"."""
        for match in _BARE_EQUATION.finditer(self.text):
            target = self.targets.find(Kind.FORMULA, match[1])
            is_item = (
                match[1] != "1" and "(1) " in self.text and self.text[match.end() : match.end() + 1] == " "
            )
            is_item = is_item or (match[1] == "1" and "(2) " in self.text)
            if target is not None and not is_item and self._before(_BEFORE_EQUATION, match.start()):
                yield CrossReference(*match.span(), Kind.FORMULA, match[1], target)

    def _titled_sections(self) -> Iterator[CrossReference]:
        """As in "see Methods" and "the Related Work section"."""
        text = self.text
        if not _TITLED_HINT.search(text):
            return
        for match in _TITLED.finditer(text):
            if match["after"]:
                start = match.start("after")
                spans = [(start, start + w.end()) for w in re.finditer(r"[\w-]+", match["after"])][::-1]
            else:
                floor, end = max(0, match.start() - 70), match.start()
                spans = [(floor + w.start(), end) for w in re.finditer(r"\b[A-Z]", text[floor:end])]
            for start, end in spans[-_TITLE_WORDS:]:
                if (target := self.targets.by_title.get(squash(text[start:end]))) is not None:
                    yield CrossReference(start, end, Kind.HEADING, text[start:end], target)
                    break


def _range(first: str, last: str) -> list[str]:
    """What follows `first` up to `last`: "3.1" to "3.3" gives "3.2" and "3.3"."""
    if len(first) == len(last) == 1 and (first + last).isalpha() and not set(first + last) <= set("IVX"):
        return [chr(code) for code in range(ord(first) + 1, ord(last) + 1)]
    if first.isalpha() and last.isalpha():
        low, high = label_key(first), label_key(last)
        return [*_range(low, high)[:-1], last] if (low + high).isdecimal() else [last]
    stem, other = first.rstrip("0123456789"), last.rstrip("0123456789")
    if stem == first or other == last or other not in ("", stem):
        return [last]
    start, stop = int(first[len(stem) :]), int(last[len(other) :])
    return (
        [f"{stem}{number}" for number in range(start + 1, stop + 1)] if stop - start <= _LONGEST_RANGE else []
    )
