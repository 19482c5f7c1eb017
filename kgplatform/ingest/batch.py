"""Reading many files on every core, where a file that crashes or hangs a reader costs only itself."""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from itertools import islice
from multiprocessing import parent_process
from multiprocessing.process import BaseProcess

import psutil

from kgplatform.document import Document
from kgplatform.errors import InputError
from kgplatform.ingest.sources import Source, read_source
from kgplatform.progress import progress

SECONDS_PER_FILE = 600
# Enough to keep the workers busy while a batch is written to the graph, and no more in memory than that.
_FILES_AHEAD = 200
# A larger file of records is streamed, since a worker would have to send all of them back at once.
_STREAMED_BYTES = 4 * 2**20

Result = Document | InputError


def read_sources(sources: Sequence[Source], workers: int | None = None) -> Iterator[Result]:
    """The documents of `sources`, in their order."""
    if len(sources) <= 1:
        for source in sources:
            yield from _streamed(source)
        return

    from pebble import ProcessExpired, ProcessPool

    pool = ProcessPool(min(workers or _usable_cores(), len(sources)), initializer=_end_with_parent)

    def submit(source: Source) -> tuple[Source, Future[list[Result]] | None]:
        if _is_large_collection(source):
            return source, None
        return source, pool.schedule(_read_whole, [source], timeout=SECONDS_PER_FILE)

    waiting = iter(sources)
    try:
        ahead = deque(map(submit, islice(waiting, _FILES_AHEAD)))
        for _ in progress(sources, label="Reading", unit="file"):
            source, future = ahead.popleft()
            ahead.extend(map(submit, islice(waiting, 1)))
            try:
                yield from future.result() if future else _streamed(source)
            except TimeoutError:
                yield InputError(source.path, f"reading it took over {SECONDS_PER_FILE} seconds")
            except ProcessExpired as error:
                yield InputError(source.path, f"it crashed the reader (exit status {error.exitcode})")
    finally:
        pool.stop()
        pool.join()


def _end_with_parent() -> None:
    """A worker that outlived a killed command would keep its connection open, and so its write lock."""

    def wait(parent: BaseProcess) -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=wait, args=[parent_process()], daemon=True).start()


def _read_whole(source: Source) -> list[Result]:
    return list(read_source(source))


def _streamed(source: Source) -> Iterator[Result]:
    results = read_source(source)
    return (
        iter(progress(results, label=source.path.name, unit="paper"))
        if _is_large_collection(source)
        else results
    )


def _is_large_collection(source: Source) -> bool:
    path = source.path
    return path.suffix.lower() != ".pdf" and path.is_file() and path.stat().st_size > _STREAMED_BYTES


def _usable_cores() -> int:
    affinity = getattr(psutil.Process(), "cpu_affinity", None)
    return len(affinity()) if affinity else psutil.cpu_count() or 1
