"""How reviewers usually begin a point on each topic. A few such words keep a small model on the topic."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Set

from kgplatform.generate.reviewer.targets import topic_of
from kgplatform.generate.reviewer.wording import stems

# By section and topic, as in "weaknesses cost".
Openings = dict[str, tuple[str, ...]]

_WORDS = range(3, 9)
_FEWEST_PAPERS = 2
_PER_TOPIC = 8


def common_openings(targets_by_paper: Iterable[Iterable[str]], common_stems: Set[str]) -> Openings:
    """The commonest that name their topic and have no word of a particular paper."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for targets in targets_by_paper:
        for kind, opening in sorted(set(filter(None, map(_opening, targets)))):
            if common_stems >= set(stems(opening)):
                counts[kind][opening] += 1
    return {
        kind: tuple(opening for opening, papers in found.most_common(_PER_TOPIC) if papers >= _FEWEST_PAPERS)
        for kind, found in sorted(counts.items())
    }


def _opening(target: str) -> tuple[str, str] | None:
    prompt, _, point = target.partition(": ")
    section, topic, *_ = prompt.split()
    if section != "summary":
        for count in _WORDS:
            opening = " ".join(point.split()[:count])
            if topic_of(opening) == topic and opening[-1:].isalpha():
                return f"{section} {topic}", opening
    return None
