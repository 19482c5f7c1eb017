"""Scoring a model on labelled abstracts, beside a look-up of the training set's names."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from kgplatform.ingest.concepts.annotation import Annotation, Example, Mention, Passage, Relation, Span
from kgplatform.ingest.concepts.beliefs import WIDEST_SPAN
from kgplatform.ingest.concepts.dygie import read_examples, split_file
from kgplatform.ingest.concepts.extractor import Extractor, active_extractor
from kgplatform.ingest.concepts.scoring import score

Phrase = tuple[str, ...]


class LookUp:
    """Labels a name, and the words between two names, as the training set mostly does."""

    def __init__(self, examples: Sequence[Example]) -> None:
        names: dict[Phrase, Counter[Any]] = defaultdict(Counter)
        joins: dict[Phrase, Counter[Any]] = defaultdict(Counter)
        for passage, annotation in examples:
            types = {mention.span: mention.type for mention in annotation.mentions}
            for span in _spans(passage):
                names[_phrase(passage, *span)][types.get(span)] += 1
            kinds = {frozenset((r.head, r.tail)): (r.type, r.head < r.tail) for r in annotation.relations}
            for a, b in pairwise(sorted(types)):
                joins[_phrase(passage, a[1] + 1, b[0] - 1)][kinds.get(frozenset((a, b)))] += 1
        self._names, self._joins = (
            {phrase: votes.most_common(1)[0][0] for phrase, votes in seen.items()} for seen in (names, joins)
        )

    def annotate(self, passage: Passage) -> Annotation:
        mentions: list[Mention] = []
        same: dict[Phrase, list[Span]] = defaultdict(list)
        for span in _spans(passage):
            name = _phrase(passage, *span)
            if (kind := self._names.get(name)) and not (mentions and mentions[-1].span[1] >= span[0]):
                mentions.append(Mention(span, kind))
                same[name].append(span)
        relations = []
        for a, b in pairwise(mention.span for mention in mentions):
            if join := self._joins.get(_phrase(passage, a[1] + 1, b[0] - 1)):
                relations.append(Relation(a, b, join[0]) if join[1] else Relation(b, a, join[0]))
        return Annotation(mentions, relations, [spans for spans in same.values() if len(spans) > 1])


def evaluate(data: Path, model: Path | None = None) -> list[dict[str, Any]]:
    """A row for each system and measure. The look-up needs a training file in the same folder."""
    path = split_file(data, "dev")
    passages, gold = zip(*read_examples(path), strict=True)
    systems = {"model": list((Extractor(model) if model else active_extractor()).annotate(passages))}
    if (training := path.with_name(f"train{path.suffix}")).is_file():
        systems["look-up"] = list(map(LookUp(read_examples(training)).annotate, passages))
    return [
        {"system": system, "measure": measure, **result._asdict()}
        for system, predicted in systems.items()
        for measure, result in score(predicted, gold).items()
    ]


def _spans(passage: Passage) -> Iterator[Span]:
    """In reading order, the longest first."""
    count = len(passage.words)
    return ((a, b) for a in range(count) for b in reversed(range(a, min(a + WIDEST_SPAN, count))))


def _phrase(passage: Passage, first: int, last: int) -> Phrase:
    return tuple(word.lower() for word in passage.words[first : last + 1])
