"""`kgp query`."""

from __future__ import annotations

import json
import logging
import sys
from typing import Annotated, Any

import typer

from kgplatform.cli.app import JsonFlag, app
from kgplatform.cli.output import print_json, print_table

log = logging.getLogger(__name__)


@app.command()
def query(
    cypher: Annotated[str, typer.Argument(help="The query, or - to read it from standard input.")],
    parameters: Annotated[
        list[tuple[str, str]] | None,
        typer.Option(
            "--param",
            "-p",
            metavar="NAME VALUE",
            help="A value for $NAME. Numbers, true, false, null, lists, maps and quoted strings are JSON.",
        ),
    ] = None,
    as_json: JsonFlag = False,
    as_csv: Annotated[
        bool, typer.Option("--csv", help="Print CSV that is safe to open in a spreadsheet.")
    ] = False,
    write: Annotated[bool, typer.Option("--write", help="Allow the query to change the graph.")] = False,
) -> None:
    """Run a Cypher query, read-only unless --write is given.

    Example: kgp query 'MATCH (p:Paper) WHERE p.year = $year RETURN p.title' -p year 2017
    """
    if as_json and as_csv:
        raise typer.BadParameter("give --json or --csv, not both")

    from kgplatform.cypher.console import run_cypher
    from kgplatform.cypher.graph import connect
    from kgplatform.tabular import write_csv

    values = {pair[0].removeprefix("$"): parameter_value(pair[1]) for pair in parameters or ()}
    text = sys.stdin.read() if cypher == "-" else cypher
    with connect() as graph, run_cypher(graph, text, values, write) as answer:
        if as_json:
            print_json(list(answer))
        elif as_csv:
            write_csv(sys.stdout, answer.columns, answer)
        elif answer.columns:
            print_table(list(answer), answer.columns)
        for name, count in answer.changes().items():
            log.info("%s: %d", name.replace("_", " "), count)


def parameter_value(text: str) -> Any:
    """JSON where that loses nothing. An arXiv id looks like a number, but is meant as text."""
    from kgplatform.ingest.identifiers import find_arxiv_id

    try:
        value = json.loads(text, parse_constant=str)
    except ValueError:
        return text
    if isinstance(value, float) and ("." not in text or find_arxiv_id(text)):
        return text
    return text if isinstance(value, int) and abs(value) >= 2**63 else value
