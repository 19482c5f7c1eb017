import networkx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgplatform.analysis.pagerank import pagerank
from kgplatform.analysis.saved import run_saved
from kgplatform.cypher.store import store_documents
from kgplatform.document import Document, Reference


@settings(max_examples=30)
@given(st.sets(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=1))
def test_ranks_are_those_of_networkx(edges):
    network = networkx.DiGraph(list(edges))
    network.add_nodes_from(range(10))
    expected = networkx.pagerank(network, tol=1e-12, max_iter=1000)
    citing, cited = np.array(list(edges)).T
    assert pagerank(citing, cited, 10) == pytest.approx([expected[node] for node in range(10)], abs=1e-6)


def test_a_citation_from_a_well_cited_paper_counts_more(graph):
    assert run_saved(graph, "pagerank").rows == []
    cites = {"hub": ["root"], **{f"fan{n}": ["hub"] for n in range(3)}, "x": ["other"], "y": ["other"]}
    documents = [
        Document("edges", id=a, references=tuple(Reference(id=b) for b in bs)) for a, bs in cites.items()
    ]
    store_documents(graph, documents)
    expected = networkx.pagerank(networkx.DiGraph(cites), tol=1e-12, max_iter=1000)
    rows = run_saved(graph, "pagerank").rows
    assert [(row["id"], row["citations"]) for row in rows[:3]] == [("root", 1), ("hub", 3), ("other", 2)]
    assert {row["id"]: row["pagerank"] for row in rows} == pytest.approx(expected, abs=1e-6)
