"""What the recommendation sees of a blinded paper: which words it uses, and whether it is thin."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from kgplatform.blinding import blind
from kgplatform.document import Document, Kind, Reference

# A backslash marks a LaTeX command, which would tell one file format from another.
_WORD = re.compile(r"(?<![\\a-z])[a-z]{2,}")
# Authors add these on the way to the camera-ready copy.
_REVISION_WORDS = frozenset(
    {"appendix", "appendices", "supplement", "supplementary", "supplemental", "reviewer", "reviewers", "iclr"}
)


class Features(NamedTuple):
    # The distinct words, hashed and sorted. Repeating a word gains a paper nothing.
    abstract: np.ndarray
    body: np.ndarray
    word_count: int
    reference_count: int

    @property
    def has_body(self) -> bool:
        return self.word_count > 0

    @property
    def sizes(self) -> np.ndarray:
        return np.log1p([self.word_count, self.reference_count])


def read_features(document: Document) -> Features:
    paper = blind(document)
    body = _WORD.findall(" ".join(b.text for b in paper.blocks if b.kind is Kind.PARAGRAPH).lower())
    return Features(
        abstract=_hashed(_WORD.findall((paper.abstract or "").lower())),
        body=_hashed(body),
        word_count=len(body),
        reference_count=sum(reference != Reference() for reference in paper.references),
    )


def _hashed(words: Iterable[str]) -> np.ndarray:
    return np.unique(
        np.array([zlib.crc32(word.encode()) for word in set(words) - _REVISION_WORDS], np.uint32)
    )


class Vocabulary(NamedTuple):
    words: np.ndarray
    idf: np.ndarray

    def encode(self, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The columns of the known words, and their weights as a vector of length one."""
        columns = np.searchsorted(self.words, words[np.isin(words, self.words, assume_unique=True)])
        return columns, self.idf[columns] / (np.linalg.norm(self.idf[columns]) or 1)

    def known_share(self, words: np.ndarray) -> float:
        return float(np.isin(words, self.words, assume_unique=True).mean()) if len(words) else 0.0


class Encoding(NamedTuple):
    """Lays features out as one sparse row: abstract words, body words, two sizes, and a flag for a body."""

    abstract: Vocabulary
    body: Vocabulary
    # The 5th and 50th percentile of each size in training, as rows.
    size_range: np.ndarray

    @property
    def width(self) -> int:
        return len(self.abstract.words) + len(self.body.words) + 3

    def encode(self, features: Features) -> tuple[np.ndarray, np.ndarray]:
        abstract_columns, abstract = self.abstract.encode(features.abstract)
        body_columns, body = self.body.encode(features.body)
        # From -1 for the thinnest papers to 0 for the median and all above it. Bulk earns nothing,
        # since accepted papers grow after the decision and today's dwarf those of the training data.
        low, median = self.size_range
        thinness = (np.clip(features.sizes, low, median) - median) / np.maximum(median - low, 1e-6)
        # No references at all means a file without its bibliography, not a paper without one.
        thinness *= (features.sizes > 0) & features.has_body
        columns = [abstract_columns, body_columns + len(self.abstract.words), np.arange(-3, 0) + self.width]
        # The factors set how hard one ridge penalty bears on each kind of feature.
        values = [0.4 * abstract, body, 0.5 * thinness, [3.0 * features.has_body]]
        return np.concatenate(columns), np.concatenate(values)
