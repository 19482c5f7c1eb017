"""What a LINE run can be told. Light enough for the command line to import."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from kgplatform.errors import KgpError

# The most that Neo4j's vector index takes.
MAX_DIMENSIONS = 4096


class Order(StrEnum):
    FIRST = "first"
    SECOND = "second"
    BOTH = "both"


@dataclass(frozen=True)
class LineSettings:
    # In all: with both orders, each has half.
    dimensions: int = 128
    order: Order = Order.BOTH
    negatives: int = 5
    # For each order. None scales them to the graph.
    samples: int | None = None
    # At the start; it falls linearly.
    rate: float = 0.1
    # A sample's far end is a neighbour, a neighbour's neighbour and so on, up to this many edges away.
    hops: int = 5
    # How many samples in a row use the same negatives.
    sharing: int = 16
    # Rounds of averaging each vector with its neighbours' after training.
    smoothing: int = 3
    # Whether a few edges are kept from training to score it.
    hold_out: bool = True
    seed: int = 0
    # None uses every core.
    threads: int | None = None

    def __post_init__(self) -> None:
        limits = {
            "dimensions": (2, MAX_DIMENSIONS),
            "negatives": (1, 100),
            "samples": (1, 10**13),
            "rate": (1e-6, 1),
            "hops": (1, 100),
            "sharing": (1, 512),
            "smoothing": (0, 100),
            "seed": (0, 2**63),
            "threads": (1, 1024),
        }
        for name, (least, most) in limits.items():
            value = getattr(self, name)
            if value is not None and not least <= value <= most:
                raise KgpError(f"{name} must be between {least:,} and {most:,}, not {value:,}")

    def widths(self) -> dict[Order, int]:
        """The orders to train, with the dimensions of each."""
        if self.order != Order.BOTH:
            return {Order(self.order): self.dimensions}
        half = self.dimensions // 2
        return {Order.FIRST: half, Order.SECOND: self.dimensions - half}

    def samples_for(self, papers: int, edges: int) -> int:
        # Vectors start near zero, and at a lower rate need more samples to get going.
        slowness = min(8, max(1, (DEFAULT.rate / self.rate) ** 1.5))
        return self.samples or round((200 * papers + 20 * edges) * slowness)


DEFAULT = LineSettings()
PUBLISHED = LineSettings(rate=0.025, hops=1, sharing=1, smoothing=0, hold_out=False)
