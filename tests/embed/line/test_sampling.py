import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from kgplatform.embed.line.sampling import draw_negatives, draw_pairs, make_sampler
from kgplatform.embed.line.training import undirected

KITE = undirected(np.array([[0, 1], [0, 2], [0, 3], [1, 2], [3, 4]]), 6)
DEGREES = np.array([3, 2, 2, 2, 1, 0])


@given(st.lists(st.tuples(st.integers(0, 15), st.integers(0, 15)), min_size=1, max_size=80))
def test_the_alias_table_gives_each_node_its_exact_share(edges):
    adjacency = undirected(np.array(edges), 16)
    sampler = make_sampler(adjacency)
    keep = np.minimum(sampler.keep, 1)
    shares = keep + np.bincount(sampler.alias, weights=1 - keep, minlength=16)
    weights = adjacency.sum(axis=1) ** 0.75
    np.testing.assert_allclose(shares, weights / weights.mean(), atol=1e-9)


def test_negatives_follow_degree_to_the_three_quarters():
    drawn = np.empty(200_000, np.int32)
    draw_negatives(make_sampler(KITE), 7, drawn)
    expected = DEGREES**0.75 / (DEGREES**0.75).sum()
    np.testing.assert_allclose(np.bincount(drawn, minlength=6) / len(drawn), expected, atol=0.004)


def test_pairs_are_the_ends_of_walks_of_every_length():
    step = KITE.toarray() / np.maximum(DEGREES, 1)[:, None]
    for hops in (1, 3):
        pairs = np.empty((300_000, 2), np.int32)
        draw_pairs(make_sampler(KITE), hops, 7, pairs)
        seen = np.bincount(pairs[:, 0] * 6 + pairs[:, 1], minlength=36).reshape(6, 6) / len(pairs)
        walks = np.mean([np.linalg.matrix_power(step, length + 1) for length in range(hops)], axis=0)
        np.testing.assert_allclose(seen, walks * DEGREES[:, None] / DEGREES.sum(), atol=0.003)
