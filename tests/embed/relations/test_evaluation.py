import numpy as np
import pytest

from kgplatform.embed.relations.evaluation import Contrast, HeldOut, ranking
from kgplatform.embed.relations.sampling import is_stated
from tests.embed.invented_papers import encoded_papers


def ranked_by(scorer):
    return ranking(HeldOut(encoded_papers()[1], seed=0).contrasts(scorer))


def test_knowing_the_edges_scores_one():
    scores = ranked_by(lambda elements, triples: is_stated(elements, triples) * 1.0)
    assert (scores.auc, scores.one_end_auc, scores.hard_auc) == (1, 1, 1)


def test_knowing_kinds_and_papers_wins_only_against_random_triples():
    def shortcut(elements, triples):
        heads, _, tails = triples.T
        return 100.0 * (elements.papers[heads] == elements.papers[tails]) - elements.kinds[heads]

    scores = ranked_by(shortcut)
    assert scores.auc > 0.98
    assert scores.hard_auc == pytest.approx(0.5)


def test_the_interval_holds_the_auc_and_narrows_with_more_papers():
    def width(papers):
        true, false = np.random.default_rng(0).normal([[1], [0]], size=(2, 10 * papers))
        contrast = Contrast(true, false, np.zeros(len(true), int), np.arange(papers).repeat(10))
        low, high = contrast.auc_interval()
        assert low < contrast.auc() < high
        return high - low

    assert width(400) == pytest.approx(width(25) / 4, rel=0.4)
