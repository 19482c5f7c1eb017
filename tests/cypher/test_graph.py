import shutil

import pytest

from kgplatform.cypher import migrations
from kgplatform.cypher.graph import connect
from kgplatform.cypher.migrations import SCHEMA_VERSION
from kgplatform.cypher.store import store_documents
from kgplatform.errors import KgpError
from tests.papers import paper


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


def test_an_older_graph_is_upgraded_step_by_step_and_resumes_after_a_failure(graph, monkeypatch, tmp_path):
    [before] = graph.read("MATCH (s:KgpSchema) RETURN properties(s) AS schema")
    graph.write("CREATE (:Paper {id: 'p', steps: []})")
    schema = shutil.copytree(migrations.SCHEMA_FOLDER, tmp_path / "schema")
    (schema / "upgrades").mkdir(exist_ok=True)
    (schema / "new.cypher").write_text("CREATE INDEX steps IF NOT EXISTS FOR (p:Paper) ON (p.steps);")
    first, second = (schema / "upgrades" / f"{SCHEMA_VERSION + step}.cypher" for step in (1, 2))
    first.write_text("// A comment; and more.\nMATCH (p:Paper) SET p.steps = p.steps + 1;")
    second.write_text("RETURN 1 / 0;")
    monkeypatch.setattr(migrations, "SCHEMA_FOLDER", schema)
    monkeypatch.setattr(migrations, "SCHEMA_VERSION", SCHEMA_VERSION + 2)
    try:
        with pytest.raises(KgpError, match="zero"):
            connect()
        second.write_text("MATCH (p:Paper) SET p.steps = p.steps + 2;")
        connect().close()
        connect().close()
        assert graph.read("MATCH (p:Paper), (s:KgpSchema) RETURN p.steps AS steps, s.version AS version") == [
            {"steps": [1, 2], "version": SCHEMA_VERSION + 2}
        ]
        assert graph.read("SHOW INDEXES YIELD name WHERE name = 'steps'")
    finally:
        graph.write("DROP INDEX steps IF EXISTS")
        graph.write("MATCH (s:KgpSchema) SET s = $schema", **before)


def test_a_database_with_another_programs_papers_is_refused_untouched(graph):
    graph.write("MATCH (s:KgpSchema) DELETE s CREATE (:Paper {title: 'Theirs'})")
    graph.write("DROP CONSTRAINT kgp_schema_name")
    try:
        with pytest.raises(KgpError, match="already has Paper nodes"):
            connect()
        assert graph.read("MATCH (n) RETURN properties(n) AS node") == [{"node": {"title": "Theirs"}}]
    finally:
        graph.write("MATCH (p:Paper) DELETE p")
        connect().close()


def test_loads_leave_other_nodes_as_they_are(graph):
    graph.write("CREATE (:Figure {paper_id: 'p'})-[:CITES]->(:Person {name: 'First Author', id: 'p'})")
    theirs = "MATCH (a)-->(b:Person) RETURN a {.*}, b {.*}, COUNT { (a)--() } + COUNT { (b)--() }"
    before = graph.read(theirs)
    store_documents(graph, [paper()])
    store_documents(graph, [paper(id="p", authors=("F. Author",), references=())])
    assert len(before) == 1
    assert graph.read(theirs) == before
