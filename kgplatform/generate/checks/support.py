"""Whether the paper says what a sentence says.

The model splices the paper's sentences, and goes wrong at the joins, in single words and in what it leaves
out. So a statement is supported only if its words stand together, in the same order, in one sentence of the
paper. A true statement in other words is refused, which costs less than a false one kept.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import LCSseq

from kgplatform.generate.checks.claim import Claim
from kgplatform.generate.checks.passages import NEGATION, Passage, Passages

_RELATIVE = re.compile(r",? (?:which|that) ")
_ATTRIBUTES = re.compile(r"\b(?:propose[sd]?|authors?|they|their|th(?:is|e) (?:paper|work|method))\b", re.I)
_OPENING = re.compile(r"(?:This|The) (?:paper|work|authors?) (?:propose|present|introduce|stud|address)")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_TOPIC_TERMS = 10
_CANDIDATES = 5
_FEWEST_TERMS = 3


class Support:
    def __init__(self, title: str, passages: Passages, claim: Claim) -> None:
        self._passages = passages
        self._claim = claim
        self._title = passages.terms(title)
        name = re.escape(claim.name) if claim.name else "(?!)"
        self._as_subject = re.compile(rf"(?:^|\b(?:that|called|named|proposed?s?) |, ){name}(?![\w-])")
        self._opens_with_method = re.compile(rf"(?:\w+, )?(?:[Tt]he )?(?:{name}|[Oo]ur|[Ii]t|proposed)\b")
        self._main_clause = re.compile(rf"^|(?:[,:]| that) (?=(?:we|our|an?|the proposed|{name})\b)")

    def stating(self, sentence: str) -> list[Passage]:
        """The one or two passages that state `sentence`, or none."""
        if whole := self._stating(sentence, is_own=bool(_ATTRIBUTES.search(sentence))):
            return [whole]
        if (claim := self._claim.passage) and self._names_topic(sentence, claim):
            return [claim]
        # "We propose X. X is fast." may become "The paper proposes X, which is fast."
        for cut in _RELATIVE.finditer(sentence):
            second = self._stating(sentence[cut.end() :], is_own=True)
            if second and self._opens_with_method.match(second.text):
                first = self._stating(sentence[: cut.start()], is_own=True)
                if first and first != second:
                    return [first, second]
        return []

    def holding(self, phrase: str) -> list[Passage]:
        """As `stating`, for a part of a sentence, which may stand anywhere in one on the paper's own work."""
        terms = self._terms(phrase)
        for passage in filter(self._claim.covers, self._passages.closest(terms, _CANDIDATES)):
            source = self._terms(passage.text)
            starts = (at for at in range(len(source)) if source[at - 1 : at] != [NEGATION])
            if any(_opens(source[at:], terms) for at in starts):
                return [passage]
        return self.stating(phrase)

    def _stating(self, clause: str, is_own: bool) -> Passage | None:
        is_own = is_own or bool(self._as_subject.search(clause))
        terms = self._terms(clause)
        # An acronym in brackets may be defined elsewhere, but a longer aside must be the passage's own.
        asides = self._passages.terms(" ".join(aside for aside in _BRACKETS.findall(clause) if " " in aside))
        for passage in self._passages.closest(self._passages.terms(clause), _CANDIDATES):
            fits = (self._claim.covers(passage) or not is_own) and set(asides) <= set(passage.terms)
            if fits and any(_opens(source, terms) for source in self._clauses(passage)):
                return passage
        return None

    def _clauses(self, passage: Passage) -> Iterator[list[str]]:
        """A statement that starts anywhere else would have another subject than in the paper."""
        return (self._terms(passage.text[cut.end() :]) for cut in self._main_clause.finditer(passage.text))

    def _terms(self, text: str) -> list[str]:
        """Without asides, and without the method's name, for which the other text may say "our method"."""
        return self._passages.terms(self._as_subject.sub(" ", _BRACKETS.sub("", text)))

    def _names_topic(self, sentence: str, claim: Passage) -> bool:
        """As "This paper proposes a method for X" does, in words of the title or the main claim."""
        terms = self._terms(sentence)
        return bool(
            _OPENING.match(sentence)
            and _FEWEST_TERMS <= len(terms) <= _TOPIC_TERMS
            and NEGATION not in claim.terms
            and any(LCSseq.similarity(terms, source) == len(terms) for source in (self._title, claim.terms))
        )


def _opens(source: Sequence[str], terms: Sequence[str]) -> bool:
    """Whether `source` starts with `terms`, but for one word that they may leave out."""
    start = source[: len(terms) + 1]
    if len(terms) < _FEWEST_TERMS or LCSseq.similarity(terms, start) < len(terms):
        return False
    return start[: len(terms)].count(NEGATION) == terms.count(NEGATION)
