"""`kgp remove` and `kgp db scrub`."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING, Annotated

import typer

from kgplatform.cli.app import JsonFlag, app, db
from kgplatform.cli.output import print_json, print_text, printable

if TYPE_CHECKING:
    from kgplatform.cypher.removal import Removed

log = logging.getLogger(__name__)


@app.command()
def remove(
    papers: Annotated[
        list[str],
        typer.Argument(
            metavar="PAPER...", help="An id, DOI, arXiv id, whole title, or the file it came from."
        ),
    ],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Take papers out of the graph. One that others cite stays as they print it.

    Example: kgp remove submission.pdf
    """
    from kgplatform import removal
    from kgplatform.cypher.graph import connect

    with connect() as graph:
        chosen = removal.to_remove(graph, papers)
        if not yes:
            for paper in chosen:
                typer.echo(printable(_summary(paper)), err=True)
            typer.confirm("Remove it?" if len(chosen) == 1 else "Remove them?", abort=True, err=True)
        report = removal.remove(graph, [paper.id for paper in chosen])
    if as_json:
        print_json(report)
    else:
        for paper in report.papers:
            print_text(f"Removed {_summary(paper)}")
        print_text(f"Works removed because nothing else cites them: {report.works_removed:,}.")
    log.info("Neo4j keeps deleted text in its files until it reuses the space; `kgp db scrub` rewrites them.")


def _summary(paper: Removed) -> str:
    stays = f"; stays as a cited work (citations: {paper.cited_by:,})" * bool(paper.cited_by)
    return f"{paper.id}  {paper.title or ''} (elements: {paper.elements}, reviews: {paper.reviews}){stays}"


@db.command()
def scrub(as_json: JsonFlag = False) -> None:
    """Copy the graph into new files and delete the old ones, which may still hold removed text.

    Example: kgp db scrub
    """
    from kgplatform.cypher.local.scrub import scrub_store

    counts = scrub_store()
    if as_json:
        print_json(counts)
    else:
        print_text(f"Rewrote {counts['nodes']:,} nodes and {counts['relationships']:,} relationships.")
