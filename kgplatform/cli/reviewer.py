"""`kgp train reviewer`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from kgplatform.cli.app import JsonFlag, Seed, train
from kgplatform.cli.output import print_rows
from kgplatform.generate.reviewer.recipe import PRESETS, Extraction, Knowledge, Preset


@train.command("reviewer")
def train_reviewer(
    preset: Annotated[
        Preset, typer.Option(help="The recipe, which the other options change.")
    ] = Preset.SHIPPED,
    knowledge: Annotated[
        Knowledge, typer.Option(help="What the model is told beside the text.")
    ] = Knowledge.BOTH,
    extraction: Annotated[
        Extraction, typer.Option(help="How the sentences that the model reads are chosen.")
    ] = Extraction.ABSTRACT_AND_CROSS_ENTROPY,
    oracle: Annotated[bool, typer.Option(help="Spend the first steps on oracle extracts.")] = True,
    epochs: Annotated[float | None, typer.Option(min=0.001, max=1000, help="Passes over the papers.")] = None,
    base: Annotated[str | None, typer.Option(help="A BART model on huggingface.co, or its folder.")] = None,
    output: Annotated[
        Path | None, typer.Option(help="Write the model here, and leave the one in use.")
    ] = None,
    seed: Seed = 0,
    as_json: JsonFlag = False,
) -> None:
    """Train the model that drafts reviews, on the library's papers and reviews.

    Prints the loss on held-out papers. A run that was stopped goes on when it is started again.

    Example: kgp train reviewer --preset short --knowledge concepts --output concepts-only
    """
    from kgplatform import paths
    from kgplatform.cypher.graph import connect
    from kgplatform.generate.reviewer import library

    recipe = PRESETS[preset].but(
        knowledge=knowledge,
        extraction=extraction,
        oracle_share=None if oracle else 0.0,
        epochs=epochs,
        base=base,
        seed=seed,
    )
    with connect() as graph:
        card = library.train_reviewer(graph, recipe, output or paths.trained_model("reviewer"))
    print_rows([{"step": step, "dev_loss": loss} for step, loss in card.dev_losses], as_json)
