"""Choosing the passages that teachers label for a student."""

from __future__ import annotations

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from kgplatform.document import Document, Kind
from kgplatform.ingest.concepts.annotation import GENERIC, Example, Passage
from kgplatform.ingest.concepts.words import split_text

_PARAGRAPHS = 15_000
# A paper's opening paragraphs read most like an abstract.
_OPENING = 14
_PARAGRAPH_CHARACTERS = range(300, 1400)
_VARIANTS = 12
_SWAP_CHANCE = 0.5


def unlabelled_passages(
    documents: Iterable[Document], examples: Sequence[Example], seed: int
) -> list[Passage]:
    """All abstracts, the paragraphs whose words are most like the examples', and variants of the examples."""
    abstracts: dict[str, Passage] = {}
    paragraphs: dict[str, Passage] = {}
    for document in documents:
        if document.abstract:
            abstracts[document.abstract] = split_text(
                f"{document.title or ''}\n\n{document.abstract}"
            ).passage
        opening = [block.text for block in document.blocks if block.kind is Kind.PARAGRAPH][:_OPENING]
        paragraphs |= {
            text: split_text(text).passage for text in opening if len(text) in _PARAGRAPH_CHARACTERS
        }
    passages = [
        *abstracts.values(),
        *_most_alike([passage for passage in paragraphs.values() if passage.words], examples),
        *_variants(examples, random.Random(seed)),
    ]
    return [passage for passage in passages if passage.words]


def _most_alike(pool: Sequence[Passage], examples: Sequence[Example]) -> list[Passage]:
    """By the difference in unigram cross-entropy between the examples and the pool (Moore-Lewis)."""
    wanted = Counter(word.lower() for example in examples for word in example.passage.words)
    offered = Counter(word.lower() for passage in pool for word in passage.words)
    scale = wanted.total() / max(offered.total(), 1)
    gain = {word: math.log((wanted[word] + 1) / (scale * count + 1)) for word, count in offered.items()}
    return sorted(pool, key=lambda p: -sum(gain[word.lower()] for word in p.words) / len(p.words))[
        :_PARAGRAPHS
    ]


def _variants(examples: Sequence[Example], generator: random.Random) -> list[Passage]:
    """The examples with some names swapped for others of the same type: new text in the right style."""
    names = defaultdict(list)
    for passage, annotation in examples:
        for (first, last), kind, _ in annotation.mentions:
            names[kind].append(passage.words[first : last + 1])

    variants = []
    for passage, annotation in list(examples) * _VARIANTS:
        slots = [[word] for word in passage.words]
        swaps: dict[tuple[str, ...], list[str] | None] = {}
        free = 0
        for (first, last), kind, _ in sorted(annotation.mentions):
            swap = generator.choice(names[kind]) if generator.random() < _SWAP_CHANCE else None
            # A name that recurs gets the same stand-in, so that coreference survives.
            swap = swaps.setdefault(tuple(passage.words[first : last + 1]), swap)
            if swap and kind != GENERIC and first >= free:
                slots[first : last + 1] = [swap] + [[]] * (last - first)
                free = last + 1
        sentences: list[list[str]] = [[] for _ in passage.sentences]
        for sentence, words in zip(passage.sentence_of, slots, strict=True):
            sentences[sentence] += words
        variants.append(Passage(sentences))
    return variants
