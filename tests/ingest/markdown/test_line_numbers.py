import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgplatform.ingest.markdown.line_numbers import without_line_numbers

LINE = "the stream carried 12 pebbles past the mill and left them on the bank"


@given(st.integers(20, 900), st.integers(5, 30), st.sampled_from([" ", "\n"]))
def test_a_run_of_margin_numbers_goes_and_the_paper_s_own_stay(first, count, gap):
    numbered = gap.join(f"{first + step} {LINE}" for step in range(count))
    assert without_line_numbers(numbered) == gap.join([LINE] * count)


def test_a_column_of_numbers_goes():
    assert without_line_numbers("Before.\n\n31\n32\n33\n34\n35\n\nAfter.").split() == ["Before.", "After."]


@pytest.mark.parametrize(
    "text",
    [
        "We tried 1 2 3 4 5 6 layers.",
        " ".join(f"Section {n} says that {LINE}." for n in range(1, 8)),
        "\n".join(f"## {n} {LINE}" for n in range(1, 8)),
        "```\n" + "\n".join(f"{n} {LINE}" for n in range(1, 8)) + "\n```",
        "## References\n\n" + "\n\n".join(f"{n} {LINE}" for n in range(1, 8)),
    ],
)
def test_the_paper_s_own_counting_stays(text):
    assert without_line_numbers(text) == text


def test_a_line_number_as_the_label_of_an_item_goes():
    entries = "".join(f"\n* [{n}] J. Doe." for n in range(1, 60))
    assert (
        without_line_numbers(f"See [2].\n* [311]**Sand.** Text.{entries}")
        == f"See [2].\n* **Sand.** Text.{entries}"
    )
