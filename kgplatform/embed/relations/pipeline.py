"""The commands' work: from the graph, through the models, and back."""

from __future__ import annotations

import itertools
import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from kgplatform.cypher.graph import Graph
from kgplatform.cypher.relations import (
    RefinedPaper,
    await_index,
    papers_with_summary,
    papers_with_text,
    replace_relations,
)
from kgplatform.cypher.runs import Run
from kgplatform.embed.packing import pack
from kgplatform.embed.relations.corpus import FEWEST_PAPERS, fit_encoder, read_corpus
from kgplatform.embed.relations.evaluation import HeldOut
from kgplatform.embed.relations.meanings import describe
from kgplatform.embed.relations.refiner import Refiner
from kgplatform.embed.relations.report import assess, assess_cosine
from kgplatform.embed.relations.results import fill_relations, from_full_text, refined, summarised
from kgplatform.embed.relations.settings import Aggregate, Scorer, Settings
from kgplatform.embed.relations.training import train_relations
from kgplatform.embed.text_space import SavedSpace
from kgplatform.embed.text_vectors import TextEncoder
from kgplatform.errors import InputError, KgpError
from kgplatform.progress import progress

log = logging.getLogger(__name__)

_PAPERS_FOR_MEANINGS = 300


class _Learned(NamedTuple):
    encoder: TextEncoder
    saved: SavedSpace
    scores: dict[str, Any]
    # Those with full text.
    papers: Iterable[RefinedPaper]


def embed_relations(graph: Graph, settings: Settings) -> Run:
    """Trains one model and replaces all text vectors, sub-relations and inferred edges."""
    with_text, others = papers_with_text(graph), papers_with_summary(graph)
    if not with_text and not others:
        raise KgpError("the graph has no paper with a title, abstract or text; add some with `kgp ingest`")
    if len(with_text) >= FEWEST_PAPERS:
        learned = _learn_relations(graph, settings)
    else:
        log.warning("Sub-relations need %d papers with full text, so only vectors are written", FEWEST_PAPERS)
        encoder = fit_encoder(graph, with_text, settings)
        learned = _Learned(encoder, SavedSpace(encoder.saved), {}, from_full_text(graph, with_text, encoder))
    papers = itertools.chain(learned.papers, summarised(graph, others, learned.encoder))
    total = len(with_text) + len(others)
    run = replace_relations(
        graph,
        progress(papers, label="Preparing", total=total, unit="paper"),
        settings=msgspec.to_builtins(settings) | {"dimensions": learned.encoder.encode([""]).shape[1]},
        scores=learned.scores | {"papers": total},
        model=pack(learned.saved),
    )
    # Papers may have been loaded during training.
    fill_relations(graph)
    await_index(graph)
    return run


def _learn_relations(graph: Graph, settings: Settings) -> _Learned:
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
        "papers_with_text": len(papers),
        "elements": sum(len(paper.kinds) - 1 for paper in papers.values()),
        "inferred": sum(len(edges.triples) for edges in inferred.values()),
        "meanings": msgspec.to_builtins(describe(model, sample, [papers[paper_id] for paper_id in sample])),
    }
    results = (
        refined(paper_id, paper, refiner.stated(paper), inferred[paper_id])
        for paper_id, paper in papers.items()
    )
    return _Learned(corpus.encoder, refiner.saved(), scores, results)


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
