"""`kgp train recommendation` and `kgp evaluate recommendation`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from kgplatform.cli.app import JsonFlag, ModelOutput, Seed, evaluate, train
from kgplatform.cli.output import print_json, print_rows, print_text
from kgplatform.cli.papers import Workers

DecidedPapers = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[PATH...]", help="Papers with decisions.  [default: those in the graph]", readable=False
    ),
]


@train.command("recommendation")
def train_command(
    papers: DecidedPapers = None,
    output: ModelOutput = None,
    workers: Workers = None,
    seed: Seed = 0,
    as_json: JsonFlag = False,
) -> None:
    """Learn the probability of acceptance from decided papers, blinded.

    Example: kgp train recommendation asap-iclr2017/ iclr2020-abstracts/
    """
    from kgplatform import paths
    from kgplatform.generate.recommendation import model, training
    from kgplatform.generate.recommendation.sources import find_examples
    from kgplatform.ingest.reading import ReadReport

    report = ReadReport()
    trained = training.train(find_examples(papers or [], report, workers), seed)
    folder = output or paths.trained_model(model.NAME)
    trained.save(folder)
    if as_json:
        print_json({"folder": str(folder), "papers": len(trained.facts.papers)})
    else:
        print_text(f"Trained on {len(trained.facts.papers)} papers; the model is in {folder}.")
    raise typer.Exit(1 if report.failed else 0)


@evaluate.command("recommendation")
def evaluate_command(
    papers: DecidedPapers = None,
    folds: Annotated[int, typer.Option(min=2, max=50, help="Folds of the cross-validation.")] = 10,
    repeats: Annotated[int, typer.Option(min=1, max=50, help="Times to repeat it with other folds.")] = 1,
    workers: Workers = None,
    seed: Seed = 0,
    as_json: JsonFlag = False,
) -> None:
    """Cross-validate the recommendation and its calibration, beside always accepting and rejecting.

    Example: kgp evaluate recommendation asap-iclr2017/ iclr2020-abstracts/ --repeats 3
    """
    from kgplatform.generate.recommendation.evaluation import cross_validate
    from kgplatform.generate.recommendation.sources import find_examples
    from kgplatform.ingest.reading import ReadReport

    report = ReadReport()
    results = cross_validate(find_examples(papers or [], report, workers), folds, repeats, seed)
    if as_json:
        print_json(results)
    else:
        rows = [
            {
                "papers": f"{scores.count} {scores.papers}",
                "system": scores.system,
                "Recommendation Accuracy": str(scores.recommendation_accuracy),
                "AUC": scores.auc,
                "Brier": scores.brier,
                "calibration error": scores.calibration_error,
            }
            for scores in results
        ]
        print_rows(rows, as_json=False)
        print_text("\nCalibration of the model")
        bins = [
            {
                "papers": f"{part.papers} {scores.papers}",
                "mean probability": part.mean_probability,
                "accepted": part.accepted_share,
            }
            for scores in results
            if scores.system == "model"
            for part in scores.bins
        ]
        print_rows(bins, as_json=False)
    raise typer.Exit(1 if report.failed else 0)
