"""What each sub-relation stands for, told by the pairs that are typical of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from kgplatform.embed.relations.elements import KINDS, RELATIONS, Elements, join
from kgplatform.embed.relations.model import RelationModel

_KIND_PAIRS = 3
_EXAMPLES = 3


class Example(Struct, frozen=True):
    """Positions and not text, so that removing a paper leaves none of it behind. -1 is the paper."""

    paper_id: str
    head: int
    tail: int


class Meaning(Struct, frozen=True):
    relation: str
    sub_relation: int
    # Of the parent relation's edges.
    share: float
    # The commonest kinds of head and tail, such as "paragraph → figure", with their share.
    kinds: dict[str, float]
    examples: list[Example]


def describe(model: RelationModel, paper_ids: Sequence[str], papers: Sequence[Elements]) -> list[Meaning]:
    elements = join(papers)
    heads, relations, tails = elements.triples.T
    scores = model.score(elements, elements.triples)
    clarity, chosen = (values.numpy() for values in scores.softmax(dim=1).max(dim=1))
    typicality = clarity * model.aggregate(scores).sigmoid().numpy()
    names = np.array([f"{KINDS[head]} → {KINDS[tail]}" for head, tail in elements.kinds[np.c_[heads, tails]]])
    positions = np.concatenate([np.arange(len(paper.kinds)) - 1 for paper in papers]).tolist()

    meanings = []
    for relation in np.unique(relations):
        for sub_relation in range(scores.shape[1]):
            rows = np.flatnonzero((relations == relation) & (chosen == sub_relation))
            common = Counter(names[rows].tolist()).most_common(_KIND_PAIRS)
            examples: dict[str, Example] = {}
            for row in rows[np.argsort(-typicality[rows])]:
                if names[row] == common[0][0] and len(examples) < _EXAMPLES:
                    paper_id = paper_ids[elements.papers[heads[row]]]
                    # One from each paper.
                    examples.setdefault(
                        paper_id, Example(paper_id, positions[heads[row]], positions[tails[row]])
                    )
            share = len(rows) / int((relations == relation).sum())
            kinds = {name: count / len(rows) for name, count in common}
            meanings.append(Meaning(RELATIONS[relation], sub_relation, share, kinds, [*examples.values()]))
    return meanings
