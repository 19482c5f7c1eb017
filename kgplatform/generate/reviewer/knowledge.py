"""The layers that bring concepts and citations to BART. Untrained, they change nothing."""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from kgplatform.generate.reviewer.bart import Attention, Memory

_GRAPH_WIDTH, _GRAPH_HEADS, _GRAPH_LAYERS, _DROPOUT = 200, 4, 2, 0.1
_ENTITY_ATTENTION_WIDTH = 256
# A library may know few or none of a paper's references, and the model must not lean on exact values.
_CITATION_DROPOUT, _CITATION_NOISE = 0.2, 0.3

GraphAttention = Callable[[], nn.Module]


def geometric_attention() -> nn.Module:
    """x'_i = sum over neighbours j of softmax_j(W_q x_i . W_k x_j / sqrt(d)) W_v x_j, for each head."""
    # It uses a deprecated part of PyTorch, which a user can do nothing about.
    with warnings.catch_warnings(action="ignore", category=FutureWarning):
        from torch_geometric.nn import TransformerConv

    head = _GRAPH_WIDTH // _GRAPH_HEADS
    convolution = TransformerConv(_GRAPH_WIDTH, head, _GRAPH_HEADS, dropout=_DROPOUT, root_weight=False)
    del convolution.lin_skip
    return convolution


class DenseAttention(nn.Module):
    """`geometric_attention` with the same weights, for drafting: it spares an import of several seconds."""

    def __init__(self) -> None:
        super().__init__()
        self.lin_query, self.lin_key, self.lin_value = (
            nn.Linear(_GRAPH_WIDTH, _GRAPH_WIDTH) for _ in range(3)
        )

    def forward(self, nodes: Tensor, edges: Tensor) -> Tensor:
        neighbours = torch.zeros(len(nodes), len(nodes), dtype=torch.bool, device=nodes.device)
        neighbours[edges[1], edges[0]] = True
        queries, keys, values = (
            linear(nodes).view(len(nodes), _GRAPH_HEADS, -1).transpose(0, 1)
            for linear in (self.lin_query, self.lin_key, self.lin_value)
        )
        mixed = functional.scaled_dot_product_attention(queries, keys, values, neighbours)
        return mixed.transpose(0, 1).flatten(1)


class GraphLayer(nn.Module):
    def __init__(self, attention: nn.Module) -> None:
        super().__init__()
        self.attention = attention
        self.feed_forward = nn.Sequential(
            nn.Linear(_GRAPH_WIDTH, 4 * _GRAPH_WIDTH),
            nn.GELU(),
            nn.Linear(4 * _GRAPH_WIDTH, _GRAPH_WIDTH),
            nn.Dropout(_DROPOUT),
        )
        self.norm = nn.LayerNorm(_GRAPH_WIDTH)

    def forward(self, nodes: Tensor, edges: Tensor) -> Tensor:
        """(nodes, 200), (2, edges) -> (nodes, 200)"""
        nodes = nodes + self.attention(nodes, edges)
        return self.norm(self.feed_forward(nodes) + nodes)


class EntityAttention(nn.Module):
    """h' = h + Attention(LayerNorm(h), entities). With the norm inside, a zero output leaves h as it was."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.attention = Attention(width, _GRAPH_HEADS, _ENTITY_ATTENTION_WIDTH, _GRAPH_WIDTH)
        for parameter in self.attention.out_proj.parameters():
            nn.init.zeros_(parameter)

    def forward(self, states: Tensor, memory: Memory) -> Tensor:
        return states + functional.dropout(self.attention(self.norm(states), memory), _DROPOUT, self.training)


class Concepts(nn.Module):
    def __init__(self, width: int, decoder_layers: int, graph_attention: GraphAttention) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.Linear(width, _GRAPH_WIDTH), nn.LayerNorm(_GRAPH_WIDTH))
        self.layers = nn.ModuleList(GraphLayer(graph_attention()) for _ in range(_GRAPH_LAYERS))
        self.attentions: Any = nn.ModuleList(EntityAttention(width) for _ in range(decoder_layers))

    def forward(self, nodes: Tensor, edges: Tensor, entities: Tensor) -> tuple[Tensor, Tensor]:
        """The states (P, E, 200) of each paper's entities, and their mask.

        `entities` (P, E) indexes `nodes`, with -1 for none. A paper without entities shows a zero vector.
        """
        with torch.autocast(nodes.device.type, enabled=False):
            nodes = self.project(nodes)
            for layer in self.layers:
                nodes = layer(nodes, edges)
        present = entities >= 0
        states = nodes[entities] * present[..., None]
        first = torch.arange(entities.shape[1], device=entities.device) == 0
        return states, (present | first)[:, None, None]


class Citations(nn.Module):
    """Prepends e_0 + W c to the encoder's output e.

    Any further key would take some attention from the text. This one starts as a twin of e_0, and the two
    count half each, so that attention is what it was until W has learned something.
    """

    def __init__(self, size: int, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(size, width)
        for parameter in self.project.parameters():
            nn.init.zeros_(parameter)

    def forward(self, vectors: Tensor, text: Tensor, bias: Tensor) -> tuple[Tensor, Tensor]:
        """`vectors` (P, size) are of unit length, or zero for a paper with no known reference."""
        if self.training:
            noise = torch.randn_like(vectors) * (_CITATION_NOISE / math.sqrt(vectors.shape[1]))
            kept = (torch.rand_like(vectors[:, :1]) > _CITATION_DROPOUT) & vectors.any(dim=1, keepdim=True)
            vectors = functional.normalize(vectors + noise) * kept
        twin = text[:, :1] + self.project(vectors.to(text.dtype))[:, None]
        half = bias[..., :1] + math.log(0.5)
        return torch.cat([twin, text], dim=1), torch.cat([half, half, bias[..., 1:]], dim=-1)
