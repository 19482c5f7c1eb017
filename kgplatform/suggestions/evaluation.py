"""Recall of hidden references: the ranker beside each signal alone and the most-cited list."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
from msgspec import Struct

from kgplatform.cypher import related
from kgplatform.cypher.graph import Graph
from kgplatform.errors import KgpError
from kgplatform.generate.reviewer.card import fingerprint
from kgplatform.suggestions.ranker import Ranker
from kgplatform.suggestions.ranking import admissible, ranked
from kgplatform.suggestions.trials import NOTHING_HIDDEN, Trial

SYSTEM, MOST_CITED = "kgp suggest", "most cited"
_SIGNALS = {
    "co-citation in paragraphs": "co-cited in paragraphs",
    "co-citation in bibliographies": "cited by papers with the same references",
    "text of abstracts": "cited by papers with similar text",
    "text of titles": "title phrases in the paper",
    "names in the text": "name in the paper",
    "shared concepts": "cited by papers with shared concepts",
    "citation vectors": "vector near all references",
}
_MOST_CITED_READ = 5000
_RESAMPLES = 2000


class Recall(Struct, frozen=True):
    system: str
    # The share of all hidden, known works that are in their paper's list, and its 95% interval over papers.
    recall: float
    low: float
    high: float
    # The recall of `kgp suggest` divided by this one.
    ratio: float | None


class Evaluation(Struct, frozen=True):
    papers: int
    hidden: int
    limit: int
    # How many of the papers the ranker was trained on.
    trained_on: int
    recalls: tuple[Recall, ...]


def evaluate(graph: Graph, trials: Iterable[Trial], ranker: Ranker, limit: int = 20) -> Evaluation:
    popular = related.most_cited(graph, _MOST_CITED_READ)
    hits: dict[str, list[int]] = defaultdict(list)
    hidden, trained_on = [], 0
    for trial in trials:
        hidden.append(len(trial.hidden))
        trained_on += fingerprint(trial.around.profile.document) in ranker.papers
        for system, ids in _lists(trial, ranker, popular):
            hits[system].append(len(trial.hidden.intersection(islice(ids, limit))))
    if not hidden:
        raise KgpError(NOTHING_HIDDEN)
    samples = np.random.default_rng(0).integers(len(hidden), size=(_RESAMPLES, len(hidden)))
    recalls = []
    for system, found in hits.items():
        resampled = np.array(found)[samples].sum(axis=1) / np.array(hidden)[samples].sum(axis=1)
        low, high = np.percentile(resampled, [2.5, 97.5]).tolist()
        ratio = sum(hits[SYSTEM]) / sum(found) if sum(found) else None
        recalls.append(Recall(system, sum(found) / sum(hidden), low, high, ratio))
    recalls.sort(key=lambda row: (row.system != SYSTEM, -row.recall))
    return Evaluation(len(hidden), sum(hidden), limit, trained_on, tuple(recalls))


def _lists(
    trial: Trial, ranker: Ranker, popular: list[tuple[str, int | None]]
) -> Iterator[tuple[str, Iterable[str]]]:
    """Every system passes over what the paper still cites, and later work."""
    around, candidates, features, _ = trial
    profile = around.profile
    suggestions = ranked(around, candidates, ranker.scores(features)) if features else ()
    yield SYSTEM, (suggestion.id for suggestion in suggestions)
    yield MOST_CITED, (id for id, year in popular if id not in profile.cited and (year or 0) <= profile.year)
    for signal, name in _SIGNALS.items():
        values = features.get(name, np.zeros(0))
        if values.any():
            # Ties go to the more cited work, which helps the signals that have many.
            rows = admissible(around, candidates, values + 1e-9 * features["citations"])
            yield signal, (candidates.works[row].listing.id for row in rows)
        else:
            yield signal, ()
