"""A ridge regression on a paper's words and counts. The graph network learns what it leaves unexplained.

Element vectors average away the single words that tell most here, and a few hundred papers are too few for a
network to find them again.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy.sparse
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_predict
from sklearn.preprocessing import normalize

from kgplatform.embed.impact.graphs import PaperGraph
from kgplatform.embed.relations.inference import Floats

_FEWEST_PAPERS_A_WORD = 3
# Of a standardised count, beside words whose row has length 1.
_COUNT_WEIGHT = 0.07
_PENALTIES = (0.3, 3.0)
_INNER_FOLDS = 5


@dataclass(frozen=True)
class Wording:
    # [words], and 0 for a rare one.
    idf: Floats
    # [2, counts]: their means, and the factors that scale them.
    count_scaling: Floats
    # [words + counts + 1], the intercept last.
    weights: Floats

    def __call__(self, papers: Sequence[PaperGraph]) -> Floats:
        return _features(papers, self.idf, self.count_scaling) @ self.weights[:-1] + self.weights[-1]


def _features(papers: Sequence[PaperGraph], idf: Floats, count_scaling: Floats) -> scipy.sparse.csr_array:
    words = scipy.sparse.vstack([paper.words for paper in papers], format="csr")
    words.data = (1 + np.log(words.data)) * idf[words.indices]
    words.eliminate_zeros()
    counts = (np.stack([paper.counts for paper in papers]) - count_scaling[0]) * count_scaling[1]
    return scipy.sparse.hstack([normalize(words), scipy.sparse.csr_array(counts)], format="csr")


def fit_wording(papers: Sequence[PaperGraph], targets: Floats) -> tuple[Wording, Floats]:
    """Also each paper's prediction by a fit without it, which errs as that of a new paper will."""
    occurrences = np.concatenate([paper.words.indices for paper in papers])
    frequencies = np.bincount(occurrences, minlength=papers[0].words.shape[1])
    idf = (1 + np.log((1 + len(papers)) / (1 + frequencies))) * (frequencies >= _FEWEST_PAPERS_A_WORD)
    idf = idf.astype(np.float32)
    counts = np.stack([paper.counts for paper in papers])
    count_scaling = np.stack([counts.mean(axis=0), _COUNT_WEIGHT / counts.std(axis=0).clip(min=0.1)])
    features = _features(papers, idf, count_scaling)

    ridges = [Ridge(penalty, solver="sparse_cg", tol=1e-2) for penalty in _PENALTIES]
    unseen = np.array([cross_val_predict(ridge, features, targets, cv=_INNER_FOLDS) for ridge in ridges])
    best = np.square(unseen - targets).sum(axis=1).argmin()
    ridge = ridges[best].fit(features, targets)
    return Wording(idf, count_scaling, np.append(ridge.coef_, ridge.intercept_)), unseen[best]
