"""Training the impact model, and predictions for papers that a model has not seen."""

from __future__ import annotations

import copy
import math
from collections.abc import Sequence

import numpy as np
import torch
from sklearn.model_selection import KFold
from torch.nn import functional

from kgplatform.embed.impact.graphs import PaperGraph
from kgplatform.embed.impact.model import Batch, ImpactModel
from kgplatform.embed.impact.settings import Loss, Settings
from kgplatform.embed.relations.elements import Indices
from kgplatform.embed.relations.inference import Floats
from kgplatform.embed.relations.model import RelationModel
from kgplatform.progress import progress

_BATCH = 16
# Beyond these the model learns its papers by heart.
_MOST_EPOCHS = 6
_PAPERS_SEEN = 5000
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
    tuned = {"params": model.relations.parameters(), "lr": _RELATIONS_RATE, "weight_decay": 0.0}
    optimizer = torch.optim.AdamW([{"params": own}, tuned], _RATE, weight_decay=_WEIGHT_DECAY, fused=True)
    epochs = settings.epochs or min(_MOST_EPOCHS, math.ceil(_PAPERS_SEEN / len(papers)))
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


def folds(count: int, settings: Settings) -> list[tuple[Indices, Indices]]:
    """Rows for training and rows held out; the same for every model and baseline."""
    return list(KFold(settings.folds, shuffle=True, random_state=settings.seed).split(np.arange(count)))


def cross_validate(
    papers: Sequence[PaperGraph], targets: Floats, relations: RelationModel, settings: Settings
) -> tuple[Floats, list[ImpactModel]]:
    """Each paper's prediction by the fold that left it out, and the folds' models."""
    predictions, models = np.empty(len(papers)), []
    for training, held_out in progress(folds(len(papers), settings), label=settings.name, unit="fold"):
        models.append(fit([papers[row] for row in training], targets[training], relations, settings))
        predictions[held_out] = predict(models[-1], [papers[row] for row in held_out])
    return predictions, models
