import random
from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import entropy

from kgplatform.blinding import blind
from kgplatform.document import Block, Document, Kind
from kgplatform.generate.extraction import abstract_and_cross_entropy, cross_entropy, oracle
from kgplatform.generate.rouge import NGrams, ngrams, rouge

WORDS = ["".join(letters) + "k" for letters in product("bdfgmnp", "aiou", "lrnt")]


def document(*paragraphs, abstract=None):
    return Document("p.md", abstract=abstract, blocks=tuple(Block(Kind.PARAGRAPH, p) for p in paragraphs))


def texts(sentences):
    return [sentence.text for sentence in sentences]


def mean_rouge(sentences, reviews):
    counts = [sum(order, Counter()) for order in zip(*map(ngrams, sentences), strict=True)]
    return sum(rouge(NGrams(*counts), list(map(ngrams, reviews)))) if sentences else 0


sentence = st.lists(st.sampled_from(WORDS[:8]), min_size=1, max_size=6).map(" ".join)


@given(st.lists(sentence, min_size=1, max_size=7), st.lists(sentence, min_size=1, max_size=3))
def test_each_step_of_the_oracle_adds_the_best_sentence_while_that_helps(paragraphs, reviews):
    chosen = []
    for limit in range(1, len(paragraphs) + 1):
        best = max(
            mean_rouge([*texts(chosen), text], reviews)
            for index, text in enumerate(paragraphs)
            if index not in {sentence.block for sentence in chosen}
        )
        expected = max(best, mean_rouge(texts(chosen), reviews))
        chosen = oracle(document(*paragraphs), reviews, limit)
        assert mean_rouge(texts(chosen), reviews) == pytest.approx(expected)


def test_cross_entropy_finds_the_varied_sentences_among_repetitive_ones():
    varied = [f"We show {' '.join(WORDS[start : start + 8])}." for start in range(0, 80, 8)]
    paragraphs = varied + ["We show otter otter otter maple maple."] * 50 + [" ".join(WORDS[80:])]
    random.Random(0).shuffle(paragraphs)
    assert texts(cross_entropy(document(*paragraphs), limit=10)) == [p for p in paragraphs if p in varied]


def test_cross_entropy_is_seeded_and_beats_many_random_extracts():
    choose = random.Random(0)
    paragraphs = ["show " + " ".join(choose.choices(WORDS, k=8)) for _ in range(120)]

    def variety(sentences):
        return entropy(list(Counter(" ".join(sentences).split()).values()))

    found = cross_entropy(document(*paragraphs), seed=3)
    assert found == cross_entropy(document(*paragraphs), seed=3)
    assert len(found) <= 30
    assert variety(texts(found)) > max(variety(choose.sample(paragraphs, 30)) for _ in range(1000))


def test_only_the_first_250_sentences_are_searched():
    assert texts(cross_entropy(document("We show one.", *["Filler."] * 249, "We show two."))) == [
        "We show one."
    ]


def test_offsets_into_a_blinded_paper_hold_for_the_original():
    original = document(
        "We thank a friend.",
        "Code is available at example.org. We show\nthat it sorts.",
        abstract="One. Two.",
    )
    found = abstract_and_cross_entropy(blind(original))
    assert [(s.block, s.text) for s in found] == [
        (None, "One."),
        (None, "Two."),
        (1, "We show that it sorts."),
    ]
    assert original.blocks[1].text[found[2].start : found[2].end] == "We show\nthat it sorts."


@pytest.mark.parametrize("paragraphs", [[], ["Это статья."] * 3, ["数据。"] * 40, ["Wir zeigen etwas."] * 40])
def test_a_paper_without_cue_words_still_gives_an_extract(paragraphs):
    found = cross_entropy(document(*paragraphs))
    assert bool(found) == bool(paragraphs)
    assert len(found) <= 30
    assert oracle(document(*paragraphs), ["A review.", ""]) == []
