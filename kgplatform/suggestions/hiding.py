"""A paper as it would be had its authors overlooked some of their references."""

from __future__ import annotations

import random

from msgspec.structs import replace

from kgplatform.document import Block
from kgplatform.subgraph import Subgraph
from kgplatform.text import squash

FOLDS = 5


def hide_references(subgraph: Subgraph, fold: int = 0, seed: int = 0) -> tuple[Subgraph, set[str]]:
    """The paper without a fifth of its entries and their markers, and those that the library knows.

    The folds of one seed hide each entry once.
    """
    document = subgraph.document
    order = list(range(len(document.references)))
    random.Random(f"{seed} {squash(document.title or '')}").shuffle(order)
    hidden = set(order[fold::FOLDS])
    kept = {old: new for new, old in enumerate(sorted(set(order) - hidden))}
    cited_ids = tuple(subgraph.cited_ids[index] for index in kept)
    document = replace(
        document,
        references=tuple(document.references[index] for index in kept),
        blocks=tuple(_without_markers(block, kept) for block in document.blocks),
    )
    known = {id for index in hidden if (id := subgraph.cited_ids[index]) and id not in cited_ids}
    return Subgraph(document, subgraph.paper_id, cited_ids), known


def _without_markers(block: Block, kept: dict[int, int]) -> Block:
    """Blanks keep the offsets. A marker that also cites a kept entry is blanked too, but stays linked."""
    text = block.text
    for start, end in {(c.start, c.end) for c in block.citations if c.reference not in kept}:
        text = text[:start] + " " * (end - start) + text[end:]
    citations = tuple(replace(c, reference=kept[c.reference]) for c in block.citations if c.reference in kept)
    return replace(block, text=text, citations=citations)
