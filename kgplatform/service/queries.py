"""Running queries that come over HTTP, a few at a time and within limits."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from queue import Empty, LifoQueue
from typing import Any

from kgplatform.analysis.saved import run_saved
from kgplatform.cypher.guarded import Allowance, Rows, limited, run_guarded
from kgplatform.service.jobs import BusyError
from kgplatform.service.limits import Limits
from kgplatform.service.worker import Worker
from kgplatform.service.workshop import Workshop

_WAIT_SECONDS = 2
# Neo4j looks at its transactions' ages every two seconds, and should have the chance to end the query.
_SLACK_SECONDS = 3


class Queries:
    """Neo4j's timeout does not bound a single row, such as `range(1, 10^9)`; a worker's limits do."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._allowance = Allowance(limits.query_seconds, limits.query_rows, limits.query_bytes)
        self._workers = [Worker() for _ in range(limits.queries)]
        # Last in, first out: one user never needs to start a second process.
        self._idle: LifoQueue[Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)

    def cypher(self, cypher: str, parameters: dict[str, Any]) -> bytes:
        return self._run(partial(_cypher, cypher, parameters, self._allowance))

    def saved(self, name: str, parameters: dict[str, Any]) -> bytes:
        return self._run(partial(_saved, name, parameters, self._allowance))

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()

    def _run(self, task: Callable[[Workshop], Rows]) -> bytes:
        limits = self._limits
        try:
            worker = self._idle.get(timeout=_WAIT_SECONDS)
        except Empty:
            raise BusyError("Other queries are running.", limits.query_seconds) from None
        try:
            return worker.run(task, limits.query_seconds + _SLACK_SECONDS, limits.query_memory)
        finally:
            self._idle.put(worker)


def _cypher(cypher: str, parameters: dict[str, Any], allowance: Allowance, workshop: Workshop) -> Rows:
    return run_guarded(workshop.graph, cypher, parameters, allowance)


def _saved(name: str, parameters: dict[str, Any], allowance: Allowance, workshop: Workshop) -> Rows:
    table = run_saved(workshop.graph, name, parameters)
    rows = ([row[column] for column in table.columns] for row in table.rows)
    return limited(workshop.graph, table.columns, rows, allowance)
