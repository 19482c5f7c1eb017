"""A paper as the models see it. Node 0 is the paper itself, and node i + 1 is block i."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kgplatform.document import Block, Document, Kind
from kgplatform.embed.text_vectors import TextEncoder, Vectors
from kgplatform.structure import PRIMITIVE_RELATIONS, primitive_edges
from kgplatform.vectors import unit

Indices = NDArray[np.int64]

RELATIONS = PRIMITIVE_RELATIONS
REFERS_TO = RELATIONS.index("REFERS_TO")
KINDS = ("paper", *Kind)
# The kind, the length, and whether the text starts and ends in mid-sentence.
FORM_FEATURES = len(KINDS) + 3


@dataclass(frozen=True)
class Elements:
    # [nodes, dimensions + FORM_FEATURES]: content only, with nothing that tells a position.
    features: Vectors
    # [nodes], into KINDS.
    kinds: Indices
    # [edges, 3]: head node, index into RELATIONS, tail node.
    triples: Indices
    # [nodes]: which paper each node is from, where several are joined.
    papers: Indices
    # [papers, dimensions]: the mean vector of each.
    topics: Vectors

    @property
    def vectors(self) -> Vectors:
        return self.features[:, :-FORM_FEATURES]

    @property
    def text_vector(self) -> Vectors:
        """Of a single paper: its title and abstract weigh as much as all its elements together."""
        return unit(self.vectors[0] + unit(self.topics[0]))


def _without_markers(block: Block, label: str | None) -> str:
    """The text without its own number or those that it names, which would give the edges away."""
    pieces, start = [], 0
    for marker in sorted(block.cross_references, key=lambda marker: marker.start):
        pieces.append(block.text[start : marker.start])
        start = max(start, marker.end)
    text = " ".join([*pieces, block.text[start:]])
    if label and block.kind in (Kind.HEADING, Kind.CAPTION):
        words = text.split(maxsplit=2)
        text = " ".join(word for word in words if word.strip(".:()") != label)
    return text


def summary_text(title: str | None, abstract: str | None) -> str:
    return f"{title or ''} {abstract or ''}"


def element_texts(document: Document) -> list[str]:
    """The text of each node. A figure, table or formula has its caption's as well as its own."""
    blocks = document.blocks
    texts = [
        _without_markers(block, block.label if block.caption_of is None else blocks[block.caption_of].label)
        for block in blocks
    ]
    for position, block in enumerate(blocks):
        if block.caption_of is not None:
            texts[block.caption_of] = f"{texts[position]} {texts[block.caption_of]}"
    return [summary_text(document.title, document.abstract), *texts]


def encode_paper(document: Document, encoder: TextEncoder) -> Elements:
    texts = [text.strip() for text in element_texts(document)]
    kinds = np.array([0, *(KINDS.index(block.kind) for block in document.blocks)])
    form = [(np.log1p(len(text.split())) / 2 - 1.5, text[:1].islower(), text[-1:] != ".") for text in texts]
    edges = [(head + 1, RELATIONS.index(name), tail + 1) for head, name, tail in primitive_edges(document)]
    vectors = encoder.encode(texts)
    return Elements(
        features=np.hstack([vectors, np.eye(len(KINDS))[kinds], form], dtype=np.float32),
        kinds=kinds,
        triples=np.array(edges, np.int64).reshape(-1, 3),
        papers=np.zeros(len(kinds), np.int64),
        topics=vectors.mean(axis=0, keepdims=True),
    )


def join(papers: Sequence[Elements]) -> Elements:
    """Several papers as one graph."""
    sizes = [len(paper.kinds) for paper in papers]
    starts = np.cumsum([0, *sizes[:-1]])
    return Elements(
        features=np.concatenate([paper.features for paper in papers]),
        kinds=np.concatenate([paper.kinds for paper in papers]),
        triples=np.concatenate(
            [paper.triples + np.array([start, 0, start]) for paper, start in zip(papers, starts, strict=True)]
        ),
        papers=np.repeat(np.arange(len(papers)), sizes),
        topics=np.concatenate([paper.topics for paper in papers]),
    )
