"""Ridge regression on the reviewers' mean rating, then Platt scaling to the decision.

Ratings are the target because they say more than one bit does, and owe less to the camera-ready copy.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import KFold, cross_val_predict

from kgplatform.document import Document
from kgplatform.errors import KgpError
from kgplatform.generate.recommendation.features import Encoding, Features, Vocabulary, read_features
from kgplatform.generate.recommendation.model import Calibration, Facts, Model, known_share
from kgplatform.generate.reviewer.card import fingerprint

FEWEST_OF_EACH_VERDICT = 15
_FEWEST_PAPERS_WITH_WORD = 5
_CALIBRATION_FOLDS = 10


class Example(NamedTuple):
    fingerprint: str
    features: Features
    # "accept", "reject" or "workshop". The last has its rating learned, and is left out of the calibration.
    decision: str
    rating: float | None
    # Ratings compare only within one venue and year.
    venue: tuple[str | None, int | None]


def read_examples(documents: Iterable[Document]) -> list[Example]:
    """Each decided paper that has some text, once."""
    examples: dict[str, Example] = {}
    for document in documents:
        if not document.decision:
            continue
        features, key = read_features(document), fingerprint(document)
        ratings = [r.rating for r in document.reviews if r.rating is not None and not r.is_meta]
        if features.has_body or (len(features.abstract) and key not in examples):
            rating = fmean(ratings) if ratings else None
            examples[key] = Example(key, features, document.decision, rating, (document.venue, document.year))
    return sorted(examples.values(), key=lambda example: example.fingerprint)


def has_both_verdicts(examples: Sequence[Example], fewest: int = FEWEST_OF_EACH_VERDICT) -> bool:
    decisions = [example.decision for example in examples]
    return min(decisions.count("accept"), decisions.count("reject")) >= fewest


def usable(examples: Sequence[Example], fewest: int = FEWEST_OF_EACH_VERDICT) -> list[Example]:
    """The full texts and the bare abstracts, each if there are enough of them to calibrate on."""
    kinds = [[e for e in examples if e.features.has_body == has_body] for has_body in (True, False)]
    kept = [example for kind in kinds if has_both_verdicts(kind, fewest) for example in kind]
    if not kept:
        decisions = [example.decision for example in examples]
        raise KgpError(
            f"this needs at least {fewest} accepted and {fewest} rejected papers, all with full text or all "
            f"with only an abstract; found {decisions.count('accept')} and {decisions.count('reject')}"
        )
    return kept


def train(examples: Sequence[Example], seed: int = 0) -> Model:
    examples = usable(examples)
    encoding = _encoding([example.features for example in examples])
    columns, values = zip(*(encoding.encode(example.features) for example in examples), strict=True)
    starts = np.cumsum([0, *map(len, columns)], dtype=np.int32)
    rows = csr_array(
        (np.concatenate(values), np.concatenate(columns).astype(np.int32), starts),
        shape=(len(examples), encoding.width),
    )
    targets = _targets(examples)
    ridge = Ridge(alpha=1.0, fit_intercept=False, solver="lsqr")
    folds = KFold(_CALIBRATION_FOLDS, shuffle=True, random_state=seed)
    unseen_scores = cross_val_predict(ridge, rows, targets, cv=folds)

    def calibration(has_body: bool) -> Calibration | None:
        chosen = [
            index
            for index, example in enumerate(examples)
            if example.features.has_body == has_body and example.decision != "workshop"
        ]
        return (
            _calibration(encoding, [examples[i] for i in chosen], unseen_scores[chosen]) if chosen else None
        )

    facts = Facts(calibration(True), calibration(False), frozenset(e.fingerprint for e in examples))
    return Model(encoding, ridge.fit(rows, targets).coef_.astype(np.float32), facts)


def _vocabulary(papers: Sequence[np.ndarray]) -> Vocabulary:
    words, counts = np.unique(np.concatenate(papers), return_counts=True)
    common = counts >= _FEWEST_PAPERS_WITH_WORD
    idf = 1 + np.log(sum(len(paper) > 0 for paper in papers) / counts[common])
    return Vocabulary(words[common], idf.astype(np.float32))


def _encoding(papers: Sequence[Features]) -> Encoding:
    sizes = [paper.sizes for paper in papers if paper.has_body] or [np.zeros(2)]
    return Encoding(
        _vocabulary([paper.abstract for paper in papers]),
        _vocabulary([paper.body for paper in papers]),
        np.percentile(sizes, [5, 50], axis=0),
    )


def _targets(examples: Sequence[Example]) -> np.ndarray:
    """Ratings, or decisions where there are none, standardised within each venue and year."""
    groups = defaultdict(list)
    for index, example in enumerate(examples):
        groups[example.venue, example.rating is None].append(index)
    targets = np.array([float(e.decision == "accept") if e.rating is None else e.rating for e in examples])
    for group in groups.values():
        # One paper alone in its venue says nothing, and gets 0.
        targets[group] = (targets[group] - targets[group].mean()) / (targets[group].std() or 1)
    return targets


def _calibration(encoding: Encoding, examples: Sequence[Example], scores: np.ndarray) -> Calibration:
    accepted = np.array([example.decision == "accept" for example in examples])
    centre, spread = float(scores.mean()), float(scores.std()) or 1.0
    platt = LogisticRegression().fit((scores[:, None] - centre) / spread, accepted)
    # Scores that run against the decisions are noise, not a signal to turn upside down.
    slope = max(float(platt.coef_[0, 0]), 0.0) / spread
    lowest, highest = np.percentile(scores, [2, 98]).tolist()
    return Calibration(
        slope=slope,
        intercept=float(platt.intercept_[0]) - slope * centre,
        lowest=lowest,
        highest=highest,
        base_rate=float(accepted.mean()),
        usual_known_share=float(np.percentile([known_share(encoding, e.features) for e in examples], 5)),
    )
