"""`kgp train impact`, `kgp evaluate impact` and `kgp impact`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any

import typer

from kgplatform.cli.app import JsonFlag, Seed, app, evaluate, train
from kgplatform.cli.output import print_json, print_table, print_text
from kgplatform.embed.impact.settings import Loss, Settings, Target, Variant

_DEFAULT = Settings()
_NAMES = {Target.CITATIONS: "citations a year", Target.RATING: "mean rating"}

TargetOption = Annotated[
    Target | None,
    typer.Option(help="Citations a year, or the mean rating.  [default: as the papers allow]"),
]
GraphOnly = Annotated[
    bool, typer.Option("--graph-only", help="Leave out the regression on words, as published.")
]
LossOption = Annotated[Loss, typer.Option(help="The error that training lowers; mse is the published one.")]
Folds = Annotated[int, typer.Option(min=2, max=20, help="Folds of the cross-validation.")]
Epochs = Annotated[
    int | None, typer.Option(min=1, help="Passes over the papers.  [default: 1 to 6, as suits the library]")
]
MaxNodes = Annotated[
    int, typer.Option(min=2, max=256, help="Nodes a paper; beyond that, neighbouring elements share one.")
]
CountedIn = Annotated[
    int | None, typer.Option(min=1900, help="The year of the citation counts.  [default: this year]")
]
Papers = Annotated[int | None, typer.Option(min=1, help="Use a random sample of this many.")]


@train.command("impact")
def train_command(
    context: typer.Context,
    target: TargetOption = None,
    variant: Annotated[Variant, typer.Option(help="The graph convolution.")] = _DEFAULT.variant,
    frozen: Annotated[bool, typer.Option("--frozen", help="Do not fine-tune the sub-relations.")] = False,
    graph_only: GraphOnly = False,
    loss: LossOption = _DEFAULT.loss,
    folds: Folds = _DEFAULT.folds,
    epochs: Epochs = None,
    max_nodes: MaxNodes = _DEFAULT.max_nodes,
    counted_in: CountedIn = None,
    papers: Papers = None,
    seed: Seed = _DEFAULT.seed,
    as_json: JsonFlag = False,
) -> None:
    """Train the impact model and write its predictions, with their error, to the graph.

    Example: kgp train impact --target citations --counted-in 2025
    """
    import msgspec

    from kgplatform.cypher.graph import connect
    from kgplatform.embed.impact.pipeline import train_impact

    with connect() as graph:
        run = train_impact(graph, msgspec.convert(context.params, Settings))
    if as_json:
        print_json(run)
        return
    _print_scores(run.settings["target"], run.scores["models"])
    print_text(f"\nWrote predictions for {run.scores['predicted']} papers.")


@evaluate.command("impact")
def evaluate_command(
    context: typer.Context,
    target: TargetOption = None,
    graph_only: GraphOnly = False,
    loss: LossOption = _DEFAULT.loss,
    folds: Folds = _DEFAULT.folds,
    epochs: Epochs = None,
    max_nodes: MaxNodes = _DEFAULT.max_nodes,
    counted_in: CountedIn = None,
    papers: Papers = None,
    seed: Seed = _DEFAULT.seed,
    as_json: JsonFlag = False,
) -> None:
    """Cross-validate each variant, frozen and fine-tuned, beside the median and a ridge regression.

    Example: kgp evaluate impact --target rating
    """
    import msgspec

    from kgplatform.cypher.graph import connect
    from kgplatform.embed.impact.pipeline import evaluate_impact

    with connect() as graph:
        chosen, scores = evaluate_impact(graph, msgspec.convert(context.params, Settings))
    rows = [{"target": chosen, **msgspec.to_builtins(score)} for score in scores]
    if as_json:
        print_json(rows)
    else:
        _print_scores(chosen, rows)


@app.command("impact")
def predict_command(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Papers, or folders of them.")],
    as_json: JsonFlag = False,
) -> None:
    """Predict the impact of papers in files, with the error. Nothing is written to the graph.

    Example: kgp impact submission.pdf
    """
    from kgplatform.embed.impact.predictor import predict_files
    from kgplatform.ingest.reading import ReadReport

    report = ReadReport()
    for source, target, prediction in predict_files(files, report):
        if as_json:
            print_json({"source": source, "target": target, **prediction._asdict()})
        else:
            value, low, high, error = prediction
            print_text(
                f"{source}: {_NAMES[target]} {value:.1f} "
                f"(80% range {low:.1f} to {high:.1f}; mean absolute error {error:.2f})"
            )
    raise typer.Exit(1 if report.failed else 0)


def _with_interval(score: dict[str, Any], name: str, style: str) -> str:
    if score[name] is None:
        return ""
    low, high = score[f"{name}_interval"]
    return f"{score[name]:{style}} ({low:{style}} to {high:{style}})"


def _print_scores(target: Target, scores: list[dict[str, Any]]) -> None:
    print_text(f"Cross-validated on {_NAMES[target]}, with 95% intervals")
    print_table(
        [
            {
                "model": score["model"],
                "MAE": _with_interval(score, "mae", ".3f"),
                "Spearman": _with_interval(score, "spearman", ".2f"),
                "MAE under the better baseline": _with_interval(score, "gain", ".1%"),
            }
            for score in scores
        ]
    )
    if all(score["gain_interval"][0] <= 0 for score in scores):
        print_text("No model is clearly better than the baselines on these papers.")
