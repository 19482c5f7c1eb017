"""What the extractor reads and what it finds, counted in words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

GENERIC = "Generic"
ENTITY_TYPES = ("Task", "Method", "Metric", "Material", "OtherScientificTerm", GENERIC)
RELATION_TYPES = ("USED_FOR", "PART_OF", "FEATURE_OF", "HYPONYM_OF", "COMPARE", "EVALUATE_FOR", "CONJUNCTION")

# The first and the last word, counted from the start of the passage.
Span = tuple[int, int]


@dataclass(frozen=True)
class Passage:
    """An abstract or a paragraph, as sentences of words."""

    sentences: Sequence[Sequence[str]]

    @cached_property
    def words(self) -> list[str]:
        return [word for sentence in self.sentences for word in sentence]

    @cached_property
    def sentence_of(self) -> np.ndarray:
        """For each word, the index of its sentence."""
        lengths = np.array([len(sentence) for sentence in self.sentences], dtype=np.int64)
        return np.repeat(np.arange(len(lengths)), lengths)


class Mention(NamedTuple):
    span: Span
    type: str
    confidence: float = 1.0


class Relation(NamedTuple):
    head: Span
    tail: Span
    type: str
    confidence: float = 1.0


class Annotation(NamedTuple):
    mentions: Sequence[Mention] = ()
    relations: Sequence[Relation] = ()
    # Groups of two or more spans that name the same thing.
    clusters: Sequence[Sequence[Span]] = ()


class Example(NamedTuple):
    passage: Passage
    annotation: Annotation
