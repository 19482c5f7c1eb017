"""All of training: teachers, their labels, the student, and its file."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryFile

from kgplatform.document import Document
from kgplatform.errors import KgpError
from kgplatform.hub import model_folder
from kgplatform.ingest.concepts.annotation import Example
from kgplatform.ingest.concepts.checkpoint import Base, save_model
from kgplatform.ingest.concepts.training import Lesson, Schedule, label, train_student, train_teacher
from kgplatform.ingest.concepts.unlabelled import unlabelled_passages

log = logging.getLogger(__name__)


def train(
    examples: Sequence[Example],
    base: Base,
    schedule: Schedule,
    output: Path,
    teachers: Sequence[str] = (),
    unlabelled: Iterable[Document] = (),
) -> None:
    # Whatever can fail does so before the hours of work.
    _check_writable(output)
    for encoder in (base.encoder, *teachers):
        model_folder(encoder)
    taught = _teach(teachers, examples, unlabelled, schedule) if teachers else []
    log.info("Training the adapter on %d labelled and %d model-labelled passages", len(examples), len(taught))
    save_model(train_student(base, examples, taught, schedule), base, output)


def _teach(
    encoders: Sequence[str], examples: Sequence[Example], unlabelled: Iterable[Document], schedule: Schedule
) -> list[Lesson]:
    passages = unlabelled_passages(unlabelled, examples, schedule.seed)
    teachers = []
    for number, encoder in enumerate(encoders):
        log.info("Training teacher %d of %d, on %s", number + 1, len(encoders), encoder)
        teachers.append(train_teacher(encoder, examples, schedule._replace(seed=schedule.seed + number)))
    return label(teachers, passages)


def _check_writable(output: Path) -> None:
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=output if output.exists() else output.parent).close()
    except OSError as error:
        raise KgpError(f"cannot write the model to {output}: {error.strerror}") from error
