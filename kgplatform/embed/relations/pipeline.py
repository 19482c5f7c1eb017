"""The commands' work: from the graph, through the models, and back."""

from __future__ import annotations

import itertools
import logging
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from kgplatform.cypher.graph import Graph
from kgplatform.cypher.relations import RUN_KIND, RefinedEdge, RefinedPaper, replace_relations
from kgplatform.cypher.runs import Run, read_model
from kgplatform.embed.relations.corpus import read_corpus
from kgplatform.embed.relations.elements import RELATIONS, Elements
from kgplatform.embed.relations.evaluation import HeldOut
from kgplatform.embed.relations.explanation import last_run
from kgplatform.embed.relations.meanings import describe
from kgplatform.embed.relations.refiner import RefinedEdges, Refiner, SavedRefiner, pack, unpack
from kgplatform.embed.relations.report import assess, assess_cosine
from kgplatform.embed.relations.settings import Aggregate, Scorer, Settings
from kgplatform.embed.relations.training import train_relations
from kgplatform.errors import InputError
from kgplatform.progress import progress
from kgplatform.structure import Edge

log = logging.getLogger(__name__)

_PAPERS_FOR_MEANINGS = 300


def embed_relations(graph: Graph, settings: Settings) -> Run:
    """Trains one model and replaces all element vectors, sub-relations and inferred edges."""
    corpus = read_corpus(graph, settings)
    model = train_relations(list(corpus.training.values()), settings)
    held_out = HeldOut(list(corpus.held_out.values()), settings.seed)
    assessment = assess(model, held_out, assess_cosine(held_out, settings.precision))
    if assessment.rule is None:
        log.warning(
            "No edges are inferred: a precision of %.2f could not be confirmed on the %d held-out papers",
            settings.precision,
            len(corpus.held_out),
        )
    refiner = Refiner(corpus.encoder, model, assessment.rule)
    papers = corpus.held_out | corpus.training
    inferred = {
        paper_id: refiner.inferred(paper)
        for paper_id, paper in progress(papers.items(), label="Inferring edges", unit="paper")
    }
    sample = list(papers)[:_PAPERS_FOR_MEANINGS]
    scores = assessment.scores | {
        "papers": len(papers),
        "elements": sum(len(paper.kinds) - 1 for paper in papers.values()),
        "inferred": sum(len(edges.triples) for edges in inferred.values()),
        "meanings": msgspec.to_builtins(describe(model, sample, [papers[paper_id] for paper_id in sample])),
    }
    refined = (
        _refined(paper_id, paper, refiner.stated(paper), inferred[paper_id])
        for paper_id, paper in papers.items()
    )
    return replace_relations(
        graph,
        progress(refined, label="Writing", total=len(papers), unit="paper"),
        settings=msgspec.to_builtins(settings),
        scores=scores,
        model=pack(refiner.saved()),
    )


def _refined(paper_id: str, paper: Elements, stated: RefinedEdges, inferred: RefinedEdges) -> RefinedPaper:
    text_vector = paper.topics[0] / max(np.linalg.norm(paper.topics), 1e-12)
    # A zero vector has no cosine, so an element without words stands in for its paper.
    vectors = np.where(paper.vectors.any(axis=1, keepdims=True), paper.vectors, text_vector)
    return RefinedPaper(paper_id, text_vector, vectors[1:], _by_position(stated), _by_position(inferred))


def _by_position(edges: RefinedEdges) -> list[RefinedEdge]:
    rows = zip(
        edges.triples.tolist(), edges.sub_relations.tolist(), edges.probabilities.tolist(), strict=True
    )
    return [
        RefinedEdge(Edge(head - 1, RELATIONS[relation], tail - 1), sub_relation, probability)
        for (head, relation, tail), sub_relation, probability in rows
    ]


def evaluate_relations(
    graph: Graph, settings: Settings, plots: Path, most_papers: int | None = None
) -> list[dict[str, Any]]:
    """The scores of every scorer with every aggregate. Draws into `plots`; the graph stays as it is."""
    from kgplatform.embed.relations.plots import draw_counts, draw_curves

    corpus = read_corpus(graph, settings, most_papers)
    try:
        plots.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(plots, f"cannot make the folder for the plots: {error.strerror}") from error
    held_out = HeldOut(list(corpus.held_out.values()), settings.seed)
    cosine = assess_cosine(held_out, settings.precision)
    results = {}
    for scorer, aggregate in itertools.product(Scorer, Aggregate):
        chosen = msgspec.structs.replace(settings, scorer=scorer, aggregate=aggregate)
        model = train_relations(list(corpus.training.values()), chosen)
        results[f"{scorer}, {aggregate}"] = assess(model, held_out, cosine)
    draw_curves({name: result.contrasts for name, result in (results | {"cosine": cosine}).items()}, plots)
    draw_counts({name: result.scores["sub_relation_counts"] for name, result in results.items()}, plots)
    log.info("Drew the curves and counts in %s", plots)
    return [result.scores for result in results.values()]


def load_refiner(graph: Graph) -> Refiner:
    """The model behind the sub-relations that are in the graph."""
    last_run(graph)
    return Refiner.load(unpack(read_model(graph, RUN_KIND), SavedRefiner, "run `kgp embed relations` again"))
