"""`kgp review`."""

from __future__ import annotations

import logging
from pathlib import Path
from typing import Annotated

import typer

from kgplatform.cli.app import app
from kgplatform.cli.output import print_json, print_text
from kgplatform.errors import InputError

log = logging.getLogger(__name__)


@app.command()
def review(
    papers: Annotated[
        list[str],
        typer.Argument(metavar="PAPER...", help="A file, a folder, or a stored paper's id or title."),
    ],
    library_paths: Annotated[
        list[Path] | None,
        typer.Option(
            "--library", metavar="PATH", readable=False, help="Papers to ingest first and compare with."
        ),
    ] = None,
    annotate: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER", file_okay=False, help="Write NAME.review.pdf there, with the comments in it."
        ),
    ] = None,
    keep: Annotated[
        bool, typer.Option("--keep", help="Also store the files under review in the graph.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each paper.")] = False,
) -> None:
    """Draft a review in which every claim points at its evidence. A file is stored only with --keep.

    Example: kgp review submission.pdf --annotate reviews/
    """
    from kgplatform.generate.markdown import to_markdown
    from kgplatform.generate.pages import save_annotated
    from kgplatform.ingest.loading import IngestReport
    from kgplatform.library import Library
    from kgplatform.naming import files_and_copies

    with Library() as library:
        report = IngestReport()
        if library_paths:
            report = library.ingest(*library_paths, without=files_and_copies(papers, library_paths))
            log.info(
                "Library: %d added, %d updated, %d unchanged", report.added, report.updated, report.unchanged
            )
        for draft in library.review_each(papers, report, keep=keep):
            if as_json:
                print_json(draft)
            else:
                print_text(to_markdown(draft))
            if annotate:
                try:
                    log.info("Wrote %s", save_annotated(draft, annotate))
                except InputError as error:
                    report.note(error)
    raise typer.Exit(1 if report.failed else 0)
