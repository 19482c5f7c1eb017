"""Errors that a user can act on. The command line prints them without a traceback."""

from __future__ import annotations

from os import PathLike


class KgpError(Exception):
    """Something foreseeable went wrong; the message says what, and what to do."""


class InputError(KgpError):
    """A file could not be read."""

    def __init__(self, source: str | PathLike[str], cause: str) -> None:
        super().__init__(str(source), cause)
        self.source = str(source)
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.source}: {self.cause}"
