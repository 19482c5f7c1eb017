"""Scoring models and saved drafts on the same held-out papers, beside the humans and the baselines."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from msgspec import Struct

from kgplatform import paths
from kgplatform.errors import KgpError
from kgplatform.generate.metrics import drafts, systems
from kgplatform.generate.metrics.aspects import TaggerScores, train_tagger
from kgplatform.generate.metrics.disparity import Disparity, disparities, select_groups
from kgplatform.generate.metrics.intervals import Estimate, mean_estimate
from kgplatform.generate.metrics.papers import Paper, held_out_files, held_out_stored
from kgplatform.generate.metrics.scoring import VERDICTS, Scorer
from kgplatform.generate.metrics.systems import HUMAN, System, Written
from kgplatform.generate.recommendation.model import Model
from kgplatform.generate.reviewer.card import read_card
from kgplatform.ingest.reading import ReadReport

RECOMMENDATION = "recommendation model"


class Request(Struct, frozen=True):
    # Without any, the reviewed papers in the graph.
    papers: Sequence[Path] = ()
    # With neither models nor drafts, the active model.
    models: Sequence[Path] = ()
    drafts: Sequence[Path] = ()
    baselines_only: bool = False
    save_drafts: Path | None = None
    disapere: Path | None = None
    groups: Sequence[str] = ()
    against: str | None = None
    neutral_rating: float = 5
    limit: int | None = None
    workers: int | None = None
    seed: int = 0


class Row(Struct, frozen=True):
    system: str
    # By metric; None where it does not apply.
    scores: dict[str, Estimate | None]
    # This row minus that of `Request.against`, paper by paper.
    differences: dict[str, Estimate | None] | None
    # By aspect.
    disparity: dict[str, Disparity] | None


class Report(Struct, frozen=True):
    papers: int
    # How many papers each of the two groups holds.
    group_sizes: list[int]
    tagger: TaggerScores | None
    rows: list[Row]
    notes: list[str]


def evaluate_reviewer(request: Request, reading: ReadReport) -> Report:
    """Whatever can fail is checked before the first draft is written, which is the slow part."""
    if request.groups and not request.disapere:
        raise KgpError("disparity needs the aspect tagger: give --disapere too")
    if request.baselines_only and (request.models or request.drafts):
        raise KgpError("--baselines-only cannot go with --model or --drafts")
    notes = [] if request.disapere else ["Aspects were not scored: give --disapere for them."]
    tagger, tagger_scores = train_tagger(request.disapere) if request.disapere else (None, None)
    models = list(request.models)
    if not (models or request.drafts or request.baselines_only):
        models = [paths.active_model("reviewer")]
    papers, saved = _papers_and_saved_drafts(request, models, reading, notes)
    groups = select_groups(request.groups, papers) if request.groups else []

    documents = [paper.document for paper in papers]
    human = systems.humans(documents, request.neutral_rating)
    rows = {HUMAN: human, **systems.baselines(documents, human, request.seed)}
    draft_names, model_names = [file.stem for file in request.drafts], [m.resolve().name for m in models]
    _check_names([*rows, RECOMMENDATION, *draft_names, *model_names], request.against)
    rows |= _unseen_verdicts(papers, dict(zip(draft_names, saved, strict=True)), notes)
    inputs = drafts.subgraphs(papers) if models else []
    for name, folder in zip(model_names, models, strict=True):
        written = drafts.write_drafts(folder, papers, inputs)
        if request.save_drafts:
            written = drafts.saving(written, request.save_drafts / f"{name}.jsonl")
        rows[name] = [[draft.written()] for draft in written]

    scorer = Scorer(documents, human, tagger)
    return Report(
        papers=len(papers),
        group_sizes=[int(group.sum()) for group in groups],
        tagger=tagger_scores,
        rows=_summarised(rows, scorer, groups, request),
        notes=notes,
    )


def _papers_and_saved_drafts(
    request: Request, models: Sequence[Path], reading: ReadReport, notes: list[str]
) -> tuple[list[Paper], list[System]]:
    saved = [drafts.read_drafts(file) for file in request.drafts]
    # A drafts file does not say which model wrote it, so it is taken for the active model's.
    suspects = [*models, paths.active_model("reviewer")] if saved else models
    trained = {
        key for folder in suspects if folder in models or folder.is_dir() for key in read_card(folder).papers
    }
    papers, trained_on = (
        held_out_files(request.papers, trained, reading, request.workers)
        if request.papers
        else held_out_stored(trained)
    )
    if not papers:
        raise KgpError(
            f"all {trained_on} reviewed papers were trained on; name or ingest papers that were held out"
            if trained_on
            else "found no papers with text and human reviews; name some, or ingest them"
        )
    if trained_on:
        notes.append(f"Left out {trained_on} papers that a model was trained on.")
    matched = [drafts.match_drafts(*pair, papers) for pair in zip(request.drafts, saved, strict=True)]
    kept = [index for index in range(len(papers)) if all(index in found for found in matched)]
    if not kept:
        raise KgpError("the drafts files have no paper in common")
    if len(kept) < len(papers):
        notes.append(f"Left out {len(papers) - len(kept)} papers that some drafts file lacks.")
    if request.limit and request.limit < len(kept):
        kept = sorted(random.Random(request.seed).sample(kept, request.limit))
    return [papers[index] for index in kept], [[[found[index]] for index in kept] for found in matched]


def _check_names(names: Sequence[str], against: str | None) -> None:
    name, uses = Counter(names).most_common(1)[0]
    if uses > 1:
        raise KgpError(f"two rows would be called {name}; rename one of the files or folders")
    if against and against not in names:
        raise KgpError(f"--against {against} names no row; the rows are: {', '.join(names)}")


def _unseen_verdicts(
    papers: Sequence[Paper], saved: Mapping[str, System], notes: list[str]
) -> dict[str, System]:
    """The recommendation model's row and the saved rows, without verdicts on that model's training papers."""
    model = Model.load()
    seen = [model.was_trained_on(paper.document) for paper in papers]
    if any(seen):
        notes.append(
            f"Machine verdicts on {sum(seen)} papers were not scored, since the recommendation model was "
            "trained on them; `kgp evaluate recommendation` cross-validates it."
        )
    own = [[Written(verdict=VERDICTS[model.recommend(paper.document).verdict])] for paper in papers]
    return {
        name: [
            [written._replace(verdict=None) if is_seen else written]
            for [written], is_seen in zip(system, seen, strict=True)
        ]
        for name, system in {RECOMMENDATION: own, **saved}.items()
    }


def _summarised(
    rows: Mapping[str, System], scorer: Scorer, groups: Sequence[np.ndarray], request: Request
) -> list[Row]:
    scores = {name: scorer.score(system) for name, system in rows.items()}
    summaries = []
    for name, system in rows.items():
        means = {metric: mean_estimate(values, request.seed) for metric, values in scores[name].items()}
        differences = disparity = None
        if request.against and name != request.against:
            differences = {
                metric: mean_estimate(values - scores[request.against][metric], request.seed)
                for metric, values in scores[name].items()
            }
        if groups and means["words"]:
            disparity = disparities(scorer.tags(system), scorer.tags(rows[HUMAN]), groups, request.seed)
        summaries.append(Row(name, means, differences, disparity))
    return summaries
