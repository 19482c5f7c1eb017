from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from benchmarks.line import TARGETS, accuracy, labelled_graph
from kgplatform.embed.line.fitting import auc, fit_line, spare_edges
from kgplatform.embed.line.settings import DEFAULT, PUBLISHED, LineSettings, Order
from kgplatform.embed.line.training import undirected
from kgplatform.errors import KgpError
from tests.citation_graphs import fields_graph, neighbour_agreement

EDGES, FIELDS, _ = fields_graph()


@pytest.mark.parametrize(
    "chosen",
    [
        DEFAULT,
        PUBLISHED,
        LineSettings(order=Order.FIRST, smoothing=0),
        LineSettings(order=Order.SECOND, smoothing=0),
        LineSettings(dimensions=21, threads=5, samples=1_100_000),
    ],
)
def test_it_learns_the_fields(chosen):
    vectors = fit_line(EDGES, len(FIELDS), chosen).vectors
    assert vectors.shape == (len(FIELDS), chosen.dimensions)
    assert neighbour_agreement(vectors, FIELDS) > 0.75


def test_second_order_finds_papers_alike_that_never_cite_each_other():
    # Papers 0 to 9 cite the works 20 to 24, and papers 10 to 19 the works 25 to 29.
    edges = np.array([(paper, 20 + paper // 10 * 5 + work) for paper in range(20) for work in range(5)])
    vectors = fit_line(edges, 30, replace(PUBLISHED, order=Order.SECOND)).vectors
    assert vectors[0] @ vectors[1] > 0.95
    assert max(vectors[0] @ vectors[10], vectors[0] @ vectors[20]) < 0.7


def test_the_seed_fixes_the_vectors_while_no_threads_race():
    def vectors(**options):
        return fit_line(EDGES, len(FIELDS), LineSettings(samples=600_000, **options)).vectors

    assert np.array_equal(vectors(seed=1, threads=1), vectors(seed=1, threads=2))
    assert not np.allclose(vectors(seed=1, threads=1), vectors(seed=2, threads=1), atol=0.01)


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), max_size=20), st.integers(2, 70))
def test_every_node_of_any_graph_gets_two_unit_halves(edges, dimensions):
    nodes, edges = np.unique([(0, 1), *edges], return_inverse=True)
    vectors = fit_line(edges.reshape(-1, 2), len(nodes), LineSettings(dimensions=dimensions)).vectors
    for half in np.hsplit(vectors, [dimensions // 2]):
        np.testing.assert_allclose(np.linalg.norm(half, axis=1), 1, atol=1e-4)


def test_held_out_edges_score_well_only_where_there_is_structure():
    edges, fields, _ = fields_graph(papers=1000, references=12)
    noise = np.random.default_rng(0).integers(len(fields), size=edges.shape)
    assert fit_line(edges, len(fields), DEFAULT).scores["held_out_auc"] > 0.75
    scores = fit_line(noise, len(fields), DEFAULT).scores
    assert scores["held_out_auc"] < 0.6 < scores["training_auc"]


def test_no_node_loses_its_last_edge_to_scoring():
    star = undirected(np.array([(0, leaf) for leaf in range(1, 3000)]), 3000)
    assert len(spare_edges(star, np.random.default_rng(0))) == 0


@given(st.lists(st.integers(0, 5), min_size=1), st.lists(st.integers(0, 5), min_size=1))
def test_auc_agrees_with_scikit_learn(true, false):
    expected = roc_auc_score([1] * len(true) + [0] * len(false), true + false)
    assert auc(np.array(true), np.array(false)) == pytest.approx(expected, abs=1e-6)


def test_a_run_that_diverges_is_refused():
    with pytest.raises(KgpError, match="lower --rate"):
        fit_line(EDGES, len(FIELDS), LineSettings(rate=1, negatives=100))


@pytest.mark.parametrize("option", [{"dimensions": 1}, {"rate": float("nan")}, {"threads": 0}, {"hops": 0}])
def test_settings_out_of_range_are_refused(option):
    with pytest.raises(KgpError, match=f"{next(iter(option))} must be between"):
        LineSettings(**option)


@pytest.mark.parametrize("name", TARGETS)
def test_public_graphs_reach_their_targets(test_data, name):
    edges, nodes, labels = labelled_graph(test_data, name)
    assert accuracy(fit_line(edges, nodes, DEFAULT).vectors, labels) >= TARGETS[name]
