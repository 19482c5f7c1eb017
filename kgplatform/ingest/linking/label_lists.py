"""The lists of labels that follow a word such as "Figs.": "2a, b and 4-6"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from kgplatform.ingest.labels import FIGURE_SUPPLEMENT, ROMAN, label_key
from kgplatform.ingest.linking.numbered import DASH

_NUMBER = rf"(?:[A-Z][.-]?)?\d{{1,3}}(?:\.\d{{1,2}}){{0,4}}(?!\d)(?:{FIGURE_SUPPLEMENT})?"
_LETTERED = rf"(?:{ROMAN}(?:[.-][A-H](?![a-z])|\.\d{{1,2}}){{0,3}}|[A-Z])(?![A-Za-z\d])"
_PANEL = rf"[A-Za-z](?:\d|[iv]{{1,3}})?(?![A-Za-z])|\s?\([A-Za-z]{{1,3}}(?:(?:,|{DASH}|\sand)\s?[A-Za-z])*\)"
_ITEM = re.compile(rf"(?P<open>[(\[]\s?)?(?P<label>{_NUMBER}|{_LETTERED})(?:{_PANEL})?(?(open)(?:\s?[)\]])?)")
_LONE_PANEL = re.compile(r"\(?[A-Za-z]\)?(?![\w.]\w|\w)")
_SEPARATOR = re.compile(
    rf"(?P<range>\s?{DASH}{{1,2}}\s?|\s(?:to|through)\s)|,?\s(?:and|or|&)\s|(?P<comma>\s?,\s?)|\s?[&/]\s?"
)
_QUANTITY = re.compile(r"\s?[%±×=]|\.\d|[a-z]{2}|-[a-z]")
# As in "In Table 2, 3 models fail".
_SENTENCE_GOES_ON = re.compile(r"\s(?!(?:and|or|to|for|in|we|that)\b|show|resp)[a-z]")
_LONGEST_RANGE = 30


class Item(NamedTuple):
    start: int
    end: int
    label: str


def read_list(text: str, position: int, *, plural: bool, has_panels: bool) -> Iterator[Item]:
    """Each label from `position` on, with ranges filled in and panel letters passed over."""
    previous = ""
    separator = None
    while True:
        is_after_number = previous[-1:].isdigit()
        match = _LONE_PANEL.match(text, position) if has_panels and is_after_number else None
        if match is None:
            if not (match := _ITEM.match(text, position)):
                return
            labels = [match["label"]]
            if separator:
                if (
                    _QUANTITY.match(text, match.end())
                    or (previous[0].isdigit() and match["label"].isalpha())
                    or (separator["comma"] and not plural and _SENTENCE_GOES_ON.match(text, match.end()))
                ):
                    return
                if separator["range"]:
                    labels = _range(previous, match["label"])
            yield from (Item(*match.span(), label) for label in labels)
            previous = match["label"]
        if not (separator := _SEPARATOR.match(text, match.end())):
            return
        position = separator.end()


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
    if stop - start > _LONGEST_RANGE:
        return []
    return [f"{stem}{number}" for number in range(start + 1, stop + 1)]
