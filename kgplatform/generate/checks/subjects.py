"""The passage that an opinion or a question is about."""

from __future__ import annotations

import re

from kgplatform.generate.checks.passages import Passage, Passages
from kgplatform.generate.reviewer.targets import topic_of

# A reviewer's own words. Being rare in the paper, they would otherwise decide the match.
_REVIEW_WORDS = """
    able addition analysis appear assess beneficial benefit better bit choice clarify clarity clear clearly
    compare comparison comprehensive concern conduct confusing contribution convincing curious detail
    difference different difficult discuss discussion easy effective effectiveness elaborate enough evaluate
    evaluation example existing experiment experimental explain explanation extensive field follow good great
    hard help helpful impact important impressive include incremental innovative insight insufficient
    interesting intuitive lack like limited make mention missing motivated motivation need nice novelty
    organized overall perform performance please possible potential promising quite rather reader reasonable
    section seem significant simple solid somewhat sound strong structured sufficient suggest sure technical
    technique think thorough topic unclear understand useful valuable weakness well wonder writing written
"""
_CLAIM = re.compile(
    r"\b(?:we|this (?:paper|work|study)) (?:\w+ )?(?:propose|present|introduce|develop|study|show|investigate)",
    re.IGNORECASE,
)
_EXPERIMENTS = r"\bwe (?:\w+ )?(?:evaluate|conduct|test|validate)|\b(?:our|extensive) experiments"
# Where a paper speaks of each topic, for a remark that has none of its words.
_PLACES = {
    topic: re.compile(pattern, re.IGNORECASE)
    for topic, pattern in {
        "components": rf"\bablat|{_EXPERIMENTS}",
        "comparison": r"\bwe (?:\w+ )?compare|\bbaselines\b|outperform",
        "details": r"hyper-?parameter|learning rate|\bwe (?:train|implement)",
        "cost": r"computational (?:cost|complexity|overhead)|run(?:ning)? ?time|training time|faster",
        "assumptions": r"\bwe (?:\w+ )?assume|\bassumption",
        "theory": r"\bwe (?:\w+ )?(?:prove|derive|establish)|theoretical|\btheorem",
        "scope": _EXPERIMENTS,
        "experiments": rf"{_EXPERIMENTS}|\bexperiment",
    }.items()
}
_FEWEST_SHARED = 2


def subject(sentence: str, passages: Passages) -> Passage | None:
    """The passage with the sentence's own words, or else the first on its topic."""
    general = set(passages.terms(_REVIEW_WORDS))
    terms = [term for term in passages.terms(sentence) if term not in general]
    for closest in passages.closest(terms, 1):
        shared = set(terms).intersection(closest.terms)
        if len(shared) >= _FEWEST_SHARED or shared == set(terms):
            return closest
    return _first(_PLACES[topic], passages) if (topic := topic_of(sentence)) in _PLACES else None


def main_claim(passages: Passages) -> Passage | None:
    """What a remark on the paper as a whole points at."""
    return _first(_CLAIM, passages) or next(iter(passages.all), None)


def _first(pattern: re.Pattern[str], passages: Passages) -> Passage | None:
    return next((passage for passage in passages.all if pattern.search(passage.text)), None)
