import subprocess
import sys

import numpy as np
import pytest
from sklearn.preprocessing import normalize

from kgplatform.embed.coordinates import (
    SHARED_DIMENSIONS,
    fit_alignment,
    shared_citation_vectors,
    title_vectors,
    to_shared,
)
from kgplatform.embed.line.fitting import fit_line
from kgplatform.embed.line.pipeline import embed_citations
from kgplatform.embed.line.settings import DEFAULT, LineSettings
from tests.citation_graphs import fields_graph, store_fields

REFERENCES = [[f"p{row}" for row in range(field, 40, 4)] for field in range(4)]


def cosines(first, second):
    """After taking out the mean, which alone would make any two runs look alike."""
    return normalize(first - np.mean(first, axis=0)) @ normalize(second - np.mean(second, axis=0)).T


def test_the_text_space_stays_as_trained_reviewers_know_it():
    vector, same, empty = title_vectors(["Graph networks", "On the GRAPHS of a network", "a ?"])
    assert np.array_equal(vector, same)
    assert not empty.any()
    assert np.sign(vector[:12]).tolist() == [1, 1, 0, 1, 0, -1, 0, 0, -1, 1, 0, -1]


def test_another_seed_barely_moves_the_shared_vectors(graph):
    store_fields(graph)
    runs = []
    for seed in (1, 2):
        embed_citations(graph, LineSettings(seed=seed))
        runs.append(np.array(shared_citation_vectors(graph, REFERENCES)))
    assert runs[0].shape == (4, SHARED_DIMENSIONS)
    assert cosines(*runs).diagonal().min() > 0.99


def test_libraries_with_no_paper_in_common_agree():
    raw, shared = [], []
    for seed, papers in ((1, 200), (2, 400)):
        edges, fields, titles = fields_graph(papers, seed=seed)
        vectors = fit_line(edges, papers, LineSettings(seed=seed)).vectors
        raw.append(np.array([vectors[fields == field].mean(axis=0) for field in range(4)]))
        shared.append(to_shared(raw[-1], fit_alignment(vectors, titles)))
    assert cosines(*shared).diagonal().min() > 0.9
    assert cosines(*raw).diagonal().mean() < 0.3


def test_unknown_and_repeated_references_count_for_nothing(graph):
    store_fields(graph)
    assert shared_citation_vectors(graph, [["p0"]]) == [None]
    embed_citations(graph)
    plain, padded, *rest = shared_citation_vectors(graph, [["p0", "p1"], ["p1", "x", "p0", "p1"], ["x"], []])
    assert plain == padded
    assert np.linalg.norm(plain) == pytest.approx(1)
    assert rest == [None, None]


def test_a_library_without_titles_has_no_shared_coordinates(graph):
    store_fields(graph, titled=False)
    embed_citations(graph, DEFAULT)
    assert shared_citation_vectors(graph, REFERENCES) == [None] * 4


def test_using_the_coordinates_loads_no_compiler():
    check = "import sys, kgplatform.embed.coordinates; assert not {'numba', 'torch'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
