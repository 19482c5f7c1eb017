"""Training, saving and loading linear-chain CRFs.

A model file is gzip over a line with the format version and CRFsuite's own bytes. CRFsuite trusts
what it is given, so gzip's checksum is what keeps a damaged file from crashing the process.
"""

from __future__ import annotations

import gzip
import tempfile
import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import pycrfsuite

from kgplatform.errors import InputError, KgpError
from kgplatform.progress import progress

# The features of one item: names, or names with weights. Bytes save an encoding at each call.
Item = Sequence[str] | Sequence[bytes] | Mapping[str, float]


class Crf:
    def __init__(self, weights: bytes) -> None:
        # The tagger reads from these bytes without owning them.
        self._weights = weights
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(weights)

    def tag(self, items: Sequence[Item]) -> list[str]:
        """The most probable label of each item."""
        return self._tagger.tag(items) if items else []

    def save(self, file: Path, version: int) -> None:
        """Write the whole file or none. Raise `version` whenever features or labels change."""
        packed = gzip.compress(_header(version) + self._weights, mtime=0)
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            partial = file.with_name(f"{file.name}.partial")
            partial.write_bytes(packed)
            partial.replace(file)
        except OSError as error:
            raise KgpError(f"Cannot write {file}: {error.strerror}. Choose another folder.") from error


def _header(version: int) -> bytes:
    return f"kgplatform crf {version}\n".encode()


def load(file: Path, version: int) -> Crf:
    remedy = "Train it again, or delete its folder to use the model that ships."
    try:
        content = gzip.decompress(file.read_bytes())
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(file, f"the model is missing or damaged. {remedy}") from error
    if not content.startswith(_header(version)):
        raise InputError(file, f"the model is not in format {version}. {remedy}")
    return Crf(content.removeprefix(_header(version)))


class _Trainer(pycrfsuite.Trainer):
    def on_iteration(self, log: str, info: Mapping[str, object]) -> None:
        self.bar.update()

    def ignore(self, *log: object) -> None:
        """CRFsuite's report would go to standard output."""

    on_start = on_featgen_progress = on_featgen_end = on_prepared = ignore
    on_prepare_error = on_optimization_end = on_end = ignore


def train(
    sequences: Iterable[tuple[Sequence[Item], Sequence[str]]], *, l1: float, l2: float, iterations: int
) -> Crf:
    """Fit by L-BFGS on pairs of items and their labels. A larger `l1` gives a smaller model."""
    trainer = _Trainer(
        params={"c1": l1, "c2": l2, "max_iterations": iterations, "feature.possible_transitions": True}
    )
    for items, labels in sequences:
        trainer.append(items, labels)
    with (
        progress(label="Training", total=iterations) as trainer.bar,
        tempfile.TemporaryDirectory() as folder,
    ):
        file = Path(folder, "model")
        trainer.train(str(file))
        return Crf(file.read_bytes())
