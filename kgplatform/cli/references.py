"""Training and scoring the model that reads bibliography entries."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from kgplatform.cli.app import JsonFlag, Seed, evaluate, train
from kgplatform.cli.output import print_json, print_rows, print_text

Strings = Annotated[
    Path, typer.Argument(help="Labelled reference strings: GROBID's or AnyStyle's XML, or a folder of it.")
]


@train.command("references")
def train_references(
    strings: Strings,
    catalogue: Annotated[
        list[Path] | None,
        typer.Argument(help="Papers or BibTeX, whose works are printed in many styles as more examples."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option(help="Folder for the model, instead of this library's own.")
    ] = None,
    seed: Seed = 0,
    as_json: JsonFlag = False,
) -> None:
    """Train the model that finds the title, authors, year and venue of a bibliography entry.

    Example: kgp train references reference-strings/ library.bib
    """
    from kgplatform.ingest.references import training

    folder, count = training.train(strings, catalogue or [], output, seed)
    if as_json:
        print_json({"model": str(folder), "strings": count})
    else:
        print_text(f"Trained on {count} strings. The model is in {folder}.")


@evaluate.command("references")
def evaluate_references(
    strings: Strings,
    model: Annotated[
        Path | None, typer.Option(help="Folder of the model, instead of the one in use.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Score the reference model and a baseline on the tenth of the strings that training leaves out.

    Example: kgp evaluate references reference-strings/
    """
    from kgplatform.ingest.references import scoring

    print_rows(scoring.evaluate(strings, model), as_json)
