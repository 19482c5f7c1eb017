"""Everything that a run learned, which turns any paper into its refined graph."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeVar

import msgspec
import numpy as np
import safetensors.torch
from msgspec import Struct

from kgplatform.embed.relations.elements import Elements, Indices
from kgplatform.embed.relations.inference import Floats, Rule, infer, model_scorer
from kgplatform.embed.relations.model import RelationModel
from kgplatform.embed.relations.settings import Settings
from kgplatform.embed.text_vectors import SavedEncoder, TextEncoder, load_encoder
from kgplatform.errors import KgpError

T = TypeVar("T")

_FORMAT = 1


class _Envelope(Struct):
    format: int
    content: msgspec.Raw


def pack(model: Struct) -> bytes:
    return msgspec.msgpack.encode(_Envelope(_FORMAT, msgspec.Raw(msgspec.msgpack.encode(model))))


def unpack(packed: bytes, kind: type[T], remedy: str) -> T:
    try:
        envelope = msgspec.msgpack.decode(packed, type=_Envelope)
        if envelope.format != _FORMAT:
            raise KgpError(f"the saved model has format {envelope.format}, not {_FORMAT}; {remedy}")
        return msgspec.msgpack.decode(envelope.content, type=kind)
    except msgspec.DecodeError as error:
        raise KgpError(f"the saved model is damaged ({error}); {remedy}") from error


class SavedRefiner(Struct, frozen=True):
    settings: Settings
    encoder: SavedEncoder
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
        return SavedRefiner(self.model.settings, self.encoder.saved, self.model.inputs, weights, self.rule)

    @classmethod
    def load(cls, saved: SavedRefiner) -> Refiner:
        model = RelationModel(saved.inputs, saved.settings)
        model.load_state_dict(safetensors.torch.load(saved.weights))
        return cls(load_encoder(saved.encoder), model.eval(), saved.rule)
