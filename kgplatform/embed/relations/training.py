"""Training the sub-relations on true and false triples."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from kgplatform.embed.relations.elements import RELATIONS, Elements, join
from kgplatform.embed.relations.model import Nodes, RelationModel
from kgplatform.embed.relations.sampling import Corruption, corrupt
from kgplatform.embed.relations.settings import Settings
from kgplatform.progress import progress

_PAPERS_A_STEP = 12
_TRIPLES_A_STEP = 1024
# A small library is learned by heart long before the steps run out.
_MOST_PASSES = 15
_FEWEST_STEPS = 100
_RATE = 0.01
_WEIGHT_DECAY = 0.1
_USAGE_WEIGHT = 0.1
# Of an even share of the triples. A sub-relation that wins fewer is pulled in harder.
_STARVED_BELOW = 0.6
_STARVED_WEIGHT = 3.0
# How many false triples of each sort a step has. The easy ones are soon learned.
_FALSE_TRIPLES = [
    (Corruption.RANDOM, _TRIPLES_A_STEP // 4),
    (Corruption.SAME_PAPER, _TRIPLES_A_STEP),
    (Corruption.SAME_PAPER_AND_KIND, _TRIPLES_A_STEP),
]


def _entropy(shares: Tensor) -> Tensor:
    return -(shares * shares.clamp(min=1e-9).log()).sum(dim=-1)


def usage_loss(scores: Tensor, relations: Tensor) -> Tensor:
    """Low when each true triple prefers one sub-relation and each sub-relation has its share of them.

    Distance between the vectors does not bring that about: a far-off sub-relation may simply never win.
    """
    shares = scores.softmax(dim=1)  # [T, K]
    members = functional.one_hot(relations, len(RELATIONS)).float()
    mean_over_relation = members.T / members.sum(dim=0).clamp(min=1)[:, None]  # [R, T]
    mean_shares = mean_over_relation @ shares + 1e-6  # [R, K]
    # One can have its share of the probability and still always come second.
    wins = mean_over_relation @ functional.one_hot(scores.argmax(dim=1), scores.shape[1]).float()
    starved = (1 - wins * scores.shape[1] / _STARVED_BELOW).clamp(min=0)
    disuse = -((1 + _STARVED_WEIGHT * starved) * mean_shares.log()).mean(dim=1)
    return (mean_over_relation @ _entropy(shares) / 2 + disuse).mean()


def _loss(model: RelationModel, batch: Elements, random: np.random.Generator) -> Tensor:
    settings = model.settings
    # By the root of a relation's count, or the rare ones would hardly be learned.
    weights = np.bincount(batch.triples[:, 1])[batch.triples[:, 1]] ** -0.5
    true = random.choice(batch.triples, _TRIPLES_A_STEP, p=weights / weights.sum())
    sorts = [(Corruption.RANDOM, len(true))] if settings.published else _FALSE_TRIPLES
    changed = [corrupt(batch, true[:count], how, random) for how, count in sorts]
    triples = torch.from_numpy(np.concatenate([true, *(false[usable] for false, usable in changed)]))

    scores = model(Nodes.of(batch), triples)
    logits = model.aggregate(scores)
    of_true, of_false = logits[: len(true)], logits[len(true) :]
    # Cross-entropy in which the true and the false triples weigh the same.
    loss = functional.softplus(-of_true).mean() + functional.softplus(of_false).sum() / max(len(of_false), 1)
    loss = loss / 2 + settings.separation * model.separation_loss()
    if not settings.published:
        loss = loss + _USAGE_WEIGHT * usage_loss(scores[: len(true)], triples[: len(true), 1])
    return loss


def train_relations(papers: Sequence[Elements], settings: Settings) -> RelationModel:
    torch.manual_seed(settings.seed)
    random = np.random.default_rng(settings.seed)
    model = RelationModel(papers[0].features.shape[1], settings)
    passes = _MOST_PASSES * sum(len(paper.triples) for paper in papers) // _TRIPLES_A_STEP
    steps = min(settings.steps, max(_FEWEST_STEPS, passes))
    optimizer = torch.optim.AdamW(model.parameters(), _RATE, weight_decay=_WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.0, steps)
    for _ in progress(range(steps), label=f"Training {settings.scorer}, {settings.aggregate}", unit="step"):
        chosen = random.choice(len(papers), min(len(papers), _PAPERS_A_STEP), replace=False)
        optimizer.zero_grad()
        _loss(model, join([papers[index] for index in chosen]), random).backward()
        optimizer.step()
        schedule.step()
    return model.eval()
