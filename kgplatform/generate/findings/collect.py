"""All findings on one paper, the most important first."""

from __future__ import annotations

from kgplatform.cypher.graph import Graph
from kgplatform.cypher.texts import has_pages
from kgplatform.document import Document
from kgplatform.generate.draft import Finding
from kgplatform.generate.findings.comparisons import LEAST_PEERS, missing_comparisons, peers_of
from kgplatform.generate.findings.experiments import experiment_blocks
from kgplatform.generate.findings.integrity import hidden_text
from kgplatform.generate.findings.novelty import earlier_papers, novelty
from kgplatform.generate.findings.paper_text import is_incomplete
from kgplatform.generate.findings.presentation import presentation_findings
from kgplatform.generate.findings.related_work import missing_related_work
from kgplatform.subgraph import Subgraph
from kgplatform.suggestions.neighbourhood import find_neighbourhood
from kgplatform.suggestions.profile import Profile
from kgplatform.suggestions.ranking import HOW_TO_ADD, library_gap, year_note

# These may change a verdict. The other findings on presentation come last.
_FIRST = ("hidden_text", "abstract_number")
_COMPARISONS = "Missing baselines, datasets and metrics"


def collect_findings(graph: Graph, subgraph: Subgraph) -> tuple[list[Finding], list[str]]:
    """The findings, and a sentence on each thing that could not be checked."""
    document = subgraph.document
    own = [*hidden_text(document), *(presentation_findings(document) if document.has_text else ())]
    from_library, gaps = _library_findings(graph, subgraph)
    first = [finding for finding in own if finding.kind in _FIRST]
    last = [finding for finding in own if finding.kind not in _FIRST]
    return [*first, *from_library, *last], [*_gaps_in(document), *gaps]


def _gaps_in(document: Document) -> list[str]:
    gaps = [f"Part of the file was not read: {warning}" for warning in document.warnings]
    if not document.has_text:
        gaps.append("Only the abstract is known, so the draft rests on that alone.")
    elif document.warnings:
        gaps.append(
            "Whatever the paper may lack or never refer to: it could be in the part that was not read."
        )
    elif is_incomplete(document):
        gaps.append(
            "Some uncited entries and references to absent figures: part of the paper, such as an "
            "appendix that it mentions, is not in the file."
        )
    elif not has_pages(document):
        gaps.append("Uncited entries and references to absent figures: these are checked only in a PDF.")
    if not document.references:
        gaps.append("Missing related work: no bibliography was read.")
    return gaps


def _library_findings(graph: Graph, subgraph: Subgraph) -> tuple[list[Finding], list[str]]:
    document = subgraph.document
    around = find_neighbourhood(graph, Profile(subgraph))
    if gap := library_gap(around):
        return [], [f"Related work, baselines, datasets, metrics and novelty: {gap}. {HOW_TO_ADD}"]
    findings: list[Finding] = []
    gaps = []
    if not document.warnings and any(experiment_blocks(document)):
        peers, task = peers_of(around, subgraph.concepts)
        if len(peers) >= LEAST_PEERS:
            findings += missing_comparisons(graph, around.profile, peers, task)
        else:
            lack = f"the library has fewer than {LEAST_PEERS} earlier full texts this close to the paper"
            gaps.append(f"{_COMPARISONS}: {lack}. {HOW_TO_ADD}")
    if document.references and not document.warnings:
        findings += missing_related_work(graph, around)
    if earlier_papers(around):
        findings += novelty(graph, around, subgraph.concepts)
    else:
        gaps.append(
            f"Novelty: the library's papers on this subject are all later than {around.profile.year}."
        )
    if note := year_note(around):
        gaps.append(note)
    return findings, gaps
