"""Cross-validating the recommendation beside the verdicts that need no model."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold

from kgplatform.generate.metrics.intervals import Estimate, mean_estimate
from kgplatform.generate.recommendation.training import FEWEST_OF_EACH_VERDICT, Example, train, usable
from kgplatform.progress import progress

_BINS = 5


class Bin(Struct, frozen=True):
    papers: int
    mean_probability: float
    accepted_share: float


class Scores(Struct, frozen=True):
    papers: str
    count: int
    system: str
    # The mean of decision (1, -1) times verdict (1, -1), from -100 to 100.
    recommendation_accuracy: Estimate | None
    auc: float
    brier: float
    # The mean gap between probability and outcome over `bins`, which hold equally many papers.
    calibration_error: float
    bins: list[Bin]


def cross_validate(examples: Sequence[Example], folds: int, repeats: int, seed: int) -> list[Scores]:
    """Vocabulary, weights and calibration are all fitted without the papers that they judge."""
    # With two folds, half of these remain to train on.
    examples = usable(examples, max(2 * FEWEST_OF_EACH_VERDICT, folds))
    has_body = np.array([example.features.has_body for example in examples])
    decisions = np.array([example.decision for example in examples])
    accepted, decided = decisions == "accept", decisions != "workshop"
    strata = 2 * has_body + accepted
    probabilities = np.zeros((repeats, len(examples)))
    splits = [
        (repeat, split)
        for repeat in range(repeats)
        for split in StratifiedKFold(folds, shuffle=True, random_state=seed + repeat).split(strata, strata)
    ]
    for repeat, (seen, unseen) in progress(splits, label="Cross-validating", unit="fold"):
        model = train([examples[index] for index in seen], seed)
        probabilities[repeat, unseen] = [model.judge(examples[i].features).probability for i in unseen]

    subsets = {"full text": has_body & decided, "abstract only": ~has_body & decided}
    if (has_body & ~decided).any():
        subsets["full text, workshop as reject"] = has_body
    return [
        scores
        for name, chosen in subsets.items()
        if chosen.any()
        for scores in _beside_baselines(name, probabilities[:, chosen], accepted[chosen], seed)
    ]


def _beside_baselines(papers: str, model: np.ndarray, accepted: np.ndarray, seed: int) -> Iterator[Scores]:
    """`model` is (repeats, papers)."""
    constants = {"base rate": accepted.mean(), "always accept": 1.0, "always reject": 0.0}
    systems = {"model": model} | {name: np.full((1, len(accepted)), p) for name, p in constants.items()}
    for system, probabilities in systems.items():
        outcomes = np.broadcast_to(accepted, probabilities.shape)
        bins = _bins(probabilities, outcomes)
        gaps = [abs(part.mean_probability - part.accepted_share) for part in bins]
        agreement = np.where((probabilities > 0.5) == outcomes, 100, -100).mean(axis=0)
        yield Scores(
            papers=papers,
            count=len(accepted),
            system=system,
            recommendation_accuracy=mean_estimate(agreement, seed),
            auc=float(np.mean([roc_auc_score(accepted, repeat) for repeat in probabilities])),
            brier=float(np.mean((probabilities - outcomes) ** 2)),
            calibration_error=float(np.average(gaps, weights=[part.papers for part in bins])),
            bins=bins,
        )


def _bins(probabilities: np.ndarray, outcomes: np.ndarray) -> list[Bin]:
    edges = np.quantile(probabilities, np.arange(1, _BINS) / _BINS)
    places = np.searchsorted(edges, probabilities)
    return [
        Bin(
            round(inside.sum() / len(probabilities)),
            float(probabilities[inside].mean()),
            float(outcomes[inside].mean()),
        )
        for inside in (places == place for place in np.unique(places))
    ]
