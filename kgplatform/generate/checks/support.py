"""Whether the paper says what a sentence says.

The model splices the paper's sentences, and goes wrong at the joins and in single words. So a statement is
supported only if its words stand in the same order in one sentence of the paper. A true statement in other
words is refused, which costs less than a false one kept.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from rapidfuzz.distance import LCSseq

from kgplatform.generate.checks.claim import Claim
from kgplatform.generate.checks.passages import NEGATION, Passage, Passages

_RELATIVE = re.compile(r",? (?:which|that) ")
_ATTRIBUTES = re.compile(r"\b(?:propose[sd]?|authors?|they|their|th(?:is|e) (?:paper|work|method))\b", re.I)
_OPENING = re.compile(r"(?:This|The) (?:paper|work|authors?) (?:propose|present|introduce|stud|address)")
_BRACKETS = re.compile(r"\([\w-]+\)")
_TOPIC_TERMS = 10
_CANDIDATES = 5
_FEWEST_TERMS = 3
# A few words picked from all over a long sentence can be made to say anything.
_TERMS_PER_GAP = 4


class Support:
    def __init__(self, title: str, passages: Passages, claim: Claim) -> None:
        self._passages = passages
        self._claim = claim
        self._title = passages.terms(title)
        name = re.escape(claim.name) if claim.name else "(?!)"
        self._as_subject = re.compile(rf"(?:^|\b(?:that|called|named|proposed) |, ){name}(?![\w-])")
        self._opens_with_method = re.compile(rf"(?:\w+, )?(?:[Tt]he )?(?:{name}|[Oo]ur|[Ii]t|proposed)\b")

    def stating(self, sentence: str) -> list[Passage]:
        """The one or two passages that state `sentence`, or none."""
        is_own = bool(_ATTRIBUTES.search(sentence))
        # The paper may say "our method" where the sentence has the method's name.
        if whole := self._stating(sentence, is_own) or self._stating(
            self._as_subject.sub(" ", sentence), True
        ):
            return [whole]
        if (claim := self._claim.passage) and self._names_topic(sentence, claim):
            return [claim]
        # "We propose X. X is fast." may become "The paper proposes X, which is fast."
        for cut in _RELATIVE.finditer(sentence):
            second = self._stating(sentence[cut.end() :], True)
            if second and self._opens_with_method.match(second.text):
                first = self._stating(sentence[: cut.start()], True)
                if first and first != second:
                    return [first, second]
        return []

    def _stating(self, clause: str, is_own: bool) -> Passage | None:
        terms = self._passages.terms(clause)
        if len(terms) < _FEWEST_TERMS:
            return None
        closest = self._passages.closest(terms, _CANDIDATES)
        fitting = (passage for passage in closest if self._claim.covers(passage) or not is_own)
        return next((passage for passage in fitting if self._follows(terms, passage.terms)), None)

    def _names_topic(self, sentence: str, claim: Passage) -> bool:
        """As "This paper proposes a method for X" does, in the words of the title and the main claim."""
        terms = self._passages.terms(_BRACKETS.sub("", sentence))
        known = {*self._title, *claim.terms} - {NEGATION}
        return bool(
            _OPENING.match(sentence) and _FEWEST_TERMS <= len(terms) <= _TOPIC_TERMS and known >= set(terms)
        )

    def _follows(self, terms: Sequence[str], source: Sequence[str]) -> bool:
        """Whether `terms` are `source` with omissions, and at most one phrase moved or from the title."""
        steps = LCSseq.opcodes(terms, source)
        kept = [step for step in steps if step.tag == "equal"]
        added = [terms[step.src_start : step.src_end] for step in steps if step.tag == "delete"]
        if not kept or len(added) > 1:
            return False
        if not _has_run(source, terms) and len(kept) - 1 > len(terms) // _TERMS_PER_GAP:
            return False
        span = source[max(0, kept[0].dest_start - 1) : kept[-1].dest_end]
        if span.count(NEGATION) != terms.count(NEGATION):
            return False
        left_out = [source[step.dest_start : step.dest_end] for step in steps if step.tag == "insert"]
        return all(
            2 * len(phrase) < len(terms)
            and all(terms.count(term) == 1 for term in phrase)
            and (
                any(_has_run(gap, phrase) for gap in left_out)
                or (phrase[1:] and _has_run(self._title, phrase))
            )
            for phrase in added
        )


def _has_run(terms: Sequence[str], run: Sequence[str]) -> bool:
    return f" {' '.join(run)} " in f" {' '.join(terms)} "
