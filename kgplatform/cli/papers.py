"""`kgp parse` and `kgp ingest`."""

from __future__ import annotations

import logging
from pathlib import Path
from typing import Annotated

import typer

from kgplatform.cli.app import JsonFlag, app
from kgplatform.cli.output import print_json, print_text
from kgplatform.ingest.scope import ConceptScope

log = logging.getLogger(__name__)

Paths = Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files and folders.", readable=False)]
Workers = Annotated[int | None, typer.Option(min=1, help="Processes that read files.  [default: one a core]")]

_SKIPPED_SHOWN = 5


@app.command()
def parse(
    paths: Paths,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each paper.")] = False,
    as_xml: Annotated[bool, typer.Option("--xml", help="Print each paper as JATS XML.")] = False,
    workers: Workers = None,
) -> None:
    """Print what is read from papers, without a database.

    Example: kgp parse --json paper.pdf
    """
    if as_json and as_xml:
        raise typer.BadParameter("give --json or --xml, not both")

    from kgplatform.ingest.outline import to_outline
    from kgplatform.ingest.plain_json import to_plain
    from kgplatform.ingest.reading import ReadReport, read_papers

    report = ReadReport()
    for document in read_papers(paths, report, workers):
        if as_json:
            print_json(to_plain(document))
        elif as_xml:
            from kgplatform.ingest.markup.jats_writer import to_jats

            print_text(to_jats(document))
        else:
            print_text(to_outline(document))
    raise typer.Exit(1 if report.failed else 0)


@app.command()
def ingest(
    paths: Paths,
    concepts: Annotated[
        ConceptScope,
        typer.Option(help="Extract concepts from title and abstract, the full text, or not now."),
    ] = ConceptScope.ABSTRACT,
    workers: Workers = None,
    as_json: JsonFlag = False,
) -> None:
    """Load files and folders into the graph. The exit status is 1 if any of them failed.

    Example: kgp ingest papers/
    """
    from kgplatform.library import Library

    with Library() as library:
        report = library.ingest(*paths, concepts=concepts, workers=workers)
    if as_json:
        print_json(report)
    else:
        for skipped in report.skipped[:_SKIPPED_SHOWN]:
            log.info("Skipped: %s: %s", skipped.source, skipped.cause)
        if len(report.skipped) > _SKIPPED_SHOWN:
            log.info("Skipped %d more; --json lists them all.", len(report.skipped) - _SKIPPED_SHOWN)
        print_text(
            f"Papers: {report.added} added, {report.updated} updated, {report.unchanged} unchanged, "
            f"{len(report.failed)} failed."
        )
    raise typer.Exit(1 if report.failed else 0)
