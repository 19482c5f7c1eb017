"""Fitting the ranker to references that were hidden."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from sklearn.linear_model import LogisticRegression

from kgplatform.errors import KgpError
from kgplatform.generate.reviewer.card import fingerprint
from kgplatform.suggestions.ranker import Ranker
from kgplatform.suggestions.trials import NOTHING_HIDDEN, Trial

_LEAST_EXAMPLES = 50


def train(trials: Iterable[Trial]) -> Ranker:
    rows, labels, papers, names = [], [], set(), []
    for trial in trials:
        if trial.features:
            names = list(trial.features)
            rows.append(np.column_stack(list(trial.features.values())))
            labels += [work.listing.id in trial.hidden for work in trial.candidates.works]
            papers.add(fingerprint(trial.around.profile.document))
    if not rows:
        raise KgpError(NOTHING_HIDDEN)
    if min(sum(labels), len(labels) - sum(labels)) < _LEAST_EXAMPLES:
        raise KgpError(
            f"training needs {_LEAST_EXAMPLES} hidden references among the candidates, and as many others, "
            f"but has {sum(labels)} of {len(labels)}; give more papers or ingest a larger library"
        )
    fitted = LogisticRegression(solver="newton-cholesky").fit(np.vstack(rows), labels)
    weights = dict(zip(names, fitted.coef_[0].tolist(), strict=True))
    return Ranker(weights, float(fitted.intercept_[0]), frozenset(papers))
