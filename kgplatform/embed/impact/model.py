"""Dense graph convolutions. B papers, N nodes, C channels (one for each sub-relation)."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from kgplatform.embed.impact.graphs import COUNTS, PaperGraph
from kgplatform.embed.impact.settings import Variant
from kgplatform.embed.relations.elements import RELATIONS
from kgplatform.embed.relations.model import Nodes, RelationModel, scaled

# PyTorch Geometric uses a deprecated part of PyTorch, which is nothing that a user can mend.
with warnings.catch_warnings(action="ignore", category=FutureWarning):
    from torch_geometric.nn import DenseGCNConv, DenseGraphConv, DenseSAGEConv

_WIDTH = 32
_CHANNEL_WIDTH = 4
_LAYERS = 3
_INPUT_DROPOUT = 0.2
_DROPOUT = 0.3
_CONVOLUTIONS = {
    Variant.GCN: DenseGCNConv,
    Variant.GRAPHCONV: DenseGraphConv,
    Variant.SAGE: DenseSAGEConv,
}


@dataclass(frozen=True)
class Batch:
    nodes: Tensor  # [B, N, inputs]
    mask: Tensor  # [B, N]
    counts: Tensor  # [B, counts]
    ends: Nodes
    triples: Tensor  # [edges, 3], into `ends`
    cells: Tensor  # [edges, 4]: paper, relation, head node, tail node

    @classmethod
    def of(cls, papers: Sequence[PaperGraph]) -> Batch:
        triples, cells, start = [], [], 0
        for index, paper in enumerate(papers):
            triples.append(paper.triples + np.array([start, 0, start]))
            relations, nodes = paper.triples[:, 1], paper.node_of_end[paper.triples[:, ::2]]
            cells.append(np.column_stack([np.full_like(relations, index), relations, nodes]))
            start += len(paper.ends)
        sizes = torch.tensor([len(paper.nodes) for paper in papers])
        return cls(
            nodes=pad_sequence([torch.from_numpy(paper.nodes) for paper in papers], batch_first=True),
            mask=torch.arange(int(sizes.max())) < sizes[:, None],
            counts=torch.from_numpy(np.stack([paper.counts for paper in papers])),
            ends=Nodes(
                torch.from_numpy(np.concatenate([paper.ends for paper in papers])),
                torch.repeat_interleave(torch.tensor([len(paper.ends) for paper in papers])),
                torch.from_numpy(np.stack([paper.topic for paper in papers])),
            ),
            triples=torch.from_numpy(np.concatenate(triples)),
            cells=torch.from_numpy(np.concatenate(cells)),
        )


class _Layer(nn.Module):
    """x + relu(M [conv(x P_c, A_c) for each channel c])"""

    def __init__(self, variant: Variant, channels: int) -> None:
        super().__init__()
        self.split = nn.Linear(_WIDTH, channels * _CHANNEL_WIDTH)
        self.convolution = _CONVOLUTIONS[variant](_CHANNEL_WIDTH, _CHANNEL_WIDTH)
        self.merge = nn.Linear(channels * _CHANNEL_WIDTH, _WIDTH)

    def forward(self, states: Tensor, adjacency: Tensor) -> Tensor:
        papers, channels, nodes, _ = adjacency.shape
        # The channels ride in the batch dimension, so that one call convolves them all.
        split = self.split(states).view(papers, nodes, channels, -1).transpose(1, 2).flatten(0, 1)
        mixed = self.convolution(split, adjacency.flatten(0, 1))  # [B·C, N, channel width]
        return states + self.merge(mixed.view(papers, channels, nodes, -1).transpose(1, 2).flatten(2)).relu()


class ImpactModel(nn.Module):
    count_mean: Tensor
    count_scale: Tensor
    target_median: Tensor
    target_scale: Tensor

    def __init__(self, relations: RelationModel, variant: Variant) -> None:
        super().__init__()
        self.relations = relations
        channels = len(RELATIONS) * relations.settings.sub_relations
        self.embed = nn.Sequential(nn.Dropout(_INPUT_DROPOUT), nn.Linear(relations.inputs, _WIDTH))
        self.layers = nn.ModuleList(_Layer(variant, channels) for _ in range(_LAYERS))
        self.head = nn.Sequential(
            nn.Linear(2 * _WIDTH + COUNTS, _WIDTH), nn.ReLU(), nn.Dropout(_DROPOUT), nn.Linear(_WIDTH, 1)
        )
        for name, size in {
            "count_mean": COUNTS,
            "count_scale": COUNTS,
            "target_median": 1,
            "target_scale": 1,
        }.items():
            self.register_buffer(name, torch.ones(size))

    def start_from(self, papers: Sequence[PaperGraph], targets: Tensor) -> None:
        """Takes the scales of counts and targets from the training papers."""
        counts = torch.from_numpy(np.stack([paper.counts for paper in papers]))
        self.count_mean[:], self.count_scale[:] = counts.mean(dim=0), counts.std(dim=0).clamp(min=0.1)
        self.target_median[:], self.target_scale[:] = targets.median(), targets.std()

    def adjacency(self, batch: Batch) -> Tensor:
        """[B, C, N, N]: the sub-relations' probabilities on the refined graph's edges, both ways."""
        probabilities = self.relations(batch.ends, batch.triples).sigmoid()  # [edges, K]
        (papers, nodes), sub_relations = batch.mask.shape, probabilities.shape[1]
        paper, relation, head, tail = batch.cells.T[:, :, None]
        channel = (paper * len(RELATIONS) + relation) * sub_relations + torch.arange(sub_relations)
        cells = torch.cat([(channel * nodes + head) * nodes + tail, (channel * nodes + tail) * nodes + head])
        flat = probabilities.new_zeros(papers * len(RELATIONS) * sub_relations * nodes * nodes)
        flat.index_add_(0, cells.flatten(), probabilities.repeat(2, 1).flatten())
        return flat.view(papers, -1, nodes, nodes)

    def forward(self, batch: Batch) -> Tensor:
        adjacency = self.adjacency(batch)
        states = self.embed(scaled(batch.nodes))  # [B, N, width]
        for layer in self.layers:
            states = layer(states, adjacency)
        mask = batch.mask[:, :, None]
        pooled = (states * mask).sum(dim=1) / mask.sum(dim=1)
        counts = (batch.counts - self.count_mean) / self.count_scale
        output = self.head(torch.cat([pooled, states[:, 0], counts], dim=1)).squeeze(1)
        return self.target_median + self.target_scale * output
