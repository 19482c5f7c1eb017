"""Creating the constraints and indexes, and bringing a stored graph up to this release's version."""

from __future__ import annotations

import hashlib
import logging
import re
from pathlib import Path

from kgplatform.cypher.graph import Graph, Transaction, load_queries
from kgplatform.errors import KgpError

log = logging.getLogger(__name__)

SCHEMA_VERSION = 1
# Its files are applied whenever they change. Its upgrades/N.cypher turns the data of version N-1 into
# that of version N, in statements that do no harm when an interruption makes them run twice.
SCHEMA_FOLDER = Path(__file__).parent / "schema"

_QUERIES = load_queries("schema")


def prepare(graph: Graph) -> None:
    schema = [statement for file in sorted(SCHEMA_FOLDER.glob("*.cypher")) for statement in _statements(file)]
    digest = hashlib.sha256(";".join(schema).encode()).hexdigest()

    # Not a managed read, which would retry a wrong address for half a minute.
    stored = graph.run(_QUERIES["read_version"])
    if stored == [{"version": SCHEMA_VERSION, "digest": digest}]:
        return
    if stored:
        refuse_newer("this graph", stored[0]["version"])
        _upgrade(graph, stored[0]["version"])
    else:
        _refuse_foreign_nodes(graph)

    def create(transaction: Transaction) -> None:
        for statement in schema:
            transaction.run(statement).consume()

    graph.transact(create)
    graph.run(_QUERIES["await_indexes"])
    graph.write(_QUERIES["write_version"], version=SCHEMA_VERSION, digest=digest)


def refuse_newer(what: str, version: int) -> None:
    if version > SCHEMA_VERSION:
        raise KgpError(
            f"{what} has schema version {version}, but this release of kgplatform "
            f"reads up to version {SCHEMA_VERSION}; upgrade kgplatform"
        )


def _upgrade(graph: Graph, stored_version: int) -> None:
    for version in range(stored_version + 1, SCHEMA_VERSION + 1):
        log.info("Upgrading the graph to schema version %d", version)
        for statement in _statements(SCHEMA_FOLDER / "upgrades" / f"{version}.cypher"):
            graph.run(statement)
        graph.write(_QUERIES["write_version"], version=version, digest=None)


def _refuse_foreign_nodes(graph: Graph) -> None:
    """Nodes are found by label, so another program's `Paper` would be taken for one of ours and changed."""
    labels = [row["label"] for row in graph.run(_QUERIES["labels_in_use"])]
    # With the constraint the database is ours: emptied by its user, or just set up by another command.
    if labels and not graph.run(_QUERIES["own_constraint"]):
        raise KgpError(
            f"the database at {graph.connection.uri} already has {' and '.join(labels)} nodes that "
            "kgplatform did not make; choose another with NEO4J_DATABASE, or unset NEO4J_URI"
        )


def _statements(file: Path) -> list[str]:
    text = re.sub(r"(?m)^//.*", "", file.read_text(encoding="utf-8"))
    return [statement.strip() for statement in text.split(";") if statement.strip()]
