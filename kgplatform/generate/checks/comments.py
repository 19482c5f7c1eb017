"""Refusing what the paper does not bear out, and tying the rest to its passages."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from kgplatform.blinding import blind
from kgplatform.document import Document
from kgplatform.generate.checks.complaints import Refutations
from kgplatform.generate.checks.garbling import garbled
from kgplatform.generate.checks.names import Inventory
from kgplatform.generate.checks.passages import Passage, Passages
from kgplatform.generate.checks.subjects import main_claim, subject
from kgplatform.generate.checks.support import supporting
from kgplatform.generate.draft import SECTIONS, Comment
from kgplatform.generate.evidence import passage
from kgplatform.text import sentences

_JUDGEMENT = re.compile(
    r"\b(?:novel|interesting|important|well|clear(?:ly)?|good|nice|strong|impressive|convincing|simple|elegant"
    r"|extensive|comprehensive|thorough|promising|significant(?:ly)?|valuable|useful|solid|effective(?:ly)?)\b",
    re.IGNORECASE,
)


class Objection(NamedTuple):
    check: Literal["invented", "garbled", "unsupported", "refuted"]
    # Those at fault or, for a refuted complaint, the paper's own.
    words: str


class Checker:
    def __init__(self, document: Document) -> None:
        self._document = document
        # Line numbers, acknowledgements and a conference's checklist are evidence of nothing.
        blinded = blind(document)
        self._passages = Passages(blinded)
        self._inventory = Inventory(blinded, self._passages)
        self._refutations = Refutations(document, self._inventory.acronyms)

    def objection(self, section: str, text: str) -> Objection | None:
        """Why `text` may not stand in that section of a draft."""
        return next(
            (found for sentence in sentences(text) for found in self._objections(section, sentence)), None
        )

    def keep(self, section: str, text: str) -> bool:
        return self.objection(section, text) is None

    def comments(self, written: Mapping[str, Sequence[str]]) -> dict[str, tuple[Comment, ...]]:
        """Each section's texts with their evidence, but for those that the checks refuse."""
        return {
            section: tuple(
                self._comment(section, text) for text in written[section] if text and self.keep(section, text)
            )
            for section in SECTIONS
        }

    def _objections(self, section: str, sentence: str) -> Iterator[Objection]:
        if words := self._inventory.invented(sentence):
            yield Objection("invented", words)
        if words := garbled(sentence):
            yield Objection("garbled", words)
        if section == "summary" and not supporting(sentence, self._passages):
            yield Objection("unsupported", sentence)
        if section in ("weaknesses", "questions") and (words := self._refutations.refutation(sentence)):
            yield Objection("refuted", words)

    def _comment(self, section: str, text: str) -> Comment:
        parts = sentences(text)
        support = [supporting(sentence, self._passages) for sentence in parts]
        found: list[Passage | None] = []
        for sentence, stating in zip(parts, support, strict=True):
            found += stating or [subject(sentence, self._passages)]
        places = {
            (p.element, p.start, p.end): None
            for p in (found if any(found) else [main_claim(self._passages)])
            if p
        }
        evidence = tuple(passage(self._document, *place) for place in places)
        if section == "summary" or (section == "strengths" and all(support) and not _JUDGEMENT.search(text)):
            return Comment(text, "fact", evidence)
        return Comment(text, "question" if section == "questions" else "opinion", evidence)
