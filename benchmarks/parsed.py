"""Documents read once and kept as JSON lines, for benchmarks of what comes after reading."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import msgspec

from kgplatform.document import Document
from kgplatform.ingest.reading import ReadReport, read_papers


def parsed_file(folder: Path, cache: Path) -> Path:
    file = cache / f"{folder.name}.jsonl"
    if not file.exists():
        cache.mkdir(parents=True, exist_ok=True)
        partial = file.with_suffix(".partial")
        with partial.open("wb") as lines:
            lines.writelines(msgspec.json.encode(d) + b"\n" for d in read_papers([folder], ReadReport()))
        partial.replace(file)
    return file


def documents(file: Path) -> Iterator[Document]:
    with file.open("rb") as lines:
        yield from map(msgspec.json.Decoder(Document).decode, lines)
