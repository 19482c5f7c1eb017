"""Citation vectors in coordinates that every library shares.

LINE's axes are arbitrary, so a model trained on one run's vectors reads another's as noise. Words are the
same everywhere. Each run therefore stores a ridge regression from its vectors to the papers' titles, and
a vector's shared coordinates are the title that the regression expects there.

Trained reviewers depend on this space: any change to `title_vectors` makes their weights wrong.
"""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from kgplatform.cypher.citation_vectors import RUN_KIND, one_run, read_vectors
from kgplatform.cypher.runs import read_model
from kgplatform.text import plain_words
from kgplatform.vectors import unit

if TYPE_CHECKING:
    from kgplatform.cypher.graph import Graph

SHARED_DIMENSIONS = 128

_FEWEST_TITLES = 10
_MOST_TITLES = 100_000
# Relative to the vectors' mean variance. It mutes the weak directions, which differ most between runs.
_RIDGE = 1.0
# "Network", "networks" and "networked" are one word.
_STEM_LETTERS = 6
_IGNORED = frozenset(
    {"an", "and", "are", "as", "at", "by", "for", "from", "in", "is", "its", "of", "on", "the", "to", "via"}
    | {"with", "without", "using", "towards", "through", "based"}
)
_STORED = np.dtype("<f4")


def title_vectors(titles: Sequence[str]) -> np.ndarray:
    """(titles, SHARED_DIMENSIONS): the unit-length sum of each title's words, or zeros without any.

    A word is the signs of its hash, which need no model and are the same on every machine.
    """
    signs: dict[str, np.ndarray] = {}
    vectors = np.zeros((len(titles), SHARED_DIMENSIONS), np.float32)
    for vector, title in zip(vectors, titles, strict=True):
        words = [word for word in plain_words(title) if len(word) > 1 and word not in _IGNORED]
        for stem in {word.removesuffix("s")[:_STEM_LETTERS] for word in words}:
            if stem not in signs:
                digest = hashlib.shake_128(stem.encode()).digest(SHARED_DIMENSIONS // 8)
                signs[stem] = np.unpackbits(np.frombuffer(digest, np.uint8)).astype(np.float32) * 2 - 1
            vector += signs[stem]
    return unit(vectors)


def fit_alignment(vectors: np.ndarray, titles: Sequence[str | None]) -> bytes:
    """The affine map from `vectors` to their titles, to store with the run. Empty with too few titles."""
    titled = [row for row, title in enumerate(titles) if title]
    titled = titled[:: len(titled) // _MOST_TITLES + 1]
    targets = title_vectors([str(titles[row]) for row in titled])
    has_words = targets.any(axis=1)
    if has_words.sum() < _FEWEST_TITLES:
        return b""
    sources, targets = vectors[titled][has_words], targets[has_words]
    centre = sources.mean(axis=0)
    sources -= centre
    # W = (X'X + λI)^-1 X'Y. Rotating X rotates W back, so the axes that LINE happened to choose drop out.
    gram = (sources.T @ sources).astype(float)
    penalty = _RIDGE * gram.diagonal().mean() + 1e-6
    weights = np.linalg.solve(gram + penalty * np.eye(len(gram)), sources.T @ targets)
    return np.vstack([weights, targets.mean(axis=0) - centre @ weights]).astype(_STORED).tobytes()


def to_shared(vectors: np.ndarray, alignment: bytes) -> np.ndarray:
    """(..., dimensions) vectors of a run as (..., SHARED_DIMENSIONS) unit vectors."""
    affine = np.frombuffer(alignment, _STORED).reshape(-1, SHARED_DIMENSIONS)
    return unit(vectors @ affine[:-1] + affine[-1])


def shared_citation_vectors(
    graph: Graph, cited_ids: Sequence[Sequence[str]]
) -> list[tuple[float, ...] | None]:
    """For each list of references, the mean of their citation vectors in shared coordinates.

    None where no reference has a vector, or the last run saw too few titles.
    """
    with one_run(graph):
        alignment = read_model(graph, RUN_KIND)
        vectors = read_vectors(graph, chain.from_iterable(cited_ids)) if alignment else {}
    known = ([vectors[paper] for paper in sorted(set(ids)) if paper in vectors] for ids in cited_ids)
    return [tuple(to_shared(np.mean(rows, axis=0), alignment).tolist()) if rows else None for rows in known]
