import numpy as np
import pytest
from scipy.special import expit

from kgplatform.embed.line.kernel import aligned_rows, train_samples
from kgplatform.embed.line.sampling import Sampler


@pytest.mark.parametrize("dimensions", [3, 32, 100])
def test_one_sample_follows_the_gradient_of_the_objective(dimensions):
    # The only edge leads from node 0 to node 1, and every negative is node 2.
    sampler = Sampler(
        np.array([[0, 1]], np.int32), np.array([0, 1, 1, 1]), np.zeros(3), np.full(3, 2, np.int32)
    )
    vertices, contexts = aligned_rows(3, dimensions), aligned_rows(3, dimensions)
    for rows, seed in ((vertices, 0), (contexts, 1)):
        rows[:, :dimensions] = np.random.default_rng(seed).normal(size=(3, dimensions)) * dimensions**-0.25
    u, c, rate = vertices.copy(), contexts.copy(), 0.1

    train_samples(vertices, contexts, sampler, 1, 1, 16, 1, rate, rate, 0)

    pull, push = rate * (1 - expit(u[0] @ c[1])), -rate * expit(u[0] @ c[2])
    np.testing.assert_allclose(vertices, [u[0] + pull * c[1] + push * c[2], u[1], u[2]], atol=5e-4)
    np.testing.assert_allclose(contexts, [c[0], c[1] + pull * u[0], c[2] + push * u[0]], atol=5e-4)
    assert not vertices[:, dimensions:].any()
