import numpy as np
import pytest
from scipy.stats import spearmanr

from kgplatform.embed.impact.evaluation import score_all, to_scale
from kgplatform.embed.impact.predictor import Errors
from kgplatform.embed.impact.settings import Target


def test_gains_are_over_the_better_baseline():
    values, noise = np.random.default_rng(0).normal(size=(2, 200))
    baselines = {"median": np.zeros(200), "ridge": values + noise / 2}
    median, ridge, model = score_all(values, {"model": values + noise / 4}, baselines)

    assert (median.spearman, ridge.gain) == (None, 0)
    assert median.gain_interval[1] < 0
    assert model.gain_interval == pytest.approx((0.5, 0.5))
    assert model.mae_interval[0] < np.abs(noise / 4).mean() < model.mae_interval[1]
    assert model.spearman == pytest.approx(spearmanr(values, values + noise / 4).statistic)


def test_four_in_five_new_values_fall_in_the_range():
    random = np.random.default_rng(0)
    on_scale = random.uniform(3, 6, 2000)
    values = np.expm1(on_scale + random.normal(size=2000).clip(-3))
    errors = Errors.measure(Target.CITATIONS, values[:1000], on_scale[:1000])
    ranges = np.array([errors.around(predicted)[1:3] for predicted in on_scale[1000:]]).T
    assert ((ranges[0] <= values[1000:]) & (values[1000:] <= ranges[1])).mean() == pytest.approx(
        0.8, abs=0.04
    )
    assert errors.around(to_scale(np.array(12.0), Target.CITATIONS)).value == pytest.approx(12)
