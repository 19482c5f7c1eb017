import numpy as np
import pytest
from msgspec.structs import replace

from kgplatform.errors import KgpError
from kgplatform.generate.recommendation.evaluation import cross_validate
from kgplatform.generate.recommendation.training import read_examples, train
from tests.generate.recommendation.decided_papers import decided


def cross_validated(papers):
    return {scores.system: scores for scores in cross_validate(read_examples(papers), 3, 1, seed=0)}


def test_it_learns_and_is_calibrated():
    scores = cross_validated([decided(index) for index in range(300)])
    assert scores["model"].recommendation_accuracy.low > 60
    assert scores["model"].calibration_error < 0.07
    assert scores["model"].brier < 0.5 * scores["base rate"].brier
    assert scores["always accept"].recommendation_accuracy.value == 0


def test_it_learns_nothing_from_leaks():
    model = cross_validated([decided(index, signal=0.5) for index in range(300)])["model"]
    assert model.auc < 0.6
    assert model.brier < 0.27


def test_decisions_serve_where_there_are_no_ratings():
    model = train(read_examples(replace(decided(index), reviews=()) for index in range(100)))
    unseen = [decided(index) for index in range(100, 200)]
    assert np.mean([model.recommend(paper).verdict == paper.decision for paper in unseen]) > 0.8


def test_a_paper_counts_once_and_with_its_text():
    [example] = read_examples([decided(0), decided(0, full_text=False), replace(decided(1), decision=None)])
    assert example.features.has_body


def test_too_few_of_one_verdict_is_refused():
    with pytest.raises(KgpError, match="found 50 and 1"):
        train(read_examples(map(decided, [1, *range(0, 100, 2)])))
