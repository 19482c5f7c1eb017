import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import connected_components

from kgplatform.cypher import citation_vectors
from kgplatform.cypher.citation_vectors import (
    fill_citation_vectors,
    one_run,
    read_all_vectors,
    read_citations,
    replace_citation_vectors,
    spread,
)
from kgplatform.embed.line.training import undirected
from kgplatform.errors import KgpError
from tests.citation_graphs import store_citations


def set_vectors(graph, **vectors):
    values = np.array(list(vectors.values()), np.float32)
    replace_citation_vectors(graph, list(vectors), values, settings={"dimensions": 2}, scores={}, model=b"")


def stored(graph):
    return {paper: vector.tolist() for paper, vector in read_all_vectors(graph).items()}


def test_citations_are_read_in_the_order_of_ids(graph):
    assert read_citations(graph).edges.shape == (0, 2)
    store_citations(graph, {"c": ["b", "a"], "alone": [], "a": ["b"]}, {"c": "Third"})
    ids, titles, edges = read_citations(graph)
    assert (ids, titles) == (["a", "b", "c"], [None, None, "Third"])
    assert edges.tolist() == [[0, 1], [2, 0], [2, 1]]


def test_vectors_are_read_whole_across_pages(graph, monkeypatch):
    monkeypatch.setattr(citation_vectors, "_VECTORS_A_READ", 2)
    store_citations(graph, {"a": ["b", "c", "d", "e"]})
    set_vectors(graph, a=[1, 0], b=[2, 0], d=[3, 0], e=[4, 0])
    assert stored(graph) == {"a": [1, 0], "b": [2, 0], "d": [3, 0], "e": [4, 0]}


def test_latecomers_take_the_mean_of_their_references(graph):
    store_citations(graph, {"a": ["b"]})
    assert fill_citation_vectors(graph) == 0
    set_vectors(graph, a=[1, 0], b=[0, 1])
    store_citations(graph, {"new": ["a", "b", "unknown"], "newer": ["new"], "island": ["islet"]})

    assert fill_citation_vectors(graph) == 3

    assert stored(graph) == {"a": [1, 0], "b": [0, 1]} | {p: [0.5, 0.5] for p in ("new", "newer", "unknown")}


def test_a_fill_that_a_run_overtakes_writes_nothing(graph, monkeypatch):
    store_citations(graph, {"new": ["a"]})
    set_vectors(graph, a=[1, 0])

    def overtaken(*arguments):
        set_vectors(graph, a=[0, 1])
        return spread(*arguments)

    monkeypatch.setattr(citation_vectors, "spread", overtaken)
    assert fill_citation_vectors(graph) == 0
    assert stored(graph) == {"a": [0, 1]}


def test_a_read_that_a_run_overtakes_fails(graph):
    store_citations(graph, {"a": ["b"]})
    set_vectors(graph, a=[1, 0])
    with pytest.raises(KgpError, match="try again"), one_run(graph):
        set_vectors(graph, a=[0, 1])


@given(st.sets(st.tuples(st.integers(0, 11), st.integers(0, 11)), min_size=1, max_size=18))
def test_vectors_spread_to_exactly_the_connected_papers(edges):
    known = {0: np.array([1.0, 0.0]), 1: np.array([0.0, 1.0])}
    missing = [
        {"id": n, "references": [b for a, b in edges if a == n], "citing": [a for a, b in edges if b == n]}
        for n in range(2, 12)
    ]
    filled = spread(missing, known)

    _, component = connected_components(undirected(np.array(list(edges)), 12))
    assert set(filled) == {n for n in range(2, 12) if component[n] in component[:2]}
    for paper in missing:
        if cited := [known[other] for other in paper["references"] if other in known]:
            assert np.array_equal(filled[paper["id"]], np.mean(cited, axis=0))
