import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgplatform.embed.text_vectors import SentenceEncoder, WordEncoder, load_encoder
from kgplatform.errors import KgpError

ANIMALS = [f"animal{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
TOOLS = [f"tool{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]


def corpus():
    random = np.random.default_rng(0)
    return [" ".join(["the", *random.choice(words, 8)]) for words in [ANIMALS, TOOLS] * 200]


@pytest.fixture(scope="module")
def encoder():
    return WordEncoder.fit(corpus(), 16, seed=1)


def test_a_word_in_every_text_hardly_counts(encoder):
    both, rare, common = encoder.encode(["the the the animala", "animala", "the"])
    assert both @ rare > 0.999 > both @ common


def test_unknown_words_still_tie_texts_together(encoder):
    first, second, other = encoder.encode(["frobnet toola", "frobnet animala", "quuxnet animala"])
    assert first @ second > first @ other + 0.3


def test_numbers_are_left_out(encoder):
    assert np.array_equal(*encoder.encode(["3.1 toola 250", "toola"]))


@given(st.lists(st.text(max_size=30), max_size=5))
def test_vectors_have_length_one_or_zero_whatever_the_batch(encoder, texts):
    vectors = encoder.encode(texts)
    assert vectors.shape == (len(texts), 16)
    for text, vector in zip(texts, vectors, strict=True):
        assert np.linalg.norm(vector) == pytest.approx(float(vector.any()), abs=1e-5)
        assert np.allclose(encoder.encode([text])[0], vector)


def test_the_seed_decides_the_vectors(encoder):
    assert WordEncoder.fit(corpus(), 16, seed=1).saved == encoder.saved
    assert WordEncoder.fit(corpus(), 16, seed=2).saved != encoder.saved


def test_a_saved_encoder_gives_the_same_vectors(encoder):
    texts = ["toola frobnet"]
    assert np.array_equal(load_encoder(encoder.saved).encode(texts), encoder.encode(texts))


def test_too_little_text_is_refused():
    with pytest.raises(KgpError, match="too little text"):
        WordEncoder.fit(["one short text"], 16, seed=0)


def test_sentence_vectors_do_not_depend_on_padding(tmp_path):
    from transformers import BertConfig, BertModel, BertTokenizer

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *TOOLS]
    BertTokenizer(vocab={word: row for row, word in enumerate(words)}).save_pretrained(tmp_path)
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    BertModel(BertConfig(vocab_size=len(words), **sizes)).save_pretrained(tmp_path)
    encoder = load_encoder(SentenceEncoder(str(tmp_path)).saved)

    long, empty, short = encoder.encode(["toolb toolc " * 500, "", "toola"])
    assert np.allclose(short, encoder.encode(["toola"])[0], atol=1e-5)
    assert not np.allclose(short, long, atol=1e-2)
    assert not empty.any()


def test_a_folder_without_a_model_is_refused(tmp_path):
    (tmp_path / "model.safetensors").touch()
    with pytest.raises(KgpError, match="cannot load the sentence encoder"):
        SentenceEncoder(str(tmp_path))
