"""A linear score that is turned into a probability, and how it is stored."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from kgplatform import paths
from kgplatform.document import Document
from kgplatform.errors import InputError
from kgplatform.generate.recommendation.features import Encoding, Features, Vocabulary, read_features
from kgplatform.generate.reviewer.card import fingerprint
from kgplatform.subgraph import Subgraph
from kgplatform.whole_file import write_model_files

NAME = "recommendation"
FORMAT = 1
_FILE = "model.safetensors"


class Recommendation(msgspec.Struct, frozen=True):
    verdict: Literal["accept", "reject"]
    # Of acceptance, at a venue as selective as the one that the model was trained on.
    probability: float
    # Reasons to trust it less, to be shown with it.
    caveats: tuple[str, ...] = ()


class Calibration(msgspec.Struct, frozen=True):
    """Platt scaling, fitted to the scores of papers that the scorer had not seen."""

    slope: float
    intercept: float
    # Nothing is known of scores outside this range.
    lowest: float
    highest: float
    base_rate: float
    # All but the oddest training papers have this share of their distinct words in the vocabulary.
    usual_known_share: float

    def trust(self, known_share: float) -> float:
        """From 1 for a paper that reads like the training papers to 0 at half their known share."""
        return float(np.clip(2 * known_share / max(self.usual_known_share, 1e-6) - 1, 0, 1))

    def probability(self, score: float, trust: float) -> float:
        logit = self.slope * min(max(score, self.lowest), self.highest) + self.intercept
        return trust / (1 + math.exp(-logit)) + (1 - trust) * self.base_rate


class Facts(msgspec.Struct, frozen=True):
    # None where training had too few papers of the kind.
    full_text: Calibration | None
    abstract_only: Calibration | None
    # The `fingerprint` of each training paper.
    papers: frozenset[str]


class Model(NamedTuple):
    encoding: Encoding
    weights: np.ndarray
    facts: Facts

    def was_trained_on(self, document: Document) -> bool:
        return fingerprint(document) in self.facts.papers

    def recommend(self, document: Document) -> Recommendation:
        found = self.judge(read_features(document))
        if not self.was_trained_on(document):
            return found
        caveat = "The model was trained on this paper and its fate."
        return msgspec.structs.replace(found, caveats=(*found.caveats, caveat))

    def judge(self, features: Features) -> Recommendation:
        caveats = []
        full_text, abstract_only = self.facts.full_text, self.facts.abstract_only
        if not (features.has_body and full_text):
            caveats.append("It rests on the abstract alone, which says little about a paper's fate.")
        calibration = full_text if features.has_body else abstract_only
        if calibration is None:
            calibration = full_text or abstract_only
            assert calibration, "training keeps at least one kind of paper"
            if full_text:
                return _recommendation(calibration.base_rate, caveats)
            features = features._replace(body=features.body[:0], word_count=0)
        trust = calibration.trust(known_share(self.encoding, features))
        if trust < 0.8:
            caveats.append(
                "The paper is unlike those that the model learned from, so this is near their base rate."
            )
        columns, values = self.encoding.encode(features)
        return _recommendation(calibration.probability(float(self.weights[columns] @ values), trust), caveats)

    def save(self, folder: Path) -> None:
        tensors = {
            "abstract_words": self.encoding.abstract.words,
            "abstract_idf": self.encoding.abstract.idf,
            "body_words": self.encoding.body.words,
            "body_idf": self.encoding.body.idf,
            "size_range": self.encoding.size_range,
            "weights": self.weights,
        }
        facts = msgspec.json.encode(self.facts, order="deterministic").decode()
        write_model_files(folder, {_FILE: save(tensors, {"format": str(FORMAT), "facts": facts})})

    @classmethod
    def load(cls, folder: Path | None = None) -> Model:
        """By default the model that the user trained, or else the one that ships."""
        file = (folder or paths.active_model(NAME)) / _FILE
        try:
            with safe_open(file, "numpy") as stored:
                metadata, tensor = stored.metadata() or {}, stored.get_tensor
                if metadata.get("format") != str(FORMAT):
                    raise InputError(file, f"not of format {FORMAT}; run `kgp train recommendation` again")
                encoding = Encoding(
                    Vocabulary(tensor("abstract_words"), tensor("abstract_idf")),
                    Vocabulary(tensor("body_words"), tensor("body_idf")),
                    tensor("size_range"),
                )
                return cls(encoding, tensor("weights"), msgspec.json.decode(metadata["facts"], type=Facts))
        except (OSError, KeyError, SafetensorError, msgspec.DecodeError) as error:
            raise InputError(file, f"not a model that `kgp train recommendation` wrote: {error}") from error


def known_share(encoding: Encoding, features: Features) -> float:
    if features.has_body:
        return encoding.body.known_share(features.body)
    return encoding.abstract.known_share(features.abstract)


def _recommendation(probability: float, caveats: list[str]) -> Recommendation:
    return Recommendation("accept" if probability > 0.5 else "reject", probability, tuple(caveats))


def recommend(subgraph: Subgraph) -> Recommendation:
    """The active model's verdict. The paper is blinded here."""
    return Model.load().recommend(subgraph.document)
