"""The record of each kind of training run, and replacing its results whole.

Results of ordinary size replace the old ones in one transaction. Larger ones would exhaust the server's
heap, so they go through a journal kept in the graph:

1. The writes are stored as `PendingWrite` nodes. Nothing that a user reads has changed yet.
2. One small transaction records the new run and names its journal. From here on the run has happened.
3. The journal is applied a step at a time, and all old results go before the first new one arrives.
   If this is interrupted, `finish_runs` completes it on the next connection.
"""

from __future__ import annotations

import json
import logging
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import chain
from typing import Any

from msgspec import Struct, msgpack
from neo4j.exceptions import TransientError

from kgplatform.cypher.graph import Graph, QueryError, Row, Transaction, fetch, load_queries
from kgplatform.errors import KgpError
from kgplatform.progress import progress

log = logging.getLogger(__name__)

# The most that one transaction writes and clears: about 100,000 vectors of 128 dimensions.
ATOMIC_BYTES = 52_000_000
ATOMIC_CLEARS = 100_000
_CLEARS_A_STEP = 25_000
_QUERIES = load_queries("runs")


class Run(Struct, frozen=True):
    kind: str
    id: str
    # ISO 8601, in UTC.
    finished: str
    settings: dict[str, Any]
    scores: dict[str, Any]


class Write(Struct, frozen=True):
    # "topic.name": the query `name` of queries/topic.cypher.
    query: str
    # Plain values or NumPy arrays, which reach the query as nested lists.
    parameters: dict[str, Any]


class _Clear(Struct, frozen=True):
    query: str


class _TooLarge(Exception):
    """Rolls back a transaction that should go through the journal."""


def read_run(graph: Graph, kind: str) -> Run | None:
    rows = graph.read(_QUERIES["read_run"], kind=kind)
    if not rows:
        return None
    return Run(**rows[0] | {name: json.loads(rows[0][name]) for name in ("settings", "scores")})


def read_model(graph: Graph, kind: str) -> bytes:
    """What the last run of this kind stored as its `model`. Empty without a run."""
    rows = graph.read(_QUERIES["read_model"], kind=kind)
    return bytes(rows[0]["model"]) if rows else b""


def replace_run(
    graph: Graph,
    kind: str,
    *,
    settings: Mapping[str, Any],
    scores: Mapping[str, Any],
    clear: Sequence[str],
    writes: Iterable[Write],
    model: bytes = b"",
    index: str | None = None,
) -> Run:
    """Replace the results of the last run of this kind by `writes`.

    Each query of `clear` removes at most `$limit` old results and returns their count as `cleared`.
    `index` names a query that creates an index over the results, given the run's settings as parameters;
    the query of that name plus "_drop" drops it. Rebuilding an index is far quicker than updating it.
    """
    finished = datetime.now(UTC).isoformat(timespec="seconds")
    run = Run(kind, uuid.uuid4().hex, finished, dict(settings), dict(scores))
    record = {"kind": kind, "id": run.id, "finished": finished, "model": model, "index": index}
    record |= {"settings": json.dumps(run.settings), "scores": json.dumps(run.scores)}

    steps = map(_pack, writes)
    first_steps, size = [], 0
    for step in steps:
        first_steps.append(step)
        if (size := size + len(step)) > ATOMIC_BYTES:
            break
    while _locked(graph, "discard_abandoned_steps", kind=kind)[0]["discarded"]:
        pass
    try:
        if size > ATOMIC_BYTES or not _replace_at_once(graph, record, clear, first_steps):
            _journal(graph, record, chain((_pack(_Clear(query)) for query in clear), first_steps, steps))
    except BaseException:
        # Brings back the old results' index.
        finish_runs(graph)
        raise
    # A connection that opened meanwhile has brought back the old index, perhaps with other dimensions.
    _drop_index(graph, record)
    for state in graph.read(_QUERIES["unfinished"]):
        _finish(graph, **state)
    return run


def add_to_run(graph: Graph, run: Run, writes: Iterable[Write]) -> bool:
    """Give results of `run` to papers that came after it, in one transaction.

    False, with nothing written, if a later run has replaced it. That run fills in the latecomers itself.
    """
    steps = list(map(_pack, writes))

    def work(transaction: Transaction) -> bool:
        take_turn(transaction)
        current = fetch(transaction, _QUERIES["is_current"], kind=run.kind, id=run.id)
        return bool(current) and all(_apply(transaction, step) for step in steps)

    return graph.transact(work)


def finish_runs(graph: Graph) -> None:
    """Complete what an interrupted run left undone, so that the caller sees whole results."""
    for state in graph.read(_QUERIES["unfinished"]):
        try:
            _finish(graph, **state)
        except KgpError as error:
            # The graph must stay open, not least for the run that will replace this one.
            log.warning(
                "The results of the last %s run are incomplete; run it again. %s", state["kind"], error
            )


def wait_for_index(graph: Graph, name: str) -> None:
    log.info("The vectors are written; waiting for Neo4j to index them")
    graph.run(_QUERIES["await_index"], name=name)


def take_turn(transaction: Transaction) -> None:
    """Wait for other writers, and keep them waiting until this transaction ends."""
    fetch(transaction, load_queries("store")["lock"])


def _locked(graph: Graph, name: str, /, **parameters: Any) -> list[Row]:
    def work(transaction: Transaction) -> list[Row]:
        take_turn(transaction)
        return fetch(transaction, _QUERIES[name], **parameters)

    return graph.transact(work)


def _replace_at_once(graph: Graph, record: Row, clear: Sequence[str], steps: Sequence[bytes]) -> bool:
    """False, with the old results untouched, where one transaction cannot hold the change."""

    def work(transaction: Transaction) -> None:
        take_turn(transaction)
        try:
            if not all(_clear(transaction, query, ATOMIC_CLEARS) for query in clear):
                raise _TooLarge
            for step in progress(steps, label="Writing", unit=" batches"):
                _apply(transaction, step)
        except TransientError as error:
            if "Memory" in error.code:
                raise _TooLarge from error
            raise
        fetch(transaction, _QUERIES["record"], **record, journal=None)

    _drop_index(graph, record)
    try:
        graph.transact(work)
    except _TooLarge:
        return False
    return True


def _journal(graph: Graph, record: Row, steps: Iterator[bytes]) -> None:
    count = 0
    for count, step in enumerate(progress(steps, label="Staging", unit=" batches"), 1):
        graph.write(_QUERIES["add_step"], kind=record["kind"], run=record["id"], position=count, step=step)

    def commit(transaction: Transaction) -> None:
        take_turn(transaction)
        if fetch(transaction, _QUERIES["count_steps"], run=record["id"])[0]["steps"] != count:
            raise KgpError(f"another {record['kind']} run overtook this one, whose results were not kept")
        fetch(transaction, _QUERIES["record"], **record, journal=record["id"])

    _drop_index(graph, record)
    graph.transact(commit)


def _drop_index(graph: Graph, record: Row) -> None:
    if index := record["index"]:
        graph.write(_QUERIES["note_missing_index"], kind=record["kind"], index=index)
        graph.write(_query(f"{index}_drop"))


def _finish(graph: Graph, kind: str, index: str | None, steps: int) -> None:
    def advance(transaction: Transaction) -> int | None:
        """How many steps this completed, or None at the journal's end."""
        take_turn(transaction)
        rows = fetch(transaction, _QUERIES["next_step"], kind=kind)
        if not rows:
            fetch(transaction, _QUERIES["close_journal"], kind=kind)
            return None
        if not _apply(transaction, rows[0]["step"]):
            return 0
        fetch(transaction, _QUERIES["remove_step"], node=rows[0]["node"])
        return 1

    with progress(label=f"Writing the {kind} run", total=steps, unit=" batches") as bar:
        while (completed := graph.transact(advance)) is not None:
            bar.update(completed)
    if index:
        _create_index(graph, kind, index)


def _create_index(graph: Graph, kind: str, index: str) -> None:
    """No lock covers the schema, and any new connection may be doing the same."""
    while run := read_run(graph, kind):
        try:
            graph.write(_query(index), **run.settings)
        except QueryError as error:
            # IF NOT EXISTS does not see an index that is being created at the same moment.
            if not error.code.endswith("AlreadyExists"):
                raise
        if read_run(graph, kind) == run:
            graph.write(_QUERIES["note_missing_index"], kind=kind, index=None)
            return
        graph.write(_query(f"{index}_drop"))


def _apply(transaction: Transaction, packed: bytes) -> bool:
    """Whether the step is done. A clearing step may need repeating."""
    step = msgpack.decode(packed, ext_hook=_unpack_array)
    if "parameters" not in step:
        return _clear(transaction, step["query"], _CLEARS_A_STEP)
    fetch(transaction, _query(step["query"]), **step["parameters"])
    return True


def _clear(transaction: Transaction, query: str, limit: int) -> bool:
    """Whether nothing is left."""
    return fetch(transaction, _query(query), limit=limit)[0]["cleared"] < limit


def _query(name: str) -> str:
    topic, _, query = name.partition(".")
    return load_queries(topic)[query]


def _pack(step: Write | _Clear) -> bytes:
    return msgpack.encode(step, enc_hook=_pack_array)


def _pack_array(array: Any) -> msgpack.Ext:
    return msgpack.Ext(0, msgpack.encode((array.dtype.str, array.shape, array.tobytes())))


def _unpack_array(_: int, packed: memoryview) -> Any:
    # Every connection imports this module, and few need NumPy.
    import numpy as np

    dtype, shape, values = msgpack.decode(packed)
    return np.frombuffer(values, dtype).reshape(shape).tolist()
