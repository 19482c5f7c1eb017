"""Creating the constraints and indexes, and checking the version of a stored graph."""

from __future__ import annotations

import hashlib
import re
from pathlib import Path

from kgplatform.cypher.graph import Graph, Transaction, load_queries
from kgplatform.errors import KgpError

SCHEMA_VERSION = 1


def prepare(graph: Graph) -> None:
    queries = load_queries("schema")
    files = sorted((Path(__file__).parent / "schema").glob("*.cypher"))
    schema = re.sub(r"(?m)^//.*", "", ";".join(file.read_text(encoding="utf-8") for file in files))
    digest = hashlib.sha256(schema.encode()).hexdigest()

    # Not a managed read, which would retry a wrong address for half a minute.
    stored = graph.run(queries["read_version"])
    if stored and stored[0]["version"] > SCHEMA_VERSION:
        raise KgpError(
            f"this graph has schema version {stored[0]['version']}, but this release of kgplatform "
            f"reads up to version {SCHEMA_VERSION}; upgrade kgplatform"
        )
    if stored and stored[0]["digest"] == digest:
        return

    def create(transaction: Transaction) -> None:
        for statement in filter(str.strip, schema.split(";")):
            transaction.run(statement).consume()

    graph.transact(create)
    graph.run(queries["await_indexes"])
    graph.write(queries["write_version"], version=SCHEMA_VERSION, digest=digest)
