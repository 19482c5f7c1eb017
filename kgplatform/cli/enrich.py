"""`kgp enrich`."""

from __future__ import annotations

from typing import Annotated

import typer

from kgplatform.cli.app import JsonFlag, app
from kgplatform.cli.output import print_json, print_table, print_text
from kgplatform.errors import KgpError


@app.command()
def enrich(
    papers: Annotated[
        list[str] | None,
        typer.Argument(metavar="PAPER...", help="Only these papers and what they cite.  [default: all]"),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="List what would be sent; send nothing.")
    ] = False,
    no_titles: Annotated[bool, typer.Option("--no-titles", help="Send identifiers only.")] = False,
    shared: Annotated[
        int, typer.Option(min=0, help="Add a further work if this many cited works cite it; 0 adds none.")
    ] = 2,
    refresh: Annotated[
        bool, typer.Option("--refresh", help="Ask again about every work, and replace citation counts.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Fill in details, citation counts and references from OpenAlex, which is sent DOIs and titles.

    It continues where the last run stopped. Set OPENALEX_API_KEY for ten times the daily budget.

    Example: kgp enrich --dry-run
    """
    from msgspec import to_builtins

    from kgplatform.cypher.graph import connect
    from kgplatform.enrich import pipeline

    with connect() as graph:
        if dry_run:
            requests = to_builtins(pipeline.plan(graph, papers or (), titles=not no_titles, refresh=refresh))
            if as_json:
                print_json(requests)
            else:
                print_table(requests, ["id", "identifier", "title"])
            return
        report = pipeline.enrich(graph, papers or (), titles=not no_titles, shared=shared, refresh=refresh)
    if as_json:
        print_json(report)
    else:
        print_text(
            f"Works: {report.found:,} found, {report.not_found:,} not found, {report.works_added:,} added. "
            f"Citations added: {report.citations_added:,}. Requests: {report.requests:,}."
        )
    if report.stopped:
        raise KgpError(f"{report.stopped}\nWhat was found is stored; run `kgp enrich` again to continue.")
