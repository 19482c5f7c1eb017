import subprocess
import sys

import numpy as np
import pytest
from msgspec.structs import replace

from kgplatform.cypher.relations import RefinedPaper, add_relations
from kgplatform.cypher.store import store_documents
from kgplatform.document import Document, Reference
from kgplatform.embed.relations.explanation import explain_relations
from kgplatform.embed.relations.pipeline import embed_relations
from kgplatform.embed.relations.results import fill_relations
from kgplatform.embed.relations.settings import Settings
from kgplatform.embed.text_space import load_text_encoder, paper_vector
from kgplatform.errors import KgpError
from tests.embed.invented_papers import invented_paper

QUICK = Settings(dimensions=16, steps=1)


def text_vector(graph, paper_id):
    return graph.read("MATCH (p:Paper {id: $id}) RETURN p.text_vector AS vector", id=paper_id)[0]["vector"]


def nearest(graph, vector):
    query = "CALL db.index.vector.queryNodes('text_vector', 5, $vector) YIELD node RETURN node.id AS id"
    return graph.read(query, vector=vector.tolist())[0]["id"]


def test_later_and_changed_papers_get_the_last_runs_vectors_and_sub_relations(graph):
    store_documents(graph, [invented_paper(number) for number in range(4)])
    fill_relations(graph)
    assert load_text_encoder(graph) is None
    embed_relations(graph, QUICK)

    cited = Reference(id="cited", title=invented_paper(8).title)
    later, changed = replace(invented_paper(7), references=(cited,)), invented_paper(1, sections=6)
    store_documents(graph, [later, changed])
    fill_relations(graph)

    encoder = load_text_encoder(graph)
    for paper in (invented_paper(0), later, changed, Document("", id="cited", title=cited.title)):
        assert text_vector(graph, paper.id) == pytest.approx(paper_vector(paper, encoder), abs=1e-6)
        assert nearest(graph, paper_vector(paper, encoder)) == paper.id
    edges = graph.read("MATCH ()-[e:PARENT_OF]->(t) RETURN e.probability AS probability, t.vector AS vector")
    assert len(edges) == 6 * (4 * 4 + 6)
    assert all(0 < edge["probability"] < 1 and len(edge["vector"]) == 16 for edge in edges)


def test_abstracts_alone_get_vectors_and_a_replaced_run_adds_none(graph):
    papers = [replace(invented_paper(number), blocks=()) for number in range(30)]
    store_documents(graph, [*papers, Document("list.csv", id="wordless", title="2 + 2")])
    old = embed_relations(graph, QUICK)
    assert nearest(graph, load_text_encoder(graph).encode([papers[3].title])[0]) == papers[3].id
    assert text_vector(graph, "wordless") is None
    with pytest.raises(KgpError, match="full text"):
        explain_relations(graph)

    embed_relations(graph, replace(QUICK, dimensions=8))
    assert load_text_encoder(graph).encode(["word"]).shape == (1, 8)
    add_relations(graph, old, [RefinedPaper("wordless", np.ones(16, np.float32), np.ones((0, 16)))])
    assert text_vector(graph, "wordless") is None


def test_embedding_a_query_imports_nothing_slow():
    script = "import sys, kgplatform.embed.relations.results; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not {"torch", "sklearn", "gensim"} & set(loaded.split())
