"""A trained impact model, which gives no prediction without its error."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import safetensors.numpy
import safetensors.torch
from msgspec import Struct

from kgplatform.cypher.impact import Prediction
from kgplatform.document import Document
from kgplatform.embed.impact.evaluation import from_scale, to_scale
from kgplatform.embed.impact.graphs import paper_graph
from kgplatform.embed.impact.model import ImpactModel
from kgplatform.embed.impact.settings import Settings, Target, model_file
from kgplatform.embed.impact.training import Member
from kgplatform.embed.impact.wording import Wording
from kgplatform.embed.packing import pack, unpack
from kgplatform.embed.relations.inference import Floats
from kgplatform.embed.relations.refiner import Refiner, SavedRefiner
from kgplatform.errors import InputError, KgpError
from kgplatform.ingest.files import read_bytes
from kgplatform.ingest.reading import ReadReport, read_papers
from kgplatform.whole_file import whole_file


class Errors(Struct, frozen=True):
    """How far off cross-validation was."""

    target: Target
    mae: float
    # The 10th and 90th percentile of truth minus prediction, on the scale of `to_scale`.
    below: float
    above: float

    @classmethod
    def measure(cls, target: Target, values: Floats, on_scale: Floats) -> Errors:
        below, above = np.quantile(to_scale(values, target) - on_scale, [0.1, 0.9]).tolist()
        return cls(target, float(np.abs(from_scale(on_scale, target) - values).mean()), below, above)

    def around(self, on_scale: float) -> Prediction:
        value, low, high = from_scale(on_scale + np.array([0, self.below, self.above]), self.target).tolist()
        return Prediction(value, low, high, self.mae)


class _Saved(Struct, frozen=True):
    settings: Settings
    errors: Errors
    # Its own copy, since the next `kgp embed relations` gives other vectors.
    refiner: SavedRefiner
    # Safetensors of each member's wording and network.
    members: list[tuple[bytes | None, bytes]]


@dataclass(frozen=True)
class Predictor:
    settings: Settings
    errors: Errors
    refiner: Refiner
    # One for each fold; their predictions are averaged.
    members: Sequence[Member]

    def __call__(self, document: Document) -> Prediction:
        paper = paper_graph(document, self.refiner, self.settings.max_nodes)
        return self.errors.around(float(np.mean([member([paper]) for member in self.members])))

    def save(self, file: Path) -> None:
        members = [
            (
                safetensors.numpy.save(vars(wording)) if wording else None,
                safetensors.torch.save(network.state_dict()),
            )
            for wording, network in self.members
        ]
        file.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(file) as draft:
            draft.write_bytes(pack(_Saved(self.settings, self.errors, self.refiner.saved(), members)))

    @classmethod
    def load(cls, file: Path) -> Predictor:
        saved = unpack(read_bytes(file), _Saved, "run `kgp train impact` again")
        refiner = Refiner.load(saved.refiner)
        members = []
        for words, weights in saved.members:
            network = ImpactModel(copy.deepcopy(refiner.model), saved.settings.variant)
            network.load_state_dict(safetensors.torch.load(weights))
            members.append(
                Member(Wording(**safetensors.numpy.load(words)) if words else None, network.eval())
            )
        return cls(saved.settings, saved.errors, refiner, members)


def predict_files(paths: Iterable[Path], report: ReadReport) -> Iterator[tuple[str, Target, Prediction]]:
    """Each paper's source, with a prediction for each target that has a trained model."""
    predictors = [Predictor.load(model_file(target)) for target in Target if model_file(target).exists()]
    if not predictors:
        raise KgpError("there is no impact model yet; run `kgp train impact` first")
    for document in read_papers(paths, report):
        if not document.has_text:
            report.note(InputError(document.source, "it has no full text to predict from"))
            continue
        for predictor in predictors:
            yield document.source, predictor.errors.target, predictor(document)
