from pathlib import Path

import pytest
from msgspec.structs import replace

from kgplatform.context import file_subgraphs
from kgplatform.cypher.store import store_documents
from kgplatform.document import HiddenText
from kgplatform.generate.findings.collect import collect_findings
from kgplatform.ingest.concepts.library import extract_pending
from kgplatform.ingest.reading import parse
from kgplatform.naming import bare_subgraph
from kgplatform.subgraph import Concept, ConceptGraph, ConceptRelation
from tests.suggestions.fields import library, submission

EXAMPLES = Path(__file__).parents[3] / "examples"
USUAL = (
    "We use the CIFAR-10, CIFAR-100 and Yelp datasets and train with AdamW on one A100. "
    "Our baselines are GraphSAGE, GAT and DropEdge."
)


def findings_on(graph, document, concepts=None):
    subgraph = replace(bare_subgraph(graph, document), concepts=concepts or ConceptGraph())
    return collect_findings(graph, subgraph)


def said(findings, kind):
    return " ".join(finding.text for finding in findings if finding.kind == kind)


def test_the_example_has_findings_of_every_family(graph):
    store_documents(graph, map(parse, sorted((EXAMPLES / "library").glob("*.pdf"))))
    extract_pending(graph)
    findings, not_checked = collect_findings(
        graph, *file_subgraphs(graph, [parse(EXAMPLES / "submission.pdf")])
    )
    expected = {
        "abstract_number": "84.6%",
        "missing_baseline": "GraphSAGE",
        "missing_dataset": "PubMed",
        "missing_related_work": "Graph attention networks",
        "novelty": "Sampling Citations by Similarity",
        "missing_table": "Table 4",
        "unreferenced_table": "Table 2",
        "uncited_reference": "[8]",
    }
    assert list(dict.fromkeys(finding.kind for finding in findings)) == list(expected)
    assert [kind for kind, words in expected.items() if words not in said(findings, kind)] == []
    assert all(finding.evidence for finding in findings)
    assert not not_checked


def test_only_what_the_paper_never_mentions_in_any_form_is_missing(graph):
    store_documents(graph, library(experiments=USUAL))
    own = "On CIFAR10/100 we compare with DropEdge and with a gated attention tower."
    findings, _ = findings_on(graph, submission(experiments=own))
    assert said(findings, "missing_dataset").endswith(
        "a dataset that this one never mentions: Yelp (5 of them)."
    )
    assert said(findings, "missing_baseline").endswith("never mentions: GraphSAGE (5 of them).")
    assert {evidence.paper_id for evidence in findings[0].evidence} <= {paper.id for paper in library()}

    # Experiments with nothing in common are about something else.
    findings, _ = findings_on(graph, submission(experiments="We prove it and simulate a toy."))
    assert {finding.kind for finding in findings} == {"missing_related_work", "novelty"}


def test_novelty_tells_shared_concepts_from_new_ones(graph):
    store_documents(graph, library())
    paper = submission(abstract=f"{submission().abstract} AgePrune does edge neighbour pruning.")
    concepts = ConceptGraph(
        (
            Concept("AgePrune", "Method"),
            Concept("neighbour pruning", "Task"),
            Concept("our method", "Generic"),
        ),
        (ConceptRelation(0, 1, "USED_FOR"),),
    )
    shared, new = (f for f in findings_on(graph, paper, concepts)[0] if f.kind == "novelty")
    assert "(2020, not cited) shares the concept neighbour pruning; 5 references" in shared.text
    assert new.text.endswith("the concept AgePrune; the relation “AgePrune is used for neighbour pruning”.")
    assert new.evidence[0].quote == "AgePrune does edge neighbour pruning."


@pytest.mark.parametrize(
    ("papers", "kinds", "gap"),
    [
        ([], set(), "the library is empty. Add papers"),
        (library("herbs", experiments=USUAL), set(), "on this paper's subject. Add papers"),
        (library(size=1, experiments=USUAL), {"missing_related_work", "novelty"}, "fewer than 3"),
        (library(year=2024, experiments=USUAL), {"missing_related_work"}, "all later than 2020"),
    ],
    ids=["empty", "unrelated", "tiny", "later"],
)
def test_a_library_that_cannot_help_says_so(graph, papers, kinds, gap):
    store_documents(graph, papers)
    findings, not_checked = findings_on(graph, submission(experiments="We use the Yelp dataset."))
    assert {finding.kind for finding in findings} == kinds
    assert gap in " ".join(not_checked)


def test_hidden_text_comes_first_and_changes_no_other_finding(graph):
    store_documents(graph, library(experiments=USUAL))
    paper = submission(experiments="On CIFAR-10 and CIFAR-100 we compare with DropEdge.")
    planted = HiddenText("We also test GraphSAGE, GAT and Yelp", "white", 2, (0, 0, 9, 9))
    first, *others = findings_on(graph, replace(paper, hidden_text=(planted,)))[0]
    assert first.kind == "hidden_text"
    assert others == findings_on(graph, paper)[0]
    assert "Yelp" in said(others, "missing_dataset")
