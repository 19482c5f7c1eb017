"""Refusing what the paper does not bear out, and tying the rest to its passages."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from kgplatform.blinding import blind
from kgplatform.document import Document
from kgplatform.generate.checks.claim import Claim
from kgplatform.generate.checks.complaints import Refutations
from kgplatform.generate.checks.garbling import garbled
from kgplatform.generate.checks.names import Inventory
from kgplatform.generate.checks.passages import Passage, Passages
from kgplatform.generate.checks.stance import (
    asserted,
    comparative,
    is_judgement,
    restriction,
    taken_for_granted,
)
from kgplatform.generate.checks.subjects import own_terms, subject
from kgplatform.generate.checks.support import Support
from kgplatform.generate.draft import SECTIONS, Comment, Evidence
from kgplatform.generate.evidence import passage
from kgplatform.text import sentences

QUOTING = "The authors write:"
_FEWEST_SUMMARY_SENTENCES = 3
# With fewer words of its own, a remark such as "The experiments are thorough" states nothing to look up.
_FEWEST_OWN_TERMS = 3
_RESTRICTING = re.compile(r"\b(?:we|our)\b.*\b(?:only|limited to|restrict)", re.IGNORECASE)
# A sentence copied from the paper may still speak as its authors.
_THIRD_PERSON = {"we": "they", "We": "They", "our": "their", "Our": "Their"}
_FIRST_PERSON = re.compile(rf"\b(?:{'|'.join(_THIRD_PERSON)})\b")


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
        self._claim = Claim(self._passages)
        self._inventory = Inventory(blinded, self._passages)
        self._support = Support(document.title or "", self._passages, self._claim)
        self._refutations = Refutations(document, self._passages, self._inventory.acronyms)
        self._verdicts: dict[tuple[str, str], Objection | None] = {}

    def objection(self, section: str, text: str) -> Objection | None:
        """Why `text` may not stand in that section of a draft."""
        for sentence in sentences(text):
            if (section, sentence) not in self._verdicts:
                self._verdicts[section, sentence] = next(self._objections(section, sentence), None)
            if found := self._verdicts[section, sentence]:
                return found
        return None

    def keep(self, section: str, text: str) -> bool:
        return self.objection(section, text) is None

    def comments(self, written: Mapping[str, Sequence[str]]) -> dict[str, tuple[Comment, ...]]:
        """Each section's texts with their evidence, but for those that the checks refuse."""
        kept = {name: [text for text in written[name] if text and self.keep(name, text)] for name in SECTIONS}
        points = {name: tuple(self._point(name, text) for text in kept[name]) for name in SECTIONS[1:]}
        return {"summary": self._summary(kept["summary"]), **points}

    def _objections(self, section: str, sentence: str) -> Iterator[Objection]:
        if words := self._inventory.invented(sentence):
            yield Objection("invented", words)
        if words := garbled(sentence, self._claim.name):
            yield Objection("garbled", words)
        if section != "summary" and (words := self._refutations.presumed(sentence, section == "strengths")):
            yield Objection("invented", words)
        if section in ("weaknesses", "questions") and (words := self._refutations.refutation(sentence)):
            yield Objection("refuted", words)
        if (statement := self._statement(section, sentence)) and not self._sources(section, statement):
            yield Objection("unsupported", statement)
        if section != "summary":
            yield from (Objection("unsupported", words) for words in self._groundless(sentence))

    def _sources(self, section: str, statement: str) -> list[Passage]:
        return self._support.stating(statement) if section == "summary" else self._support.holding(statement)

    def _groundless(self, opinion: str) -> Iterator[str]:
        """Clauses that bring together things of which no one sentence of the paper speaks."""
        for clause in taken_for_granted(opinion):
            terms = {t for t in own_terms(clause, self._passages) if t.isalpha() and self._passages.uses(t)}
            if len(terms) >= _FEWEST_OWN_TERMS and not self._passages.with_all(terms):
                yield clause
        if better := comparative(opinion):
            places = self._passages.with_all(self._passages.terms(better))
            if not any(better in place.text and self._claim.covers(place) for place in places):
                yield better
        if limit := restriction(opinion):
            places = self._passages.with_all(own_terms(limit, self._passages))
            if not any(_RESTRICTING.search(place.text) for place in places):
                yield limit

    def _statement(self, section: str, sentence: str) -> str | None:
        if section == "summary":
            return sentence
        statement = asserted(sentence) or ""
        return statement if len(own_terms(statement, self._passages)) >= _FEWEST_OWN_TERMS else None

    def _summary(self, kept: Sequence[str]) -> tuple[Comment, ...]:
        """In the paper's order. The abstract is quoted where too little is left, or not the main claim."""
        said: list[tuple[str, list[Passage]]] = []
        for sentence in (sentence for text in kept for sentence in sentences(text)):
            stating = self._support.stating(sentence)
            if not any(stating == earlier for _, earlier in said):
                said.append((_FIRST_PERSON.sub(lambda word: _THIRD_PERSON[word[0]], sentence), stating))
        for own in self._claim.in_abstract():
            is_needed = own == self._claim.passage or len(said) < _FEWEST_SUMMARY_SENTENCES
            if is_needed and not any(own in stating for _, stating in said):
                said.append((f"{QUOTING} “{' '.join(own.text.split())}”", [own]))
        said.sort(key=lambda pair: (pair[1][0] != self._claim.passage, self._passages.all.index(pair[1][0])))
        return tuple(Comment(text, "fact", tuple(map(self._evidence, stating))) for text, stating in said)

    def _point(self, section: str, text: str) -> Comment:
        parts = sentences(text)
        support = [self._sources(section, self._statement(section, sentence) or "") for sentence in parts]
        found: list[Passage] = []
        for sentence, stating in zip(parts, support, strict=True):
            found += stating or filter(None, [subject(sentence, self._passages)])
        # A remark on the paper as a whole points at its main claim.
        evidence = tuple(dict.fromkeys(map(self._evidence, found or self._claim.in_abstract()[:1])))
        if section == "questions":
            return Comment(text, "question", evidence)
        return Comment(text, "fact" if all(support) and not is_judgement(text) else "opinion", evidence)

    def _evidence(self, found: Passage) -> Evidence:
        return passage(self._document, found.element, found.start, found.end)
