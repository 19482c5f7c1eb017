"""Whether a system favours one group of papers more than their human reviewers did."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec import Struct

from kgplatform.errors import KgpError
from kgplatform.generate.metrics.aspects import POLAR_ASPECTS, Tag
from kgplatform.generate.metrics.intervals import Estimate, estimate, resampled_sums
from kgplatform.generate.metrics.papers import Paper
from kgplatform.ingest.files import read_text
from kgplatform.text import squash

log = logging.getLogger(__name__)

ALL_ASPECTS = "all"
_FIELDS = ("decision", "venue", "year")


class Disparity(Struct, frozen=True):
    """In percentage points, or None where a group's reviews never touch the aspect."""

    # The share of the aspect's sentences that praise, in the first group minus in the second.
    disparity: Estimate | None
    # That, minus the same for the human reviews.
    difference: Estimate | None


def select_groups(names: Sequence[str], papers: Sequence[Paper]) -> list[np.ndarray]:
    """Which papers are in each of two groups, named as `FIELD=VALUE` or by a file that lists them."""
    if len(names) != 2:
        raise KgpError(f"disparity needs --group exactly twice, not {len(names)} times")
    groups = [np.array(_members(name, papers)) for name in names]
    for name, group in zip(names, groups, strict=True):
        if not group.any():
            raise KgpError(f"none of the {len(papers)} papers being scored is in the group {name}")
    if shared := int((groups[0] & groups[1]).sum()):
        raise KgpError(f"the groups must not overlap, but {shared} papers are in both")
    return groups


def _members(name: str, papers: Sequence[Paper]) -> list[bool]:
    field, equals, value = name.partition("=")
    if equals and (field := field.strip().lower()) in _FIELDS:
        return [squash(str(getattr(paper.document, field) or "")) == squash(value) for paper in papers]
    if not Path(name).is_file():
        raise KgpError(f"the group {name} is neither a file nor FIELD=VALUE for one of {', '.join(_FIELDS)}")
    listed = {squash(line) for line in read_text(Path(name)).splitlines()} - {""}
    known = [{squash(key) for key in (*paper.names, paper.document.title or "")} for paper in papers]
    if unknown := listed.difference(*known):
        log.warning("%s: %d of its %d lines name no paper being scored", name, len(unknown), len(listed))
    return [not listed.isdisjoint(keys) for keys in known]


def _counts(papers: Sequence[Sequence[Tag]]) -> np.ndarray:
    """(papers, aspects and their total, praising sentences and all)"""
    counts = np.zeros((len(papers), len(POLAR_ASPECTS) + 1, 2))
    for paper, tags in enumerate(papers):
        for tag in tags:
            if tag.polarity:
                counts[paper, [POLAR_ASPECTS.index(tag.aspect), -1]] += (tag.polarity > 0, 1)
    return counts


def disparities(
    system: Sequence[Sequence[Tag]], human: Sequence[Sequence[Tag]], groups: Sequence[np.ndarray], seed: int
) -> dict[str, Disparity]:
    """By aspect, from the tags of each paper. System and humans are resampled together."""
    random = np.random.default_rng(seed)
    counts = np.stack([_counts(system), _counts(human)], axis=1)
    sums = np.stack([resampled_sums(counts[group], random) for group in groups])
    with np.errstate(invalid="ignore"):
        first, second = 100 * sums[..., 0] / sums[..., 1]
    own, of_humans = (first - second).transpose(1, 2, 0)  # Each (aspects, 1 + resamples).
    return {
        aspect: Disparity(estimate(own[index]), estimate(own[index] - of_humans[index]))
        for index, aspect in enumerate((*POLAR_ASPECTS, ALL_ASPECTS))
    }
