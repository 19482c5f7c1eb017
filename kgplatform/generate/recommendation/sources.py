"""Finding decided papers to train and cross-validate on."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from kgplatform.cypher.graph import connect
from kgplatform.cypher.judged import decided_ids
from kgplatform.cypher.papers import read_papers as read_stored
from kgplatform.generate.recommendation.training import Example, read_examples
from kgplatform.ingest.reading import ReadReport, read_papers


def find_examples(paths: Sequence[Path], report: ReadReport, workers: int | None) -> list[Example]:
    """From files and folders, or from the graph if there are none."""
    if paths:
        return read_examples(read_papers(paths, report, workers))
    with connect() as graph:
        return read_examples(paper.document for paper in read_stored(graph, decided_ids(graph)))
