import pytest

from kgplatform.cypher.graph import connect
from kgplatform.cypher.migrations import SCHEMA_VERSION
from kgplatform.errors import KgpError


def test_a_new_graph_has_its_constraints_and_version(graph):
    assert graph.read("MATCH (s:KgpSchema) RETURN s.version AS version") == [{"version": SCHEMA_VERSION}]
    with pytest.raises(KgpError, match="already exists"):
        graph.write("CREATE (:Paper {id: 'twin'}), (:Paper {id: 'twin'})")


def test_a_graph_of_a_newer_release_is_refused(graph):
    graph.write("MATCH (s:KgpSchema) SET s.version = s.version + 1")
    try:
        with pytest.raises(KgpError, match="upgrade kgplatform"):
            connect()
    finally:
        graph.write("MATCH (s:KgpSchema) SET s.version = s.version - 1")


def test_the_environment_chooses_a_server_of_the_users_own(graph, monkeypatch, tmp_path):
    graph.write("CREATE (:Paper {id: 'here'})")
    monkeypatch.setenv("KGP_HOME", str(tmp_path))
    monkeypatch.setenv("NEO4J_URI", graph.connection.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", "not the password")
    with pytest.raises(KgpError, match="NEO4J_PASSWORD"):
        connect()
    monkeypatch.setenv("NEO4J_PASSWORD", graph.connection.password)
    with connect() as own:
        assert own.read("MATCH (p:Paper) RETURN p.id AS id") == [{"id": "here"}]
    assert not (tmp_path / "neo4j").exists()
    monkeypatch.setenv("NEO4J_URI", "localhost")
    with pytest.raises(KgpError, match="NEO4J_URI"):
        connect()
