"""`kgp embed citations` and `kgp export vectors`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from kgplatform.cli.app import JsonFlag, Seed, embed, export
from kgplatform.cli.output import print_json, print_rows, print_text
from kgplatform.embed.line.settings import DEFAULT, PUBLISHED, Order


def _preset(name: str, summary: str) -> Any:
    """An option whose default depends on --published."""
    default, published = getattr(DEFAULT, name), getattr(PUBLISHED, name)
    return typer.Option(help=f"{summary} [default: {default}; published: {published}]")


@embed.command("citations")
def embed_command(
    context: typer.Context,
    dimensions: Annotated[int, typer.Option(help="Length of a vector, in all.")] = DEFAULT.dimensions,
    order: Annotated[Order, typer.Option(help="Which proximities to learn.")] = DEFAULT.order,
    negatives: Annotated[int, typer.Option(help="Negatives for each sample.")] = DEFAULT.negatives,
    samples: Annotated[
        int | None, typer.Option(help="Samples for each order. [default: scaled to the graph]")
    ] = None,
    rate: Annotated[float | None, _preset("rate", "Learning rate at the start.")] = None,
    hops: Annotated[int | None, _preset("hops", "Longest path between a sample's ends.")] = None,
    sharing: Annotated[int | None, _preset("sharing", "Samples that use the same negatives.")] = None,
    smoothing: Annotated[int | None, _preset("smoothing", "Rounds of averaging with neighbours.")] = None,
    published: Annotated[bool, typer.Option("--published", help="Use the published settings.")] = False,
    threads: Annotated[int | None, typer.Option(help="Threads that train. [default: all cores]")] = None,
    seed: Seed = DEFAULT.seed,
    as_json: JsonFlag = False,
) -> None:
    """Train LINE on the citations; write Paper.citation_vector and its vector index.

    Example: kgp embed citations --seed 1
    """
    preset = PUBLISHED if published else DEFAULT
    given = {name: value for name, value in context.params.items() if value is not None}
    settings = replace(preset, **{name: value for name, value in given.items() if hasattr(preset, name)})

    from kgplatform.cypher.graph import connect
    from kgplatform.embed.line.pipeline import embed_citations

    with connect() as graph:
        run = embed_citations(graph, settings)
    if as_json:
        print_json(run)
    else:
        print_rows([run.scores], as_json=False)


@export.command("vectors")
def export_command(
    file: Annotated[Path, typer.Argument(help="The file to write.")], as_json: JsonFlag = False
) -> None:
    """Write the citation vectors as word2vec text, keyed by Paper.id, for gensim's KeyedVectors.

    Example: kgp export vectors citations.txt
    """
    from kgplatform.cypher.graph import connect
    from kgplatform.embed.line.export import export_vectors

    with connect() as graph:
        papers = export_vectors(graph, file)
    if as_json:
        print_json({"file": str(file), "papers": papers})
    else:
        print_text(f"Wrote the vectors of {papers:,} papers to {file}")
