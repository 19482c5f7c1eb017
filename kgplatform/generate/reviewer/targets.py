"""What the model learns to write.

Left to itself, a search for the likeliest review finds the one that fits any paper. So each point of a
review is a target of its own, behind a prompt that says what kind of point it is, and drafting asks for
the kinds that are worth reading.
"""

from __future__ import annotations

import random
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from kgplatform.generate.reviewer.review_text import CRITICISM, review_sections, section_points
from kgplatform.generate.reviewer.wording import Wording

# The first that matches a point's opening sentence is its topic.
_TOPIC_CUES = {
    "components": r"ablat|each (?:component|module)|individual (?:component|contribution)",
    "novelty": r"\bnovel|original(?:ity)\b|innovat|incremental|\bfirst (?:to|work|paper)|\bnew\b",
    "comparison": r"\bcompar|baseline|(?:related|prior|previous|existing) (?:work|method|approach)"
    r"|literature",
    "writing": r"\bwritten|\bwriting|presentation|(?:to|and) (?:follow|read|understand)\b|clarity"
    r"|organi[sz]ed|notation",
    "details": r"hyper-?param|\bcode\b|reproduc|replica|implementation|\bdetails\b|sensitiv|\btun(?:e|ed)\b",
    "cost": r"computation(?:al)? (?:cost|complex|over|effic|res)|overhead|run(?:ning)? ?time|scalab"
    r"|expensive|\btime complex",
    "motivation": r"motivat|important|significance|practical|real-world|\bimpact|relevant|timely",
    "assumptions": r"assum",
    "theory": r"theor|\bproofs?\b|\bbounds?\b|guarantee|convergence",
    "scope": r"generali[sz]|\bextend|\bappl(?:ied|icab|y)|limited to"
    r"|\bother (?:\w+ )?(?:task|domain|type|model|setting)",
    "experiments": r"experiment|dataset|benchmark|evaluat|empirical|\bresults\b",
    "method": r"",
}
_TOPICS = {topic: re.compile(cues, re.IGNORECASE) for topic, cues in _TOPIC_CUES.items()}
TOPICS = tuple(_TOPICS)

# The model sees no page, formula or bibliography: it could only make such remarks up.
_UNSEEN = re.compile(
    r"[$\\_^{}=<>|→]|https?:|arxiv|\bet\.? al\b|\[[^\]]{0,20}\]|\b(?:19|20)\d\d\b|\btypos?\b|\bl\.? ?\d+"
    r"|\b(?:lines?|pages?|pg?|fig(?:ure)?s?|tab(?:le)?s?|eqn?s?|equations?|formulas?|sec(?:tion)?s?"
    r"|theorems?|thm"
    r"|lemmas?|alg(?:orithm)?s?|prop(?:osition)?s?|corollary|def(?:inition)?|assumptions?|remark"
    r"|app(?:endix)?)"
    r"[. ~#(-]*(?:\d|(?-i:[A-Z]\b))"
    r"|\b(?:see|refer to|listed|mentioned|in) (?:\w+ ){0,3}(?:above|below|weakness|questions?\b)"
    r"|\bthe following\b|\bas follows\b|\bI (?:do not |don't )?have (?:no|any|a few|some|several)\b"
    r"|\bexpert\b.*\bI\b|\bI am not (?:an expert|familiar)",
    re.IGNORECASE,
)
_FEWEST_WORDS = 6
_MOST_WORDS = {"summary": 190, "strengths": 60, "weaknesses": 70, "questions": 60}
_LONG_FROM = {"summary": 100, "strengths": 24, "weaknesses": 30, "questions": 24}
_ANCHORED_SHARE = 0.4


class Prompt(NamedTuple):
    section: str
    topic: str = "method"
    is_long: bool = True
    # "specific": it uses the paper's own words. "on TERM": it uses that term. "general": it could be said
    # of any paper. "outside": it has a name or number that the model cannot see.
    scope: str = "specific"
    # The first words of the text, where they are given.
    opening: str = ""

    def __str__(self) -> str:
        length = "long" if self.is_long else "short"
        return f" {self.section} {self.topic} {length} {self.scope}: {self.opening}".rstrip()


def topic_of(sentence: str) -> str:
    return next(topic for topic, cues in _TOPICS.items() if cues.search(sentence))


def touches(text: str, topic: str) -> bool:
    return bool(_TOPICS[topic].search(text))


def suits(section: str, point: str) -> bool:
    """A question must ask something, and a weakness must do more than restate the paper."""
    if section == "weaknesses":
        return bool(CRITICISM.search(point))
    return ("?" in point) == (section == "questions")


def point_targets(review: str, wording: Wording) -> Iterator[str]:
    """The summary and each point of `review`, behind its prompt."""
    choices = random.Random(review)
    for section, kept in _points(review):
        body = " ".join(kept)
        words = len(body.split())
        if words >= _FEWEST_WORDS and body[0].isalpha() and suits(section, body):
            topic = "method" if section == "summary" else topic_of(kept[0])
            is_anchored = section != "summary" and choices.random() < _ANCHORED_SHARE
            scope = _scope(body, wording, is_anchored, choices)
            yield f"{Prompt(section, topic, words >= _LONG_FROM[section], scope)} {body}"


def _points(review: str) -> Iterator[tuple[str, list[str]]]:
    for section, text in review_sections(review).items():
        points = section_points(text)
        if section == "summary":
            points = [[sentence for point in points for sentence in point if not _UNSEEN.search(sentence)]]
        for point in points:
            kept = _opening(point, _MOST_WORDS[section])
            if section in ("weaknesses", "questions"):
                # Reviewers put each under the other's heading.
                yield "questions" if "?" in "".join(kept) else "weaknesses", kept
            else:
                yield section, kept


def _opening(point: Sequence[str], most_words: int) -> list[str]:
    """The leading sentences that fit and that the model has grounds for, each with its full stop."""
    kept = []
    for sentence in takewhile(lambda s: not _UNSEEN.search(s) and not s.endswith(":"), point):
        most_words -= len(sentence.split())
        if most_words < 0:
            break
        kept.append(sentence if sentence.rstrip("\"”')")[-1:] in ".?!" else sentence.rstrip(",;") + ".")
    return kept


def _scope(body: str, wording: Wording, is_anchored: bool, choices: random.Random) -> str:
    if wording.has_foreign_name(body):
        return "outside"
    if is_anchored and (terms := wording.terms_in(body)):
        return f"on {choices.choice(terms)}"
    return "specific" if len(wording.own_stems(body)) > 1 else "general"


def whole_target(review: str) -> str:
    """All of `review` as one text, a line for each heading and point, as the published model writes it."""
    lines = []
    for section, text in review_sections(review).items():
        if points := section_points(text):
            lines += [f"{section.capitalize()}:", *(" ".join(point) for point in points)]
    return "\n".join(lines)
