"""Telling what a sentence states as fact from what it judges or asks."""

from __future__ import annotations

import re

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
    r"|^Th(?:is|e) (?:paper|authors?) (?:\w+ )?(?:propose|introduce|present|use|compare)s? (.+?)(?:, (?:which|but)|$)"
)


def is_judgement(sentence: str) -> bool:
    return bool(_ADJECTIVE.search(sentence) or _VERDICT.search(sentence) or CRITICISM.search(sentence))


def asserted(sentence: str) -> str | None:
    """The part of a strength, weakness or question that the paper has to bear out."""
    if embedded := _EMBEDDED.search(sentence):
        return _ADJECTIVE.sub("", embedded[embedded.lastindex or 0])
    if "?" in sentence or _VERDICT.search(sentence) or CRITICISM.search(sentence):
        return None
    return _ADJECTIVE.sub("", sentence)
