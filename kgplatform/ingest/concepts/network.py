"""The span network: an encoder, a classifier over every short span, and two over pairs of spans.

N words, K = WIDEST_SPAN, M candidate spans, P pairs of them, H the encoder's width, D = _WIDTH.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from kgplatform.ingest.concepts.beliefs import ENTITY_CLASSES, LIKENESSES, RELATION_CLASSES, WIDEST_SPAN
from kgplatform.ingest.concepts.pieces import SHAPES

_WIDTH = 256
_LINK_WIDTH = 128
_DROPOUT = 0.15
_DISTANCES = 24
# Words between two related spans past this many say little, and would make long sentences quadratic.
_LONGEST_GAP = 48


class Words(NamedTuple):
    """The encoder's state at each word's first and last piece, and their mean: [N, H] each."""

    first: Tensor
    last: Tensor
    whole: Tensor


class SpanClassifier(nn.Module):
    """logits(i, j) = W [gelu(A first_i + B last_j + mean(C whole_i..j) + width); A' first_i * B' last_j]"""

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.start = nn.Linear(hidden, _WIDTH + _WIDTH // 4)
        self.end = nn.Linear(hidden, _WIDTH + _WIDTH // 4)
        self.inside = nn.Linear(hidden, _WIDTH)
        self.width = nn.Parameter(torch.zeros(WIDEST_SPAN, _WIDTH))
        self.classify = nn.Linear(_WIDTH, ENTITY_CLASSES)
        self.classify_product = nn.Linear(_WIDTH // 4, ENTITY_CLASSES, bias=False)
        # Few spans are entities; starting there spares the encoder a violent first few steps.
        self.classify.bias.data[0] = 5.0

    def forward(self, words: Words) -> Tensor:
        """[N, K, classes], for the span of k + 1 words that starts at word n."""
        start, end = self.start(words.first)[:, None], _ahead(self.end(words.last))
        sizes = torch.arange(1, WIDEST_SPAN + 1, device=start.device)[:, None]
        inside = _ahead(self.inside(words.whole)).cumsum(1) / sizes
        summed = functional.gelu(inside + start[..., :_WIDTH] + end[..., :_WIDTH] + self.width)
        return self.classify(summed) + self.classify_product(start[..., _WIDTH:] * end[..., _WIDTH:])


class PairClassifier(nn.Module):
    """logits(a, b) = MLP(A m_a + B m_b + C (A' m_a * B' m_b) + distance + context), m a span's vector."""

    def __init__(self, hidden: int, width: int, classes: int) -> None:
        super().__init__()
        self.span = nn.Sequential(nn.Linear(3 * hidden, width), nn.GELU(), nn.Dropout(_DROPOUT))
        self.earlier = nn.Linear(width, 2 * width)
        self.later = nn.Linear(width, 2 * width)
        self.product = nn.Linear(width, width)
        self.distance = nn.Embedding(_DISTANCES, width)
        nn.init.normal_(self.distance.weight, std=0.2)
        self.classify = nn.Sequential(
            nn.LayerNorm(width), nn.GELU(), nn.Dropout(_DROPOUT), nn.Linear(width, classes)
        )

    def forward(self, span_states: Tensor, pairs: Tensor, gaps: Tensor, context: Tensor) -> Tensor:
        spans = self.span(span_states)
        a, a_factor = self.earlier(spans).float().index_select(0, pairs[:, 0]).chunk(2, dim=1)
        b, b_factor = self.later(spans).float().index_select(0, pairs[:, 1]).chunk(2, dim=1)
        # Three buckets for each doubling; the first holds spans that overlap.
        buckets = (3 * torch.log2(gaps.clamp(min=-1) + 2.0) + 0.01).long().clamp(max=_DISTANCES - 1)
        return self.classify(a + b + self.product(a_factor * b_factor) + self.distance(buckets) + context)


class SpanNetwork(nn.Module):
    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = encoder
        embeddings = encoder.get_input_embeddings()
        hidden = encoder.config.hidden_size
        self.shape = nn.Embedding(SHAPES, embeddings.embedding_dim)
        nn.init.zeros_(self.shape.weight)
        self.dropout = nn.Dropout(_DROPOUT)
        self.entities = SpanClassifier(hidden)
        self.between = nn.Linear(hidden, _WIDTH)
        self.relations = PairClassifier(hidden, _WIDTH, RELATION_CLASSES)
        self.likeness = nn.Embedding(LIKENESSES, _LINK_WIDTH)
        self.coreference = PairClassifier(hidden, _LINK_WIDTH, 2)

    def read(
        self, ids: Tensor, shapes: Tensor, mask: Tensor, first_piece: Tensor, last_piece: Tensor
    ) -> Words:
        # Scaled to the size of word embeddings, since it learns at the rate of the classifiers.
        pieces = self.encoder.get_input_embeddings()(ids) + 0.1 * self.shape(shapes)
        states = self.encoder(inputs_embeds=pieces, attention_mask=mask.long()).last_hidden_state
        states = self.dropout(states.flatten(0, 1).float())
        first, last = states.index_select(0, first_piece), states.index_select(0, last_piece)
        return Words(first, last, (first + last) / 2)

    def relate(
        self, words: Words, spans: Tensor, pairs: Tensor, links: Tensor, likeness: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Logits of relations [P, classes] and of coreference [L, 2]."""
        starts, ends = spans.unbind(1)
        inside = _max_pool(words.whole, starts, ends + 1 - starts)
        states = torch.cat([words.first.index_select(0, starts), words.last.index_select(0, ends), inside], 1)

        def gaps(between: Tensor) -> Tensor:
            return starts[between[:, 1]] - ends[between[:, 0]] - 1

        lengths = gaps(pairs).clamp(0, _LONGEST_GAP)
        context = _max_pool(self.between(words.whole).float(), starts[pairs[:, 1]] - lengths, lengths)
        return (
            self.relations(states, pairs, gaps(pairs), context),
            self.coreference(states, links, gaps(links), self.likeness(likeness)),
        )


def _ahead(rows: Tensor) -> Tensor:
    """[N, D] to a view [N, K, D] of each row and those after it."""
    return functional.pad(rows, (0, 0, 0, WIDEST_SPAN - 1)).unfold(0, WIDEST_SPAN, 1).transpose(1, 2)


def _max_pool(rows: Tensor, starts: Tensor, lengths: Tensor) -> Tensor:
    """The maximum of each `rows[start : start + length]`; zero where that is empty."""
    if not len(starts):
        return rows[:0]
    offsets = lengths.cumsum(0) - lengths
    shifts = torch.repeat_interleave(starts - offsets, lengths)
    return functional.embedding_bag(
        shifts + torch.arange(len(shifts), device=rows.device), rows, offsets, mode="max"
    )
