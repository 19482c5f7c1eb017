"""What a run can choose. The command line imports this, so it stays light."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path

from msgspec import Struct

from kgplatform import paths


class Target(StrEnum):
    CITATIONS = "citations"
    RATING = "rating"


class Variant(StrEnum):
    GCN = "gcn"
    GRAPHCONV = "graphconv"
    SAGE = "sage"


class Loss(StrEnum):
    MAE = "mae"
    MSE = "mse"


class Settings(Struct, frozen=True, kw_only=True):
    # None takes citations, unless over twice as many papers have ratings.
    target: Target | None = None
    variant: Variant = Variant.GCN
    frozen: bool = False
    # Without the regression on words, as published.
    graph_only: bool = False
    loss: Loss = Loss.MAE
    folds: int = 5
    # None suits the number of papers.
    epochs: int | None = None
    max_nodes: int = 32
    # The year in which the citations were counted. None is this year.
    counted_in: int | None = None
    # A random sample of this many. None is all.
    papers: int | None = None
    seed: int = 0

    @property
    def name(self) -> str:
        return f"{self.variant}, {'frozen' if self.frozen else 'fine-tuned'}"


def model_file(target: Target) -> Path:
    return paths.trained_model("impact") / f"{target}.msgpack"
