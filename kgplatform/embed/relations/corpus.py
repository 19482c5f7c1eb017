"""The graph's papers, encoded and split into those for training and those held out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from kgplatform.cypher.graph import Graph
from kgplatform.cypher.papers import read_papers
from kgplatform.cypher.relations import papers_with_summary, papers_with_text, read_summaries
from kgplatform.embed.relations.elements import Elements, element_texts, encode_paper, summary_text
from kgplatform.embed.relations.settings import Encoder, Settings
from kgplatform.embed.text_vectors import SentenceEncoder, TextEncoder, WordEncoder
from kgplatform.errors import KgpError
from kgplatform.progress import progress

# One to train on and one to hold out.
FEWEST_PAPERS = 2
_HELD_OUT_SHARE = 0.15
_MOST_HELD_OUT = 600


@dataclass(frozen=True)
class Corpus:
    encoder: TextEncoder
    # By paper id. The held-out papers had no part in the word vectors either.
    training: dict[str, Elements]
    held_out: dict[str, Elements]


def read_corpus(graph: Graph, settings: Settings, most_papers: int | None = None) -> Corpus:
    paper_ids = _shuffled(papers_with_text(graph), settings)[:most_papers]
    if len(paper_ids) < FEWEST_PAPERS:
        raise KgpError(
            f"sub-relations need at least {FEWEST_PAPERS} papers with full text, and the graph has "
            f"{len(paper_ids)}; add some with `kgp ingest`"
        )
    count = min(max(1, round(_HELD_OUT_SHARE * len(paper_ids))), _MOST_HELD_OUT)
    held_out, training = paper_ids[:count], paper_ids[count:]
    encoder = fit_encoder(graph, training, settings)

    def encode(ids: list[str]) -> dict[str, Elements]:
        papers = progress(read_papers(graph, ids), label="Encoding", total=len(ids), unit="paper")
        return {paper.id: encode_paper(paper.document, encoder) for paper in papers}

    return Corpus(encoder, encode(training), encode(held_out))


def fit_encoder(graph: Graph, paper_ids: Sequence[str], settings: Settings) -> TextEncoder:
    """Word vectors come from these full texts and then, while words are wanted, from titles and abstracts."""
    if settings.encoder is Encoder.SENTENCES:
        return SentenceEncoder(settings.sentence_model)

    def texts() -> Iterator[str]:
        for paper in read_papers(graph, paper_ids):
            yield from element_texts(paper.document)
        for batch in read_summaries(graph, _shuffled(papers_with_summary(graph), settings)):
            yield from (summary_text(paper.title, paper.abstract) for paper in batch)

    return WordEncoder.fit(texts(), settings.dimensions, settings.seed)


def _shuffled(ids: list[str], settings: Settings) -> list[str]:
    np.random.default_rng(settings.seed).shuffle(ids)
    return ids
