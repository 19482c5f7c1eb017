"""Scores on papers left out of training."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from msgspec import Struct
from sklearn.metrics import roc_auc_score

from kgplatform.embed.relations.elements import RELATIONS, Elements, Indices, join
from kgplatform.embed.relations.inference import Floats, PairScorer
from kgplatform.embed.relations.model import RelationModel
from kgplatform.embed.relations.sampling import Corruption, corrupt

_DRAWS = 5
_BOOTSTRAP_ROUNDS = 500


@dataclass(frozen=True)
class Contrast:
    """The scores of true triples and of as many false ones, each made from the true one beside it."""

    true: Floats
    false: Floats
    relations: Indices
    papers: Indices

    def labelled(self) -> tuple[Indices, Floats]:
        return np.repeat([1, 0], len(self.true)), np.concatenate([self.true, self.false])

    def auc(self, relation: int | None = None) -> float | None:
        chosen = np.tile((self.relations == relation) | (relation is None), 2)
        labels, scores = self.labelled()
        return float(roc_auc_score(labels[chosen], scores[chosen])) if chosen.any() else None

    def auc_interval(self) -> tuple[float, float] | None:
        """95%, by resampling whole papers with each triple's share of the AUC held fixed."""
        if not len(self.true):
            return None
        shares = _share_below(self.true, self.false) + 1 - _share_below(self.false, self.true)
        _, papers = np.unique(self.papers, return_inverse=True)
        sums, sizes = np.bincount(papers, shares), np.bincount(papers)
        drawn = np.random.default_rng(0).integers(len(sizes), size=(_BOOTSTRAP_ROUNDS, len(sizes)))
        aucs = sums[drawn].sum(axis=1) / sizes[drawn].sum(axis=1) - shares.mean() / 2
        low, high = np.quantile(aucs, [0.025, 0.975]).clip(0, 1)
        return float(low), float(high)


def _share_below(scores: Floats, others: Floats) -> Floats:
    others = np.sort(others)
    return (others.searchsorted(scores, "left") + others.searchsorted(scores, "right")) / (2 * len(others))


class Ranking(Struct, frozen=True, kw_only=True):
    """A figure is None where the papers offer no false triple of its sort."""

    auc: float | None
    auc_interval: tuple[float, float] | None
    one_end_auc: float | None
    hard_auc: float | None
    hard_auc_interval: tuple[float, float] | None
    hard_auc_by_relation: dict[str, float | None]


class HeldOut:
    """The triples of some papers, with false ones that are the same for every model."""

    def __init__(self, papers: Sequence[Elements], seed: int) -> None:
        self.papers = papers
        self.elements = join(papers)
        random = np.random.default_rng(seed)
        self._false = {
            how: self._draw(how, random)
            for how in (Corruption.RANDOM, Corruption.ONE_END, Corruption.SAME_PAPER_AND_KIND)
        }

    def _draw(self, how: Corruption, random: np.random.Generator) -> tuple[Indices, Indices]:
        """The rows of the true triples for which a false one was found, and those false ones."""
        true = self.elements.triples
        false, found = true.copy(), np.zeros(len(true), bool)
        for _ in range(_DRAWS):
            false[~found], found[~found] = corrupt(self.elements, true[~found], how, random)
        return np.flatnonzero(found), false[found]

    def contrasts(self, scorer: PairScorer) -> dict[Corruption, Contrast]:
        heads, relations, _ = self.elements.triples.T
        true = scorer(self.elements, self.elements.triples)
        papers = self.elements.papers[heads]
        return {
            how: Contrast(true[rows], scorer(self.elements, false), relations[rows], papers[rows])
            for how, (rows, false) in self._false.items()
        }

    def sub_relation_counts(self, model: RelationModel) -> dict[str, list[int]]:
        triples = self.elements.triples
        scores = model.score(self.elements, triples).numpy()
        return {
            name: np.bincount(scores[triples[:, 1] == index].argmax(1), minlength=scores.shape[1]).tolist()
            for index, name in enumerate(RELATIONS)
        }


def ranking(contrasts: dict[Corruption, Contrast]) -> Ranking:
    easy, hard = contrasts[Corruption.RANDOM], contrasts[Corruption.SAME_PAPER_AND_KIND]
    return Ranking(
        auc=easy.auc(),
        auc_interval=easy.auc_interval(),
        one_end_auc=contrasts[Corruption.ONE_END].auc(),
        hard_auc=hard.auc(),
        hard_auc_interval=hard.auc_interval(),
        hard_auc_by_relation={name: hard.auc(index) for index, name in enumerate(RELATIONS)},
    )
