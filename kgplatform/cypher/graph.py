"""A connection to the graph, with managed transactions and errors that say what to do."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, Self, TypeVar

import neo4j
from neo4j.exceptions import AuthError, ClientError, ConfigurationError, DriverError, Neo4jError

from kgplatform.cypher.settings import Connection, own_server
from kgplatform.errors import KgpError

T = TypeVar("T")
Row = dict[str, Any]
Transaction = neo4j.ManagedTransaction

_QUERY_NAME = re.compile(r"^// name: (\w+)\s*$", re.MULTILINE)


class UnreachableError(KgpError):
    """The server does not answer, or refuses the login."""


class QueryError(KgpError):
    """The server works, but refused this query or its values."""

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code

    @property
    def is_about_values(self) -> bool:
        return self.code.endswith(("TypeError", "ArgumentError", "SemanticError"))


@cache
def load_queries(topic: str) -> dict[str, str]:
    """The queries of queries/TOPIC.cypher, each under the name that its `// name:` line gives."""
    text = (Path(__file__).parent / "queries" / f"{topic}.cypher").read_text(encoding="utf-8")
    _, *parts = _QUERY_NAME.split(text)
    return {name: body.strip().removesuffix(";") for name, body in zip(parts[::2], parts[1::2], strict=True)}


class Graph:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        try:
            self.driver = neo4j.GraphDatabase.driver(
                connection.uri,
                auth=(connection.username, connection.password) if connection.password else None,
                telemetry_disabled=True,
                notifications_min_severity="OFF",
            )
        except (ConfigurationError, ValueError) as error:
            raise KgpError(f"NEO4J_URI should look like neo4j://localhost:7687: {error}") from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.driver.close()

    def read(self, query: str, /, **parameters: Any) -> list[Row]:
        with self.session() as session:
            return session.execute_read(lambda transaction: fetch(transaction, query, **parameters))

    def write(self, query: str, /, **parameters: Any) -> list[Row]:
        return self.transact(lambda transaction: fetch(transaction, query, **parameters))

    def transact(self, work: Callable[[Transaction], T]) -> T:
        """Run `work` as one write transaction. The driver runs it again after a passing failure."""
        with self.session() as session:
            return session.execute_write(work)

    def run(self, query: str, /, **parameters: Any) -> list[Row]:
        """Run outside a managed transaction, as `CALL ... IN TRANSACTIONS` needs."""
        with self.session() as session:
            return fetch(session, query, **parameters)

    @contextmanager
    def session(self, access: str = neo4j.WRITE_ACCESS) -> Iterator[neo4j.Session]:
        uri = self.connection.uri
        try:
            with self.driver.session(
                database=self.connection.database,
                default_access_mode=access,
                # On a cluster, a read then sees the writes before it.
                bookmark_manager=self.driver.execute_query_bookmark_manager,
                fetch_size=10_000,
            ) as session:
                yield session
        except AuthError as error:
            raise UnreachableError(
                f"Neo4j at {uri} refused the login of {self.connection.username!r}; "
                "check NEO4J_USERNAME and NEO4J_PASSWORD"
            ) from error
        except ClientError as error:
            raise QueryError(error.message, error.code) from error
        except Neo4jError as error:
            raise KgpError(f"Neo4j at {uri} failed: {error.message}") from error
        except DriverError as error:
            raise UnreachableError(
                f"cannot reach Neo4j at {uri}: {error}\nCheck that it runs (`kgp db status`), then try again."
            ) from error


class _Unprinted(list[Any]):
    """The driver formats all parameters for its debug log, even with that off, which takes longer than
    sending them."""

    def __repr__(self) -> str:
        return "[...]"


def _unprinted(value: Any) -> Any:
    return _Unprinted(value) if isinstance(value, list) else value


def fetch(runner: Transaction | neo4j.Session, query: str, /, **parameters: Any) -> list[Row]:
    # Not `Result.data()`, which walks every value of every list in Python.
    result = runner.run(query, {name: _unprinted(value) for name, value in parameters.items()})
    columns = result.keys()
    return [dict(zip(columns, record, strict=True)) for record in result]


def run_for(transaction: Transaction, query: str, /, **parameters: Any) -> None:
    """Run a query over lists, sparing the round trip when one is empty."""
    if all(parameters.values()):
        fetch(transaction, query, **parameters)


def connect(home: Path | None = None) -> Graph:
    """The graph at NEO4J_URI or else in the home's own server, started if need be, with its schema."""
    from kgplatform.cypher.local.server import LocalServer
    from kgplatform.cypher.migrations import prepare
    from kgplatform.cypher.runs import finish_runs

    graph = Graph(own_server() or LocalServer(home).start())
    try:
        prepare(graph)
        finish_runs(graph)
    except BaseException:
        graph.close()
        raise
    return graph
