"""Training the reviewer on the papers and reviews of a library."""

from __future__ import annotations

import os
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from kgplatform.context import stored_subgraphs
from kgplatform.cypher.graph import Graph
from kgplatform.cypher.reviewer import read_review_texts
from kgplatform.embed.coordinates import SHARED_DIMENSIONS
from kgplatform.errors import KgpError
from kgplatform.generate.reviewer.card import Card, fingerprint
from kgplatform.generate.reviewer.examples import Encoder
from kgplatform.generate.reviewer.fitting import check_enough, train_on_examples
from kgplatform.generate.reviewer.recipe import Recipe
from kgplatform.generate.reviewer.storage import read_config, read_tokenizer
from kgplatform.generate.reviewer.wording import common_stems
from kgplatform.progress import progress
from kgplatform.subgraph import Subgraph

_PAPERS_PER_READ = 200


def train_reviewer(graph: Graph, recipe: Recipe, output: Path) -> Card:
    """Writes the model to `output`. A run that was stopped goes on when it is started again."""
    _check_writable(output)
    if Path(recipe.base).is_dir():
        recipe = recipe.but(base=str(Path(recipe.base).resolve()))
    reviews = read_review_texts(graph)
    check_enough(len(reviews))
    common = common_stems(" ".join(texts) for texts in reviews.values())
    longest = read_config(recipe.base).max_position_embeddings
    encoder = Encoder(recipe, read_tokenizer(recipe.base), longest, SHARED_DIMENSIONS, common)
    # The same for every seed, so that runs can be compared on the same held-out papers.
    chosen = random.Random(0).sample(sorted(reviews), len(reviews))[: recipe.papers]
    subgraphs = progress(_subgraphs(graph, chosen), label="Reading", total=len(chosen), unit="paper")
    examples = [(fingerprint(subgraph.document), encoder.example(subgraph)) for subgraph in subgraphs]
    return train_on_examples(examples, recipe, common, output)


def _subgraphs(graph: Graph, paper_ids: Sequence[str]) -> Iterator[Subgraph]:
    for start in range(0, len(paper_ids), _PAPERS_PER_READ):
        yield from stored_subgraphs(graph, paper_ids[start : start + _PAPERS_PER_READ])


def _check_writable(output: Path) -> None:
    """Before the hours of training, not after."""
    for folder in (output, output.parent):
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        if not nearest.is_dir() or not os.access(nearest, os.W_OK):
            raise KgpError(f"cannot write the model to {output}: {nearest} is not a writable folder")
