"""A blinded paper as a graph of bounded size."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

import numpy as np
import scipy.sparse
from msgspec.structs import replace
from sklearn.feature_extraction.text import HashingVectorizer

from kgplatform.blinding import blind, is_blank
from kgplatform.document import Document, Kind
from kgplatform.embed.relations.elements import Indices, encode_paper, summary_text
from kgplatform.embed.relations.refiner import Refiner
from kgplatform.embed.text_vectors import Vectors, content_words

_MOST_EDGES = 512
COUNTS = 9
# The first of them: sections, figures and references.
BASELINE_COUNTS = 3
_WORD_COUNTER = HashingVectorizer(
    analyzer=content_words, n_features=2**17, alternate_sign=False, norm=None, dtype=np.float32
)


@dataclass(frozen=True)
class PaperGraph:
    # [nodes, inputs]: the paper itself, then its elements, neighbours averaged where there are too many.
    nodes: Vectors
    # [ends, inputs]: the elements at the ends of the edges, unaveraged, for the scorer.
    ends: Vectors
    # [dimensions]: the mean vector of the whole paper.
    topic: Vectors
    # [ends]: the node that holds each.
    node_of_end: Indices
    # [edges, 3], into `ends`.
    triples: Indices
    # log(1 + count) of things in the paper.
    counts: Vectors
    # [1, hashed words]: how often each occurs.
    words: scipy.sparse.csr_matrix


def blinded(document: Document) -> Document:
    """The paper without what leaks its fate, and without the gaps where that stood."""
    paper = blind(document)
    kept = [position for position, block in enumerate(paper.blocks) if not is_blank(block)]
    moved: dict[int | None, int] = {old: new for new, old in enumerate(kept)}
    blocks = [
        replace(
            block,
            caption_of=moved.get(block.caption_of),
            cross_references=tuple(
                replace(marker, target=moved.get(marker.target)) for marker in block.cross_references
            ),
        )
        for block in (paper.blocks[position] for position in kept)
    ]
    return replace(paper, blocks=tuple(blocks))


def _counts(paper: Document) -> Vectors:
    kinds = Counter(block.kind for block in paper.blocks)
    counts = [
        kinds[Kind.HEADING],
        kinds[Kind.FIGURE],
        len(paper.references),
        kinds[Kind.TABLE],
        kinds[Kind.FORMULA],
        kinds[Kind.PARAGRAPH],
        sum(len(block.text.split()) for block in paper.blocks),
        sum(len(block.citations) for block in paper.blocks),
        sum(len(block.cross_references) for block in paper.blocks),
    ]
    return np.log1p(counts, dtype=np.float32)


def paper_graph(document: Document, refiner: Refiner, max_nodes: int) -> PaperGraph:
    paper = blinded(document)
    elements = encode_paper(paper, refiner.encoder)
    count = len(paper.blocks)
    node_of = np.append(0, 1 + np.arange(count) * min(count, max_nodes - 1) // max(count, 1))
    sizes = np.bincount(node_of)
    nodes = (np.add.reduceat(elements.features, sizes.cumsum() - sizes) / sizes[:, None]).astype(np.float32)

    triples = np.concatenate([elements.triples, refiner.inferred(elements).triples])
    if len(triples) > _MOST_EDGES:
        triples = np.random.default_rng(0).choice(triples, _MOST_EDGES, replace=False)
    ends = np.unique(triples[:, ::2])
    triples[:, ::2] = ends.searchsorted(triples[:, ::2])
    text = " ".join([summary_text(paper.title, paper.abstract), *(block.text for block in paper.blocks)])
    words = _WORD_COUNTER.transform([text])
    return PaperGraph(
        nodes, elements.features[ends], elements.topics[0], node_of[ends], triples, _counts(paper), words
    )
