"""Training a low-rank change to a model's matrices (LoRA; Hu et al. 2021) in place of the matrices."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property

import torch
from torch import Tensor, nn
from torch.nn import functional

from kgplatform.int8 import FrozenProduct


class AdaptedLinear(nn.Module):
    """y = (W + up @ down) x + b, with W frozen."""

    def __init__(self, linear: nn.Linear, rank: int) -> None:
        super().__init__()
        self.weight, self.bias = linear.weight, linear.bias
        self.down = nn.Parameter(nn.init.kaiming_uniform_(torch.empty(rank, linear.in_features), a=5**0.5))
        self.up = nn.Parameter(torch.zeros(linear.out_features, rank))

    @cached_property
    def _frozen(self) -> FrozenProduct:
        return FrozenProduct(self.weight)

    def forward(self, inputs: Tensor) -> Tensor:
        if self.training and inputs.is_cpu:
            change = functional.linear(functional.linear(inputs, self.down), self.up, self.bias)
            return self._frozen(inputs) + change
        return functional.linear(inputs, self.weight + self.up @ self.down, self.bias)


def adapt(module: nn.Module, rank: int) -> None:
    """Leaves only the changes, biases and norms of `module` to be trained."""
    for parameter in module.parameters():
        parameter.requires_grad_(parameter.dim() == 1)
    for name, child in list(module.named_modules()):
        if isinstance(child, nn.Linear):
            module.set_submodule(name, AdaptedLinear(child, rank))


def trained_parameters(module: nn.Module) -> dict[str, nn.Parameter]:
    return {name: value for name, value in module.named_parameters() if value.requires_grad}


def merged(weights: Mapping[str, Tensor], trained: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """The base model's `weights` with what `trained_parameters` gave."""
    result = dict(weights)
    for name, value in trained.items():
        layer, _, part = name.rpartition(".")
        if part == "up":
            matrix = f"{layer}.weight"
            result[matrix] = weights[matrix].addmm(value.float(), trained[f"{layer}.down"].float())
        elif part != "down":
            result[name] = value.float()
    return result
