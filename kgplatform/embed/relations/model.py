"""Scores of (head, sub-relation, tail). N nodes, T triples, R relations, K sub-relations of each."""

from __future__ import annotations

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from kgplatform.embed.relations.elements import FORM_FEATURES, RELATIONS, Elements, Indices
from kgplatform.embed.relations.settings import Aggregate, Scorer, Settings

_WIDTH = 64
_DROPOUT = 0.1
# The squared distance of two orthogonal unit vectors. Pushing further apart gains nothing.
_MARGIN = 2.0
_TRIPLES_AT_ONCE = 8192


class Nodes(NamedTuple):
    features: Tensor  # [N, inputs]
    papers: Tensor  # [N], into `topics`
    topics: Tensor  # [papers, dimensions]

    @classmethod
    def of(cls, elements: Elements) -> Nodes:
        return cls(*map(torch.from_numpy, (elements.features, elements.papers, elements.topics)))

    def centred(self) -> Tensor:
        """The features, with what sets an element apart within its paper in place of its vector."""
        vectors, form = self.features[:, :-FORM_FEATURES], self.features[:, -FORM_FEATURES:]
        return torch.cat([functional.normalize(vectors - self.topics[self.papers]), form], dim=1)

    def topic_distances(self, heads: Tensor, tails: Tensor) -> Tensor:
        """[T]: the part of the two vectors that centring took out. It is 0 within one paper."""
        return torch.cdist(self.topics, self.topics, compute_mode="donot_use_mm_for_euclid_dist")[
            self.papers[heads], self.papers[tails]
        ]


def scaled(features: Tensor) -> Tensor:
    """The coordinates of a unit vector are small; this brings them near the size of the other features."""
    dimensions = features.shape[-1] - FORM_FEATURES
    return torch.cat([features[..., :dimensions] * dimensions**0.5 / 2, features[..., dimensions:]], dim=-1)


def cosines(features: Tensor, heads: Tensor, tails: Tensor) -> Tensor:
    vectors = features[:, :-FORM_FEATURES]
    return torch.linalg.vecdot(vectors.index_select(0, heads), vectors.index_select(0, tails))


class TransE(nn.Module):
    """s = offset_k - scale · ‖[W h + r_k - W t; w · topic distance]‖

    A negated distance alone would keep every probability under one half, so the offset is learned.
    """

    def __init__(self, inputs: int, settings: Settings) -> None:
        super().__init__()
        self.uses_topics = not settings.published
        self.project = nn.Linear(inputs, _WIDTH, bias=False)
        self.offset = nn.Parameter(torch.full((len(RELATIONS), settings.sub_relations), 3.0))
        self.log_scale = nn.Parameter(torch.zeros(len(RELATIONS), 1))
        self.log_topic_weight = nn.Parameter(torch.tensor(2.0))

    def forward(self, nodes: Nodes, triples: Tensor, sub_relations: Tensor) -> Tensor:
        heads, relations, tails = triples.T
        points = self.project(scaled(nodes.centred() if self.uses_topics else nodes.features))  # [N, width]
        gaps = points.index_select(0, heads) - points.index_select(0, tails)  # [T, width]
        # ‖g + r‖² = ‖g‖² + 2 g·r + ‖r‖², which needs no [T, K, width] tensor.
        to_all = 2 * torch.einsum("tw,rkw->trk", gaps, sub_relations) + sub_relations.square().sum(dim=2)
        squared = gaps.square().sum(dim=1, keepdim=True) + to_all[torch.arange(len(gaps)), relations]
        if self.uses_topics:
            squared = (
                squared + (self.log_topic_weight.exp() * nodes.topic_distances(heads, tails))[:, None] ** 2
            )
        scale = self.log_scale.exp().index_select(0, relations)
        return self.offset.index_select(0, relations) - scale * squared.clamp(min=1e-6).sqrt()


class Mlp(nn.Module):
    """s = w · relu(pair(h, t) + C r_k)"""

    def __init__(self, inputs: int, settings: Settings) -> None:
        super().__init__()
        self.pair = _SideBySide(inputs) if settings.published else _Compared(inputs)
        self.relation = nn.Linear(_WIDTH, _WIDTH, bias=False)
        self.output = nn.Linear(_WIDTH, 1)

    def forward(self, nodes: Nodes, triples: Tensor, sub_relations: Tensor) -> Tensor:
        heads, relations, tails = triples.T
        hidden = self.relation(sub_relations).index_select(0, relations)  # [T, K, width]
        return self.output((hidden + self.pair(nodes, heads, tails)[:, None]).relu_()).squeeze(2)


class _SideBySide(nn.Module):
    """A h + B t, as published: a linear layer over the two vectors, which can hardly compare them."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.head, self.tail = nn.Linear(inputs, _WIDTH), nn.Linear(inputs, _WIDTH)

    def forward(self, nodes: Nodes, heads: Tensor, tails: Tensor) -> Tensor:
        inputs = scaled(nodes.features)
        return self.head(inputs).index_select(0, heads) + self.tail(inputs).index_select(0, tails)


class _Compared(nn.Module):
    """A f(h) + B f(t) + D [U f(h) ⊙ V f(t); cos(h, t); topic distance], with f a hidden layer"""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.element = nn.Sequential(nn.Dropout(_DROPOUT), nn.Linear(inputs, 2 * _WIDTH), nn.GELU())
        self.head, self.tail, self.left, self.right = (nn.Linear(2 * _WIDTH, _WIDTH) for _ in range(4))
        self.products = nn.Linear(_WIDTH, _WIDTH, bias=False)
        self.likeness = nn.Linear(2, _WIDTH, bias=False)

    def forward(self, nodes: Nodes, heads: Tensor, tails: Tensor) -> Tensor:
        centred = nodes.centred()
        inputs = self.element(scaled(centred))
        ends = self.head(inputs).index_select(0, heads) + self.tail(inputs).index_select(0, tails)
        products = self.left(inputs).index_select(0, heads) * self.right(inputs).index_select(0, tails)
        likeness = torch.stack([cosines(centred, heads, tails), nodes.topic_distances(heads, tails)], dim=1)
        return ends + self.products(products) + self.likeness(4 * likeness)


class RelationModel(nn.Module):
    def __init__(self, inputs: int, settings: Settings) -> None:
        super().__init__()
        self.inputs = inputs
        self.settings = settings
        # [R, K, width]
        self.sub_relations = nn.Parameter(torch.randn(len(RELATIONS), settings.sub_relations, _WIDTH))
        if settings.scorer is Scorer.TRANSE:
            self.scorer: nn.Module = TransE(inputs, settings)
            self.sub_relations.data /= _WIDTH**0.5
        else:
            self.scorer = Mlp(inputs, settings)

    def forward(self, nodes: Nodes, triples: Tensor) -> Tensor:
        """[T, 3] to the logit of each sub-relation, [T, K]."""
        return self.scorer(nodes, triples, self.sub_relations)

    def aggregate(self, scores: Tensor) -> Tensor:
        """[T, K] to the logit of the relation, [T]."""
        match self.settings.aggregate:
            case Aggregate.MAX:
                return scores.amax(dim=1)
            case Aggregate.SUM:
                return scores.sum(dim=1)
            case Aggregate.SOFTMAX:
                return (scores.softmax(dim=1) * scores).sum(dim=1)

    def distances(self) -> Tensor:
        """Squared distances between the directions of each two sub-relations of a parent, [R, pairs]."""
        unit = functional.normalize(self.sub_relations, dim=2)
        first, second = torch.triu_indices(unit.shape[1], unit.shape[1], offset=1)
        return (unit[:, first] - unit[:, second]).square().sum(dim=2)

    def separation_loss(self) -> Tensor:
        """The negated squared distance, which unit length and a margin keep bounded."""
        return -self.distances().clamp(max=_MARGIN).mean()

    @torch.no_grad()
    def score(self, elements: Elements, triples: Indices) -> Tensor:
        """As `forward`, in pieces of bounded memory."""
        nodes = Nodes.of(elements)
        pieces = torch.from_numpy(triples).split(max(_TRIPLES_AT_ONCE, len(nodes.papers)))
        return torch.cat([self(nodes, piece) for piece in pieces])
