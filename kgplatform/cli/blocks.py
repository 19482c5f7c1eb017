"""Training the model that tells the parts of a PDF apart."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from kgplatform.cli.app import JsonFlag, train
from kgplatform.cli.output import print_json, print_text


@train.command("blocks")
def train_blocks(
    papers: Annotated[
        list[Path], typer.Argument(help="PDFs or folders of them, each NAME.pdf with a NAME.gold.json.")
    ],
    output: Annotated[
        Path | None, typer.Option(help="Folder for the model, instead of this library's own.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Train the model that finds the title, headings, paragraphs, captions and references of a PDF.

    Example: kgp train blocks labelled-pdfs/
    """
    from kgplatform.ingest.pdf import training

    folder, count = training.train(papers, output)
    if as_json:
        print_json({"model": str(folder), "papers": count})
    else:
        print_text(f"Trained on {count} papers. The model is in {folder}.")
