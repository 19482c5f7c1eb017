"""What the model is asked to write for a draft."""

from __future__ import annotations

import random
import re

from kgplatform.generate.reviewer.openings import Openings
from kgplatform.generate.reviewer.targets import Prompt, touches
from kgplatform.generate.reviewer.wording import Wording

SUMMARY_PROMPTS = tuple(
    Prompt("summary", opening=start) for start in ("", "The authors", "Specifically,", "The results")
)

_TOPICS = {
    "strengths": "novelty motivation experiments theory writing comparison method",
    "weaknesses": "comparison experiments novelty motivation cost scope assumptions theory details "
    "components method method",
    "questions": "details comparison scope cost motivation experiments method method",
}
# What a paper must touch on before it is praised or faulted for each of these.
_NEEDS = {
    "theory": "theory",
    "assumptions": "theory",
    "experiments": "experiments",
    "components": "experiments",
}
_QUESTION = re.compile(r"(?:What|How(?! to)|Why|Can|Could|Is|Are|Does|Do|Did|Have)\b")


def _fits(section: str, opening: str) -> bool:
    """A draft has no "I" and has seen no code, and a question comes to the point."""
    if section == "questions":
        return bool(_QUESTION.match(opening))
    return {"I", "code"}.isdisjoint(opening.split())


def point_prompts(text: str, wording: Wording, openings: Openings) -> list[Prompt]:
    """For the paper of which the model reads `text`. The same text always gets the same prompts."""
    chance = random.Random(text)
    terms = wording.key_terms(4)
    prompts = []
    for section, topics in _TOPICS.items():
        for topic in topics.split():
            if topic not in _NEEDS or touches(text, _NEEDS[topic]):
                scope = f"on {chance.choice(terms)}" if terms and topic == "method" else "specific"
                usual = [start for start in openings.get(f"{section} {topic}", ()) if _fits(section, start)]
                opening = chance.choice(usual or [""])
                prompts.append(Prompt(section, topic, scope=scope, opening=opening))
    return list(dict.fromkeys(prompts))
