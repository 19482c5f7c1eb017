"""`kgp db`: the local server."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from kgplatform.cli.app import JsonFlag, db
from kgplatform.cli.output import print_json, print_text


@db.command()
def start(as_json: JsonFlag = False) -> None:
    """Start the server of this home. Any command that needs the graph does so too.

    Example: kgp db start
    """
    from kgplatform.cypher.graph import connect

    connect().close()
    status(as_json)


@db.command()
def stop() -> None:
    """Stop the server of this home. Its graph stays on disk.

    Example: kgp db stop
    """
    from kgplatform.cypher.local.server import LocalServer

    print_text("Neo4j stopped." if LocalServer().stop() else "The local Neo4j was not running.")


@db.command()
def status(as_json: JsonFlag = False) -> None:
    """Print whether the server runs, and what cypher-shell or Neo4j Browser needs to connect.

    Example: kgp db status
    """
    from kgplatform.cypher.status import server_status

    facts = server_status()
    if as_json:
        print_json(facts)
        return
    print_text("Neo4j is running." if facts.pop("running") else "Neo4j is not running.")
    for name, value in facts.items():
        print_text(f"  {name.replace('_', ' ') + ':':<15}{value}")


@db.command()
def backup(file: Annotated[Path, typer.Argument(dir_okay=False, help="The zip file to write.")]) -> None:
    """Write the graph, with its vectors, and the trained models to one file. The server pauses for this.

    Example: kgp db backup library.zip
    """
    from kgplatform.cypher.local.backup import back_up

    back_up(file)
    print_text(f"Wrote {file} ({file.stat().st_size / 2**20:,.1f} MB).")


@db.command()
def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="Written by kgp db backup.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask before replacing a library.")] = False,
) -> None:
    """Replace the graph and the trained models of this home by those of a backup.

    Example: kgp db restore library.zip
    """
    from kgplatform import paths
    from kgplatform.cypher.local import backup

    if not yes and backup.has_library():
        typer.confirm(f"Replace the graph and models in {paths.home()}?", abort=True, err=True)
    backup.restore(file)
    print_text(f"Restored {file}.")
