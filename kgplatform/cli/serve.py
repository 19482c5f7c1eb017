"""`kgp serve`."""

from __future__ import annotations

import os
from typing import Annotated

import typer

from kgplatform.cli.app import app


@app.command()
def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any but loopback needs a token in KGP_TOKEN.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    names: Annotated[
        list[str] | None,
        typer.Option("--allow-host", metavar="NAME", help="A host name to answer to. Needs KGP_TOKEN."),
    ] = None,
    queue: Annotated[int, typer.Option(min=1, help="The most jobs that may wait or run.")] = 8,
    query_seconds: Annotated[
        float, typer.Option(min=0.1, max=3600, help="The time that a query may take.")
    ] = 10,
    query_rows: Annotated[int, typer.Option(min=1, help="The most rows that a query returns.")] = 1000,
) -> None:
    """Serve the web page and the HTTP API.

    Example: kgp serve --port 8000
    """
    from kgplatform.service import server
    from kgplatform.service.access import Access
    from kgplatform.service.limits import Limits

    access = Access(host, os.environ.get("KGP_TOKEN") or None, tuple(names or ()))
    server.serve(access, port, Limits(jobs=queue, query_seconds=query_seconds, query_rows=query_rows))
