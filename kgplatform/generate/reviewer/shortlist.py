"""A sampled softmax. Scoring the whole vocabulary would take half of a training step on a CPU."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
import torch
from torch import Tensor

from kgplatform.generate.reviewer.bart import END
from kgplatform.generate.reviewer.batches import Batch, Tokens

_FREQUENT, _SAMPLED = 4096, 1024


class Shortlist:
    """The tokens that the model may be tempted by, and a sample that stands for all others."""

    def __init__(self, targets: Iterable[Tokens], vocabulary: int) -> None:
        counts = np.bincount(np.concatenate(list(targets)), minlength=vocabulary)
        self._is_frequent = torch.zeros(vocabulary, dtype=torch.bool)
        self._is_frequent[np.argsort(-counts, kind="stable")[:_FREQUENT]] = True
        self._is_frequent[: END + 1] = True

    def weights(self, batch: Batch) -> Tensor:
        """(vocabulary): how many tokens each stands for, which for most is none."""
        weights = self._is_frequent.float()
        weights[batch.readings.sources] = weights[batch.targets.tokens] = 1
        others = (weights == 0).nonzero().flatten()
        sample = others[torch.randperm(len(others))[:_SAMPLED]]
        weights[sample] = len(others) / max(1, len(sample))
        return weights
