"""The bounded queue of long work. It lives on the event loop, and only in memory."""

from __future__ import annotations

import asyncio
import math
import secrets
import time
from collections import deque
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from kgplatform.errors import KgpError
from kgplatform.service.limits import Limits
from kgplatform.service.worker import Task, Worker

State = Literal["waiting", "running", "done", "failed", "deleted"]

_FIRST_GUESS_SECONDS = 15.0


class BusyError(KgpError):
    def __init__(self, message: str, seconds: float) -> None:
        self.retry_after = max(1, math.ceil(seconds))
        super().__init__(f"{message} Try again in {self.retry_after} s.")


class JobStatus(Struct, frozen=True):
    id: str
    state: State
    # How many jobs will finish before this one starts.
    ahead: int
    # What has been begun so far, in words; the last is under way.
    steps: tuple[str, ...]
    error: str | None


@dataclass(eq=False)
class Job:
    # It holds the upload, and is dropped once it has run.
    task: Task | None
    id: str = field(default_factory=lambda: secrets.token_urlsafe(16))
    state: State = "waiting"
    steps: list[str] = field(default_factory=list)
    error: str | None = None
    # JSON.
    result: bytes = b""


class Jobs:
    def __init__(self, worker: Worker, limits: Limits) -> None:
        self._worker = worker
        self._limits = limits
        self._known: dict[str, Job] = {}
        # The first is running, or about to.
        self._queue: deque[Job] = deque()
        self._changed = asyncio.Event()
        self._last_seconds = _FIRST_GUESS_SECONDS

    def __len__(self) -> int:
        return len(self._queue)

    def get(self, job_id: str) -> Job | None:
        return self._known.get(job_id)

    def submit(self, task: Task) -> Job:
        if len(self._queue) >= self._limits.jobs:
            raise BusyError("The queue is full.", self._last_seconds)
        job = Job(task)
        self._known[job.id] = job
        self._queue.append(job)
        self._notify()
        return job

    def status(self, job: Job) -> JobStatus:
        ahead = self._queue.index(job) if job.state == "waiting" else 0
        return JobStatus(job.id, job.state, ahead, tuple(job.steps), job.error)

    async def follow(self, job: Job) -> AsyncIterator[JobStatus]:
        """The job's status now and after each change, until it is over."""
        last = None
        while True:
            changed = self._changed
            if (status := self.status(job)) != last:
                yield (last := status)
            if status.state not in ("waiting", "running"):
                return
            await changed.wait()

    def delete(self, job: Job) -> None:
        """Forgets the job with its upload or result."""
        if job.state == "waiting":
            self._queue.remove(job)
        elif job.state == "running":
            asyncio.get_running_loop().call_later(self._limits.grace_seconds, self._abandon, job)
        self._known.pop(job.id, None)
        job.state, job.task, job.result, job.error = "deleted", None, b"", None
        self._notify()

    async def work(self) -> None:
        """Runs the jobs in turn, until it is cancelled."""
        try:
            while True:
                if self._queue:
                    await self._run(self._queue[0])
                else:
                    await self._changed.wait()
        finally:
            self._worker.stop()

    async def _run(self, job: Job) -> None:
        loop, started = asyncio.get_running_loop(), time.monotonic()
        task, job.task, job.state = job.task, None, "running"
        assert task
        self._notify()

        def on_step(step: str) -> None:
            job.steps.append(step)
            loop.call_soon_threadsafe(self._notify)

        result, error = b"", None
        try:
            result = await asyncio.to_thread(self._worker.run, task, self._limits.job_seconds, None, on_step)
            self._last_seconds = time.monotonic() - started
        except Exception as failure:  # Whatever ends one job must not end the queue.
            error = str(failure) or type(failure).__name__
        self._queue.popleft()
        if job.id in self._known:
            job.state, job.result, job.error = "failed" if error else "done", result, error
            loop.call_later(self._limits.kept_seconds, self.delete, job)
            self._make_room()
        self._notify()

    def _make_room(self) -> None:
        """The oldest results go first, and the newest always stays."""
        finished = [job for job in self._known.values() if job.state in ("done", "failed")]
        while finished[1:] and (
            len(finished) > self._limits.kept_jobs
            or sum(len(job.result) for job in finished) > self._limits.kept_bytes
        ):
            self.delete(finished.pop(0))

    def _abandon(self, job: Job) -> None:
        if job in self._queue:
            self._worker.stop()

    def _notify(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
