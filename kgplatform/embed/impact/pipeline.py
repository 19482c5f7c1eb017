"""The commands' work: from the graph, through the models, and back."""

from __future__ import annotations

import itertools
import logging
from dataclasses import dataclass
from datetime import date

import msgspec
import numpy as np
from msgspec.structs import replace

from kgplatform.cypher.graph import Graph
from kgplatform.cypher.impact import known_values, replace_predictions
from kgplatform.cypher.papers import read_papers
from kgplatform.cypher.relations import papers_with_text
from kgplatform.cypher.runs import Run
from kgplatform.embed.impact.evaluation import Score, baselines, from_scale, score_all, to_scale
from kgplatform.embed.impact.graphs import PaperGraph, paper_graph
from kgplatform.embed.impact.predictor import Errors, Predictor
from kgplatform.embed.impact.settings import Settings, Target, Variant, model_file
from kgplatform.embed.impact.training import CrossValidation
from kgplatform.embed.relations.inference import Floats
from kgplatform.embed.relations.refiner import Refiner, load_refiner
from kgplatform.errors import KgpError
from kgplatform.progress import progress

log = logging.getLogger(__name__)

_FEWEST_PAPERS = 20
_NEEDS = {Target.CITATIONS: "a year and a citation count", Target.RATING: "a rated review"}


@dataclass(frozen=True)
class _Examples:
    # With the target and the year filled in.
    settings: Settings
    target: Target
    refiner: Refiner
    ids: list[str]
    papers: list[PaperGraph]
    values: Floats
    validation: CrossValidation

    def score(self, on_scale: dict[str, Floats]) -> list[Score]:
        of_baselines = baselines(self.papers, self.values, self.target, self.validation.folds)
        if not self.settings.graph_only:
            on_scale = {"words alone": self.validation.from_wording} | on_scale
        of_models = {name: from_scale(predicted, self.target) for name, predicted in on_scale.items()}
        return score_all(self.values, of_models, of_baselines)


def _read_examples(graph: Graph, settings: Settings) -> _Examples:
    year = settings.counted_in or date.today().year
    targets = [settings.target] if settings.target else list(Target)
    values_of = {each: known_values(graph, each, year) for each in targets}
    # A few papers without a count do not mean that ratings are wanted.
    target = max(targets, key=lambda each: len(values_of[each]) * (2 if each is Target.CITATIONS else 1))
    known = values_of[target]
    ids = list(known)
    np.random.default_rng(settings.seed).shuffle(ids)
    ids = ids[: settings.papers]
    if len(ids) < (fewest := max(_FEWEST_PAPERS, settings.folds)):
        raise KgpError(
            f"the impact model needs at least {fewest} papers with full text and "
            f"{' or '.join(_NEEDS[each] for each in targets)}, and has {len(ids)}; add more with `kgp ingest`"
        )
    if len({known[paper_id] for paper_id in ids}) == 1:
        raise KgpError(f"all papers have the same value for {target}, so there is nothing to learn")
    refiner = load_refiner(graph)
    log.info("Predicting %s, from %d papers", target, len(ids))
    stored = progress(read_papers(graph, ids), label="Building graphs", total=len(ids), unit="paper")
    papers = {paper.id: paper_graph(paper.document, refiner, settings.max_nodes) for paper in stored}
    values = np.array([known[paper_id] for paper_id in papers])
    settings = replace(settings, target=target, counted_in=year)
    validation = CrossValidation(list(papers.values()), to_scale(values, target), settings)
    return _Examples(settings, target, refiner, list(papers), list(papers.values()), values, validation)


def evaluate_impact(graph: Graph, settings: Settings) -> tuple[Target, list[Score]]:
    """The baselines, and each variant frozen and fine-tuned. The graph stays as it is."""
    examples = _read_examples(graph, settings)
    predictions = {}
    for variant, frozen in itertools.product(Variant, (True, False)):
        chosen = replace(settings, variant=variant, frozen=frozen)
        predictions[chosen.name], _ = examples.validation.run(examples.refiner.model, chosen)
    return examples.target, examples.score(predictions)


def train_impact(graph: Graph, settings: Settings) -> Run:
    """Saves a model, and replaces the predictions of all papers with full text.

    A paper that was trained on gets the prediction of the fold that left it out, so the error holds for it.
    """
    examples = _read_examples(graph, settings)
    settings, target, refiner = examples.settings, examples.target, examples.refiner
    on_scale, members = examples.validation.run(refiner.model, settings)
    predictor = Predictor(settings, Errors.measure(target, examples.values, on_scale), refiner, members)

    predictions = dict(zip(examples.ids, map(predictor.errors.around, on_scale), strict=True))
    others = [paper_id for paper_id in papers_with_text(graph) if paper_id not in predictions]
    for paper in progress(read_papers(graph, others), label="Predicting", total=len(others), unit="paper"):
        predictions[paper.id] = predictor(paper.document)
    scores = {
        "trained_on": len(examples.ids),
        "predicted": len(predictions),
        "models": examples.score({settings.name: on_scale}),
    }
    run = replace_predictions(
        graph, target, predictions, settings=msgspec.to_builtins(settings), scores=msgspec.to_builtins(scores)
    )
    predictor.save(model_file(target))
    return run
