"""Papers and targets as padded tensors."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from kgplatform.generate.reviewer.bart import END, PADDING

Tokens = Sequence[int]


class Reading(NamedTuple):
    """What the model is given of one paper."""

    source: Tokens
    # The name of each node of a `NodeGraph`, its number of entities and its edges.
    nodes: Sequence[tuple[int, ...]]
    entities: int
    edges: Sequence[tuple[int, int]]
    citation_vector: Sequence[float]


class Packed(NamedTuple):
    """Several texts in each row, which do not see each other. All are (P, T)."""

    tokens: Tensor
    positions: Tensor
    # Which text of its row a token belongs to, or -1 for padding.
    texts: Tensor

    def same_text(self) -> Tensor:
        return (self.texts[:, :, None] == self.texts[:, None, :])[:, None]


class Readings(NamedTuple):
    sources: Tensor  # (P, T)
    names: Packed
    # For each node of all the papers, the place in the flattened `names` where its name ends.
    name_ends: Tensor
    edges: Tensor  # (2, edges)
    entities: Tensor  # (P, E): nodes, or -1
    citation_vectors: Tensor  # (P, size)


class Batch(NamedTuple):
    readings: Readings
    targets: Packed


def padded(rows: Sequence[Tokens], filler: int) -> Tensor:
    table = np.full((len(rows), max(1, *map(len, rows))), filler)
    for line, row in zip(table, rows, strict=True):
        line[: len(row)] = row
    return torch.from_numpy(table)


def pack(rows: Sequence[Sequence[Tokens]]) -> Packed:
    return Packed(
        padded([list(chain.from_iterable(row)) for row in rows], PADDING),
        padded([[position for text in row for position in range(len(text))] for row in rows], 0),
        padded([[index for index, text in enumerate(row) for _ in text] for row in rows], -1),
    )


def decoder_inputs(targets: Packed) -> Tensor:
    """Each target moved one place on. BART's decoder starts from the end token."""
    return targets.tokens.roll(1, dims=1).masked_fill(targets.positions == 0, END)


def collate(readings: Sequence[Reading]) -> Readings:
    # A relation's phrase is encoded once, however many nodes have it.
    distinct = [list(dict.fromkeys(reading.nodes)) for reading in readings]
    names = pack(distinct)
    name_ends: list[int] = []
    edges, entities = [], []
    for row, (reading, texts) in enumerate(zip(readings, distinct, strict=True)):
        first = len(name_ends)
        ends = dict(zip(texts, accumulate(map(len, texts)), strict=True))
        name_ends += [row * names.tokens.shape[1] + ends[name] - 1 for name in reading.nodes]
        edges += [(first + head, first + tail) for head, tail in reading.edges]
        entities.append(range(first + 1, first + 1 + reading.entities))
    return Readings(
        padded([reading.source for reading in readings], PADDING),
        names,
        torch.tensor(name_ends),
        torch.tensor(edges).T.contiguous(),
        padded(entities, -1),
        torch.tensor([reading.citation_vector for reading in readings], dtype=torch.float32),
    )


def moved(batch: Any, device: torch.device) -> Any:
    """A tensor, or a named tuple of them, on `device`."""
    if isinstance(batch, Tensor):
        return batch.to(device, non_blocking=True)
    return type(batch)(*(moved(part, device) for part in batch))
