"""The settings of a training run."""

from __future__ import annotations

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace


class Knowledge(StrEnum):
    NONE = "none"
    CITATIONS = "citations"
    CONCEPTS = "concepts"
    BOTH = "both"

    @property
    def has_citations(self) -> bool:
        return self in (Knowledge.CITATIONS, Knowledge.BOTH)

    @property
    def has_concepts(self) -> bool:
        return self in (Knowledge.CONCEPTS, Knowledge.BOTH)


class Extraction(StrEnum):
    CROSS_ENTROPY = "cross-entropy"
    ABSTRACT_AND_CROSS_ENTROPY = "abstract+cross-entropy"


class Preset(StrEnum):
    SHIPPED = "shipped"
    SHORT = "short"
    LONG = "long"
    PUBLISHED = "published"


class Recipe(Struct, frozen=True):
    base: str = "facebook/bart-base"
    # Of the low-rank change to each of BART's matrices. At 0, the matrices themselves are trained.
    rank: int = 32
    train_encoder: bool = True
    knowledge: Knowledge = Knowledge.BOTH
    extraction: Extraction = Extraction.ABSTRACT_AND_CROSS_ENTROPY
    # Sentences of the body in an extract. With the abstract, 20 about fill BART's input.
    sentences: int = 20
    # Whether a target is a whole review, or one of its points.
    whole_reviews: bool = False
    # How many of the library's papers are used (None: all), and how many of those are held out.
    papers: int | None = None
    dev_papers: int = 96
    epochs: float = 10
    # The share of the steps, at the start, that read oracle extracts.
    oracle_share: float = 0.2
    papers_per_step: int = 16
    # A paper with more target tokens than this shows a new sample of its targets each time.
    target_tokens: int = 1280
    backbone_rate: float = 1e-3
    knowledge_rate: float = 3e-4
    warm_up_share: float = 0.05
    seed: int = 0

    def but(self, **changes: object) -> Recipe:
        """This recipe with the changes that are not None."""
        return replace(self, **{name: value for name, value in changes.items() if value is not None})


_FOR_A_CPU = Recipe(
    rank=16,
    train_encoder=False,
    sentences=8,
    dev_papers=16,
    epochs=1,
    papers_per_step=2,
    target_tokens=512,
    backbone_rate=1.5e-3,
    knowledge_rate=5e-4,
    warm_up_share=0.03,
)

PRESETS = {
    Preset.SHIPPED: _FOR_A_CPU.but(papers=1500),
    Preset.SHORT: _FOR_A_CPU.but(papers=100, papers_per_step=1),
    Preset.LONG: Recipe(),
    # Eight papers have about 32 reviews, the published batch.
    Preset.PUBLISHED: Recipe(
        base="facebook/bart-large-cnn",
        rank=0,
        sentences=30,
        whole_reviews=True,
        epochs=20,
        oracle_share=0.5,
        papers_per_step=8,
        target_tokens=4096,
        backbone_rate=4e-5,
        knowledge_rate=1e-4,
        warm_up_share=0.1,
    ),
}
