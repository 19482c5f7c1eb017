"""Which Neo4j server to use."""

from __future__ import annotations

import os
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Connection:
    uri: str
    username: str = "neo4j"
    # None for a server without authentication.
    password: str | None = field(default=None, repr=False)
    # None for the server's default database.
    database: str | None = None


def own_server() -> Connection | None:
    """The server that the environment names, if any."""
    if not (uri := os.environ.get("NEO4J_URI")):
        return None
    return Connection(
        uri,
        os.environ.get("NEO4J_USERNAME") or "neo4j",
        os.environ.get("NEO4J_PASSWORD") or None,
        os.environ.get("NEO4J_DATABASE") or None,
    )
