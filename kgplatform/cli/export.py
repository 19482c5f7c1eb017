"""`kgp export graphml`, `csv` and `bibtex`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from kgplatform.cli.app import JsonFlag, export
from kgplatform.cli.output import print_json, print_text
from kgplatform.export.choices import Network, Selection, TableName

File = Annotated[Path, typer.Argument(help="The file to write.")]
Papers = Annotated[
    list[str] | None, typer.Option("--paper", metavar="PAPER", help="Only this paper; may be repeated.")
]
Hops = Annotated[
    int | None,
    typer.Option(
        min=0, help="Also the works this many citations from them.  [default: 1 for citations, or 0]"
    ),
]
NoCited = Annotated[bool, typer.Option("--no-cited", help="Leave out the works that are only cited.")]


@export.command()
def graphml(
    file: File,
    network: Annotated[Network, typer.Option(help="Which nodes and edges.")] = Network.CITATIONS,
    papers: Papers = None,
    hops: Hops = None,
    no_cited: NoCited = False,
    as_json: JsonFlag = False,
) -> None:
    """Write a network as GraphML, for Gephi, Cytoscape, yEd or igraph.

    Example: kgp export graphml concepts.graphml --network concepts
    """
    from kgplatform.cypher.graph import connect
    from kgplatform.export.files import export_graphml

    with connect() as graph:
        _report(
            file, export_graphml(graph, file, network, Selection(papers or (), hops, not no_cited)), as_json
        )


@export.command()
def csv(
    file: File,
    table: Annotated[TableName, typer.Option(help="Which rows.")] = TableName.PAPERS,
    papers: Papers = None,
    hops: Hops = None,
    no_cited: NoCited = False,
    as_json: JsonFlag = False,
) -> None:
    """Write a table as CSV that is safe to open in a spreadsheet.

    Example: kgp export csv citations.csv --table citations
    """
    from kgplatform.cypher.graph import connect
    from kgplatform.export.files import export_csv

    with connect() as graph:
        _report(file, export_csv(graph, file, table, Selection(papers or (), hops, not no_cited)), as_json)


@export.command()
def bibtex(
    file: File, papers: Papers = None, hops: Hops = None, no_cited: NoCited = False, as_json: JsonFlag = False
) -> None:
    """Write the papers and the works that they cite as BibTeX.

    Example: kgp export bibtex library.bib --no-cited
    """
    from kgplatform.cypher.graph import connect
    from kgplatform.export.files import export_bibtex

    with connect() as graph:
        _report(file, export_bibtex(graph, file, Selection(papers or (), hops, not no_cited)), as_json)


def _report(file: Path, counts: dict[str, int], as_json: bool) -> None:
    if as_json:
        print_json({"file": str(file), **counts})
    else:
        print_text(
            f"Wrote {file} (" + ", ".join(f"{name}: {count:,}" for name, count in counts.items()) + ")"
        )
