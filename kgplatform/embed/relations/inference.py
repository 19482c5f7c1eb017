"""Finding the section, figure, table or formula that a paragraph is about without naming it.

Only REFERS_TO can be missing: the other three relations follow from a paper's layout.
Element vectors are made without the markers ("Figure 2"), so every explicit edge doubles as a hidden one.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np
import torch
from msgspec import Struct
from numpy.typing import NDArray
from scipy.special import expit
from scipy.stats import binomtest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

from kgplatform.document import Kind
from kgplatform.embed.relations.elements import KINDS, REFERS_TO, Elements, Indices
from kgplatform.embed.relations.model import RelationModel, cosines
from kgplatform.embed.relations.sampling import is_stated

Floats = NDArray[np.floating]
PairScorer = Callable[[Elements, Indices], Floats]

_TARGET_KINDS = [KINDS.index(kind) for kind in (Kind.HEADING, Kind.FIGURE, Kind.TABLE, Kind.FORMULA)]
# Keeps the work linear in a very long paper.
_NEAREST_TARGETS = 200
# Fewer edges than this measure no precision.
_FEWEST_EDGES = 20


class Rule(Struct, frozen=True):
    """Logistic weights over `_evidence`, the intercept last, and the probability from which to infer."""

    weights: tuple[float, ...]
    threshold: float


class Recovery(Struct, frozen=True):
    """How many hidden REFERS_TO edges come back, in papers that set neither weights nor threshold."""

    hidden: int
    average_precision: float | None = None
    # None where no threshold reaches the wanted precision.
    threshold: float | None = None
    proposed: int = 0
    recovered: int = 0
    precision: float | None = None
    precision_interval: tuple[float, float] | None = None


def model_scorer(model: RelationModel) -> PairScorer:
    return lambda elements, triples: model.aggregate(model.score(elements, triples)).numpy()


def cosine_scorer(elements: Elements, triples: Indices) -> Floats:
    features = torch.from_numpy(elements.features)
    pieces = torch.from_numpy(triples).split(len(features))
    return torch.cat([cosines(features, piece[:, 0], piece[:, 2]) for piece in pieces]).numpy()


def same_paper_scorer(elements: Elements, triples: Indices) -> Floats:
    """The trivial baseline against random false triples, whose ends nearly always lie in two papers."""
    return (elements.papers[triples[:, 0]] == elements.papers[triples[:, 2]]).astype(float)


def candidates(paper: Elements) -> Indices:
    """Each paragraph with each of the targets nearest to it."""
    paragraphs = np.flatnonzero(paper.kinds == KINDS.index(Kind.PARAGRAPH))
    targets = np.flatnonzero(np.isin(paper.kinds, _TARGET_KINDS))
    width = min(len(targets), _NEAREST_TARGETS)
    first = (np.searchsorted(targets, paragraphs) - width // 2).clip(0, len(targets) - width)
    tails = targets[first[:, None] + np.arange(width)].ravel()
    return np.stack([paragraphs.repeat(width), np.full_like(tails, REFERS_TO), tails], axis=1)


def _behind_best(scores: Floats, groups: Indices) -> Floats:
    best = np.full(groups.max(initial=0) + 1, -np.inf, scores.dtype)
    np.maximum.at(best, groups, scores)
    return best[groups] - scores


def _evidence(paper: Elements, triples: Indices, scores: Floats) -> Floats:
    """A pair's score, how it stands against rivals for either end, and how far apart the two are."""
    heads, _, tails = triples.T
    for_tail, for_head = _behind_best(scores, tails), _behind_best(scores, heads)
    distance = np.abs(tails - heads)
    clues = [scores, for_tail, for_tail == 0, for_head, for_head == 0, np.log(distance), tails > heads]
    clues += [distance == 1, np.ones(len(scores))]
    # Each kind of target gets its own weights: a figure floats, while a formula stands in its sentence.
    kinds = paper.kinds[tails, None] == _TARGET_KINDS
    products = kinds[:, :, None] * np.stack(clues, axis=1, dtype=np.float32)[:, None]
    return products.reshape(len(scores), len(_TARGET_KINDS) * len(clues))


def _probabilities(weights: Sequence[float], evidence: Floats) -> Floats:
    return expit(evidence @ np.array(weights[:-1], np.float32) + weights[-1])


def infer(paper: Elements, scorer: PairScorer, rule: Rule) -> tuple[Indices, Floats]:
    """The confident edges that the paper does not state, with their probabilities."""
    triples = candidates(paper)
    probabilities = _probabilities(rule.weights, _evidence(paper, triples, scorer(paper, triples)))
    confident = np.flatnonzero(probabilities >= rule.threshold)
    missing = confident[~is_stated(paper, triples[confident])]
    return triples[missing], probabilities[missing]


def lowest_threshold(scores: Floats, truth: NDArray[np.bool_], precision: float) -> float | None:
    """The lowest score from which on enough pairs are found, at `precision` or better."""
    order = np.argsort(-scores)
    ranked, proposed = scores[order], np.arange(1, len(scores) + 1)
    ends_a_tie = np.diff(ranked, append=-np.inf) < 0
    good = ends_a_tie & (proposed >= _FEWEST_EDGES) & (truth[order].cumsum() >= precision * proposed)
    return float(ranked[good][-1]) if good.any() else None


def _pairs(papers: Sequence[Elements], scorer: PairScorer, plain: bool) -> tuple[Floats, NDArray[np.bool_]]:
    clues, truth = [], []
    for paper in papers:
        triples = candidates(paper)
        scores = scorer(paper, triples)
        clues.append(scores if plain else _evidence(paper, triples, scores))
        truth.append(is_stated(paper, triples))
    return np.concatenate(clues), np.concatenate(truth)


def _count_references(papers: Sequence[Elements]) -> int:
    return sum(int((paper.triples[:, 1] == REFERS_TO).sum()) for paper in papers)


def calibrate(
    papers: Sequence[Elements], scorer: PairScorer, precision: float, *, plain: bool = False
) -> tuple[Rule | None, Recovery]:
    """Fits a rule on half of `papers` and measures it on the rest. A rule that fails there is withheld.

    With `plain`, the threshold is on the scores themselves, which gives a baseline but no rule.
    """
    for_fitting, for_measuring = papers[::2], papers[1::2]
    hidden = _count_references(for_measuring)
    if min(hidden, _count_references(for_fitting)) < _FEWEST_EDGES:
        return None, Recovery(hidden)
    (fitted, fitted_truth), (scores, truth) = (
        _pairs(half, scorer, plain) for half in (for_fitting, for_measuring)
    )
    if not (0 < fitted_truth.mean() < 1 and truth.any()):
        return None, Recovery(hidden)
    if not plain:
        fit = LogisticRegression(solver="newton-cholesky").fit(fitted.astype(float), fitted_truth)
        weights = (*fit.coef_[0].tolist(), float(fit.intercept_[0]))
        fitted, scores = _probabilities(weights, fitted), _probabilities(weights, scores)

    average = float(average_precision_score(truth, scores))
    threshold = lowest_threshold(fitted, fitted_truth, precision)
    proposed = truth[:0] if threshold is None else truth[scores >= threshold]
    if threshold is None or not len(proposed):
        return None, Recovery(hidden, average)
    test = binomtest(int(proposed.sum()), len(proposed))
    low, high = map(float, test.proportion_ci(method="wilson"))
    recovery = Recovery(hidden, average, threshold, test.n, test.k, test.k / test.n, (low, high))
    confirmed = test.n >= _FEWEST_EDGES and high >= precision
    return Rule(weights, threshold) if confirmed and not plain else None, recovery
