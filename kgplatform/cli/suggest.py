"""`kgp suggest`, `kgp evaluate suggestions` and `kgp train suggestions`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from kgplatform.cli.app import JsonFlag, ModelOutput, Seed, app, evaluate, train
from kgplatform.cli.output import print_json, print_rows, print_text
from kgplatform.cli.papers import Workers

Limit = Annotated[int, typer.Option(min=1, max=200, help="Suggestions for each paper.")]
OtherPapers = Annotated[
    list[Path], typer.Argument(metavar="PATH...", help="Papers that are not in the library.", readable=False)
]


@app.command()
def suggest(
    papers: Annotated[
        list[str],
        typer.Argument(metavar="PAPER...", help="A file, a folder, or a stored paper's id or title."),
    ],
    limit: Limit = 20,
    year: Annotated[
        int | None,
        typer.Option(
            min=1000, max=9999, help="Suggest nothing later.  [default: the paper's, or the newest it cites]"
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each paper.")] = False,
) -> None:
    """List related work that a paper does not cite, with the reasons. A file is not stored.

    Example: kgp suggest submission.pdf --limit 10
    """
    from kgplatform.cypher.graph import connect
    from kgplatform.ingest.loading import IngestReport
    from kgplatform.suggestions import suggest_each
    from kgplatform.suggestions.listing import to_text

    report = IngestReport()
    with connect() as graph:
        for found in suggest_each(graph, papers, report, limit, year):
            if as_json:
                print_json(found)
            else:
                print_text(to_text(found))
    raise typer.Exit(1 if report.failed else 0)


@evaluate.command("suggestions")
def evaluate_command(
    papers: OtherPapers,
    limit: Limit = 20,
    vectors: Annotated[bool, typer.Option(help="Use citation vectors, if the library has them.")] = True,
    workers: Workers = None,
    seed: Seed = 0,
    as_json: JsonFlag = False,
) -> None:
    """Hide a fifth of each paper's references with their markers, and count those that are suggested.

    Example: kgp evaluate suggestions neurips/test
    """
    from kgplatform.cypher.graph import connect
    from kgplatform.ingest.reading import ReadReport, read_papers
    from kgplatform.suggestions import evaluation
    from kgplatform.suggestions.ranker import Ranker
    from kgplatform.suggestions.trials import run_trials

    report = ReadReport()
    with connect() as graph:
        trials = run_trials(graph, read_papers(papers, report, workers), report, seed=seed, vectors=vectors)
        result = evaluation.evaluate(graph, trials, Ranker.load(), limit)
    if as_json:
        print_json(result)
    else:
        print_text(f"{result.papers} papers, with {result.hidden} hidden works that the library knows.")
        if result.trained_on:
            print_text(f"The ranker was trained on {result.trained_on} of these papers.")
        rows = [
            {
                "system": row.system,
                f"recall at {limit}": row.recall,
                "95% interval": f"{row.low:.3f} to {row.high:.3f}",
                "kgp suggest / this": row.ratio,
            }
            for row in result.recalls
        ]
        print_rows(rows, as_json=False)
    raise typer.Exit(1 if report.failed else 0)


@train.command("suggestions")
def train_command(
    papers: OtherPapers,
    folds: Annotated[int, typer.Option(min=1, max=5, help="Fifths of the references to hide in turn.")] = 2,
    output: ModelOutput = None,
    workers: Workers = None,
    seed: Seed = 0,
    as_json: JsonFlag = False,
) -> None:
    """Learn how much each signal counts, by hiding references and finding them in the library.

    Example: kgp train suggestions neurips/dev
    """
    from kgplatform import paths
    from kgplatform.cypher.graph import connect
    from kgplatform.ingest.reading import ReadReport, read_papers
    from kgplatform.suggestions import ranker, training
    from kgplatform.suggestions.trials import run_trials

    report = ReadReport()
    with connect() as graph:
        trained = training.train(run_trials(graph, read_papers(papers, report, workers), report, folds, seed))
    folder = output or paths.trained_model(ranker.NAME)
    trained.save(folder)
    if as_json:
        print_json({"folder": str(folder), "papers": len(trained.papers), "weights": trained.weights})
    else:
        print_rows([{"feature": name, "weight": w} for name, w in trained.weights.items()], as_json=False)
        print_text(f"Trained on {len(trained.papers)} papers; the model is in {folder}.")
    raise typer.Exit(1 if report.failed else 0)
