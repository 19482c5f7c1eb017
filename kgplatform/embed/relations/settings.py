"""What a run can choose. The command line imports this, so it stays light."""

from __future__ import annotations

from enum import StrEnum

from msgspec import Struct


class Scorer(StrEnum):
    TRANSE = "transe"
    MLP = "mlp"


class Aggregate(StrEnum):
    MAX = "max"
    SUM = "sum"
    SOFTMAX = "softmax"


class Encoder(StrEnum):
    WORDS = "words"
    SENTENCES = "sentences"


class Settings(Struct, frozen=True, kw_only=True):
    scorer: Scorer = Scorer.MLP
    aggregate: Aggregate = Aggregate.SOFTMAX
    encoder: Encoder = Encoder.WORDS
    sentence_model: str = "sentence-transformers/all-MiniLM-L6-v2"
    dimensions: int = 128
    sub_relations: int = 3
    steps: int = 1000
    # The weight of the term that keeps sub-relations apart: alpha in the published loss.
    separation: float = 0.1
    # Without products in the MLP, false triples from the same paper, or the term that keeps all in use.
    published: bool = False
    # The share of inferred edges that should be right.
    precision: float = 0.7
    seed: int = 0
