"""A passage as an encoder's word pieces, in windows that the encoder can take."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from kgplatform.ingest.concepts.annotation import Passage

WINDOW = 256
# Of a formula or a URL, the start says enough.
_PIECES_PER_WORD = 12
# Padding, then four kinds of casing for a word's first piece and for its others.
SHAPES = 9


class Pieces(NamedTuple):
    ids: np.ndarray  # [T]
    shapes: np.ndarray  # [T] what an uncased vocabulary loses: capitals, and where words begin
    word_starts: np.ndarray  # [W + 1] into `ids`
    window_starts: np.ndarray  # [windows + 1] into `ids`
    sentence_of: np.ndarray  # [W]


class PieceBatch(NamedTuple):
    """The windows of several passages, and their words end to end."""

    ids: np.ndarray  # [B, T]
    shapes: np.ndarray  # [B, T]
    mask: np.ndarray  # [B, T]
    first_piece: np.ndarray  # [N] into the B * T pieces
    last_piece: np.ndarray  # [N]
    room: np.ndarray  # [N] words from this one to the end of its sentence


class PieceCutter:
    def __init__(self, tokenizer: Tokenizer, start: int, end: int, padding: int, unknown: int) -> None:
        self._tokenizer = tokenizer
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._start, self._end, self._padding, self._unknown = start, end, padding, unknown
        self._cut_word = lru_cache(maxsize=200_000)(self._pieces_of)

    def cut(self, passage: Passage) -> Pieces:
        words = [self._cut_word(word) for word in passage.words]
        word_starts = np.cumsum([0, *(len(ids) for ids, _ in words)])
        return Pieces(
            np.fromiter(chain.from_iterable(ids for ids, _ in words), np.int64),
            np.fromiter(chain.from_iterable(shapes for _, shapes in words), np.int8),
            word_starts,
            _window_starts(word_starts, passage.sentence_of),
            passage.sentence_of,
        )

    def batch(self, passages: Sequence[Pieces]) -> PieceBatch:
        lengths = np.concatenate([np.diff(pieces.window_starts) for pieces in passages])[:, None]
        columns = np.arange(lengths.max() + 2)
        is_text = (columns >= 1) & (columns <= lengths)
        ids = np.where(columns == 0, self._start, np.where(columns == lengths + 1, self._end, self._padding))
        ids[is_text] = np.concatenate([pieces.ids for pieces in passages])
        shapes = np.zeros_like(ids)
        shapes[is_text] = np.concatenate([pieces.shapes for pieces in passages])

        places = np.flatnonzero(is_text)
        sizes = np.concatenate([np.diff(pieces.word_starts) for pieces in passages])
        ends = np.cumsum(sizes)
        room = np.concatenate([_room(pieces.sentence_of) for pieces in passages])
        return PieceBatch(ids, shapes, columns <= lengths + 1, places[ends - sizes], places[ends - 1], room)

    def _pieces_of(self, word: str) -> tuple[list[int], list[int]]:
        # Byte-level vocabularies mark the start of a word by the space before it.
        ids = self._tokenizer.encode(f" {word}", add_special_tokens=False).ids[:_PIECES_PER_WORD]
        ids = ids or [self._unknown]
        casing = 0 if word == word.lower() else 1 if word.istitle() else 2 if word.isupper() else 3
        return ids, [1 + casing] + [5 + casing] * (len(ids) - 1)


def _room(sentence_of: np.ndarray) -> np.ndarray:
    return np.searchsorted(sentence_of, sentence_of, side="right") - np.arange(len(sentence_of))


def _window_starts(word_starts: np.ndarray, sentence_of: np.ndarray) -> np.ndarray:
    """Windows of about equal length that end with a sentence, or with a word if a sentence overflows."""
    sentence_starts = word_starts[1:-1][np.diff(sentence_of) > 0]
    total, most = int(word_starts[-1]), WINDOW - 2
    starts = [0]
    while (left := total - starts[-1]) > most:
        ideal = starts[-1] + left / math.ceil(left / most)
        for breaks in (sentence_starts, word_starts):
            low, high = np.searchsorted(breaks, [starts[-1], starts[-1] + most], side="right")
            if low < high:
                starts.append(int(breaks[low + np.abs(breaks[low:high] - ideal).argmin()]))
                break
    return np.array([*starts, total])
