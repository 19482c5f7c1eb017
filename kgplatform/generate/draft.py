"""The draft of a review, in which every claim points at its evidence."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from kgplatform.document import Box
from kgplatform.generate.recommendation import Recommendation

SECTIONS = ("summary", "strengths", "weaknesses", "questions")
NOTICE = (
    "This draft is a machine's first pass for a person to check. Read the evidence before keeping a comment."
)


class Evidence(Struct, frozen=True):
    """A passage of the paper under review or, with `paper_id`, another work in the library."""

    # Word for word, but for runs of white space; for another work, its title.
    quote: str
    # "Abstract", "References", or the heading above the passage.
    place: str | None = None
    # The element's position in the paper, which is its index in `Document.blocks`.
    element: int | None = None
    page: int | None = None
    bbox: Box | None = None
    paper_id: str | None = None


class Comment(Struct, frozen=True):
    text: str
    # A fact is supported by its evidence. An opinion or a question only concerns it.
    kind: Literal["fact", "opinion", "question"]
    evidence: tuple[Evidence, ...]


class Finding(Struct, frozen=True):
    """Computed from the paper and the graph, not written by the model."""

    kind: str
    text: str
    evidence: tuple[Evidence, ...]


class Draft(Struct, frozen=True):
    source: str
    title: str | None
    # None for a file that is not stored.
    paper_id: str | None
    summary: tuple[Comment, ...]
    strengths: tuple[Comment, ...]
    weaknesses: tuple[Comment, ...]
    questions: tuple[Comment, ...]
    # The most important first.
    findings: tuple[Finding, ...]
    recommendation: Recommendation
    # What could not be checked, and how to make it possible.
    not_checked: tuple[str, ...]
    notice: str = NOTICE

    def remarks(self) -> Iterator[tuple[str, Comment | Finding]]:
        """Every comment and finding, after the name of its section."""
        for section in (*SECTIONS, "findings"):
            for remark in getattr(self, section):
                yield section, remark
