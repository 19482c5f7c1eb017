"""Attention for a few queries at a time on the CPU, where PyTorch's is bound by memory and overhead."""

from __future__ import annotations

import math
from typing import NamedTuple

import numba
import numpy as np
import torch
from torch import Tensor

from kgplatform.int8 import Int8Linear, follow_torch_threads


class Int8Memory:
    """Keys and values (P, H, T, D / H) that are read at every step, kept in 8 bits."""

    def __init__(self, keys: Tensor, values: Tensor, bias: Tensor) -> None:
        self.rows = len(keys)
        # The softmax ignores what all keys share, and without it they round more finely.
        centred = (keys - keys.mean(dim=2, keepdim=True)) / math.sqrt(keys.shape[-1])
        self.score = Int8Linear(centred, bias[:, :, 0].clamp(min=-1e4))
        self.mix = Int8Linear(values.transpose(2, 3), None)

    def attend(self, queries: Tensor) -> Tensor:
        return self.mix(self.score(queries).softmax(dim=-1))


class BeamMemory(NamedTuple):
    """Keys and values (2, rows or more, H, T or more, D / H), of which each beam reads only its own."""

    store: Tensor
    ancestors: Tensor  # (rows, 1, beams, T)

    @property
    def rows(self) -> int:
        return len(self.ancestors)

    def attend(self, queries: Tensor) -> Tensor:
        by_beam = queries.transpose(1, 2).contiguous()
        mixed = torch.zeros(by_beam.shape)
        follow_torch_threads()
        _attend(by_beam.numpy(), self.store.numpy(), self.ancestors.contiguous().numpy(), mixed.numpy())
        return mixed.transpose(1, 2)


@numba.njit(cache=True, fastmath=True, nogil=True, parallel=True)
def _attend(queries: np.ndarray, store: np.ndarray, ancestors: np.ndarray, mixed: np.ndarray) -> None:
    rows, beams, heads, width = queries.shape
    scale = np.float32(1 / math.sqrt(width))
    for task in numba.prange(rows * heads):
        row, head = task // heads, task % heads
        keys, values = store[0, row, head], store[1, row, head]
        places = np.empty(ancestors.shape[-1], np.uint64)
        scores = np.empty(len(places), np.float32)
        for beam in range(beams):
            query, result, count = queries[row, beam, head], mixed[row, beam, head], 0
            for place in range(len(places)):
                places[count] = place
                count += ancestors[row, 0, beam, place]
            top, total = np.float32(-1e30), np.float32(0)
            for index in range(count):
                score = np.float32(0)
                for at in range(width):
                    score += query[at] * keys[places[index], at]
                scores[index] = score * scale
                top = max(top, scores[index])
            for index in range(count):
                scores[index] = math.exp(scores[index] - top)
                total += scores[index]
            for index in range(count):
                weight, value = scores[index] / total, values[places[index]]
                for at in range(width):
                    result[at] += weight * value[at]
