import copy
import functools

import numpy as np
import pytest
import torch
from msgspec.structs import replace

from kgplatform.embed.impact.graphs import paper_graph
from kgplatform.embed.impact.model import Batch, ImpactModel
from kgplatform.embed.impact.settings import Settings, Variant
from kgplatform.embed.impact.training import CrossValidation, fit, predict
from kgplatform.embed.impact.wording import fit_wording
from kgplatform.embed.relations import settings as relations
from kgplatform.embed.relations.model import RelationModel
from tests.embed.invented_papers import invented_paper, refiner


def worded(paper, rating, random):
    """The higher the rating, the more of its added words are good ones. No count tells it."""

    def words():
        kinds = random.choice(["good", "bad"], 4, p=[rating / 10, 1 - rating / 10])
        return " ".join(kind + random.choice(list("abcdefgh")) for kind in kinds)

    return replace(
        paper, blocks=tuple(replace(block, text=f"{block.text} {words()}") for block in paper.blocks)
    )


@functools.cache
def examples():
    random = np.random.default_rng(0)
    ratings = random.uniform(0, 10, 100)
    papers = [worded(invented_paper(number, 2), rating, random) for number, rating in enumerate(ratings)]
    return [paper_graph(paper, refiner(), 12) for paper in papers], ratings


@pytest.mark.parametrize("variant", Variant)
def test_every_variant_learns(variant):
    papers, ratings = examples()
    model = fit(papers[:64], ratings[:64], refiner().model, Settings(variant=variant, epochs=15, frozen=True))
    error = np.abs(predict(model, papers[64:]) - ratings[64:]).mean()
    assert error < 0.7 * np.abs(np.median(ratings[:64]) - ratings[64:]).mean()


def test_the_words_give_a_network_that_has_hardly_trained_its_start():
    papers, ratings = examples()

    def error(**choices):
        settings = Settings(folds=2, epochs=1, frozen=True, **choices)
        predicted, _ = CrossValidation(papers, ratings, settings).run(refiner().model, settings)
        return np.abs(predicted - ratings).mean()

    assert error() < 0.85 * error(graph_only=True)


def test_the_network_is_left_the_errors_that_the_words_make_on_new_papers():
    papers, _ = examples()
    noise = np.random.default_rng(0).normal(size=len(papers))
    wording, unseen = fit_wording(papers, noise)
    assert np.corrcoef(wording(papers), noise)[0, 1] > 0.5 > 0.2 > np.corrcoef(unseen, noise)[0, 1]


@pytest.mark.parametrize("variant", Variant)
@pytest.mark.parametrize("scorer", relations.Scorer)
def test_the_gradient_reaches_the_scorer_and_every_sub_relation(variant, scorer):
    papers, ratings = examples()
    torch.manual_seed(0)
    stage_one = RelationModel(refiner().model.inputs, relations.Settings(scorer=scorer))
    model = ImpactModel(stage_one, variant)
    (model(Batch.of(papers[:4])) - torch.tensor(ratings[:4])).square().mean().backward()

    assert stage_one.sub_relations.grad.norm(dim=2).min() > 0
    without = {name for name, weights in stage_one.scorer.named_parameters() if not weights.grad.any()}
    # No edge joins two papers, so the weight of the distance between their topics has no part.
    assert without <= {"log_topic_weight"}


@pytest.mark.parametrize("frozen", [True, False])
def test_fine_tuning_moves_a_copy_of_the_sub_relations(frozen):
    papers, ratings = examples()
    before = copy.deepcopy(refiner().model.state_dict())
    tuned = fit(papers[:20], ratings[:20], refiner().model, Settings(frozen=frozen, epochs=1)).relations
    for name, weights in before.items():
        assert torch.equal(tuned.state_dict()[name], weights) == frozen
        assert torch.equal(refiner().model.state_dict()[name], weights)


@pytest.mark.parametrize("variant", Variant)
def test_a_prediction_does_not_depend_on_the_other_papers_of_its_batch(variant):
    short, long = (paper_graph(invented_paper(0, sections), refiner(), 48) for sections in (1, 6))
    model = ImpactModel(refiner().model, variant).eval()
    assert predict(model, [long, short])[1] == pytest.approx(predict(model, [short])[0], abs=1e-5)


def test_a_papers_own_value_has_no_part_in_its_cross_validated_prediction():
    papers, ratings = (column[:20] for column in examples())
    settings = Settings(folds=2, epochs=1)
    before, _ = CrossValidation(papers, ratings, settings).run(refiner().model, settings)
    after, _ = CrossValidation(papers, np.append(50.0, ratings[1:]), settings).run(refiner().model, settings)
    assert after[0] == before[0]
    assert (after != before).sum() == 10
