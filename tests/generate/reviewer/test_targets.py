import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgplatform.generate.reviewer.bart import END, PADDING
from kgplatform.generate.reviewer.examples import source_text
from kgplatform.generate.reviewer.review_text import review_sections, section_points
from kgplatform.generate.reviewer.targets import point_targets, whole_target
from kgplatform.generate.reviewer.wording import Wording, common_stems, stems

COMMON = frozenset(stems("we propose a for the it uses on and is"))
WORDING = Wording("We propose WidgetNet for sparse gears. WidgetNet uses sparse gears on GearSet 7.", COMMON)


def targets(heading, text):
    return list(point_targets(f"{heading}:\n{text}", WORDING))


@pytest.mark.parametrize("form", ["{}:\n", "## {}\n", "**{}:** ", "{}\n"])
def test_headings_in_any_style(form):
    parts = {
        "SUMMARY": "A.",
        "Pros": "B.",
        "weaknesses": "C.",
        "Questions for the authors": "D?",
        "Typos": "E.",
    }
    review = "\n".join(form.format(heading) + text for heading, text in parts.items())
    assert review_sections(review) == {
        "summary": "A.",
        "strengths": "B.",
        "weaknesses": "C.",
        "questions": "D?",
    }


def test_a_review_without_headings_is_sorted_by_its_wording():
    review = "The paper sorts gears.\n\nThe idea is novel.\nA baseline is missing.\nWhy gears?"
    assert list(review_sections(review).values()) == [line for line in review.split("\n") if line]


@pytest.mark.parametrize(
    "lead", ["- ", "1.", "(2) ", "W3: ", "> + ", "ii) ", "* **Limited scope:** ", "(Clarity) ", "Also, "]
)
def test_bullets_labels_and_connectives_are_taken_off(lead):
    assert section_points(f"{lead}The *scope* is narrow. Widen it.") == [
        ["The scope is narrow.", "Widen it."]
    ]


@pytest.mark.parametrize(
    "remark",
    [
        "I will raise my score if this is fixed.",
        "I am happy to increase the rating.",
        "The rebuttal did not convince me.",
        "After reading the authors' response I am less sure.",
        "I lean towards rejecting it.",
        "Please add this to the camera-ready version.",
        "\n==== Post-rebuttal ====\nThe new table is not convincing at all either.",
        "\nUPDATE:\nThe new table is not convincing at all either.",
    ],
)
def test_remarks_on_rebuttals_and_scores_are_no_targets(remark):
    point = "The evaluation is limited to a single data set."
    assert targets("Weaknesses", f"{point} {remark}") == [f" weaknesses scope short general: {point}"]
    assert whole_target(f"Weaknesses:\n{point} {remark}") == f"Weaknesses:\n{point}"


def test_a_score_that_the_method_computes_is_no_such_remark():
    assert targets("Questions", "How is the score of each candidate computed?")


@pytest.mark.parametrize(
    "unseen", ["Table 2", "line 14", "Eq. (3)", "Appendix B", "$x$", "[4]", "Doe et al."]
)
def test_remarks_on_what_the_model_cannot_see_are_no_targets(unseen):
    assert not targets("Weaknesses", f"The claim about {unseen} is not supported by anything.")


def test_the_prompt_says_what_kind_of_point_follows():
    def prompt(heading, text):
        [target] = targets(heading, text)
        return target.split(":")[0].split()

    assert prompt("Strengths", "The paper is well written and short.") == [
        "strengths",
        "writing",
        "short",
        "general",
    ]
    assert prompt("Weaknesses", "It is not compared with OtherNet at all.")[1::2] == ["comparison", "outside"]
    assert prompt("Weaknesses", "Why does WidgetNet need sparse gears at all?")[0] == "questions"
    scopes = {
        " ".join(prompt("Strengths", f"WidgetNet makes {'very ' * n}good use of sparse gears.")[3:])
        for n in range(30)
    }
    assert scopes == {"specific", "on WidgetNet", "on sparse gears"}


@given(
    st.lists(
        st.sampled_from(
            ["Summary:", "Cons", "\n", "- ", "not ", "Word ", "word. ", "? ", "**", "1.", "é", ":"]
        ),
        max_size=60,
    )
)
def test_every_target_ends_a_sentence(pieces):
    assert all(target[-1] in ".?!" for target in point_targets("".join(pieces), WORDING))


def test_key_terms_are_the_papers_own():
    assert WORDING.key_terms(5) == ["sparse gears", "WidgetNet"]
    assert common_stems(["good paper", "good papers", "gears"]) == {"good", "paper"}


def test_formulas_and_citations_are_not_read():
    sentences = [
        r"It gains \(9\%\) on \(\mathbf{X}\) [3, 4].",
        r"We bound \(\sum_{i}x^{2}\) (Doe et al., 2020).",
    ]
    assert source_text("Gears", sentences) == "Gears. It gains 9% on X. We bound ...."


def test_a_special_token_in_a_paper_is_read_as_its_characters(encoder):
    assert not {END, PADDING} & set(encoder.tokens("It ends with </s> and <pad>.")[:-1])
