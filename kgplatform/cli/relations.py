"""`kgp embed relations`, `kgp evaluate relations` and `kgp relations`."""

from __future__ import annotations

import textwrap
from pathlib import Path
from typing import Annotated, Any

import typer

from kgplatform.cli.app import JsonFlag, Seed, app, embed, evaluate
from kgplatform.cli.output import print_json, print_rows, print_text
from kgplatform.embed.relations.settings import Aggregate, Encoder, Scorer, Settings

_DEFAULT = Settings()
_EXCERPT = 150

EncoderOption = Annotated[
    Encoder, typer.Option(help="TF-IDF-weighted word vectors, or a sentence encoder (far slower).")
]
SentenceModel = Annotated[str, typer.Option(help="Hub name or folder of the sentence encoder.")]
Dimensions = Annotated[int, typer.Option(min=8, max=1024, help="Length of the word vectors.")]
SubRelations = Annotated[int, typer.Option(min=2, max=32, help="Sub-relations of each relation.")]
Steps = Annotated[int, typer.Option(min=1, help="Training steps at most, of 1,024 true triples each.")]
Separation = Annotated[
    float, typer.Option(min=0, max=100, help="Weight of the term that keeps sub-relations apart.")
]
Published = Annotated[
    bool, typer.Option("--published", help="Use the published scorer, false triples and loss.")
]
Precision = Annotated[
    float, typer.Option(min=0.05, max=1, help="Share of inferred edges that should be right.")
]


def _settings(context: typer.Context) -> Settings:
    import msgspec

    return msgspec.convert(context.params, Settings)


@embed.command("relations")
def embed_command(
    context: typer.Context,
    scorer: Annotated[Scorer, typer.Option(help="How a triple is scored.")] = _DEFAULT.scorer,
    aggregate: Annotated[
        Aggregate, typer.Option(help="How the sub-relations' scores combine.")
    ] = _DEFAULT.aggregate,
    encoder: EncoderOption = _DEFAULT.encoder,
    sentence_model: SentenceModel = _DEFAULT.sentence_model,
    dimensions: Dimensions = _DEFAULT.dimensions,
    sub_relations: SubRelations = _DEFAULT.sub_relations,
    steps: Steps = _DEFAULT.steps,
    separation: Separation = _DEFAULT.separation,
    published: Published = False,
    precision: Precision = _DEFAULT.precision,
    seed: Seed = _DEFAULT.seed,
    as_json: JsonFlag = False,
) -> None:
    """Learn sub-relations; write text vectors, edge probabilities and inferred edges.

    Example: kgp embed relations --scorer mlp --aggregate softmax
    """
    from kgplatform.cypher.graph import connect
    from kgplatform.embed.relations.explanation import has_sub_relations
    from kgplatform.embed.relations.pipeline import embed_relations

    with connect() as graph:
        run = embed_relations(graph, _settings(context))
    if as_json:
        print_json(run)
        return
    if not has_sub_relations(run):
        print_text("Wrote vectors for {papers:,} papers.".format_map(run.scores))
        return
    _print_scores([run.scores])
    print_text(
        "\nWrote vectors for {papers:,} papers and {elements:,} elements, and {inferred:,} inferred edges. "
        "`kgp relations` shows what the sub-relations mean.".format_map(run.scores)
    )


@evaluate.command("relations")
def evaluate_command(
    context: typer.Context,
    plots: Annotated[
        Path | None,
        typer.Option(file_okay=False, help="Folder for the figures.  [default: plots/relations in KGP_HOME]"),
    ] = None,
    papers: Annotated[int | None, typer.Option(min=2, help="Use a random sample of this many.")] = None,
    encoder: EncoderOption = _DEFAULT.encoder,
    sentence_model: SentenceModel = _DEFAULT.sentence_model,
    dimensions: Dimensions = _DEFAULT.dimensions,
    sub_relations: SubRelations = _DEFAULT.sub_relations,
    steps: Steps = _DEFAULT.steps,
    separation: Separation = _DEFAULT.separation,
    published: Published = False,
    precision: Precision = _DEFAULT.precision,
    seed: Seed = _DEFAULT.seed,
    as_json: JsonFlag = False,
) -> None:
    """Score both scorers with all three aggregates on held-out papers, and draw their curves.

    Example: kgp evaluate relations --plots figures/
    """
    from kgplatform import paths
    from kgplatform.cypher.graph import connect
    from kgplatform.embed.relations.pipeline import evaluate_relations

    with connect() as graph:
        folder = plots or paths.home() / "plots" / "relations"
        rows = evaluate_relations(graph, _settings(context), folder, papers)
    if as_json:
        print_json(rows)
    else:
        _print_scores(rows)


@app.command("relations")
def explain_command(as_json: JsonFlag = False) -> None:
    """Show what each sub-relation means, by its typical pairs.

    Example: kgp relations
    """
    from kgplatform.cypher.graph import connect
    from kgplatform.embed.relations.explanation import explain_relations

    with connect() as graph:
        meanings = explain_relations(graph)
    if as_json:
        print_json(meanings)
        return
    for meaning in meanings:
        kinds = ", ".join(f"{pair} {share:.0%}" for pair, share in meaning["kinds"].items())
        print_text("{relation} {sub_relation}: {share:.0%} of the edges".format_map(meaning) + f" ({kinds})")
        for pair in meaning["examples"]:
            head, tail = (textwrap.shorten(pair[end], _EXCERPT) for end in ("head_text", "tail_text"))
            print_text(f"    {head}\n      → {tail}")


def _print_scores(rows: list[dict[str, Any]]) -> None:
    cosine = rows[0]["cosine"]
    columns = ("scorer", "aggregate", "accuracy", "recall", "auc", "one_end_auc", "hard_auc")
    print_text(f"Held-out papers: {rows[0]['held_out_papers']}")
    with_baseline = [*rows, {"scorer": "cosine", **cosine}, {"scorer": "same paper", **rows[0]["same_paper"]}]
    print_rows([{column: row.get(column) for column in columns} for row in with_baseline], as_json=False)

    recoveries = {f"{row['scorer']}, {row['aggregate']}": row["recovery"] for row in rows}
    recoveries |= {"cosine": cosine["recovery"], "cosine with positions": cosine["recovery_with_positions"]}
    columns_of_recovery = ("hidden", "recovered", "precision", "threshold", "average_precision")
    print_text("\nHidden REFERS_TO edges")
    print_rows(
        [
            {"method": name, **{column: recovery[column] for column in columns_of_recovery}}
            for name, recovery in recoveries.items()
        ],
        as_json=False,
    )
