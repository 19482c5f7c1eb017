"""Training a low-rank change to BART's matrices (LoRA; Hu et al. 2021) in place of the matrices."""

from __future__ import annotations

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn.utils import parametrize

_PARAMETRIZED = ".parametrizations.weight.0."


class LowRankChange(nn.Module):
    """W' = W + up @ down. Summed once a pass: on thousands of tokens that beats a second branch."""

    def __init__(self, weight: Tensor, rank: int) -> None:
        super().__init__()
        outputs, inputs = weight.shape
        self.down = nn.Parameter(nn.init.kaiming_uniform_(torch.empty(rank, inputs), a=5**0.5))
        self.up = nn.Parameter(torch.zeros(outputs, rank))

    def forward(self, weight: Tensor) -> Tensor:
        return weight + self.up @ self.down


def adapt(module: nn.Module, rank: int) -> None:
    """Leaves only the changes, biases and norms of `module` to be trained."""
    for parameter in module.parameters():
        parameter.requires_grad_(parameter.dim() == 1)
    for linear in [child for child in module.modules() if isinstance(child, nn.Linear)]:
        parametrize.register_parametrization(linear, "weight", LowRankChange(linear.weight, rank))


def trained_parameters(module: nn.Module) -> dict[str, nn.Parameter]:
    return {
        name.replace(_PARAMETRIZED, "."): value
        for name, value in module.named_parameters()
        if value.requires_grad
    }


def merge(weights: dict[str, Tensor], trained: Mapping[str, Tensor]) -> None:
    """Brings what `trained_parameters` gave into the base model's `weights`."""
    for name, value in trained.items():
        layer, _, part = name.rpartition(".")
        if part == "up":
            weights[f"{layer}.weight"].addmm_(value.float(), trained[f"{layer}.down"].float())
        elif part != "down":
            weights[name] = value.float()
