from hypothesis import given
from hypothesis import strategies as st

from kgplatform.ingest.concepts.words import join_words, split_text


def test_words_are_split_as_in_scierc():
    text = r"Bayes' rule (e.g. GPT-3.5) aids _k-means++_. The model's \(x + y\)-norm is \emph{small}."
    assert split_text(text).passage.sentences == [
        ["Bayes", "'", "rule", "(", "e.g.", "GPT-3.5", ")", "aids", "k-means++", "."],
        ["The", "model", "'s", r"\(x + y\)-norm", "is", "small", "."],
    ]


@given(st.text(alphabet="abC1 .\n()$\\_*-"))
def test_offsets_point_at_the_words(text):
    split = split_text(text)
    for result in (split, join_words(split.passage)):
        assert [result.text[start:end] for start, end in result.word_spans] == split.passage.words
    letters = "".join(filter(str.isalnum, "".join(split.passage.words)))
    assert letters == "".join(filter(str.isalnum, text))
