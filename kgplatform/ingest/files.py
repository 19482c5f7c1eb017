"""Opening a user's file, as bytes or as text."""

from __future__ import annotations

from pathlib import Path

from charset_normalizer import from_bytes

from kgplatform.errors import InputError

MEGABYTE = 2**20
MAX_BYTES = 1024 * MEGABYTE
# Left to choose among all code pages, the detector takes a few accented names for Baltic or Chinese.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    try:
        if path.stat().st_size > limit:
            raise InputError(path, f"the file is larger than the limit of {limit // MEGABYTE} MB")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(path, (error.strerror or str(error)).lower()) from error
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
