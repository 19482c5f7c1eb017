import pytest


@pytest.mark.parametrize(
    ("complaint", "answer"),
    [
        ("There is no ablation study.", "We ablate each part."),
        ("The code is not provided.", "Our code is available at https://github.com/a/b."),
        ("The paper does not discuss its limitations.", "Limitations. It is slow."),
        ("The paper lacks a theoretical analysis.", "Theorem 1. It converges."),
        ("Error bars are missing.", "We report the standard deviation."),
        ("What is the computational cost?", "The running time is short."),
        ("There is no discussion of fairness.", "Fairness is not harmed."),
        ("What does GAT stand for?", "We use graph attention (GAT)."),
        ("It is evaluated on only three datasets.", "We add five more benchmarks."),
    ],
)
def test_a_complaint_stands_until_the_paper_answers_it(checker_with, complaint, answer):
    assert checker_with().objection("weaknesses", complaint) is None
    assert checker_with(answer).objection("weaknesses", complaint).check == "refuted"


@pytest.mark.parametrize(
    ("refuted", "fair"),
    [
        ("It is not compared with other methods.", "It should be compared with more methods."),
        ("The authors should include GAT.", "The authors should include DeepWalk."),
        ("It is only evaluated on Cora.", "It is only evaluated on Cora, PubMed and CIFAR-10."),
        ("Can it be applied to link prediction?", "Can it be applied to other kinds of prediction?"),
    ],
)
def test_asking_for_what_was_done_is_refused_and_asking_for_more_is_not(checker, refuted, fair):
    assert checker.objection("weaknesses", refuted).check == "refuted"
    assert checker.objection("weaknesses", fair) is None


def test_a_part_is_praised_only_if_the_paper_has_it(checker_with):
    praise = "The ablation study is thorough."
    assert checker_with().objection("strengths", praise).check == "invented"
    assert checker_with("We ablate each part.").keep("strengths", praise)
