import pytest

from kgplatform.analysis.search import search
from kgplatform.cypher.graph import connect
from kgplatform.cypher.local.scrub import scrub_store
from kgplatform.cypher.store import store_documents
from kgplatform.errors import KgpError
from kgplatform.removal import remove
from tests.papers import paper, paragraph
from tests.small_library import everything, fill

SECRET = "xylophonequagga"


def files_with_secret(home):
    return [file for file in home.rglob("*") if file.is_file() and SECRET.encode() in file.read_bytes()]


def indexes(graph):
    return graph.read("SHOW INDEXES YIELD name, type, properties, state RETURN * ORDER BY name")


def test_removed_text_leaves_the_disk_and_all_else_stays(graph, home):
    fill(graph)
    graph.write(
        "MATCH (p:Paper {id: 'a'}) CALL db.create.setNodeVectorProperty(p, 'citation_vector', [0.1, 0.2]) "
        "CREATE (p)-[:NOTED {stars: [1, 2]}]->({text: 'a node of the user'})"
    )
    store_documents(graph, [paper("A secret", id="secret", blocks=(paragraph(f"Of {SECRET}, é. " * 20),))])
    assert search(graph, SECRET)
    remove(graph, ["secret"])
    before = everything(graph), indexes(graph)
    assert files_with_secret(home)

    assert scrub_store()["relationships"] == len(before[0][1])
    assert files_with_secret(home) == []
    with connect() as scrubbed:
        assert (everything(scrubbed), indexes(scrubbed)) == before
        assert scrubbed.connection.password == graph.connection.password
        assert [hit.id for hit in search(scrubbed, "zebras")] == ["c"]


def test_a_server_of_the_users_own_is_refused(graph, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", graph.connection.uri)
    with pytest.raises(KgpError, match="only the local server"):
        scrub_store()
