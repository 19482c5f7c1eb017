"""All findings on one paper, the most important first."""

from __future__ import annotations

from kgplatform.cypher.graph import Graph
from kgplatform.generate.draft import Finding
from kgplatform.generate.findings.integrity import hidden_text
from kgplatform.generate.findings.paper_text import is_incomplete
from kgplatform.generate.findings.presentation import presentation_findings
from kgplatform.subgraph import Subgraph


def collect_findings(graph: Graph, subgraph: Subgraph) -> tuple[list[Finding], list[str]]:
    """The findings, and a sentence on each thing that could not be checked."""
    document = subgraph.document
    not_checked = [f"Part of the file was not read: {warning}" for warning in document.warnings]
    if not document.has_text:
        not_checked.append("Only the abstract is known, so the draft rests on that alone.")
    elif is_incomplete(document):
        not_checked.append(
            "Uncited entries and references to absent figures: part of the paper, such as an appendix that "
            "it mentions, is not in the file."
        )
    own = presentation_findings(document) if document.has_text else []
    return [*hidden_text(document), *own], not_checked
