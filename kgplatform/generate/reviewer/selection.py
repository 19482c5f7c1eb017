"""Choosing the points of a draft from those that the model wrote."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from kgplatform.generate.reviewer.targets import Prompt
from kgplatform.generate.reviewer.wording import Wording
from kgplatform.text import sentences

_POINTS = {"strengths": 3, "weaknesses": 4, "questions": 3}
_WHOLE = re.compile(r"[.?!][\"”')]*$")


class Candidate(NamedTuple):
    prompt: Prompt
    text: str
    fluency: float
    prompt_score: float


def whole_sentences(text: str) -> list[str]:
    return [sentence for sentence in sentences(" ".join(text.split())) if _WHOLE.search(sentence)]


def select(candidates: Sequence[Candidate], wording: Wording) -> dict[str, list[str]]:
    draft = {
        "summary": [s for c in candidates if c.prompt.section == "summary" for s in whole_sentences(c.text)]
    }
    for section, count in _POINTS.items():
        pool = sorted((c for c in candidates if c.prompt.section == section), key=lambda c: -c.fluency)
        draft[section] = [" ".join(whole_sentences(c.text)) for c in pool[:count]]
    return draft
