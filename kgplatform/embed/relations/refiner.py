"""Everything that a run learned, which turns any paper into its refined graph."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import safetensors.torch

from kgplatform.cypher.graph import Graph
from kgplatform.cypher.relations import RUN_KIND
from kgplatform.cypher.runs import read_model
from kgplatform.embed.packing import unpack
from kgplatform.embed.relations.elements import Elements, Indices
from kgplatform.embed.relations.explanation import last_run
from kgplatform.embed.relations.inference import Floats, Rule, infer, model_scorer
from kgplatform.embed.relations.model import RelationModel
from kgplatform.embed.relations.settings import Settings
from kgplatform.embed.text_space import REMEDY, SavedSpace
from kgplatform.embed.text_vectors import TextEncoder, load_encoder


class SavedRefiner(SavedSpace, frozen=True):
    settings: Settings
    inputs: int
    # Safetensors.
    weights: bytes
    rule: Rule | None


@dataclass(frozen=True)
class RefinedEdges:
    # [edges, 3], as `Elements.triples`.
    triples: Indices
    sub_relations: Indices
    probabilities: Floats


@dataclass(frozen=True)
class Refiner:
    encoder: TextEncoder
    model: RelationModel
    # None where no precision could be confirmed, so that nothing is inferred.
    rule: Rule | None

    def stated(self, paper: Elements) -> RefinedEdges:
        scores = self.model.score(paper, paper.triples)
        probabilities = self.model.aggregate(scores).sigmoid()
        return RefinedEdges(paper.triples, scores.argmax(dim=1).numpy(), probabilities.numpy())

    def inferred(self, paper: Elements) -> RefinedEdges:
        if self.rule is None:
            return RefinedEdges(paper.triples[:0], np.zeros(0, np.int64), np.zeros(0))
        triples, probabilities = infer(paper, model_scorer(self.model), self.rule)
        return RefinedEdges(triples, self.model.score(paper, triples).argmax(dim=1).numpy(), probabilities)

    def saved(self) -> SavedRefiner:
        weights = safetensors.torch.save(self.model.state_dict())
        return SavedRefiner(self.encoder.saved, self.model.settings, self.model.inputs, weights, self.rule)

    @classmethod
    def load(cls, saved: SavedRefiner) -> Refiner:
        model = RelationModel(saved.inputs, saved.settings)
        model.load_state_dict(safetensors.torch.load(saved.weights))
        return cls(load_encoder(saved.encoder), model.eval(), saved.rule)


def load_refiner(graph: Graph) -> Refiner:
    """The model behind the sub-relations that are in the graph."""
    last_run(graph)
    return Refiner.load(unpack(read_model(graph, RUN_KIND), SavedRefiner, REMEDY))
