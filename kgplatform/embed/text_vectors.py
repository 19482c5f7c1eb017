"""Text to unit vectors: TF-IDF-weighted word vectors, or a pretrained sentence encoder."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
import scipy.sparse
from msgspec import Struct
from numpy.typing import NDArray

from kgplatform.errors import KgpError
from kgplatform.hub import model_folder
from kgplatform.progress import progress
from kgplatform.text import plain_words
from kgplatform.vectors import unit

Vectors = NDArray[np.float32]

_TRAINING_WORDS = 6_000_000
_WORD_EPOCHS = 3
_WORD_RATE = 0.05
_MIN_COUNT = 5
# Words outside the vocabulary share this many random vectors. They are mostly names that one paper
# coined, and so the best evidence that two of its elements belong together.
_RARE_WORD_ROWS = 8192
_SENTENCE_TOKENS = 128
_SENTENCE_BATCH = 16


class SavedWords(Struct, frozen=True, tag=True):
    words: list[str]
    # Little-endian float16: a row for each word, times its IDF, and then the rows of the rare words.
    table: bytes


class SavedSentences(Struct, frozen=True, tag=True):
    model: str


SavedEncoder = SavedWords | SavedSentences


class TextEncoder(Protocol):
    @property
    def saved(self) -> SavedEncoder: ...

    def encode(self, texts: Sequence[str]) -> Vectors:
        """A row for each text: of length 1, or all zeros for a text without words."""


def content_words(text: str) -> list[str]:
    # Numbers of figures, equations and lines say where an element stands, not what it is about.
    return [word for word in plain_words(text) if not word.isdigit()]


def _whiten(vectors: Vectors) -> Vectors:
    """Equal variance in all directions, as word2vec leaves most of it in a few that tell frequency."""
    centred = vectors - vectors.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    floor = 1e-4 * variances[-1] + 1e-12
    return centred @ (axes / np.sqrt(variances.clip(min=0) + floor))


class WordEncoder:
    """vector(text) ∝ Σ_word (1 + log count) · idf(word) · vector(word)"""

    def __init__(self, saved: SavedWords) -> None:
        self.saved = saved
        self._rows = {word: row for row, word in enumerate(saved.words)}
        table = np.frombuffer(saved.table, "<f2").reshape(len(saved.words) + _RARE_WORD_ROWS, -1)
        self._table = table.astype(np.float32)

    @classmethod
    def fit(cls, texts: Iterable[str], dimensions: int, seed: int) -> WordEncoder:
        """Trains word2vec on the first few million words, so `texts` should come in random order."""
        from gensim.corpora import Dictionary
        from gensim.models import Word2Vec
        from gensim.models.callbacks import CallbackAny2Vec

        random = np.random.default_rng(seed)
        sample, size = [], 0
        for text in texts:
            sample.append(content_words(text))
            size += len(sample[-1])
            if size >= _TRAINING_WORDS:
                break
        counts = Dictionary(sample)
        common = {counts[word]: count for word, count in counts.cfs.items() if count >= _MIN_COUNT}
        if len(common) < 2:
            raise KgpError("the papers have too little text to train word vectors; ingest more of them")

        # One worker, as several would give different vectors for the same seed.
        model = Word2Vec(
            vector_size=dimensions,
            alpha=_WORD_RATE,
            window=10,
            sample=1e-4,
            min_count=1,
            workers=1,
            seed=seed,
        )
        model.build_vocab_from_freq(common)
        with progress(label="Training word vectors", total=_WORD_EPOCHS, unit="epoch") as bar:
            reporter = CallbackAny2Vec()
            reporter.on_epoch_end = lambda _: bar.update()
            model.train(sample, total_examples=len(sample), epochs=_WORD_EPOCHS, callbacks=[reporter])

        words = model.wv.index_to_key
        rare = random.standard_normal((_RARE_WORD_ROWS, dimensions))
        vectors = unit(np.vstack([_whiten(unit(model.wv.vectors)), rare]))
        frequencies = [counts.dfs[counts.token2id[word]] for word in words] + [1] * _RARE_WORD_ROWS
        idf = np.log((1 + len(sample)) / np.array(frequencies))
        return cls(SavedWords(words, (vectors * idf[:, None]).astype("<f2").tobytes()))

    def encode(self, texts: Sequence[str]) -> Vectors:
        tokens = [plain_words(text) for text in texts]
        flat = [word for words in tokens for word in words]
        rows = {word: self._row(word) for word in set(flat)}
        columns = np.fromiter(map(rows.__getitem__, flat), np.int32, len(flat))
        owners = np.repeat(np.arange(len(texts)), [len(words) for words in tokens])
        kept = columns >= 0
        counts = scipy.sparse.csr_array(
            (np.ones(kept.sum(), np.float32), (owners[kept], columns[kept])),
            shape=(len(texts), len(self._table)),
        )
        counts.data = 1 + np.log(counts.data)
        return unit(counts @ self._table)

    def _row(self, word: str) -> int:
        if word in self._rows:
            return self._rows[word]
        return -1 if word.isdigit() else len(self._rows) + zlib.crc32(word.encode()) % _RARE_WORD_ROWS


class SentenceEncoder:
    """The mean of a transformer's last states over the first tokens of a text."""

    def __init__(self, name: str) -> None:
        from transformers import AutoModel, AutoTokenizer

        folder = model_folder(name)
        self.saved = SavedSentences(str(folder.resolve()) if Path(name).is_dir() else name)
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(folder)
            self._model = AutoModel.from_pretrained(folder, use_safetensors=True).eval()
        except (OSError, ValueError) as error:
            raise KgpError(f"cannot load the sentence encoder {name}: {error}") from error

    def encode(self, texts: Sequence[str]) -> Vectors:
        import torch

        vectors = np.zeros((len(texts), self._model.config.hidden_size), np.float32)
        plain = [" ".join(content_words(text)[:_SENTENCE_TOKENS]) for text in texts]
        # Texts of like length share a batch, which keeps the padding small.
        order = sorted((row for row, text in enumerate(plain) if text), key=lambda row: len(plain[row]))
        for start in range(0, len(order), _SENTENCE_BATCH):
            rows = order[start : start + _SENTENCE_BATCH]
            batch = self._tokenizer(
                [plain[row] for row in rows],
                padding=True,
                truncation=True,
                max_length=_SENTENCE_TOKENS,
                return_tensors="pt",
            )
            with torch.inference_mode():
                states = self._model(**batch).last_hidden_state * batch["attention_mask"][..., None]
            vectors[rows] = unit(states.sum(dim=1).float().numpy())
        return vectors


def load_encoder(saved: SavedEncoder) -> TextEncoder:
    return WordEncoder(saved) if isinstance(saved, SavedWords) else SentenceEncoder(saved.model)
