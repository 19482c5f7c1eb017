import numpy as np
import pytest

from kgplatform.document import Document, Review
from kgplatform.generate.metrics.intervals import mean_estimate
from kgplatform.generate.metrics.scoring import Scorer
from kgplatform.generate.metrics.systems import Written, baselines, humans


def scores(documents, system=None, tagger=None):
    human = humans(documents, neutral_rating=5)
    return {
        name: list(values) for name, values in Scorer(documents, human, tagger).score(system or human).items()
    }


def reviewed(*reviews, decision=None):
    return Document("p.md", reviews=reviews, decision=decision)


def test_a_human_is_scored_against_the_other_humans_only():
    twins = reviewed(Review("a b"), Review("a b"), Review("c d", is_meta=True), Review(" "))
    found = scores([reviewed(Review("a b"), Review("a c")), twins, reviewed(Review("a b"))])
    assert found["rouge_1"] == pytest.approx([50, 100, np.nan], nan_ok=True)


def test_the_critique_is_the_weaknesses_and_questions():
    review = Review("SUMMARY:\na b\n\nWEAKNESSES:\nc d\n\nQUESTIONS:\ne f\n\nLIMITATIONS:\ng h")
    found = scores([reviewed(review)] * 3, [[Written("x", critique)] for critique in ("c d e f", "", None)])
    assert found["critique_rouge_2"] == pytest.approx([100, 0, np.nan], nan_ok=True)


def test_recommendation_accuracy_is_decision_times_verdict():
    reviews = Review("a", 8), Review("a", 6), Review("a", 5), Review("a", 3), Review("a")
    found = scores([reviewed(*reviews, decision=decision) for decision in ("accept", "reject", "workshop")])
    assert found["recommendation_accuracy"] == pytest.approx([25, -25, np.nan], nan_ok=True)


def test_coverage_and_recall(tagger):
    meta = Review("The lamp is a novel idea. The lamp is clearly written.", is_meta=True)
    draft = [Written("This paper proposes a lamp. The lamp is not a novel idea. The lamp is a novel idea.")]
    found = scores([reviewed(Review("a"), meta), reviewed(Review("a"))], [draft, draft], tagger)
    assert found["aspect_coverage"] == [25, 25]
    assert found["aspect_recall"] == pytest.approx([50, np.nan], nan_ok=True)


def test_repetition_within_and_between_drafts():
    drafts = [[Written(text)] for text in ("a b c d a b c d", "a b c d e", "v w x y z")]
    found = scores([reviewed(Review("a"))] * 3, drafts)
    assert found["self_repetition"] == pytest.approx([20, 0, 0])
    assert found["cross_repetition"] == pytest.approx([40, 50, 0])


@pytest.mark.parametrize("seed", range(5))
def test_another_papers_review_is_never_its_own(seed):
    documents = [reviewed(Review(text)) for text in "abc"]
    assert scores(documents, baselines(documents, humans(documents, 5), seed)["another paper's review"])[
        "rouge_1"
    ] == [0, 0, 0]


def test_an_interval_is_about_two_standard_errors_wide_on_each_side():
    values = np.random.default_rng(0).normal(10, 4, 400)
    found = mean_estimate([*values, np.nan], seed=0)
    assert found.value == pytest.approx(values.mean())
    assert (found.high - found.low) / 2 == pytest.approx(1.96 * values.std() / 20, rel=0.1)
    assert mean_estimate([np.nan], seed=0) is None
