import numpy as np
import pytest

from kgplatform.cypher.citation_vectors import read_all_vectors
from kgplatform.cypher.runs import read_run
from kgplatform.embed.line.pipeline import embed_citations
from kgplatform.embed.line.settings import LineSettings
from kgplatform.errors import KgpError
from tests.citation_graphs import neighbour_agreement, store_citations, store_fields

NEAREST = """
MATCH (paper:Paper {id: 'p0'})
CALL db.index.vector.queryNodes('citation_vector', 5, paper.citation_vector) YIELD node
RETURN node.id AS id
"""


def test_papers_get_the_vectors_of_their_field_and_the_index_follows_each_run(graph):
    store_fields(graph)
    store_citations(graph, {"alone": []})
    for dimensions in (128, 16):
        run = embed_citations(graph, LineSettings(dimensions=dimensions, seed=3))

        vectors = read_all_vectors(graph)
        assert "alone" not in vectors
        ordered = np.array([vectors[f"p{row}"] for row in range(80)])
        assert ordered.shape == (80, dimensions)
        assert neighbour_agreement(ordered, np.arange(80) % 4) > 0.85
        assert [int(row["id"][1:]) % 4 for row in graph.read(NEAREST)] == [0] * 5
        assert read_run(graph, "citations") == run
        assert (run.settings["seed"], run.scores["papers"]) == (3, 80)


def test_a_graph_without_citations_is_refused(graph):
    store_citations(graph, {"alone": []})
    with pytest.raises(KgpError, match="no citations"):
        embed_citations(graph)
