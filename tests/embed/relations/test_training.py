import functools
import itertools

import numpy as np
import pytest
import torch

from kgplatform.embed.relations.evaluation import HeldOut, ranking
from kgplatform.embed.relations.inference import model_scorer
from kgplatform.embed.relations.model import RelationModel
from kgplatform.embed.relations.sampling import Corruption
from kgplatform.embed.relations.settings import Aggregate, Scorer, Settings
from kgplatform.embed.relations.training import train_relations
from tests.embed.invented_papers import encoded_papers


@functools.cache
def trained(**choices):
    return train_relations(encoded_papers()[1][:60], Settings(steps=60, **choices))


def held_out():
    return HeldOut(encoded_papers()[1][60:], seed=0)


@pytest.mark.parametrize(("scorer", "aggregate"), list(itertools.product(Scorer, Aggregate)))
def test_every_combination_learns_distinct_sub_relations_and_uses_them_all(scorer, aggregate):
    model = trained(scorer=scorer, aggregate=aggregate)
    contrasts = held_out().contrasts(model_scorer(model))

    assert ranking(contrasts).auc > 0.9
    assert ranking(contrasts).hard_auc > 0.75
    # The published TransE never passed one half.
    assert (contrasts[Corruption.RANDOM].true > 0).mean() > 0.7
    assert model.distances().min() > 1
    by_relation = held_out().sub_relation_counts(model)
    if scorer is Scorer.TRANSE:
        # These figures have no text but their caption's, so to TransE all such pairs are one and the same.
        del by_relation["CAPTIONS"]
    for counts in by_relation.values():
        assert min(counts) > 0.05 * sum(counts)


def test_the_published_setting_learns_the_kinds_but_little_of_the_content():
    published = ranking(held_out().contrasts(model_scorer(trained(published=True))))
    default = ranking(
        held_out().contrasts(model_scorer(trained(scorer=Scorer.MLP, aggregate=Aggregate.SOFTMAX)))
    )
    assert published.auc > 0.8
    assert published.hard_auc < default.hard_auc - 0.05


def test_the_seed_decides_the_model():
    first, again, other = (
        train_relations(encoded_papers()[1], Settings(steps=3, seed=seed)).sub_relations for seed in (1, 1, 2)
    )
    assert torch.equal(first, again)
    assert not torch.equal(first, other)


@pytest.mark.parametrize(
    ("aggregate", "expected"),
    [(Aggregate.MAX, 2.0), (Aggregate.SUM, 3.0), (Aggregate.SOFTMAX, (1 + 2 * np.e) / (1 + np.e))],
)
def test_aggregates(aggregate, expected):
    model = RelationModel(20, Settings(aggregate=aggregate))
    assert model.aggregate(torch.tensor([[1.0, 2.0]])).item() == pytest.approx(expected)


def test_separation_gains_nothing_from_length():
    model = RelationModel(20, Settings())
    before = model.separation_loss().item()
    model.sub_relations.data *= 1000
    assert model.separation_loss().item() == pytest.approx(before)
