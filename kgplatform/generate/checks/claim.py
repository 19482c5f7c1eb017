"""What a paper says is its own."""

from __future__ import annotations

import re

from kgplatform.generate.checks.passages import Passage, Passages

_CLAIM = re.compile(
    r"\b(?:we|this (?:paper|work|study)) (?:\w+ )?"
    r"(?:propose|present|introduce|develop|design|stud[yi]|show|investigate|consider|explore|prove|address|analy[sz])",
    re.IGNORECASE,
)
_WE = re.compile(r"\b(?:we|our|this (?:paper|work|study|article))\b", re.IGNORECASE)
_COINED = re.compile(
    r"\b(?:propose|present|introduce|develop|call|called|named|dubbed|termed|Our)s?\b"
    r"(?:(?!\b(?:for|of|to|that|on|in)\b)[^.])*?\b([A-Z]\w*[A-Z]\w*(?:-[A-Z]\w*)*)"
)
_FIRST_PERSON = re.compile(
    r"\b(?:we|our|ours|this (?:paper|work|study|method|approach)|the proposed|results|experiments)\b", re.I
)


class Claim:
    def __init__(self, passages: Passages) -> None:
        self._abstract = [passage for passage in passages.all if passage.element is None]
        opening = self._abstract or passages.all
        self._stated = next((p for cue in (_CLAIM, _WE) for p in opening if cue.search(p.text)), None)
        # The sentence that says what the paper does, or failing that its first.
        self.passage = self._stated or next(iter(opening), None)
        coined = (_COINED.search(passage.text) for passage in self._abstract)
        # Of its method, if the abstract gives one.
        self.name = next((found[1] for found in coined if found), None)

    def in_abstract(self) -> list[Passage]:
        """The main claim and what the abstract says after it."""
        after = [p for p in self._abstract if self.passage and p.start > self.passage.start]
        return [self.passage, *(after if self.passage.element is None else ())] if self.passage else []

    def covers(self, passage: Passage) -> bool:
        """Whether `passage` is about the paper's own work, and not its background."""
        stated = self._stated
        if stated and stated.element is None and passage.element is None and passage.start >= stated.start:
            return True
        return bool(_FIRST_PERSON.search(passage.text) or (self.name and self.name in passage.text))
