from collections import Counter

import pytest

from kgplatform.errors import KgpError
from kgplatform.library import Library
from tests.small_library import TITLES


@pytest.fixture(scope="module")
def library(small):
    with Library() as library:
        yield library


@pytest.mark.parametrize(
    ("network", "nodes", "edges"),
    [
        ("citations", {"Paper": 7}, {"CITES": 8}),
        ("authors", {"Paper": 4, "Author": 4}, {"WROTE": 7}),
        ("concepts", {"Paper": 4, "Entity": 10}, {"MENTIONS": 13, "USED_FOR": 5, "COMPARE": 1}),
        (
            "structure",
            {"Paper": 3, "Element": 17},
            {"PARENT_OF": 17, "LEADS": 7, "CAPTIONS": 2, "REFERS_TO": 2},
        ),
    ],
)
def test_each_network_has_all_its_nodes_and_edges(library, network, nodes, edges):
    result = library.networkx(network)
    assert Counter(label for _, label in result.nodes(data="node_type")) == nodes
    assert Counter(kind for *_, kind in result.edges(data="type")) == edges


def test_a_selection_reaches_as_far_as_asked(library):
    assert list(library.networkx(papers="a", hops=0)) == ["a"]
    assert list(library.networkx(papers="a", cited=False).edges) == [("b", "a")]
    assert len(library.networkx(papers="a")) == 4
    assert len(library.networkx(papers="a", hops=99)) == 6
    assert len(library.networkx("structure", papers=["counting zebras"])) == 4


def test_tables_and_queries_come_as_frames(library):
    papers = library.table(cited=False).set_index("id")
    assert papers["title"].to_dict() == TITLES
    assert library.table("reviews", papers="b")["rating"].tolist() == [2, 8, 1]
    assert library.saved("cited_by", paper="LINE")["id"].tolist() == ["a", "b"]
    assert (
        library.dataframe("MATCH (p:Paper {id: $id}) RETURN p.year AS year", {"id": "d"})["year"][0] == 2021
    )
    with pytest.raises(KgpError, match="not one of papers, citations"):
        library.table("paper")


def test_pytorch_geometric_gets_the_same_edges_and_the_vectors(library):
    library.query(
        "MATCH (p:Paper {id: 'b'}) SET p.citation_vector = [1.0, 2.0], p.text_vector = [3.0]", write=True
    )
    data = library.pyg()
    ids = data["Paper"].id
    assert data.validate()
    pairs = data["Paper", "CITES", "Paper"].edge_index.T.tolist()
    assert {(ids[a], ids[b]) for a, b in pairs} == set(library.networkx().edges)
    assert data["Paper"].x[ids.index("b")].tolist() == [1, 2, 3]
    assert data["Paper"].x.sum() == 6
    concepts = library.pyg("concepts")
    assert concepts.validate()
    assert concepts["Entity", "USED_FOR", "Entity"].num_edges == 5
