import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgplatform.ingest.pdf.characters import LOWER, RAISE, clean
from kgplatform.ingest.pdf.spelling import Speller


@pytest.mark.parametrize(
    ("printed", "text"),
    [
        ("eﬃcient ﬂow", "efficient flow"),
        ("Sch¨olkopf", "Schölkopf"),
        ("na¨ıve", "naïve"),
        ("Franc¸ois", "François"),
        ("Erd˝os and R´enyi", "Erdős and Rényi"),
        ("Dvoˇr´ak", "Dvořák"),
        ("a\x00b\xa0c", "ab c"),
    ],
)
def test_a_line_is_given_its_plain_letters(printed, text):
    assert clean(printed) == text


@pytest.mark.parametrize(
    ("lines", "elsewhere", "text"),
    [
        (["a classi-", "fier"], "", "a classifier"),
        (["graph-", "based"], "", "graph-based"),
        (["pre-", "training"], "pre-training helps", "pre-training"),
        (["pre-", "training"], "pretraining helps", "pretraining"),
        (["non-", "Euclidean"], "", "non-Euclidean"),
        (["COVID-", "19"], "", "COVID-19"),
        (["pre-", "and post-test"], "", "pre- and post-test"),
        (["soft\xad", "ware"], "", "software"),
        (["pages 3–", "7"], "", "pages 3–7"),
        (["at https://example.org/my-", "code today"], "", "at https://example.org/my-code today"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line_stays_only_if_the_word_has_it(lines, elsewhere, text):
    assert Speller([*lines, elsewhere]).join(lines).text == text


WORDS = st.tuples(st.sampled_from(["a", "graph"]), st.sampled_from(["", "1", "2,3"]))


@given(st.lists(st.lists(WORDS, min_size=1, max_size=4), min_size=1, max_size=4))
def test_offsets_point_at_each_line_and_superscript(lines):
    printed = [" ".join(word + (f"{RAISE}{mark}{LOWER}" if mark else "") for word, mark in n) for n in lines]
    text, superscripts, starts = Speller([]).join(printed)
    assert [text[start:end] for start, end in superscripts] == [mark for n in lines for _, mark in n if mark]
    assert all(text.startswith(line[0][0], start) for line, start in zip(lines, starts, strict=True))
