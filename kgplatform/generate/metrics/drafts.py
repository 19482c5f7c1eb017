"""Drafts to score: read from JSON lines, or written by a model."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

import msgspec

from kgplatform.cypher.graph import connect
from kgplatform.errors import InputError
from kgplatform.generate.metrics.papers import Paper
from kgplatform.generate.metrics.scoring import VERDICTS
from kgplatform.generate.metrics.systems import Written, from_sections
from kgplatform.generate.reviewer.review_text import SECTIONS
from kgplatform.ingest.files import read_text
from kgplatform.progress import progress
from kgplatform.subgraph import Subgraph


class _Comment(msgspec.Struct):
    text: str


class _Recommendation(msgspec.Struct):
    verdict: Literal["accept", "reject"]


_Points = Sequence[str | _Comment]


class SavedDraft(msgspec.Struct, omit_defaults=True):
    """A line of a drafts file. The output of `kgp review --json` is such a file."""

    summary: _Points
    strengths: _Points
    weaknesses: _Points
    questions: _Points
    id: str | None = None
    paper_id: str | None = None
    source: str | None = None
    recommendation: _Recommendation | None = None

    @property
    def names(self) -> list[str]:
        return [name for name in (self.id, self.paper_id, self.source, Path(self.source or "").stem) if name]

    def written(self) -> Written:
        sections = {
            name: [point if isinstance(point, str) else point.text for point in getattr(self, name)]
            for name in SECTIONS
        }
        return from_sections(sections, VERDICTS[self.recommendation.verdict] if self.recommendation else None)


def read_drafts(file: Path) -> list[SavedDraft]:
    drafts = []
    for number, line in enumerate(read_text(file).split("\n"), start=1):
        if not line.strip():
            continue
        try:
            drafts.append(msgspec.json.decode(line, type=SavedDraft))
        except msgspec.DecodeError as error:
            raise InputError(file, f"line {number} is not a draft: {error}") from error
        if not drafts[-1].names:
            raise InputError(file, f"line {number} names no paper; it needs an id or a source")
    return drafts


def match_drafts(file: Path, drafts: Sequence[SavedDraft], papers: Sequence[Paper]) -> dict[int, Written]:
    """By the index of their paper. A name that several papers share, such as `main`, matches none."""
    uses = Counter(name for paper in papers for name in set(paper.names))
    indices = {name: index for index, paper in enumerate(papers) for name in paper.names if uses[name] == 1}
    matched = {}
    for draft in drafts:
        if name := next((name for name in draft.names if name in indices), None):
            if indices[name] in matched:
                raise InputError(file, f"it holds two drafts of {name}")
            matched[indices[name]] = draft.written()
    if not matched:
        raise InputError(file, f"none of its drafts is of one of the {len(papers)} held-out papers")
    return matched


def subgraphs(papers: Sequence[Paper]) -> list[Subgraph]:
    from kgplatform.context import file_subgraphs, stored_subgraphs

    with connect() as graph:
        if stored_ids := [paper.stored_id for paper in papers if paper.stored_id]:
            return list(stored_subgraphs(graph, stored_ids))
        return list(file_subgraphs(graph, [paper.document for paper in papers]))


def write_drafts(folder: Path, papers: Sequence[Paper], inputs: Sequence[Subgraph]) -> Iterator[SavedDraft]:
    from kgplatform.generate.checks.comments import Checker
    from kgplatform.generate.reviewer.drafting import Reviewer

    reviewer = Reviewer.load(folder)
    for paper, subgraph in progress(list(zip(papers, inputs, strict=True)), label=folder.name, unit="draft"):
        # As `kgp review` gives it, after the checks.
        checker = Checker(subgraph.document)
        comments = checker.comments(reviewer.write(subgraph, checker.keep))
        sections = {name: [comment.text for comment in comments[name]] for name in SECTIONS}
        yield msgspec.convert({**sections, "id": paper.names[0]}, SavedDraft)


def saving(drafts: Iterator[SavedDraft], file: Path) -> Iterator[SavedDraft]:
    """Writes each draft as it comes, so that an interrupted run keeps them."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        lines = file.open("xb", buffering=0)
    except OSError as error:
        raise InputError(file, f"cannot save the drafts here: {error.strerror}") from error
    with lines:
        for draft in drafts:
            lines.write(msgspec.json.encode(draft) + b"\n")
            yield draft
