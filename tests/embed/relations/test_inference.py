import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from kgplatform.embed.relations.elements import encode_paper
from kgplatform.embed.relations.inference import calibrate, candidates, cosine_scorer, infer, lowest_threshold
from kgplatform.embed.relations.sampling import is_stated
from tests.embed.invented_papers import encoded_papers, invented_paper


def test_inferred_edges_are_the_ones_left_unsaid():
    papers = encoded_papers()[1]
    rule, recovery = calibrate(papers, cosine_scorer, 0.85)
    assert recovery.precision > 0.8
    assert recovery.recovered > 0.7 * recovery.hidden

    right = []
    for number, paper in enumerate(papers):
        triples, probabilities = infer(paper, cosine_scorer, rule)
        assert not is_stated(paper, triples).any()
        assert (probabilities >= rule.threshold).all()
        blocks = invented_paper(number).blocks
        # The caption follows its figure, and its third word is a term of that figure.
        right += [blocks[tail].text.split()[2] in blocks[head - 1].text for head, _, tail in triples]
    # About 40 figures go unnamed, and a blind guess would be right once in 24 times.
    assert sum(right) > 25
    assert np.mean(right) > 0.5


def test_scores_that_know_nothing_give_no_rule():
    random = np.random.default_rng(0)
    rule, recovery = calibrate(encoded_papers()[1], lambda _, triples: random.random(len(triples)), 0.8)
    assert rule is None
    assert recovery.average_precision < 0.5


def test_a_rule_that_fails_on_the_other_half_is_withheld():
    papers = encoded_papers()[1]
    fitted = {id(paper) for paper in papers[::2]}
    random = np.random.default_rng(0)

    def overfitted(paper, triples):
        return 1.0 * (is_stated(paper, triples) if id(paper) in fitted else random.random(len(triples)) > 0.5)

    rule, recovery = calibrate(papers, overfitted, 0.9)
    assert rule is None
    assert recovery.precision < 0.9


def test_too_few_papers_give_no_rule():
    assert calibrate(encoded_papers()[1][:4], cosine_scorer, 0.5)[0] is None


def test_candidates_grow_in_step_with_a_long_paper():
    encoder = encoded_papers()[0]
    short, long = (candidates(encode_paper(invented_paper(0, size), encoder)) for size in (150, 300))
    assert len(long) == 2 * len(short)


@given(st.lists(st.tuples(st.integers(0, 9), st.booleans()), min_size=15, max_size=80), st.floats(0.1, 0.9))
def test_the_threshold_is_the_lowest_that_reaches_the_precision(pairs, precision):
    scores, truth = np.array([score for score, _ in pairs], float), np.array([true for _, true in pairs])
    reaching = [
        score
        for score in scores
        if (above := truth[scores >= score]).size >= 20 and above.sum() >= precision * above.size
    ]
    assert lowest_threshold(scores, truth, precision) == min(reaching, default=None)
