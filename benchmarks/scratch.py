"""A Neo4j of its own for a benchmark, so that no run inherits another's data or warm caches."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kgplatform.cypher.graph import Graph
from kgplatform.cypher.local.server import LocalServer


@contextmanager
def scratch_graph() -> Iterator[Graph]:
    """Empty, and without the project's schema."""
    with tempfile.TemporaryDirectory() as home:
        server = LocalServer(Path(home))
        try:
            with Graph(server.start()) as graph:
                yield graph
        finally:
            server.kill()
