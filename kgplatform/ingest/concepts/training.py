"""Fitting a model to labelled passages, and to what larger models believe about unlabelled ones."""

from __future__ import annotations

import math
import random
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch

from kgplatform.adapter import adapt, trained_parameters
from kgplatform.ingest.concepts.annotation import Example, Passage
from kgplatform.ingest.concepts.beliefs import Beliefs, certain_beliefs
from kgplatform.ingest.concepts.checkpoint import Base, new_model
from kgplatform.ingest.concepts.model import Model, believe
from kgplatform.progress import progress

Lesson = tuple[Passage, Beliefs]

_RANK = 32
_TEACHER_RATE = 3e-5
_ADAPTER_RATE = 1.8e-3
_CLASSIFIER_RATE = 1e-3
_WARM_UP = 0.1
_SMALL_BATCH, _LARGE_BATCH = 8, 48
# Labelled passages are repeated until they make up about this share of a student's lessons.
_LABELLED_SHARE = 0.08
# Teachers pass on their doubts down to this probability.
_LABEL_FLOOR = 0.05


class Schedule(NamedTuple):
    epochs: int
    seed: int = 0
    # The learning rate follows the clock where that runs out before the epochs do.
    seconds: float = math.inf


def train_teacher(encoder: str, examples: Sequence[Example], schedule: Schedule) -> Model:
    """A model whose whole encoder is fine-tuned: accurate, and too large to keep."""
    torch.manual_seed(schedule.seed)
    model = new_model(Base(encoder))
    _fit(model, _lessons(examples), schedule, _SMALL_BATCH, _TEACHER_RATE)
    return model


def label(teachers: Sequence[Model], passages: Sequence[Passage]) -> list[Lesson]:
    ordered = sorted(passages, key=lambda passage: len(passage.words))
    lessons: list[Lesson] = []
    for start in progress(range(0, len(ordered), 2 * _LARGE_BATCH), label="Labelling", unit="batch"):
        batch = ordered[start : start + 2 * _LARGE_BATCH]
        lessons += zip(batch, believe(teachers, batch, _LABEL_FLOOR), strict=True)
    return lessons


def train_student(
    base: Base, examples: Sequence[Example], taught: Sequence[Lesson], schedule: Schedule
) -> Model:
    """A model that learns through an adapter, from the examples and from what teachers labelled."""
    torch.manual_seed(schedule.seed)
    model = new_model(base)
    adapt(model.network.encoder, _RANK)
    repeats = max(1, round(_LABELLED_SHARE * len(taught) / len(examples)))
    lessons = [*_lessons(examples) * repeats, *taught]
    # Few lessons go further in many small steps.
    batch_size = min(max(2, len(lessons) // 150), _LARGE_BATCH)
    _fit(model, lessons, schedule, batch_size, _ADAPTER_RATE * (batch_size / _LARGE_BATCH) ** 0.3)
    return model


def _lessons(examples: Sequence[Example]) -> list[Lesson]:
    return [(example.passage, certain_beliefs(example)) for example in examples]


def _fit(
    model: Model, lessons: Sequence[Lesson], schedule: Schedule, batch_size: int, encoder_rate: float
) -> None:
    deadline = time.monotonic() + schedule.seconds
    # cuDNN's attention would be planned anew for every length of batch.
    torch.backends.cuda.enable_cudnn_sdp(False)
    network = model.network.to("cuda" if torch.cuda.is_available() else "cpu").train()
    learning = trained_parameters(network)
    rates = (encoder_rate, _CLASSIFIER_RATE)
    groups = [
        {"params": [p for name, p in learning.items() if name.startswith("encoder.") == in_encoder]}
        for in_encoder in (True, False)
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    pieces = [model.cutter.cut(passage) for passage, _ in lessons]
    batches = list(_batches([len(p.ids) for p in pieces], batch_size, schedule))

    started = time.monotonic()
    for step, batch in enumerate(progress(batches, label="Training", unit="step")):
        done = max((step + 0.5) / len(batches), (time.monotonic() - started) / max(deadline - started, 1e-9))
        if done >= 1:
            break
        for group, rate in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
        model.loss([pieces[i] for i in batch], [lessons[i][1] for i in batch]).backward()
        torch.nn.utils.clip_grad_norm_(learning.values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
    network.eval()


def _batches(lengths: Sequence[int], size: int, schedule: Schedule) -> Iterator[list[int]]:
    """Shuffled batches, each of roughly one length so that little is padding."""
    generator = random.Random(schedule.seed)
    for _ in range(schedule.epochs):
        order = sorted(range(len(lengths)), key=lambda i: lengths[i] * generator.uniform(0.8, 1.2))
        batches = [order[start : start + size] for start in range(0, len(order), size)]
        generator.shuffle(batches)
        yield from batches
