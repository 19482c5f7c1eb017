import time
from contextlib import closing

import pytest

from kgplatform.errors import KgpError
from kgplatform.service.jobs import BusyError
from kgplatform.service.limits import MEGABYTE, Limits
from kgplatform.service.queries import Queries
from kgplatform.service.worker import Worker


def count(workshop):
    workshop.tasks = getattr(workshop, "tasks", 0) + 1
    return workshop.tasks


def hang(workshop):
    time.sleep(60)


def swell(workshop):
    workshop.ballast = b"x" * 400 * MEGABYTE
    time.sleep(60)


def test_a_worker_keeps_its_state_until_a_task_passes_a_limit():
    worker = Worker()
    try:
        assert [worker.run(count, 60) for _ in range(2)] == [b"1", b"2"]
        with pytest.raises(KgpError, match="time limit"):
            worker.run(hang, 0.1)
        assert worker.run(count, 60) == b"1"
        with pytest.raises(KgpError, match="300 MB of memory"):
            worker.run(swell, 60, memory=300 * MEGABYTE)
    finally:
        worker.stop()


def test_a_query_that_finds_no_free_worker_is_told_when_to_come_back(monkeypatch):
    monkeypatch.setattr("kgplatform.service.queries._WAIT_SECONDS", 0)
    with closing(Queries(Limits(queries=0))) as queries, pytest.raises(BusyError, match="Try again in 10 s"):
        queries.cypher("RETURN 1", {})
