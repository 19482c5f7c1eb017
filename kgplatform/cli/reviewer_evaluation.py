"""`kgp evaluate reviewer`."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kgplatform.cli.app import JsonFlag, Seed, evaluate
from kgplatform.cli.output import print_json, print_table, print_text
from kgplatform.cli.papers import Workers

if TYPE_CHECKING:
    from kgplatform.generate.metrics.evaluation import Report
    from kgplatform.generate.metrics.intervals import Estimate

_TABLES = (
    {
        "rouge_1": "ROUGE-1",
        "rouge_2": "ROUGE-2",
        "critique_rouge_1": "critique ROUGE-1",
        "critique_rouge_2": "critique ROUGE-2",
    },
    {
        "aspect_coverage": "Aspect Coverage",
        "aspect_recall": "Aspect Recall",
        "recommendation_accuracy": "Recommendation Accuracy",
    },
    {"words": "words", "self_repetition": "repeats itself", "cross_repetition": "repeats others"},
)


@evaluate.command("reviewer")
def evaluate_command(
    papers: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[PATH...]",
            help="Papers with human reviews.  [default: those in the graph]",
            readable=False,
        ),
    ] = None,
    models: Annotated[
        list[Path] | None,
        typer.Option("--model", help="A model's folder; repeatable.  [default: the active model]"),
    ] = None,
    drafts: Annotated[
        list[Path] | None, typer.Option(help="Saved drafts as JSON lines, instead of a model; repeatable.")
    ] = None,
    baselines_only: Annotated[bool, typer.Option("--baselines-only", help="Score no model.")] = False,
    save_drafts: Annotated[
        Path | None, typer.Option(file_okay=False, help="Folder to keep the models' drafts in.")
    ] = None,
    disapere: Annotated[
        Path | None, typer.Option(help="DISAPERE's folder, to train the aspect tagger from.")
    ] = None,
    groups: Annotated[
        list[str] | None,
        typer.Option(
            "--group",
            help="Twice, for disparity: decision=, venue= or year=VALUE, or a file of ids or titles.",
        ),
    ] = None,
    against: Annotated[
        str | None, typer.Option(help="Also give each row's difference from this row.")
    ] = None,
    neutral_rating: Annotated[
        float, typer.Option(help="A human rating above this accepts, and one below it rejects.")
    ] = 5,
    limit: Annotated[int | None, typer.Option(min=1, help="Score a random sample of this many.")] = None,
    workers: Workers = None,
    seed: Seed = 0,
    as_json: JsonFlag = False,
) -> None:
    """Score drafts against human reviews, beside trivial baselines, on papers not trained on.

    Example: kgp evaluate reviewer neurips/test --disapere disapere --group year=2023 --group year=2024
    """
    from kgplatform.generate.metrics.evaluation import Request, evaluate_reviewer
    from kgplatform.ingest.reading import ReadReport

    reading = ReadReport()
    request = Request(
        papers=papers or (),
        models=models or (),
        drafts=drafts or (),
        baselines_only=baselines_only,
        save_drafts=save_drafts,
        disapere=disapere,
        groups=groups or (),
        against=against,
        neutral_rating=neutral_rating,
        limit=limit,
        workers=workers,
        seed=seed,
    )
    report = evaluate_reviewer(request, reading)
    if as_json:
        print_json(report)
    else:
        _print_report(report, groups or [], against)
    raise typer.Exit(1 if reading.failed else 0)


def _print_report(report: Report, groups: list[str], against: str | None) -> None:
    print_text(f"{report.papers} papers; 95% intervals in brackets. Critique is weaknesses and questions.")
    for columns in _TABLES:
        _print_estimates({row.system: row.scores for row in report.rows}, columns)
    if against:
        print_text(f"\nMinus {against}, paper by paper")
        for columns in _TABLES:
            _print_estimates({row.system: row.differences or {} for row in report.rows}, columns)
    if groups:
        first, second = (
            f"{name} ({size} papers)" for name, size in zip(groups, report.group_sizes, strict=True)
        )
        print_text(f"\nShare of praise for {first} minus that for {second}; --json has each aspect")
        overall = {row.system: row.disparity["all"] for row in report.rows if row.disparity}
        _print_estimates(
            {name: {"gap": of.disparity, "excess": of.difference} for name, of in overall.items()},
            {"gap": "disparity", "excess": "disparity difference"},
        )
    if tagger := report.tagger:
        print_text(
            f"\nAspect tagger on {tagger.sentences} held-out sentences (commonest label in brackets):\n"
            f"  aspect F1: macro {tagger.aspect_macro_f1:.1f} ({tagger.baseline_macro_f1:.1f}), "
            f"micro {tagger.aspect_micro_f1:.1f} ({tagger.baseline_micro_f1:.1f})\n"
            f"  polarity F1: macro {tagger.polarity_macro_f1:.1f} ({tagger.baseline_polarity_macro_f1:.1f})\n"
            f"  coverage of their reviews: {tagger.tagged_coverage:.1f} tagged, "
            f"{tagger.labelled_coverage:.1f} by the data set's labels"
        )
    for note in report.notes:
        print_text(f"\n{note}")


def _print_estimates(rows: Mapping[str, Mapping[str, Estimate | None]], columns: Mapping[str, str]) -> None:
    table = [
        {"system": system, **{title: str(row[key]) for key, title in columns.items() if row.get(key)}}
        for system, row in rows.items()
        if any(row.get(key) for key in columns)
    ]
    if table:
        print_text("")
        print_table(
            table, ["system", *(title for title in columns.values() if any(title in row for row in table))]
        )
