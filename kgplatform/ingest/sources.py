"""From the paths that a user gives to `Document`s, whatever the formats."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from kgplatform.document import Document
from kgplatform.errors import InputError
from kgplatform.ingest.companions import combine, paper_key
from kgplatform.ingest.files import NotPapers, stem, suffix

# The module and function for each ending. A module is imported when its first file is read.
_READERS = {
    ending: reader
    for reader, endings in {
        ("pdf", "read_pdf"): ".pdf",
        ("markdown", "read_markdown"): ".md .mmd .markdown",
        ("markup", "read_xml"): ".xml .nxml .tei .jats",
        ("records", "read_json"): ".json .jsonl .ndjson",
        ("bibtex", "read_bibtex"): ".bib .bibtex",
        ("tables", "read_table"): ".csv .tsv .txt .edges .edgelist .cites",
    }.items()
    for ending in endings.split()
}
_NOT_A_PAPER = re.compile(
    r"(?:readme|licen[cs]e|copying|notice|changelog|changes|contributing|code_of_conduct|todo|notes)"
    r"(?:[._-]\w{2})?|.*\.gold",
    re.IGNORECASE,
)
# A marked-up copy of a confidential submission must not slip into the graph with its folder.
_ANNOTATED_COPY = re.compile(r"\.review(?:-\d+)?\.pdf\Z")
_NOT_VISIBLE = (".", "~$", "__MACOSX", "__pycache__")


class Source(Struct, frozen=True):
    """A file, with the other files that describe the same paper."""

    path: Path
    companions: tuple[Path, ...] = ()
    # Met while walking a folder, and not named by the user.
    in_folder: bool = False


class Skipped(InputError):
    """Not a failure: something in a folder that holds no papers."""


def find_sources(paths: Iterable[Path]) -> list[Source]:
    """The files at and under `paths`, each once, in the order given and then by name."""
    sources: dict[object, Source] = {}
    seen: set[str] = set()
    for given in paths:
        for path in _walk(given, seen):
            key = paper_key(path) or path
            if first := sources.get(key):
                # The text leads, and its records follow.
                files = sorted((first.path, *first.companions, path), key=_is_record)
                sources[key] = replace(first, path=files[0], companions=tuple(files[1:]))
            else:
                sources[key] = Source(path, in_folder=path != given)
    return list(sources.values())


def read_source(source: Source) -> Iterator[Document | InputError]:
    """Each paper in `source`, and an error for each file, row or entry that gave none.

    What a folder holds besides papers comes as `Skipped`, which callers list but do not count as failed.
    """
    if not source.companions:
        yield from _read_file(source.path, source.in_folder)
        return
    parts: dict[Path, Document] = {}
    for path in (source.path, *source.companions):
        items = list(_read_file(path, source.in_folder))
        if len(items) == 1 and isinstance(items[0], Document):
            parts[path] = items[0]
        else:
            yield from items
    # Namesakes are one paper if one of them is its record, and their ids do not say otherwise.
    if ".json" in map(suffix, parts) and len({part.id for part in parts.values()} - {None}) <= 1:
        yield combine(list(parts.values()))
    else:
        yield from parts.values()


def _walk(path: Path, seen: set[str], real_path: str | None = None) -> Iterator[Path]:
    """Links are followed, but to no place twice. A folder that is not entered stands for itself."""
    real_path = real_path or os.path.realpath(path)
    if real_path in seen:
        return
    seen.add(real_path)
    try:
        with os.scandir(path) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except OSError:
        yield path
        return
    for entry in entries:
        if entry.name.startswith(_NOT_VISIBLE):
            yield path / entry.name
        else:
            inside = None if entry.is_symlink() else real_path + os.sep + entry.name
            yield from _walk(path / entry.name, seen, inside)


def _is_record(path: Path) -> tuple[bool, bool]:
    return suffix(path) == ".json", not stem(path).endswith(("_content", ".pdf"))


def _read_file(path: Path, in_folder: bool) -> Iterator[Document | InputError]:
    try:
        _check(path, in_folder)
        module, function = _READERS[suffix(path)]
        reader = getattr(import_module(f"kgplatform.ingest.{module}"), function)
        result = reader(path, in_folder) if module == "tables" else reader(path)
        yield from [result] if isinstance(result, Document) else result
    except NotPapers as error:
        yield (Skipped if in_folder else InputError)(path, error.cause)
    except InputError as error:
        yield error
    except Exception as error:  # One file that trips a reader must not end a run over thousands.
        yield InputError(path, f"the reader failed on this file ({type(error).__name__}: {error})")


def _check(path: Path, in_folder: bool) -> None:
    if in_folder and path.name.startswith(_NOT_VISIBLE):
        raise NotPapers(path, "hidden")
    if in_folder and _NOT_A_PAPER.fullmatch(stem(path)) and suffix(path) != ".pdf":
        raise NotPapers(path, "by its name, not a paper")
    if in_folder and _ANNOTATED_COPY.search(path.name):
        raise NotPapers(path, "an annotated copy that kgp review wrote")
    try:
        if path.is_dir():
            raise InputError(path, "the folder cannot be listed")
        path.stat()
    except OSError as error:
        raise InputError(path, str(error.strerror).lower()) from error
    if suffix(path) not in _READERS:
        known = "" if in_folder else f"; the known endings are {' '.join(_READERS)}"
        raise NotPapers(path, f"unknown kind of file{known}")
    if not path.is_file():
        raise NotPapers(path, "not a regular file")
