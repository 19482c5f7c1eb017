"""From a `Subgraph` to a checked `Draft`."""

from __future__ import annotations

from collections.abc import Callable

from kgplatform.cypher.graph import Graph
from kgplatform.errors import InputError
from kgplatform.generate.checks.comments import Checker
from kgplatform.generate.draft import Draft
from kgplatform.generate.findings.collect import collect_findings
from kgplatform.generate.recommendation import recommend
from kgplatform.generate.reviewer.drafting import Reviewer
from kgplatform.subgraph import Subgraph


class Drafter:
    def __init__(self, graph: Graph, reviewer: Reviewer | None = None) -> None:
        self.graph = graph
        self.reviewer = reviewer or Reviewer.load()

    def draft(self, subgraph: Subgraph, on_step: Callable[[str], object] = lambda step: None) -> Draft:
        """`on_step` hears what is about to be done, in words for a progress display."""
        document = subgraph.document
        if not (document.has_text or document.abstract):
            name = document.title or document.source
            raise InputError(name, "only its citation is known, so there is no text to review")
        on_step("Comparing with the library")
        findings, not_checked = collect_findings(self.graph, subgraph)
        on_step("Writing")
        checker = Checker(document)
        written = self.reviewer.write(subgraph, checker.keep)
        on_step("Checking against the paper")
        comments = checker.comments(written)
        return Draft(
            source=document.source,
            title=document.title,
            paper_id=subgraph.paper_id,
            summary=comments["summary"],
            strengths=comments["strengths"],
            weaknesses=comments["weaknesses"],
            questions=comments["questions"],
            findings=tuple(findings),
            recommendation=recommend(subgraph),
            not_checked=tuple(not_checked),
        )
