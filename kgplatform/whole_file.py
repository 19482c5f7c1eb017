"""Writing a file so that it appears only once it is whole."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from kgplatform.errors import KgpError


@contextmanager
def whole_file(file: Path) -> Iterator[Path]:
    """A path to write to, which replaces `file` at the end. It has the same name, and so the same ending."""
    try:
        # Replacing a device or a pipe would destroy it.
        if file.exists() and not file.is_file():
            raise OSError(0, "it is not a regular file")
        target = file.resolve()
        with TemporaryDirectory(dir=target.parent, prefix=".kgp-") as folder:
            draft = Path(folder, file.name)
            yield draft
            draft.replace(target)
    except OSError as error:
        raise KgpError(f"cannot write {file}: {error.strerror}") from error
