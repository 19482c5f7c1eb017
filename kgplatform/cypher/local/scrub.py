"""`kgp db scrub`: copying the graph into new files, so that nothing deleted is left on disk.

Neo4j only marks deleted records as free, and its transaction logs and search indexes keep text too. The
Community edition cannot compact a store, and a dump copies the files as they are. So a second server gets
the graph through Cypher, and its files replace the old ones once the copy is whole.
"""

from __future__ import annotations

import logging
import shutil
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from neo4j.exceptions import DriverError

from kgplatform.cypher.graph import Graph, connect, load_queries
from kgplatform.cypher.local.server import LocalServer
from kgplatform.cypher.settings import own_server
from kgplatform.errors import KgpError
from kgplatform.progress import progress

_QUERIES = load_queries("scrub")
_NODES_A_WRITE = 4000
_EDGES_A_WRITE = 20_000
_VECTORS = {"Paper": ("citation_vector", "text_vector"), "Element": ("vector",)}


def scrub_store() -> dict[str, int]:
    """Counts the `nodes` and `relationships`. The server is left stopped, and other writers wait or fail."""
    if own_server():
        raise KgpError("only the local server can be scrubbed, and NEO4J_URI names another")
    # The driver would report on standard error that the old server has gone.
    logging.getLogger("neo4j").addHandler(logging.NullHandler())
    server = LocalServer()
    scratch = server.folder / "scrub"
    spare = LocalServer(scratch)
    with connect() as source, source.session() as session:
        turn = session.begin_transaction()
        turn.run(load_queries("store")["lock"]).consume()
        try:
            _discard(spare)
            with Graph(spare.start()) as target:
                counts = copy_graph(source, target)
                passwords = {"old": target.connection.password, "new": source.connection.password}
                target.run(_QUERIES["set_password"], **passwords)
            spare.stop()
            _swap(server, spare)
        finally:
            _discard(spare)
            with suppress(DriverError):
                turn.close()
    return counts


def copy_graph(source: Graph, target: Graph) -> dict[str, int]:
    [extent] = source.read(_QUERIES["extent"])
    numbers: dict[int, int] = {}
    for rows in _pages(source, "nodes", extent["last_node"], _NODES_A_WRITE):
        for row in rows:
            _, labels, properties = row
            names = [name for label in labels for name in _VECTORS.get(label, ()) if name in properties]
            row.append({name: properties.pop(name) for name in names})
        numbers.update(target.write(_QUERIES["write_nodes"], rows=rows)[0]["numbers"])
    for rows in _pages(source, "edges", extent["last_edge"], _EDGES_A_WRITE):
        edges = [[numbers.get(head), numbers.get(tail), *rest] for head, tail, *rest in rows]
        target.write(_QUERIES["write_edges"], rows=edges)
    for row in source.read(_QUERIES["constraints"]) + source.read(_QUERIES["indexes"]):
        target.write(row["createStatement"])
    target.run(load_queries("schema")["await_indexes"])

    [now], [copied] = source.read(_QUERIES["extent"]), target.read(_QUERIES["extent"])
    counts = {name: copied[name] for name in ("nodes", "relationships")}
    if counts.items() - now.items():
        raise KgpError("the graph changed while it was copied, so its files were left as they are; try again")
    return counts


def _pages(source: Graph, kind: str, last: int, size: int) -> Iterator[list[Any]]:
    for first in progress(range(0, last + 1, size), label=f"Copying {kind}", unit=" batches"):
        yield source.read(_QUERIES[f"read_{kind}"], first=first, last=first + size - 1)[0]["rows"]


def _swap(server: LocalServer, spare: LocalServer) -> None:
    data, old = server.folder / "data", server.folder / "data.old"
    with server.lock():
        # Killed, because a polite stop would let waiting writers commit to files that are about to go.
        server.kill()
        shutil.rmtree(old, ignore_errors=True)
        data.rename(old)
        (spare.folder / "data").rename(data)
        shutil.rmtree(old)
        shutil.rmtree(server.folder / "logs", ignore_errors=True)
        server.log_file.unlink(missing_ok=True)


def _discard(spare: LocalServer) -> None:
    spare.stop()
    shutil.rmtree(spare.folder.parent, ignore_errors=True)
