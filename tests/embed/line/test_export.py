import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

from kgplatform.cypher.citation_vectors import read_all_vectors
from kgplatform.embed.line.export import export_vectors, word2vec_keys
from kgplatform.embed.line.pipeline import embed_citations
from kgplatform.errors import KgpError
from tests.citation_graphs import store_citations


@pytest.mark.parametrize("name", ["vectors.txt", "vectors.txt.gz"])
def test_gensim_loads_exactly_what_the_graph_holds(graph, tmp_path, name):
    store_citations(graph, {"hep-th/1": ["my paper", "größe"]})
    embed_citations(graph)

    assert export_vectors(graph, tmp_path / name) == 3

    loaded, stored = KeyedVectors.load_word2vec_format(tmp_path / name), read_all_vectors(graph)
    assert loaded.index_to_key == ["größe", "hep-th/1", "my%20paper"]
    assert np.array_equal(loaded.vectors, list(stored.values()))
    assert [file.name for file in tmp_path.iterdir()] == [name]
    for unwritable in (tmp_path, tmp_path / "no folder" / name):
        with pytest.raises(KgpError, match="cannot write"):
            export_vectors(graph, unwritable)


def test_without_vectors_an_existing_file_is_left_alone(graph, tmp_path):
    file = tmp_path / "vectors.txt"
    file.write_text("earlier")
    with pytest.raises(KgpError, match="kgp embed citations"):
        export_vectors(graph, file)
    assert file.read_text() == "earlier"


@given(
    st.lists(
        st.lists(st.sampled_from(["a", " ", "\n", "%20", "%2520"]), min_size=1).map("".join), unique=True
    )
)
def test_keys_are_distinct_single_words_and_plain_ids_stay(ids):
    keys = word2vec_keys(ids)
    assert len(set(keys)) == len(ids)
    for paper_id, key in zip(ids, keys, strict=True):
        assert key.split() == [key]
        assert key == paper_id or paper_id.split() != [paper_id]
