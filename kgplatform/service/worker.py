"""A process that does one task at a time and keeps its models between tasks.

In a process of its own, a draft cannot hold up the threads that answer searches, and a task that hangs,
crashes or swells is ended without harm to the service.
"""

from __future__ import annotations

import logging
import multiprocessing
import os
import signal
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
import psutil

from kgplatform.errors import KgpError
from kgplatform.service.limits import MEGABYTE
from kgplatform.service.workshop import Workshop

# Must be picklable: a function of a module, or a `partial` of one. Its result must fit JSON.
Task = Callable[[Workshop], object]

_POLL_SECONDS = 0.1
_NICENESS = 10


class Worker:
    def __init__(self, workshop: Callable[[], Workshop] = Workshop, background: bool = False) -> None:
        """The process starts with the first task. In the `background` it yields the processor to others."""
        self._arguments = (workshop, background)
        self._running: tuple[BaseProcess, Any] | None = None

    def run(
        self,
        task: Task,
        seconds: float,
        memory: int | None = None,
        on_step: Callable[[str], object] = lambda step: None,
    ) -> bytes:
        """The task's result as JSON. Whatever it wrote to its scratch folder is gone on return."""
        with TemporaryDirectory(prefix="kgp-") as scratch:
            try:
                process, pipe = self._started()
                pipe.send((task, scratch))
                deadline = time.monotonic() + seconds
                while (message := self._next(process, pipe, deadline, memory))[0] == "step":
                    on_step(message[1])
            except (EOFError, OSError, psutil.Error) as error:
                self.stop()
                raise KgpError("the process that did the work ended unexpectedly") from error
        kind, content = message
        if kind == "failed":
            raise content
        return content

    def stop(self) -> None:
        """Ends the process, and with it any task. May be called from any thread."""
        running, self._running = self._running, None
        if running:
            process = running[0]
            with suppress(psutil.Error):
                for child in psutil.Process(process.pid).children(recursive=True):
                    child.kill()
            process.kill()
            process.join()

    def _started(self) -> tuple[BaseProcess, Any]:
        if self._running and self._running[0].is_alive():
            return self._running
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs, *self._arguments))
        process.start()
        theirs.close()
        self._running = process, ours
        # Its imports are not counted against the first task's time.
        ours.recv()
        return process, ours

    def _next(self, process: BaseProcess, pipe: Any, deadline: float, memory: int | None) -> tuple[str, Any]:
        while not pipe.poll(_POLL_SECONDS):
            if time.monotonic() > deadline:
                excess = "it ran past the time limit"
            elif memory and psutil.Process(process.pid).memory_info().rss > memory:
                excess = f"it took more than {memory // MEGABYTE} MB of memory"
            else:
                continue
            self.stop()
            raise KgpError(f"the work was stopped because {excess}")
        return pipe.recv()


def _serve(pipe: Connection, make_workshop: Callable[[], Workshop], background: bool) -> None:
    # Ctrl-C reaches every process of the terminal, and it is for the service to end this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if background and hasattr(os, "nice"):
        os.nice(_NICENESS)
    # The readers' warnings and progress bars name a submission, and may quote it.
    os.environ["TQDM_DISABLE"] = "1"
    logging.getLogger("kgplatform").addHandler(logging.NullHandler())
    workshop = make_workshop()
    workshop.announce = lambda step: pipe.send(("step", step))
    with suppress(EOFError, BrokenPipeError, ConnectionResetError):
        pipe.send(("ready", None))
        while True:
            pipe.send(_attempt(workshop, *pipe.recv()))


def _attempt(workshop: Workshop, task: Task, scratch: str) -> tuple[str, object]:
    workshop.scratch = Path(scratch)
    try:
        return "done", msgspec.json.encode(task(workshop))
    except KgpError as error:
        return "failed", error
    except Exception as error:
        # Without the message, which may quote the paper.
        traceback.print_tb(error.__traceback__)
        return "failed", KgpError(f"kgp failed unexpectedly ({type(error).__name__}: {error})")
