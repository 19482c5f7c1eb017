import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from kgplatform.analysis.projection import project


def test_topics_that_no_plane_separates_come_apart():
    random = np.random.default_rng(0)
    topics = np.repeat(np.arange(30), 15)
    vectors = random.normal(size=(30, 64))[topics] + random.normal(size=(len(topics), 64))

    def share_beside_own_topic(points):
        distances = np.linalg.norm(points[:, None] - points, axis=2)
        return np.mean(topics[distances.argsort(axis=1)[:, 1]] == topics)

    principal = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)[0][:, :2]
    assert share_beside_own_topic(principal) < 0.6
    assert share_beside_own_topic(project(vectors)) > 0.95


@settings(max_examples=15)
@given(arrays(np.float32, st.tuples(st.integers(1, 12), st.integers(1, 4)), elements=st.integers(-2, 2)))
def test_any_vectors_get_places_of_their_own_within_the_frame(vectors):
    points = project(vectors)
    assert np.abs(points).max() <= 1
    assert len(np.unique(points, axis=0)) == len(vectors)
