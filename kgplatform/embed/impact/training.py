"""Training the impact model, and predictions for papers that a model has not seen."""

from __future__ import annotations

import copy
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from sklearn.model_selection import KFold
from torch.nn import functional

from kgplatform.embed.impact.graphs import PaperGraph
from kgplatform.embed.impact.model import Batch, ImpactModel
from kgplatform.embed.impact.settings import Loss, Settings
from kgplatform.embed.impact.wording import Wording, fit_wording
from kgplatform.embed.relations.elements import Indices
from kgplatform.embed.relations.inference import Floats
from kgplatform.embed.relations.model import RelationModel
from kgplatform.progress import progress

_BATCH = 16
# Beyond these the model learns its papers by heart.
_MOST_EPOCHS = 2
_PAPERS_SEEN = 2000
# Without the regression on words it has that much more to learn.
_GRAPH_ONLY_FACTOR = 3
_RATE = 2e-3
# The scorer is tuned, not learned anew.
_RELATIONS_RATE = 5e-4
_WEIGHT_DECAY = 0.1
_LOSSES = {Loss.MAE: functional.l1_loss, Loss.MSE: functional.mse_loss}


def fit(
    papers: Sequence[PaperGraph], targets: Floats, relations: RelationModel, settings: Settings
) -> ImpactModel:
    """Unless frozen, the loss also trains the model's own copy of `relations`."""
    torch.manual_seed(settings.seed)
    model = ImpactModel(copy.deepcopy(relations), settings.variant)
    # No dropout in the scorer, so that a frozen one is truly fixed.
    model.relations.eval().requires_grad_(not settings.frozen)
    wanted = torch.tensor(targets, dtype=torch.float32)
    model.start_from(papers, wanted)
    own = [weights for name, weights in model.named_parameters() if not name.startswith("relations.")]
    tuned: dict[str, Any] = {
        "params": model.relations.parameters(),
        "lr": _RELATIONS_RATE,
        "weight_decay": 0.0,
    }
    optimizer = torch.optim.AdamW([{"params": own}, tuned], _RATE, weight_decay=_WEIGHT_DECAY, fused=True)
    epochs = settings.epochs or min(_MOST_EPOCHS, math.ceil(_PAPERS_SEEN / len(papers)))
    if settings.graph_only and not settings.epochs:
        epochs *= _GRAPH_ONLY_FACTOR
    batches = [rows for _ in range(epochs) for rows in torch.randperm(len(papers)).split(_BATCH)]
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.0, len(batches))
    for rows in batches:
        optimizer.zero_grad()
        predicted = model(Batch.of([papers[row] for row in rows.tolist()]))
        _LOSSES[settings.loss](predicted, wanted[rows]).backward()
        optimizer.step()
        schedule.step()
    return model.eval()


@torch.no_grad()
def predict(model: ImpactModel, papers: Sequence[PaperGraph]) -> Floats:
    batches = (Batch.of(papers[start : start + _BATCH]) for start in range(0, len(papers), _BATCH))
    return torch.cat([model(batch) for batch in batches]).double().numpy()


class Member(NamedTuple):
    """What one fold trained."""

    wording: Wording | None
    network: ImpactModel

    def __call__(self, papers: Sequence[PaperGraph]) -> Floats:
        return predict(self.network, papers) + (self.wording(papers) if self.wording else 0)


class CrossValidation:
    """The folds and their regressions on words, which all networks and baselines share."""

    def __init__(self, papers: Sequence[PaperGraph], targets: Floats, settings: Settings) -> None:
        self._papers = papers
        # Rows for training, and rows held out.
        self.folds = list(KFold(settings.folds, shuffle=True, random_state=settings.seed).split(targets))
        # Each paper's prediction by the words alone, in the fold that left it out.
        self.from_wording = np.zeros(len(papers))
        self._starts: list[tuple[Wording | None, Floats]] = []
        for training, held_out in progress(self.folds, label="Regression on words", unit="fold"):
            if settings.graph_only:
                self._starts.append((None, targets[training]))
                continue
            wording, explained = fit_wording(self._rows(training), targets[training])
            self.from_wording[held_out] = wording(self._rows(held_out))
            self._starts.append((wording, targets[training] - explained))

    def run(self, relations: RelationModel, settings: Settings) -> tuple[Floats, list[Member]]:
        """Each paper's prediction by the fold that left it out, and the folds' models."""
        predictions, members = np.empty(len(self._papers)), []
        folds = progress(self.folds, label=settings.name, unit="fold")
        for (training, held_out), (wording, unexplained) in zip(folds, self._starts, strict=True):
            members.append(Member(wording, fit(self._rows(training), unexplained, relations, settings)))
            predictions[held_out] = members[-1](self._rows(held_out))
        return predictions, members

    def _rows(self, rows: Indices) -> list[PaperGraph]:
        return [self._papers[row] for row in rows]
