"""One trained model's figures beside those of plain cosine similarity."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import msgspec

from kgplatform.embed.relations.evaluation import Contrast, HeldOut, ranking
from kgplatform.embed.relations.inference import (
    Rule,
    calibrate,
    cosine_scorer,
    model_scorer,
    same_paper_scorer,
)
from kgplatform.embed.relations.model import RelationModel
from kgplatform.embed.relations.sampling import Corruption


@dataclass(frozen=True)
class Assessment:
    scores: dict[str, Any]
    contrasts: dict[Corruption, Contrast]
    rule: Rule | None = None


def assess_cosine(held_out: HeldOut, precision: float) -> Assessment:
    contrasts = held_out.contrasts(cosine_scorer)
    scores = {
        **msgspec.to_builtins(ranking(contrasts)),
        "recovery": calibrate(held_out.papers, cosine_scorer, precision, plain=True)[1],
        "recovery_with_positions": calibrate(held_out.papers, cosine_scorer, precision)[1],
    }
    return Assessment(msgspec.to_builtins(scores), contrasts)


def assess(model: RelationModel, held_out: HeldOut, cosine: Assessment) -> Assessment:
    settings, scorer = model.settings, model_scorer(model)
    contrasts = held_out.contrasts(scorer)
    easy = contrasts[Corruption.RANDOM]
    rule, recovery = calibrate(held_out.papers, scorer, settings.precision)
    # A positive logit is a probability above one half.
    recall, specificity = float((easy.true > 0).mean()), float((easy.false <= 0).mean())
    scores = {
        "scorer": settings.scorer,
        "aggregate": settings.aggregate,
        "accuracy": (recall + specificity) / 2,
        "recall": recall,
        **msgspec.to_builtins(ranking(contrasts)),
        "sub_relation_counts": held_out.sub_relation_counts(model),
        "least_separation": float(model.distances().detach().min().sqrt()),
        "recovery": recovery,
        "cosine": cosine.scores,
        "same_paper": ranking(held_out.contrasts(same_paper_scorer)),
        "held_out_papers": len(held_out.papers),
    }
    return Assessment(msgspec.to_builtins(scores), contrasts, rule)
