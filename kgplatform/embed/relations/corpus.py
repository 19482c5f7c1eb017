"""The graph's papers, encoded and split into those for training and those held out."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from kgplatform.cypher.graph import Graph
from kgplatform.cypher.papers import read_papers
from kgplatform.cypher.relations import papers_with_text
from kgplatform.embed.relations.elements import Elements, element_texts, encode_paper
from kgplatform.embed.relations.settings import Encoder, Settings
from kgplatform.embed.text_vectors import SentenceEncoder, TextEncoder, WordEncoder
from kgplatform.errors import KgpError
from kgplatform.progress import progress

_HELD_OUT_SHARE = 0.15
_MOST_HELD_OUT = 600


@dataclass(frozen=True)
class Corpus:
    encoder: TextEncoder
    # By paper id. The held-out papers had no part in the word vectors either.
    training: dict[str, Elements]
    held_out: dict[str, Elements]


def read_corpus(graph: Graph, settings: Settings, most_papers: int | None = None) -> Corpus:
    paper_ids = papers_with_text(graph)
    np.random.default_rng(settings.seed).shuffle(paper_ids)
    paper_ids = paper_ids[:most_papers]
    if len(paper_ids) < 2:
        raise KgpError(
            f"sub-relations need at least 2 papers with full text, and the graph has {len(paper_ids)}; "
            "add some with `kgp ingest`"
        )
    count = min(max(1, round(_HELD_OUT_SHARE * len(paper_ids))), _MOST_HELD_OUT)
    held_out, training = paper_ids[:count], paper_ids[count:]

    encoder: TextEncoder
    if settings.encoder is Encoder.SENTENCES:
        encoder = SentenceEncoder(settings.sentence_model)
    else:
        texts = (text for paper in read_papers(graph, training) for text in element_texts(paper.document))
        encoder = WordEncoder.fit(texts, settings.dimensions, settings.seed)

    def encode(ids: list[str]) -> dict[str, Elements]:
        papers = progress(read_papers(graph, ids), label="Encoding", total=len(ids), unit="paper")
        return {paper.id: encode_paper(paper.document, encoder) for paper in papers}

    return Corpus(encoder, encode(training), encode(held_out))
