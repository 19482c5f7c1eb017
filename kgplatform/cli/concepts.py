"""`kgp extract`, `kgp train concepts` and `kgp evaluate concepts`."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Annotated

import typer

from kgplatform.cli.app import JsonFlag, Seed, app, evaluate, train
from kgplatform.cli.output import print_json, print_rows, print_text

_ENCODER = "sentence-transformers/all-MiniLM-L12-v2"


@app.command()
def extract(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE]...", help="Papers, folders or DyGIE JSON lines.", readable=False),
    ] = None,
    whole_text: Annotated[
        bool, typer.Option("--whole-text", help="Read all paragraphs and captions, not only the abstract.")
    ] = False,
    pending: Annotated[
        bool,
        typer.Option("--pending", help="Extract and store for the graph's papers that are not yet done."),
    ] = False,
    again: Annotated[
        bool,
        typer.Option("--again", help="Do that for all of the graph's papers, as after training a model."),
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each paper.")] = False,
) -> None:
    """Print the concepts of papers, without a database, or extract those of stored papers.

    Example: kgp extract paper.pdf
    """
    if bool(files) == (pending or again):
        raise typer.BadParameter("give files, or else --pending or --again")
    if not files:
        _extract_stored(whole_text, again, as_json)
        return

    from kgplatform.ingest.concepts.report import extract_files
    from kgplatform.ingest.reading import ReadReport

    report = ReadReport()
    for record, text in extract_files(files, whole_text, report):
        if as_json:
            print_json(record)
        else:
            print_text(text)
    raise typer.Exit(1 if report.failed else 0)


def _extract_stored(whole_text: bool, again: bool, as_json: bool) -> None:
    from kgplatform.cypher.concepts import mark_all_pending
    from kgplatform.cypher.graph import connect
    from kgplatform.ingest.concepts.library import extract_pending

    with connect() as graph:
        if again:
            mark_all_pending(graph)
        papers = extract_pending(graph, whole_text)
    if as_json:
        print_json({"papers": papers})
    else:
        print_text(f"Papers with concepts newly extracted: {papers}.")


@train.command("concepts")
def train_concepts(
    data: Annotated[Path, typer.Argument(help="DyGIE JSON lines, or a folder with train.jsonl.")],
    encoder: Annotated[str, typer.Option(help="The hub name or folder of the encoder to adapt.")] = _ENCODER,
    layers: Annotated[int | None, typer.Option(min=1, help="Keep only this many of its layers.")] = None,
    teacher: Annotated[
        list[str] | None, typer.Option(help="An encoder to fine-tune whole and learn from. May be repeated.")
    ] = None,
    unlabelled: Annotated[
        list[Path] | None, typer.Option(help="Papers for the teachers to label. May be repeated.")
    ] = None,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the data, for each model.")] = 12,
    minutes: Annotated[
        float | None, typer.Option(min=0.01, help="The most time to spend on each model.")
    ] = None,
    output: Annotated[Path | None, typer.Option(help="The model's folder.  [default: in KGP_HOME]")] = None,
    seed: Seed = 0,
    as_json: JsonFlag = False,
) -> None:
    """Train the extractor of entities, relations and coreference.

    Example: kgp train concepts scierc/ --encoder allenai/scibert_scivocab_uncased
    """
    if unlabelled and not teacher:
        raise typer.BadParameter("--unlabelled needs a --teacher, which may be the encoder itself")

    from kgplatform.ingest.concepts.dygie import read_examples, split_file

    examples = read_examples(split_file(data, "train"))

    from kgplatform import paths
    from kgplatform.ingest.concepts import recipe
    from kgplatform.ingest.concepts.checkpoint import MODEL_NAME, Base
    from kgplatform.ingest.concepts.training import Schedule
    from kgplatform.ingest.reading import ReadReport, read_papers

    folder = output or paths.trained_model(MODEL_NAME)
    schedule = Schedule(epochs, seed, 60 * (minutes or math.inf))
    documents = read_papers(unlabelled, ReadReport()) if unlabelled else ()
    recipe.train(examples, Base(encoder, layers), schedule, folder, teacher or (), documents)
    if as_json:
        print_json({"model": str(folder), "abstracts": len(examples)})
    else:
        print_text(f"Trained on {len(examples)} labelled abstracts. The model is in {folder}.")


@evaluate.command("concepts")
def evaluate_concepts(
    data: Annotated[Path, typer.Argument(help="DyGIE JSON lines, or a folder with dev.jsonl.")],
    model: Annotated[Path | None, typer.Option(help="A model's folder.  [default: the one in use]")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Score entities, relations and coreference, in per cent.

    Example: kgp evaluate concepts scierc/dev.jsonl
    """
    from kgplatform.ingest.concepts import evaluation

    print_rows(evaluation.evaluate(data, model), as_json)
