"""BART's layers, under the names that its checkpoints use.

Those of `transformers` cannot pack several texts into one row, share a paper's keys and values between
beams, or take a third attention, and they take seconds to import.
Shapes: P papers, T tokens, D the width, H heads.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

import torch
from msgspec import Struct
from torch import Tensor, nn
from torch.nn import functional

START, PADDING, END = 0, 1, 2
# BART's table of positions begins with two unused rows.
_POSITION_OFFSET = 2


class BartConfig(Struct, frozen=True):
    """The fields of a checkpoint's config.json that matter here."""

    d_model: int
    encoder_layers: int
    encoder_attention_heads: int
    encoder_ffn_dim: int
    decoder_layers: int
    decoder_attention_heads: int
    decoder_ffn_dim: int
    vocab_size: int
    max_position_embeddings: int
    dropout: float


class Attendable(Protocol):
    """What an attention looks at, for each of `rows` rows."""

    @property
    def rows(self) -> int: ...

    def attend(self, queries: Tensor) -> Tensor:
        """softmax(q k / sqrt(D / H)) v, from and to (rows, H, queries, D / H)."""


class Memory(NamedTuple):
    keys: Tensor  # (P, H, T, D / H)
    values: Tensor
    # Broadcasts to (P, H, queries, T): true or a finite bias where a query may look.
    mask: Tensor | None

    @property
    def rows(self) -> int:
        return len(self.keys)

    def attend(self, queries: Tensor) -> Tensor:
        return functional.scaled_dot_product_attention(queries, *self)


# Gives the memory of a self-attention from that of the newest tokens.
Recall = Callable[[Memory], Attendable]


class Attention(nn.Module):
    def __init__(
        self, width: int, heads: int, inner: int | None = None, memory_width: int | None = None
    ) -> None:
        super().__init__()
        inner = inner or width
        self.heads = heads
        self.q_proj = nn.Linear(width, inner)
        self.k_proj = nn.Linear(memory_width or width, inner)
        self.v_proj = nn.Linear(memory_width or width, inner)
        self.out_proj = nn.Linear(inner, width)

    def remember(self, states: Tensor, mask: Tensor | None) -> Memory:
        return Memory(self._split(self.k_proj(states)), self._split(self.v_proj(states)), mask)

    def forward(self, states: Tensor, memory: Attendable) -> Tensor:
        """Rows of `states` that outnumber those of `memory` share it, as the beams of one paper do."""
        queries = self._split(self.q_proj(states.reshape(memory.rows, -1, states.shape[-1])))
        return self.out_proj(memory.attend(queries).transpose(1, 2).flatten(2)).view(states.shape)

    def _split(self, states: Tensor) -> Tensor:
        return states.view(*states.shape[:2], self.heads, -1).transpose(1, 2)


class EncoderLayer(nn.Module):
    def __init__(self, width: int, heads: int, inner: int, dropout: float) -> None:
        super().__init__()
        self.dropout = dropout
        self.self_attn = Attention(width, heads)
        self.self_attn_layer_norm = nn.LayerNorm(width)
        self.fc1 = nn.Linear(width, inner)
        self.fc2 = nn.Linear(inner, width)
        self.final_layer_norm = nn.LayerNorm(width)

    def forward(self, states: Tensor, mask: Tensor | None) -> Tensor:
        return self.feed_forward(self.attend_to_self(states, self.self_attn.remember(states, mask)))

    def attend_to_self(self, states: Tensor, memory: Attendable) -> Tensor:
        return self.self_attn_layer_norm(self._add(states, self.self_attn(states, memory)))

    def feed_forward(self, states: Tensor) -> Tensor:
        return self.final_layer_norm(self._add(states, self.fc2(functional.gelu(self.fc1(states)))))

    def _add(self, states: Tensor, change: Tensor) -> Tensor:
        return states + (functional.dropout(change, self.dropout) if self.training else change)


class DecoderLayer(EncoderLayer):
    """Its caller runs the three blocks, and may put another between them."""

    def __init__(self, width: int, heads: int, inner: int, dropout: float) -> None:
        super().__init__(width, heads, inner, dropout)
        self.encoder_attn = Attention(width, heads)
        self.encoder_attn_layer_norm = nn.LayerNorm(width)

    def attend_to_text(self, states: Tensor, memory: Attendable) -> Tensor:
        return self.encoder_attn_layer_norm(self._add(states, self.encoder_attn(states, memory)))


def _table(rows: int, width: int) -> nn.Embedding:
    return nn.Embedding.from_pretrained(torch.empty(rows, width), freeze=False)


class Stack(nn.Module):
    def __init__(self, config: BartConfig, layers: list[EncoderLayer]) -> None:
        super().__init__()
        self.dropout = config.dropout
        self.embed_positions = _table(config.max_position_embeddings + _POSITION_OFFSET, config.d_model)
        self.layernorm_embedding = nn.LayerNorm(config.d_model)
        self.layers: Any = nn.ModuleList(layers)

    def embed(self, words: Tensor, positions: Tensor) -> Tensor:
        states = self.layernorm_embedding(words + self.embed_positions(positions + _POSITION_OFFSET))
        return functional.dropout(states, self.dropout, self.training)


class Bart(nn.Module):
    def __init__(self, config: BartConfig) -> None:
        super().__init__()
        self.config = config
        width = config.d_model
        encoding = (width, config.encoder_attention_heads, config.encoder_ffn_dim, config.dropout)
        decoding = (width, config.decoder_attention_heads, config.decoder_ffn_dim, config.dropout)
        self.shared = _table(config.vocab_size, width)
        self.encoder = Stack(config, [EncoderLayer(*encoding) for _ in range(config.encoder_layers)])
        self.decoder = Stack(config, [DecoderLayer(*decoding) for _ in range(config.decoder_layers)])

    def encode(
        self, tokens: Tensor, positions: Tensor, mask: Tensor | None, depth: int | None = None
    ) -> Tensor:
        """(P, T) -> (P, T, D), through the first `depth` layers."""
        states = self.encoder.embed(self.shared(tokens), positions)
        for layer in self.encoder.layers[:depth]:
            states = layer(states, mask)
        return states

    def logits(self, states: Tensor) -> Tensor:
        """(..., D) -> (..., at least the vocabulary)"""
        words = self.shared.weight
        if not words.is_cuda:
            return functional.linear(states, words)
        # A GPU multiplies several times faster when the sizes are multiples of 64.
        spare = (0, -len(words) % 64)
        impossible = functional.pad(words.new_zeros(len(words)), spare, value=-1e4)
        return functional.linear(states, functional.pad(words, (0, 0, *spare)), impossible)
