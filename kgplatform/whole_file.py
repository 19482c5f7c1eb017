"""Writing a file, or a model's folder, so that it appears only once it is whole."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from kgplatform.errors import InputError, KgpError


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


def write_model_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """A new folder appears only with its files, since an empty one would hide the shipped model.

    In one that exists, other files stay.
    """
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder if folder.is_dir() else folder.parent) as scratch:
            staged = Path(scratch, "model")
            staged.mkdir()
            for name, content in files.items():
                (staged / name).write_bytes(content)
            if folder.is_dir():
                for name in files:
                    (staged / name).replace(folder / name)
            else:
                staged.rename(folder)
    except OSError as error:
        raise InputError(folder, f"cannot write the model: {error.strerror}") from error
