"""From paths to documents, with a report of whatever gave none."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct, field

from kgplatform.document import Document
from kgplatform.errors import InputError
from kgplatform.ingest.batch import read_sources
from kgplatform.ingest.sources import Skipped, find_sources

log = logging.getLogger(__name__)


class Problem(Struct, frozen=True):
    source: str
    cause: str


class ReadReport(Struct):
    """A run can partly succeed, and this says where it did not."""

    failed: list[Problem] = field(default_factory=list)
    # Read, but with something to know, such as a page that is only an image.
    warnings: list[Problem] = field(default_factory=list)
    # What the folders held besides papers.
    skipped: list[Problem] = field(default_factory=list)

    def note(self, error: InputError) -> None:
        if isinstance(error, Skipped):
            self.skipped.append(Problem(error.source, error.cause))
        else:
            log.error("Failed: %s", error)
            self.failed.append(Problem(error.source, error.cause))

    def warn(self, source: str, cause: str) -> None:
        log.warning("Warning: %s: %s", source, cause)
        self.warnings.append(Problem(source, cause))


def read_papers(
    paths: Iterable[Path], report: ReadReport, workers: int | None = None, without: Iterable[Path] = ()
) -> Iterator[Document]:
    """The documents at and under `paths`, but not `without`. Whatever gives none goes into `report`."""
    paths = list(paths)
    sources = find_sources(paths)
    for left_out in map(Path.resolve, without):
        sources = [
            source
            for source in sources
            if not any(file.resolve().is_relative_to(left_out) for file in (source.path, *source.companions))
        ]
    found = False
    for result in read_sources(sources, workers):
        found = found or not isinstance(result, Skipped)
        if isinstance(result, InputError):
            report.note(result)
            continue
        for warning in result.warnings:
            report.warn(result.source, warning)
        yield result
    if not found:
        report.note(InputError(", ".join(map(str, paths)), "no papers were found here"))


def parse(path: str | Path) -> Document:
    """The one paper in a file. Raises `InputError` if there is none, or more than one."""
    if Path(path).is_dir():
        raise InputError(path, "it is a folder; name a file")
    results = read_sources(find_sources([Path(path)]))
    first = next(results, None) or InputError(path, "it holds no paper")
    if isinstance(first, InputError):
        raise first
    if next(results, None):
        raise InputError(path, "it holds more than one paper")
    return first
