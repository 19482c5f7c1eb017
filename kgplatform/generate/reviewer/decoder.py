"""Running the decoder a token at a time, for B beams of each of G prompts of each of P papers.

All beams of a paper share its keys and values. The beams of one prompt also keep their own keys and values
in one list, in which a mask picks out each beam's ancestors, so that reordering beams copies nothing.
"""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor

from kgplatform.generate.reviewer.bart import Attendable, Memory
from kgplatform.generate.reviewer.cpu_attention import BeamMemory
from kgplatform.generate.reviewer.model import Context, GraphBart


class _History:
    """One layer's keys and values so far: (2, P * G, H, tokens * B, D / H)."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.length = 0
        self.store = torch.empty(0)

    def __call__(self, newest: Memory) -> Attendable:
        groups, heads, beams, width = newest.keys.shape
        if not self.length:
            self.store = newest.keys.new_empty(2, groups, heads, self.capacity, width)
        start, self.length = self.length, self.length + beams
        keys, values = self.store[:, :groups, :, : self.length]
        keys[:, :, start:], values[:, :, start:] = newest.keys, newest.values
        if keys.is_cpu and newest.mask is not None:
            return BeamMemory(self.store, newest.mask)
        return Memory(keys, values, newest.mask)

    def keep(self, groups: Tensor) -> None:
        filled = self.store[:, :, :, : self.length]
        filled[:, : len(groups)] = filled[:, groups]


class Decoder:
    def __init__(
        self, model: GraphBart, contexts: Sequence[Context], shape: tuple[int, int, int], longest: int
    ) -> None:
        papers, prompts, beams = shape
        self.model, self.contexts = model, contexts
        self.histories = [_History(longest * beams) for _ in contexts]
        self.itself = torch.eye(beams, dtype=torch.bool, device=model.device)
        self.ancestors = self.itself.new_empty(papers, prompts, beams, 0)

    def step(self, tokens: Tensor) -> Tensor:
        """The log-probabilities (P, G, B, vocabulary) of what follows `tokens` (P, G, B)."""
        position = tokens.new_full((), self.ancestors.shape[-1] // tokens.shape[-1])
        self.ancestors = torch.cat([self.ancestors, self.itself.expand(*tokens.shape, -1)], dim=-1)
        mask = self.ancestors.flatten(0, 1)[:, None]
        states = self.model.decode(tokens.flatten(0, 1), position, mask, self.contexts, self.histories)
        return self.model.logits(states).log_softmax(-1, dtype=torch.float32).view(*tokens.shape, -1)

    def follow(self, parents: Tensor) -> None:
        """Each beam goes on from the beam that `parents` (P, G, B) names."""
        self.ancestors = self.ancestors.take_along_dim(parents[..., None], dim=2)

    def keep(self, prompts: Tensor) -> None:
        """Drops the prompts for which `prompts` (G) is false."""
        groups = prompts.repeat(len(self.ancestors)).nonzero().flatten()
        for history in self.histories:
            history.keep(groups)
        self.ancestors = self.ancestors[:, prompts]
