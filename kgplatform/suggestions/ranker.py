"""A logistic regression over the features, and how it is stored."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from kgplatform import paths
from kgplatform.errors import InputError
from kgplatform.suggestions.features import Features
from kgplatform.whole_file import whole_file

NAME = "suggestions"
_FILE = "model.safetensors"


class Ranker(NamedTuple):
    weights: dict[str, float]
    bias: float
    # The `fingerprint` of each training paper.
    papers: frozenset[str] = frozenset()

    def scores(self, features: Features) -> np.ndarray:
        """From 0 to 1: how like an overlooked reference each candidate is."""
        if features.keys() != self.weights.keys():
            raise InputError(
                paths.active_model(NAME), "it weighs other features; run `kgp train suggestions`"
            )
        logits = self.bias + np.column_stack([features[name] for name in self.weights]) @ [
            *self.weights.values()
        ]
        return 1 / (1 + np.exp(-logits))

    def save(self, folder: Path) -> None:
        tensors = {"weights": np.array([*self.weights.values()]), "bias": np.array([self.bias])}
        facts = msgspec.json.encode([list(self.weights), sorted(self.papers)]).decode()
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(folder, f"cannot write the model: {error.strerror}") from error
        with whole_file(folder / _FILE) as file:
            file.write_bytes(save(tensors, {"facts": facts}))

    @classmethod
    def load(cls, folder: Path | None = None) -> Ranker:
        """By default the ranker that the user trained, or else the one that ships."""
        file = (folder or paths.active_model(NAME)) / _FILE
        try:
            with safe_open(file, "numpy") as stored:
                facts = (stored.metadata() or {})["facts"]
                names, papers = msgspec.json.decode(facts, type=tuple[list[str], frozenset[str]])
                weights = dict(zip(names, stored.get_tensor("weights").tolist(), strict=True))
                return cls(weights, stored.get_tensor("bias").item(), papers)
        except (OSError, KeyError, ValueError, SafetensorError) as error:
            raise InputError(file, f"not a model that `kgp train suggestions` wrote: {error}") from error
