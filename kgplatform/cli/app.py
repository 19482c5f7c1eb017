"""The command tree and the options that commands share.

Command modules import the library inside their functions, so that `kgp --help` stays quick.
"""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

# Tracebacks stay plain: the pretty ones print local variables, which may hold a confidential paper.
app = typer.Typer(
    help="Turn scientific papers into a Neo4j graph, query it, and draft reviews on your own machine.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _group(name: str, summary: str) -> typer.Typer:
    group = typer.Typer(help=summary, no_args_is_help=True, rich_markup_mode=None)
    app.add_typer(group, name=name)
    return group


embed = _group("embed", "Train embeddings and write them back to the graph.")
train = _group("train", "Train a model.")
evaluate = _group("evaluate", "Score a model beside its baselines.")
export = _group("export", "Write parts of the graph to a file.")
db = _group("db", "Manage the local Neo4j server.")

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Seed = Annotated[int, typer.Option(min=0, max=2**31 - 1, help="Seed of the random numbers.")]
ModelOutput = Annotated[
    Path | None,
    typer.Option(file_okay=False, help="Folder for the model.  [default: in KGP_HOME, used from then on]"),
]
