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
    all not more only see apply applicable applicability implication information many theoretical type
    literature problem claim topic issue related think seem paper main effectiveness context
    reason choose chose range wide variety state art dataset description present
"""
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


def own_terms(text: str, passages: Passages) -> list[str]:
    """Its terms but for those that any review has."""
    general = set(passages.terms(_REVIEW_WORDS))
    return [term for term in passages.terms(text) if term not in general]


def subject(sentence: str, passages: Passages) -> Passage | None:
    """The passage with the sentence's own words, or else the first on its topic."""
    terms = own_terms(sentence, passages)
    for closest in passages.closest(terms, 1):
        if len(set(terms).intersection(closest.terms)) >= _FEWEST_SHARED:
            return closest
    return passages.first(_PLACES[topic]) if (topic := topic_of(sentence)) in _PLACES else None
