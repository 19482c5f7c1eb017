"""From examples to a trained model's folder."""

from __future__ import annotations

import hashlib
import logging
from collections.abc import Sequence
from pathlib import Path

import msgspec

from kgplatform import paths
from kgplatform.errors import KgpError
from kgplatform.generate.reviewer.card import FORMAT, Card
from kgplatform.generate.reviewer.examples import Example
from kgplatform.generate.reviewer.openings import Openings, common_openings
from kgplatform.generate.reviewer.recipe import Knowledge, Recipe
from kgplatform.generate.reviewer.storage import read_tokenizer, untrained_model, write_model
from kgplatform.generate.reviewer.training import Training

log = logging.getLogger(__name__)

FEWEST_PAPERS = 10
_MOST_HELD_OUT = 0.1


def train_on_examples(
    named: Sequence[tuple[str, Example]], recipe: Recipe, common: frozenset[str], output: Path
) -> Card:
    """Each example comes with its paper's fingerprint, whose order decides which are held out."""
    usable = sorted(((name, example) for name, example in named if example.targets), key=lambda pair: pair[0])
    check_enough(len(usable))
    names, examples = zip(*usable, strict=True)
    recipe = recipe.but(knowledge=_available_knowledge(recipe.knowledge, examples))
    held_out = min(recipe.dev_papers, int(_MOST_HELD_OUT * len(examples)))
    log.info("Training on %d papers, with %d held out", len(examples) - held_out, held_out)

    run = hashlib.sha256(msgspec.msgpack.encode([recipe, examples], enc_hook=bytes)).hexdigest()[:16]
    checkpoint = paths.home() / "checkpoints" / f"reviewer-{run}.pt"
    citation_size = len(examples[0].reading.citation_vector)
    model = untrained_model(recipe, citation_size)
    trained = Training(model, recipe, examples[held_out:], examples[:held_out]).run(checkpoint)
    openings = {} if recipe.whole_reviews else _openings(examples, recipe, common)
    losses = tuple(trained.dev_losses)
    card = Card(FORMAT, recipe, citation_size, losses, tuple(sorted(common)), openings, names)
    write_model(output, card, trained.parameters)
    checkpoint.unlink(missing_ok=True)
    return card


def _openings(examples: Sequence[Example], recipe: Recipe, common: frozenset[str]) -> Openings:
    tokenizer = read_tokenizer(recipe.base)
    return common_openings((tokenizer.decode_batch(list(map(list, e.targets))) for e in examples), common)


def check_enough(papers: int) -> None:
    if papers < FEWEST_PAPERS:
        raise KgpError(
            f"training needs at least {FEWEST_PAPERS} papers with reviews in whole sentences, and the "
            f"library has {papers}; add papers and their reviews with `kgp ingest`"
        )


def _available_knowledge(wanted: Knowledge, examples: Sequence[Example]) -> Knowledge:
    """Layers that no paper trains would be noise to a later paper that has their input."""
    citations = wanted.has_citations and any(any(e.reading.citation_vector) for e in examples)
    concepts = wanted.has_concepts and any(e.reading.entities for e in examples)
    if wanted.has_citations and not citations:
        log.warning("No paper has a citation vector (see `kgp embed citations`); training without")
    if wanted.has_concepts and not concepts:
        log.warning("No paper has concepts (see `kgp extract --pending`); training without")
    return next(
        kind for kind in Knowledge if (kind.has_citations, kind.has_concepts) == (citations, concepts)
    )
