"""`kgp db`: the local server."""

from __future__ import annotations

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
