"""What the model is asked to write for a draft."""

from __future__ import annotations

from kgplatform.generate.reviewer.targets import TOPICS, Prompt
from kgplatform.generate.reviewer.wording import Wording

SUMMARY_PROMPTS = (Prompt("summary"),)


def point_prompts(wording: Wording) -> list[Prompt]:
    return [
        Prompt(section, topic) for section in ("strengths", "weaknesses", "questions") for topic in TOPICS
    ]
