from hypothesis import given
from hypothesis import strategies as st

from kgplatform.text import sentence_spans, sentences, squash


def test_abbreviations_and_initials_end_no_sentence():
    text = "As J. Tang et al. (2015) show in Fig. 2, it is 3.5 times faster. Is it? “Yes.” It is."
    assert sentences(text) == [text[:64], "Is it?", "“Yes.”", "It is."]


@given(st.text("aB1. ?\n“)"))
def test_sentences_hold_all_of_the_text_in_order(text):
    assert "".join("".join(text[start:end].split()) for start, end in sentence_spans(text)) == "".join(
        text.split()
    )


def test_squash_ignores_case_accents_ligatures_and_punctuation():
    assert squash("Eﬃcient Schrödinger-Bridges!") == "efficientschrodingerbridges"
