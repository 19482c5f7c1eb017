"""Estimates with 95% intervals, from resampling papers."""

from __future__ import annotations

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike

_RESAMPLES = 2000
_AT_ONCE = 50


class Estimate(Struct, frozen=True):
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.1f} ({self.low:.1f} to {self.high:.1f})"


def resampled_sums(values: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """(papers, ...) -> (1 + resamples, ...): the sum over the papers, then over each resample of them."""
    count = len(values)
    sums = [values.sum(axis=0, keepdims=True)]
    for _ in range(_RESAMPLES // _AT_ONCE):
        sums.append(values[random.integers(count, size=(_AT_ONCE, count))].sum(axis=1))
    return np.concatenate(sums)


def estimate(statistics: np.ndarray) -> Estimate | None:
    """From a statistic of each of `resampled_sums`, which is NaN where it is undefined."""
    if np.isnan(statistics[0]):
        return None
    low, high = np.nanpercentile(statistics[1:], [2.5, 97.5])
    return Estimate(float(statistics[0]), float(low), float(high))


def mean_estimate(values: ArrayLike, seed: int) -> Estimate | None:
    """The mean of a value for each paper, leaving out NaN. None if no paper has one."""
    known = np.asarray(values, dtype=float)
    known = known[~np.isnan(known)]
    if not len(known):
        return None
    return estimate(resampled_sums(known, np.random.default_rng(seed)) / len(known))
