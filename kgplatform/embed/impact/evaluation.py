"""Cross-validated errors with their intervals, and the baselines to beat."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from scipy.stats import rankdata
from sklearn.linear_model import RidgeCV
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from kgplatform.embed.impact.graphs import BASELINE_COUNTS, PaperGraph
from kgplatform.embed.impact.settings import Target
from kgplatform.embed.relations.elements import Indices
from kgplatform.embed.relations.inference import Floats

Interval = tuple[float, float]

_BOOTSTRAP_ROUNDS = 1000


class Score(Struct, frozen=True):
    """Intervals are 95%, from resampling the papers."""

    model: str
    mae: float
    mae_interval: Interval
    # None for the median, which ranks nothing.
    spearman: float | None
    spearman_interval: Interval | None
    # The share by which the MAE is under that of the better baseline.
    gain: float
    gain_interval: Interval


def to_scale(values: Floats, target: Target) -> Floats:
    """Citations span orders of magnitude, and a few papers would otherwise be all that is learned."""
    return np.log1p(values) if target is Target.CITATIONS else values


def from_scale(values: Floats, target: Target) -> Floats:
    return np.expm1(values.clip(min=0)) if target is Target.CITATIONS else values


def baselines(
    papers: Sequence[PaperGraph], values: Floats, target: Target, folds: list[tuple[Indices, Indices]]
) -> dict[str, Floats]:
    median = np.empty(len(values))
    for training, held_out in folds:
        median[held_out] = np.median(values[training])
    counts = np.array([paper.counts[:BASELINE_COUNTS] for paper in papers], float)
    ridge = make_pipeline(StandardScaler(), RidgeCV(np.logspace(-2, 4, 13)))
    on_counts = cross_val_predict(ridge, counts, to_scale(values, target), cv=folds)
    return {"median": median, "ridge": from_scale(on_counts, target)}


def _spearman(first: Floats, second: Floats) -> float:
    if np.ptp(first) == 0 or np.ptp(second) == 0:
        return 0.0
    return float(np.corrcoef(rankdata(first), rankdata(second))[0, 1])


def _interval(samples: Floats) -> Interval:
    low, high = np.quantile(samples, [0.025, 0.975])
    return float(low), float(high)


def score_all(values: Floats, of_models: dict[str, Floats], of_baselines: dict[str, Floats]) -> list[Score]:
    """Every row is resampled alike, so a gain's interval is that of a paired difference."""
    best = min((np.abs(predicted - values) for predicted in of_baselines.values()), key=np.sum)

    def measure(predicted: Floats, rows: Indices) -> tuple[float, float, float]:
        mae, to_beat = float(np.abs(predicted - values)[rows].mean()), float(best[rows].mean())
        return mae, _spearman(predicted[rows], values[rows]), (to_beat - mae) / max(to_beat, 1e-9)

    scores = []
    for name, predicted in (of_baselines | of_models).items():
        random = np.random.default_rng(0)
        draws = (random.integers(len(values), size=len(values)) for _ in range(_BOOTSTRAP_ROUNDS))
        maes, spearmans, gains = np.array([measure(predicted, rows) for rows in draws]).T
        mae, spearman, gain = measure(predicted, np.arange(len(values)))
        ranking, ranking_interval = (None, None) if name == "median" else (spearman, _interval(spearmans))
        scores.append(Score(name, mae, _interval(maes), ranking, ranking_interval, gain, _interval(gains)))
    return scores
