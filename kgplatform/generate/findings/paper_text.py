"""All that a paper says, for checks that must be sure that something is said nowhere."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import accumulate

from kgplatform.document import Document, Kind
from kgplatform.generate.draft import Evidence
from kgplatform.generate.evidence import sentence_at
from kgplatform.ingest.concepts.names import key_words
from kgplatform.ingest.labels import label_key

_SUPPLEMENT = re.compile(
    r"(?i:\b(?:appendi(?:x|ces)|suppl?\.|supplement(?:al|ary)? (?:mat|info|file|sec|text|method|note|doc|pdf)"
    r"|(?:the|our|in|see) supplement(?:al|ary)?\b(?! of| with)))|\b(?:App|Appx|Apdx|Sec(?:tion)?)\.? ?[A-H]\b"
)
_APPENDIX_HEADING = re.compile(r"[\d.\s]*(?i:appendi|supplementary (?:method|text))|A(?:\.1)?\.?\s+[A-Z]")


def texts(document: Document) -> Iterator[tuple[int | None, str]]:
    """Each element's position and text. The abstract has no position."""
    if document.abstract:
        yield None, document.abstract
    yield from ((position, block.text) for position, block in enumerate(document.blocks))


def whole_text(document: Document) -> str:
    """With footnotes and the like, but without the bibliography."""
    return "\n".join([document.title or "", *(text for _, text in texts(document)), document.loose_text])


def is_incomplete(document: Document) -> bool:
    """Whether something may be in a part of the paper that was not read: a page, or an absent appendix."""
    if document.warnings:
        return True
    return not _has_appendix(document) and mentions_supplement(whole_text(document))


def _has_appendix(document: Document) -> bool:
    return any(opens_appendix(block.text) for block in document.blocks if block.kind is Kind.HEADING)


def opens_appendix(heading: str) -> bool:
    return _APPENDIX_HEADING.match(heading) is not None


def has_lost_floats(document: Document) -> bool:
    """Whether the numbers of the figures or of the tables have gaps, as when a converter drops some."""
    for kind in (Kind.FIGURE, Kind.TABLE):
        keys = {label_key(block.label) for block in document.blocks if block.kind is kind and block.label}
        numbers = sorted(int(key) for key in keys if key.isdecimal())
        if numbers != list(range(1, len(numbers) + 1)):
            return True
    return False


def mentions_supplement(text: str) -> bool:
    return _SUPPLEMENT.search(text) is not None


def first_mention(document: Document, pattern: str) -> tuple[Evidence, ...]:
    """The first sentence in which `pattern` is found, if any."""
    for position, text in texts(document):
        if found := re.search(pattern, text):
            return (sentence_at(document, position, found.start()),)
    return ()


class Vocabulary:
    """Tells whether a text has a name, whatever its case, number, spaces and hyphens."""

    def __init__(self, text: str) -> None:
        words = key_words(text)
        self._letters = "".join(words)
        self._breaks = {0, *accumulate(map(len, words))}

    def has_key(self, key: str) -> bool:
        at = self._letters.find(key)
        while at >= 0 and not (at in self._breaks and at + len(key) in self._breaks):
            at = self._letters.find(key, at + 1)
        return at >= 0


def listed(names: list[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
