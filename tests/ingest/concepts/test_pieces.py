import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgplatform.ingest.concepts.annotation import Passage
from kgplatform.ingest.concepts.checkpoint import Base, new_model
from kgplatform.ingest.concepts.pieces import WINDOW


@pytest.fixture(scope="module")
def cutter(tiny_encoder):
    return new_model(Base(tiny_encoder)).cutter


words = st.sampled_from(["a", "kernel", "x" * 40, "\u200b", "Né"])
sentences = st.builds(
    lambda some, times: some * times, st.lists(words, min_size=1, max_size=6), st.integers(1, 40)
)


@settings(max_examples=40)
@given(st.lists(st.lists(sentences, min_size=1, max_size=5).map(Passage), min_size=1, max_size=3))
def test_every_word_lies_whole_in_one_window(cutter, passages):
    pieces = [cutter.cut(passage) for passage in passages]
    batch = cutter.batch(pieces)
    width = batch.ids.shape[1]
    assert width <= WINDOW
    assert len(batch.first_piece) == sum(len(passage.words) for passage in passages)
    assert (batch.first_piece // width == batch.last_piece // width).all()
    read = [batch.ids.flat[a : b + 1] for a, b in zip(batch.first_piece, batch.last_piece, strict=True)]
    assert np.array_equal(np.concatenate(read), np.concatenate([p.ids for p in pieces]))


def test_windows_are_even_and_end_with_sentences(cutter):
    pieces = cutter.cut(Passage([["abcde"] * 10] * 6))
    assert pieces.window_starts.tolist() == [0, 150, 300]
