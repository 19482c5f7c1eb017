"""Training LINE on all cores, and turning the result into one vector for each node."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from functools import partial

import numba
import numpy as np
from scipy.sparse import csr_array

from kgplatform.embed.line.kernel import aligned_rows, train_samples
from kgplatform.embed.line.sampling import Sampler, make_sampler
from kgplatform.embed.line.settings import LineSettings, Order
from kgplatform.errors import KgpError
from kgplatform.progress import progress

# The kernel returns this often, so that progress shows and Ctrl-C is heard.
_SAMPLES_PER_CALL = 2**19
# Under 1, so that a unit vector and the mean of its neighbours' can never cancel.
_NEIGHBOUR_WEIGHT = np.float32(0.9)


def undirected(edges: np.ndarray, nodes: int) -> csr_array:
    """The symmetric adjacency matrix of (n, 2) `edges`, each pair once however often it is listed."""
    directed = csr_array((np.ones(len(edges), bool), (edges[:, 0], edges[:, 1])), shape=(nodes, nodes))
    return directed + directed.T


def thread_count(settings: LineSettings) -> int:
    return settings.threads or numba.config.NUMBA_NUM_THREADS


def train_orders(adjacency: csr_array, settings: LineSettings) -> list[np.ndarray]:
    """The raw (nodes, width) vectors of each order.

    The orders share nothing, so each gets threads of its own. Where that is one thread, nothing races and
    the seed fixes every bit of the result.
    """
    sampler = make_sampler(adjacency)
    samples = settings.samples_for(adjacency.shape[0], adjacency.nnz // 2)
    widths = settings.widths()
    shares = [len(share) for share in np.array_split(range(thread_count(settings)), len(widths))]
    generators = np.random.default_rng(settings.seed).spawn(len(widths))
    trained, calls = [], {}
    with ExitStack() as stack:
        for (order, width), share, random in zip(widths.items(), shares, generators, strict=True):
            # A lone thread serves both orders.
            if share:
                pool = ThreadPoolExecutor(share)
                stack.callback(pool.shutdown, cancel_futures=True)
            vertices = aligned_rows(adjacency.shape[0], width)
            vertices[:, :width] = (random.random((len(vertices), width), np.float32) - 0.5) / width
            contexts = vertices if order == Order.FIRST else aligned_rows(len(vertices), width)
            trained.append(vertices[:, :width])
            for count, call in _kernel_calls(vertices, contexts, sampler, samples, settings, random):
                calls[pool.submit(call)] = count
        with progress(label="Training LINE", total=samples * len(widths), unit=" samples") as bar:
            bar.unit_scale = True
            for finished in as_completed(calls):
                finished.result()
                bar.update(calls[finished])
    # Written so that NaN fails too. Sound vectors stay near 1.
    if not all(vectors.min() > -1e6 and vectors.max() < 1e6 for vectors in trained):
        raise KgpError(f"training diverged at a rate of {settings.rate}; choose a lower --rate")
    return trained


def _kernel_calls(
    vertices: np.ndarray,
    contexts: np.ndarray,
    sampler: Sampler,
    samples: int,
    settings: LineSettings,
    random: np.random.Generator,
) -> Iterator[tuple[int, partial[None]]]:
    stride = max(_SAMPLES_PER_CALL, samples // 20_000)
    for done in range(0, samples, stride):
        count = min(stride, samples - done)
        rates = [settings.rate * (1 - position / samples) for position in (done, done + count)]
        options = (settings.negatives, settings.sharing, settings.hops, *rates, int(random.integers(2**62)))
        yield count, partial(train_samples, vertices, contexts, sampler, count, *options)


def combine(orders: list[np.ndarray], adjacency: csr_array, settings: LineSettings) -> np.ndarray:
    """Each order smoothed and L2-normalised, then all side by side: (nodes, dimensions)."""
    degrees = np.diff(adjacency.indptr)
    weights = np.repeat(_NEIGHBOUR_WEIGHT / np.maximum(degrees, 1).astype(np.float32), degrees)
    neighbour_mean = csr_array((weights, adjacency.indices, adjacency.indptr), shape=adjacency.shape)

    def finish(raw: np.ndarray) -> np.ndarray:
        # Smoothing would amplify the direction that all vectors have in common.
        vectors = _normalise(raw - raw.mean(axis=0) if settings.smoothing else raw.copy())
        for _ in range(settings.smoothing):
            vectors += neighbour_mean @ vectors
            _normalise(vectors)
        return vectors

    with ThreadPoolExecutor(thread_count(settings)) as pool:
        return np.hstack(list(pool.map(finish, orders)))


def _normalise(vectors: np.ndarray) -> np.ndarray:
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    vectors /= np.maximum(lengths, np.finfo(np.float32).tiny)[:, None]
    return vectors
