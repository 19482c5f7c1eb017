"""Telling what a sentence states as fact from what it judges or asks."""

from __future__ import annotations

import re
from collections.abc import Iterator

from kgplatform.generate.reviewer.review_text import CRITICISM

_PRAISE = (
    r"novel(?:ty)?|interesting|important|well|clear(?:ly)?|good|nice|strong|impressive|convincing|simple|easy"
    r"|elegant|extensive|comprehensive|thorough|detailed|promising|significan(?:t|ce)|valuable|useful|solid"
    r"|sound|effective|innovative|intuitive|reasonable|original|relevant|timely|helpful|insightful|great"
)
# "The idea is novel" is a verdict, but "It proposes a novel idea" only reports.
_VERDICT = re.compile(
    rf"\b(?:is|are) (?:an? |\w+ly |very |quite |also )*(?:{_PRAISE}|small|vague|narrow|trivial)\b"
    r"|\b(?:seems?|appears?)\b"
)
_ADJECTIVE = re.compile(rf"\b(?:{_PRAISE})\b", re.IGNORECASE)
# A fact inside an opinion: what the authors are said to say or do, or a reason that is given.
_EMBEDDED = re.compile(
    r"\b(?:authors?|paper|they|results|experiments) (?:\w+ )?"
    r"(?:claim|state|show|say|mention|argue|demonstrate|assume|prove)s? that (.+?)(?:, but|$)"
    r"|\b[Tt]he (?:idea|use) of (.+?) (?:is|seems)\b"
    r"|\b(?:is that|because|since|as) (?:it|they) ([^,]+)"
    r"|^Th(?:is|e) (?:paper|authors?) (?:\w+ )?(?:propose|introduce|present|use|compare)s? "
    r"(.+?)(?:, (?:which (?:is|are)|but)|$)"
)
_CLAUSE_END = re.compile(
    r"[:;]|,? (?:which|where|but|because|showing|including)\b|, (?:and|with|as|such as)\b"
)
_SUPPOSING = re.compile(
    r"\b(?:whether|how|why|what|if|would|could|should|lack\w*|no|not \w+ an?|missing)\b"
    r"|\b(?:is|are|seems?) (?:not )?(?:\w+ly |very )?[\w-]+(?: to \w+)?\W*$",
    re.IGNORECASE,
)
_COMPARATIVE = re.compile(r"\b(?:is|are) (more \w+|not as \w+|not well-suited)")
_RESTRICTED = re.compile(r"\b(?:limited|restricted) (?:to|by) ([^,]+)")


def is_judgement(sentence: str) -> bool:
    return bool(_ADJECTIVE.search(sentence) or _VERDICT.search(sentence) or CRITICISM.search(sentence))


def asserted(sentence: str) -> str | None:
    """The part of a strength, weakness or question that the paper has to bear out."""
    if embedded := _EMBEDDED.search(sentence):
        return _ADJECTIVE.sub("", embedded[embedded.lastindex or 0])
    if "?" in sentence or _VERDICT.search(sentence) or CRITICISM.search(sentence):
        return None
    return _ADJECTIVE.sub("", sentence)


def taken_for_granted(sentence: str) -> Iterator[str]:
    """The clauses of an opinion, each up to where it starts to ask, to miss or to judge."""
    for clause in () if "?" in sentence else _CLAUSE_END.split(sentence):
        yield _ADJECTIVE.sub("", _SUPPOSING.split(clause)[0])


def comparative(sentence: str) -> str | None:
    """How the work is said to rank, which is a result and no opinion."""
    return found[1] if "?" not in sentence and (found := _COMPARATIVE.search(sentence)) else None


def restriction(sentence: str) -> str | None:
    """What the work is said to be limited to."""
    return found[1] if (found := _RESTRICTED.search(sentence)) else None
