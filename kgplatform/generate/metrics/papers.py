"""Finding reviewed papers that no model under test was trained on."""

from __future__ import annotations

from collections.abc import Sequence, Set
from pathlib import Path
from typing import NamedTuple

from kgplatform.cypher.graph import connect
from kgplatform.cypher.judged import reviewed_titles
from kgplatform.cypher.papers import read_papers as read_stored
from kgplatform.document import Document
from kgplatform.generate.metrics.systems import human_reviews
from kgplatform.generate.reviewer.card import fingerprint
from kgplatform.ingest.reading import ReadReport, read_papers


class Paper(NamedTuple):
    document: Document
    # None for a paper read from a file.
    stored_id: str | None = None

    @property
    def names(self) -> list[str]:
        """What drafts and group lists may call it, the most exact first."""
        source = self.document.source
        return [name for name in (self.stored_id, self.document.id, source, Path(source).stem) if name]


class HeldOut(NamedTuple):
    papers: list[Paper]
    # How many more were left out for having been trained on.
    trained_on: int


def held_out_files(
    paths: Sequence[Path], trained: Set[str], report: ReadReport, workers: int | None
) -> HeldOut:
    reviewed = {
        fingerprint(document): Paper(document)
        for document in read_papers(paths, report, workers)
        if human_reviews(document) and (document.has_text or document.abstract)
    }
    papers = [paper for key, paper in reviewed.items() if key not in trained]
    return HeldOut(papers, len(reviewed) - len(papers))


def held_out_stored(trained: Set[str]) -> HeldOut:
    with connect() as graph:
        titles = reviewed_titles(graph)
        # Nearly all of a library may have been trained on, so titles decide what is read in full.
        ids = [key for key, title in titles.items() if fingerprint(Document(key, title=title)) not in trained]
        stored = [Paper(paper.document, paper.id) for paper in read_stored(graph, ids)]
    papers = [p for p in stored if fingerprint(p.document) not in trained and human_reviews(p.document)]
    return HeldOut(papers, len(titles) - len(papers))
