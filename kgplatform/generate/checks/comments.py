"""Turning what the model wrote into comments with evidence, and refusing what the paper contradicts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from kgplatform.document import Document
from kgplatform.generate.checks.complaints import Refutations
from kgplatform.generate.checks.names import Inventory
from kgplatform.generate.checks.passages import Passages
from kgplatform.generate.draft import SECTIONS, Comment
from kgplatform.generate.evidence import passage
from kgplatform.text import sentences


class Checker:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._passages = Passages(document)
        self._inventory = Inventory(document, self._passages)
        self._refutations = Refutations(document)

    def keep(self, section: str, text: str) -> bool:
        return not any(self._is_wrong(section, sentence) for sentence in sentences(text))

    def comments(self, written: Mapping[str, Sequence[str]]) -> dict[str, tuple[Comment, ...]]:
        return {
            section: tuple(
                self._comment(section, text) for text in written[section] if self.keep(section, text)
            )
            for section in SECTIONS
        }

    def _is_wrong(self, section: str, sentence: str) -> bool:
        if self._inventory.invented(sentence):
            return True
        if section == "summary":
            return sum(share for _, share in self._passages.covering(sentence, 2)) < 0.8
        return section != "strengths" and bool(self._refutations.refutation(sentence))

    def _comment(self, section: str, text: str) -> Comment:
        evidence = tuple(
            passage(self._document, found.element, found.start, found.end)
            for found, _ in self._passages.covering(text, 2)
        )
        if section == "summary":
            return Comment(text, "fact", evidence)
        return Comment(text, "question" if section == "questions" else "opinion", evidence)
