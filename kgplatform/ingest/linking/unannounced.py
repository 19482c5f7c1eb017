"""Mentions with no word such as "Equation" before them. They count only where the target exists."""

from __future__ import annotations

import re
from collections.abc import Iterator

from kgplatform.document import CrossReference, Kind
from kgplatform.ingest.linking.numbered import before
from kgplatform.ingest.linking.targets import Targets
from kgplatform.text import squash

_BARE_EQUATION = re.compile(r"\(((?:[A-Z]\.?)?\d{1,3}(?:\.\d{1,2})?[a-z]?)\)")
_BEFORE_EQUATION = re.compile(
    r"(?:\b(?i:in|by|from|of|using|into|to|with|via|see|and|on|as|that|problem|objective|loss|constraints?"
    r"|inequality|conditions?|bound|model|system|identity|expression|relation|rule|update|\w+ing)"
    r"|\),|\)[-–])\s?\Z"
)
_FIRST_ITEM = re.compile(r"(?:\A|[:;,.]\s|\b(?:are|namely|including|that)\s)\(1\) ")
_TITLE_HINT = re.compile(r"e(?:ction\b(?! \d)|e (?:the )?\W?[A-Z])")
_TITLE = re.compile(
    r"(?:[Ss]ee|[Ss]ection)\s(?:the\s)?(?:section\s)?[“\"‘']?(?P<after>[A-Z][\w ,-]{3,70})"
    r"|[”\"’']?\s(?:sub)?[Ss]ection\b"
)
_LONGEST_TITLE = 70


def bare_equations(text: str, targets: Targets) -> Iterator[CrossReference]:
    """As in "substituting (3) into (5)", but not in "two reasons: (1) this and (2) that"."""
    listing = _FIRST_ITEM.search(text) if "(1) " in text else None
    item = 1
    for match in _BARE_EQUATION.finditer(text):
        if listing and match.end() >= listing.end() - 1 and match[1] == str(item):
            item += 1
        elif (target := targets.find(Kind.FORMULA, match[1])) is not None and before(
            _BEFORE_EQUATION, text, match.start()
        ):
            yield CrossReference(*match.span(), Kind.FORMULA, match[1], target)


def titled_sections(text: str, targets: Targets) -> Iterator[CrossReference]:
    """As in "see Methods" and "the Related Work section". The longest title that fits is taken."""
    for match in _TITLE.finditer(text) if _TITLE_HINT.search(text) else ():
        if match["after"]:
            start = match.start("after")
            spans = [(start, start + word.end()) for word in re.finditer(r"[\w-]+", match["after"])][::-1]
        else:
            floor, end = max(0, match.start() - _LONGEST_TITLE), match.start()
            spans = [(floor + word.start(), end) for word in re.finditer(r"\b[A-Z]", text[floor:end])]
        for start, end in spans:
            if (target := targets.by_title.get(squash(text[start:end]))) is not None:
                yield CrossReference(start, end, Kind.HEADING, text[start:end], target)
                break
