"""Files sent over HTTP. They wait in memory, and are on disk only while a reader needs them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from msgspec.structs import replace

from kgplatform.document import Document
from kgplatform.errors import InputError
from kgplatform.ingest.reading import ReadReport, parse, read_papers

_LONGEST_NAME = 255


class Upload(NamedTuple):
    name: str
    content: bytes


def safe_name(sent: str | None) -> str:
    """The last part of the name that a client sent, which cannot lead out of a folder."""
    # Windows paths divide at both kinds of slash.
    name = PureWindowsPath(sent or "").name
    if not name.strip(". ") or "\0" in name or len(name.encode()) > _LONGEST_NAME:
        raise InputError(repr(name[:80]), "the file needs a name such as paper.pdf, of at most 255 bytes")
    return name


def read_upload(upload: Upload, folder: Path) -> Document:
    """The one paper in the file, which is deleted again."""
    [path] = _save([upload], folder)
    try:
        return replace(parse(path), source=upload.name)
    except InputError as error:
        raise InputError(upload.name, error.cause.replace(str(path), upload.name)) from None
    finally:
        path.unlink()


def read_uploads(uploads: Sequence[Upload], folder: Path, report: ReadReport) -> Iterator[Document]:
    """Their papers. These and the report name each file as its sender did."""
    paths = _save(uploads, folder)

    def as_sent(text: str) -> str:
        for parent in {path.parent for path in paths}:
            text = text.replace(str(parent / "_")[:-1], "")
        return text

    for document in read_papers(paths, report):
        yield replace(document, source=as_sent(document.source))
    for problems in (report.failed, report.warnings, report.skipped):
        problems[:] = [replace(p, source=as_sent(p.source), cause=as_sent(p.cause)) for p in problems]


def _save(uploads: Sequence[Upload], folder: Path) -> list[Path]:
    """Side by side, so that a paper finds its records. Only namesakes go to further folders."""
    seen: Counter[str] = Counter()
    paths = []
    for name, content in uploads:
        seen[name.lower()] += 1
        path = folder.resolve() / str(seen[name.lower()]) / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
        paths.append(path)
    return paths
