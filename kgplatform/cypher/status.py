"""Whether the server in use runs, and how another client connects to it."""

from __future__ import annotations

from typing import Any

from kgplatform.cypher.local.server import LocalServer
from kgplatform.cypher.settings import Connection, own_server
from kgplatform.errors import KgpError


def server_status() -> dict[str, Any]:
    """Starts nothing. The password of the user's own server is never repeated."""
    if connection := own_server():
        problem = _problem(connection)
        return {"running": not problem, **_address(connection), **({"problem": problem} if problem else {})}
    server = LocalServer()
    if not (connection := server.connection()):
        return {"running": False, "folder": str(server.folder)}
    return {
        "running": True,
        **_address(connection),
        "password": connection.password,
        "password_file": str(server.password_file),
        "folder": str(server.folder),
    }


def _address(connection: Connection) -> dict[str, str]:
    return {
        "uri": connection.uri,
        "username": connection.username,
        **({"database": connection.database} if connection.database else {}),
        "shell": f"cypher-shell -a {connection.uri} -u {connection.username}",
    }


def _problem(connection: Connection) -> str | None:
    from kgplatform.cypher.graph import Graph, load_queries

    try:
        with Graph(connection) as graph:
            graph.run(load_queries("schema")["read_version"])
    except KgpError as error:
        return str(error).splitlines()[0]
    return None
