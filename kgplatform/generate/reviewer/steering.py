"""Keeping a search close to the paper and from saying a word twice.

The likeliest text is a stock phrase several times over, or halves of two sentences spliced into a false one.
"""

from __future__ import annotations

from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor

from kgplatform.generate.extraction import STOP_WORDS

_WORD_START = "Ġ"
# This many tokens in a row from the paper are a quotation.
_QUOTED = 4


class Lexicon(NamedTuple):
    """Masks over the vocabulary."""

    is_within_word: Tensor
    is_content: Tensor


def read_lexicon(tokenizer: Tokenizer, size: int, device: torch.device) -> Lexicon:
    pieces = [tokenizer.id_to_token(token) or "" for token in range(size)]
    words = [piece[1:] if piece.startswith(_WORD_START) else "" for piece in pieces]
    return Lexicon(
        torch.tensor([not word for word in words], device=device),
        torch.tensor([len(word) > 2 and word.lower() not in STOP_WORDS for word in words], device=device),
    )


class Steering(NamedTuple):
    lexicon: Lexicon
    # The tokens that the model reads of the paper.
    source: Tensor
    # In nats: for each time that a content word has been used, and for breaking off a quotation.
    repeat_penalty: float
    splice_penalty: float = 0.0

    def penalise(self, chances: Tensor, used: Tensor) -> None:
        """Changes `chances` (..., vocabulary), given the tokens (..., T) that each text has `used`."""
        chances.scatter_add_(-1, used, -self.repeat_penalty * self.lexicon.is_content[used])
        if self.splice_penalty and min(used.shape[-1], len(self.source) - 1) >= _QUOTED:
            runs = self.source.unfold(0, _QUOTED + 1, 1)
            is_quoting = (used[..., None, -_QUOTED:] == runs[:, :-1]).all(-1)
            goes_on = torch.zeros_like(chances).scatter_add_(
                -1, runs[:, -1].expand_as(is_quoting), is_quoting.float()
            )
            chances -= self.splice_penalty * (is_quoting.any(-1, keepdim=True) & (goes_on == 0))

    def may_repeat(self, runs: Tensor) -> Tensor:
        """(N, length) -> (N). A name of several tokens must not be misspelled to avoid a repetition."""
        in_source = (runs[:, None] == self.source.unfold(0, runs.shape[1], 1)).all(-1).any(-1)
        return in_source & self.lexicon.is_within_word[runs[:, -1]]
