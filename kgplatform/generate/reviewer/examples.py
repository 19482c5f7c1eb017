"""From a paper's subgraph to tokens."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tokenizers import Tokenizer

from kgplatform.blinding import blind
from kgplatform.document import Document
from kgplatform.generate import extraction
from kgplatform.generate.reviewer.bart import END, START
from kgplatform.generate.reviewer.batches import Reading, Tokens
from kgplatform.generate.reviewer.concept_graph import node_graph
from kgplatform.generate.reviewer.recipe import Extraction, Recipe
from kgplatform.generate.reviewer.targets import point_targets, whole_target
from kgplatform.generate.reviewer.wording import Wording
from kgplatform.subgraph import Subgraph

_NAME_TOKENS = 40
_ABSTRACT_SENTENCES = 8
_MATH = re.compile(r"\\\((.{0,400}?)\\\)|\$([^$]{1,400})\$")
_FONT_COMMAND = re.compile(r"\\(?:math|text|operatorname|emph|bm|bold)[a-z]*|[{}]|\\(?=%)")
_PLAIN_MATH = re.compile(r"[\w .,%+-]*")
_CLUTTER = re.compile(
    r" ?\[[\d,;\s–-]+\]| ?\([^()]{0,200}\b(?:19|20)\d\d[a-z]?\)|https?://\S+|\\[a-zA-Z]+|[{}*]"
)


class Example(NamedTuple):
    reading: Reading
    oracle_source: Tokens
    targets: Sequence[Tokens]


def _plain_math(match: re.Match[str]) -> str:
    bare = _FONT_COMMAND.sub("", (match[1] or match[2] or "").replace(r"\times", "x"))
    return bare if _PLAIN_MATH.fullmatch(bare) and "_" not in bare else "..."


def source_text(title: str | None, sentences: Iterable[str]) -> str:
    """The title and the sentences, without the formulas and citations that would use up the input."""
    text = " ".join([f"{title}." if title else "", *sentences])
    return " ".join(_CLUTTER.sub("", _MATH.sub(_plain_math, text)).split())


def extract(document: Document, recipe: Recipe) -> str:
    """The text that the model reads of a blinded paper."""
    with_abstract = recipe.extraction is Extraction.ABSTRACT_AND_CROSS_ENTROPY
    choose = extraction.abstract_and_cross_entropy if with_abstract else extraction.cross_entropy
    return source_text(document.title, (sentence.text for sentence in choose(document, recipe.sentences)))


class Encoder:
    """Turns papers into what one model reads and learns."""

    def __init__(
        self,
        recipe: Recipe,
        tokenizer: Tokenizer,
        longest: int,
        citation_size: int,
        common_stems: Iterable[str],
    ) -> None:
        self.recipe = recipe
        self.tokenizer = tokenizer
        self.longest = longest
        self.citation_size = citation_size
        self.common_stems = frozenset(common_stems)

    def tokens(self, text: str, longest: int | None = None) -> list[int]:
        ids = self.tokenizer.encode(text, add_special_tokens=False).ids
        return [START, *ids[: (longest or self.longest) - 2], END]

    def reading(self, subgraph: Subgraph, text: str) -> Reading:
        graph = node_graph(subgraph.document.title or "", subgraph.concepts)
        names = [tuple(self.tokens(f" {name}", _NAME_TOKENS)) for name in graph.names]
        vector = subgraph.citation_vector or (0.0,) * self.citation_size
        return Reading(array("i", self.tokens(text)), names, graph.entities, graph.edges, vector)

    def wording(self, text: str) -> Wording:
        return Wording(text, self.common_stems)

    def targets(self, reviews: Sequence[str], text: str) -> list[Tokens]:
        if self.recipe.whole_reviews:
            targets = [target for review in reviews if (target := whole_target(review))]
        else:
            wording = self.wording(text)
            targets = [target for review in reviews for target in point_targets(review, wording)]
        return [array("i", self.tokens(target)) for target in targets]

    def example(self, subgraph: Subgraph) -> Example:
        reviews = [
            review.text for review in subgraph.document.reviews if not review.is_meta and review.text.strip()
        ]
        document = blind(subgraph.document)
        text = extract(document, self.recipe)
        # As long as a real extract, so that what is learned carries over.
        limit = min(extraction.MAX_SENTENCES, self.recipe.sentences + _ABSTRACT_SENTENCES)
        oracle = extraction.oracle(document, reviews, limit) if self.recipe.oracle_share else []
        oracle_text = source_text(document.title, (sentence.text for sentence in oracle))
        return Example(
            self.reading(subgraph, text), array("i", self.tokens(oracle_text)), self.targets(reviews, text)
        )
