import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from kgplatform.generate.rouge import ngrams, rouge

PEER = RougeScorer(["rouge1", "rouge2"], use_stemmer=True)
WORDS = ["Models", "modelling", "the", "was", "dying", "skies", "generously", "GPT-4", "naïve", "it's", "\n"]
texts = st.lists(st.sampled_from(WORDS) | st.text(max_size=5), max_size=25).map(" ".join)


@given(texts, st.lists(texts, min_size=1, max_size=3))
def test_it_is_the_standard_packages_mean_over_the_references(candidate, references):
    scores = [PEER.score(reference, candidate) for reference in references]
    expected = [sum(score[name].fmeasure for score in scores) / len(scores) for name in ("rouge1", "rouge2")]
    assert list(rouge(ngrams(candidate), list(map(ngrams, references)))) == pytest.approx(expected)
