"""Every metric of one system, for each paper."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from statistics import fmean

import numpy as np

from kgplatform.document import Document
from kgplatform.generate.metrics import aspects, repetition
from kgplatform.generate.metrics.aspects import AspectTagger, Tag
from kgplatform.generate.metrics.systems import System, Written
from kgplatform.generate.rouge import ngrams, rouge

METRICS = (
    *("rouge_1", "rouge_2", "critique_rouge_1", "critique_rouge_2"),
    *("aspect_coverage", "aspect_recall", "recommendation_accuracy"),
    *("words", "self_repetition", "cross_repetition"),
)
VERDICTS = {"accept": 1, "reject": -1}

_Figures = Iterator[tuple[str, float | None]]


class Scorer:
    def __init__(self, documents: Sequence[Document], human: System, tagger: AspectTagger | None) -> None:
        self._human = human
        self._tagger = tagger
        self._decisions = [VERDICTS.get(document.decision or "") for document in documents]
        self._meta_reviews = ["\n".join(r.text for r in d.reviews if r.is_meta) for d in documents]
        self._ngrams = cache(ngrams)
        self._phrases = cache(repetition.phrases)
        self._tags: dict[str, list[Tag]] = {}
        self._tag(self._meta_reviews)

    def score(self, system: System) -> dict[str, np.ndarray]:
        """By metric, the mean over what the system wrote on each paper; NaN where it does not apply."""
        self._tag(written.text for paper in system for written in paper if written.text is not None)
        scores = {metric: np.full(len(system), np.nan) for metric in METRICS}
        for paper, reviews in enumerate(system):
            figures = [dict(self._figures(system, paper, written)) for written in reviews]
            for metric in METRICS:
                if known := [value for found in figures if (value := found.get(metric)) is not None]:
                    scores[metric][paper] = fmean(known) * (1 if metric == "words" else 100)
        return scores

    def tags(self, system: System) -> list[list[Tag]]:
        """All of each paper's tags, for a system that has been scored."""
        return [[tag for w in paper if w.text is not None for tag in self._tags[w.text]] for paper in system]

    def _tag(self, texts: Iterable[str]) -> None:
        if self._tagger:
            new = list(set(texts) - self._tags.keys())
            self._tags.update(zip(new, self._tagger.tag_reviews(new), strict=True))

    def _figures(self, system: System, paper: int, written: Written) -> _Figures:
        if written.verdict is not None and (decision := self._decisions[paper]):
            yield "recommendation_accuracy", written.verdict * decision
        if written.text is None:
            return
        yield from self._rouge("rouge", paper, written, lambda review: review.text)
        yield from self._rouge("critique_rouge", paper, written, lambda review: review.critique)
        if self._tagger:
            tags = self._tags[written.text]
            yield "aspect_coverage", aspects.coverage(tags)
            yield "aspect_recall", aspects.recall(tags, self._tags[self._meta_reviews[paper]])
        yield "words", len(written.text.split())
        own = self._phrases(written.text)
        following = range(paper + 1, paper + min(len(system), repetition.OTHER_PAPERS + 1))
        others = [self._phrases(system[other % len(system)][0].text or "") for other in following]
        yield "self_repetition", repetition.self_repetition(own)
        yield "cross_repetition", repetition.cross_repetition(own, others)

    def _rouge(
        self, name: str, paper: int, written: Written, part: Callable[[Written], str | None]
    ) -> _Figures:
        # A human review is scored against the paper's other reviews.
        references = [text for other in self._human[paper] if other is not written and (text := part(other))]
        if references and (own := part(written)) is not None:
            scores = rouge(self._ngrams(own), [self._ngrams(reference) for reference in references])
            yield f"{name}_1", scores.unigram
            yield f"{name}_2", scores.bigram
