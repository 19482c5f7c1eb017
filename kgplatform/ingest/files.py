"""Opening a user's file, as bytes or as text."""

from __future__ import annotations

import gzip
import zlib
from pathlib import Path

from charset_normalizer import from_bytes

from kgplatform.errors import InputError

MEGABYTE = 2**20
MAX_BYTES = 1024 * MEGABYTE
# Left to choose among all code pages, the detector takes a few accented names for Baltic or Chinese.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


class NotPapers(InputError):
    """The file holds something other than papers, so it is passed over when met in a folder."""


def suffix(path: Path) -> str:
    """The ending that tells a file's format, in lower case: ".csv" for "Edges.CSV.gz"."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def stem(path: Path) -> str:
    """The file's name without that ending."""
    return Path(path.stem).stem if _is_gzipped(path) else path.stem


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    too_large = InputError(path, f"the file is larger than the limit of {limit // MEGABYTE} MB")
    try:
        if path.stat().st_size > limit:
            raise too_large
        with gzip.open(path) if _is_gzipped(path) else path.open("rb") as file:
            data = file.read(limit + 1 if _is_gzipped(path) else -1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(path, (getattr(error, "strerror", None) or str(error)).lower()) from error
    if len(data) > limit:
        raise too_large
    if not data or data.isspace():
        raise InputError(path, "the file is empty")
    return data


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """The file's text, without a byte order mark and with every line ending in "\\n"."""
    # Formulas and ids look like noise to the detector, so it is given almost nothing to judge by:
    # a byte order mark decides, and then whether the bytes are valid UTF-8.
    match = from_bytes(
        read_bytes(path, limit),
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,
    ).best()
    text = "\0" if match is None else str(match)
    if "\0" in text:
        raise InputError(path, "the file is not text in UTF-8, UTF-16 or Windows-1252")
    if not text or text.isspace():
        raise InputError(path, "the file is empty")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"
