import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import neo4j
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgplatform.cypher.console import run_cypher
from kgplatform.cypher.graph import QueryError, connect
from kgplatform.cypher.guard import RefusedError, check_plan, check_text
from kgplatform.cypher.guarded import Allowance, run_guarded
from kgplatform.cypher.saved import SAVED

ALLOWANCE = Allowance(seconds=60, rows=10, bytes=10_000)


@pytest.fixture(scope="module")
def shared(home):
    with connect(home) as graph:
        graph.write("MATCH (n) WHERE NOT n:KgpSchema DETACH DELETE n")
        graph.write("CREATE (:Paper {id: 'a', title: 'First'})-[:CITES]->(:Paper {id: 'b', title: 'Second'})")
        yield graph


@pytest.fixture(scope="module")
def mock():
    """A web server with one CSV file, which notes each request."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append(self.path)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"a,b\n")

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}/rows.csv"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def run(graph, cypher, allowance=ALLOWANCE, **parameters):
    return run_guarded(graph, cypher, parameters, allowance)


@pytest.mark.parametrize(
    "cypher",
    [
        "LOAD CSV FROM $url AS row RETURN row",
        "load/* between */csv FROM $url AS row RETURN row",
        "LOAD // it's a comment\n CSV FROM $url AS row RETURN row",
        "LOAD\N{NO-BREAK SPACE}CSV FROM $url AS row RETURN row",
        "WITH 1 AS n \\u004cOAD CSV FROM $url AS row RETURN row",
        "WITH '\\\\' AS `'`LOAD CSV FROM $url AS row RETURN row",
        "CALL () { LOAD CSV FROM $url AS row RETURN row } RETURN row",
        "RETURN [n IN [1] | COLLECT { LOAD CSV FROM $url AS row RETURN row }] AS rows",
    ],
)
def test_load_csv_is_refused_though_read_mode_alone_would_fetch(shared, mock, cypher):
    with run_cypher(shared, cypher, {"url": mock.url}) as answer:
        assert list(answer)
    assert mock.requests
    mock.requests.clear()
    with pytest.raises(RefusedError):
        run(shared, cypher, url=mock.url)
    assert mock.requests == []


BEYOND_READING = [
    "CREATE (:Paper {id: 'c'})",
    "MATCH (n:Paper) SET n.title = 'changed'",
    "CREATE INDEX unwanted FOR (p:Paper) ON (p.venue)",
    "SHOW USERS",
    "SHOW SETTINGS",
    "SHOW TRANSACTIONS",
    "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
    "CREATE USER unwanted SET PASSWORD 'long-enough'",
    "CALL dbms.listConfig()",
    "CALL db.clearQueryCaches",
    "CALL `dbms`.`listConfig`() YIELD name RETURN name",
    "UNWIND [1] AS n CALL (n) { RETURN n AS m } IN TRANSACTIONS RETURN m",
]


@pytest.mark.parametrize(
    "cypher",
    [
        *BEYOND_READING,
        "RETURN [n IN [1] | COLLECT { CALL dbms.listConfig() YIELD name RETURN name }]",
        "USE system SHOW DATABASES",
        "PROFILE MATCH (n) RETURN n",
        "RETURN plugin . run('RETURN 1')",
        "RETURN `plugin.run`('RETURN 1')",
    ],
)
def test_whatever_does_more_than_read_is_refused(shared, cypher):
    with pytest.raises(RefusedError):
        run(shared, cypher)
    assert shared.read("MATCH (p:Paper) RETURN p.title AS t ORDER BY t") == [{"t": "First"}, {"t": "Second"}]


@pytest.mark.parametrize("cypher", [*BEYOND_READING, "LOAD CSV FROM $url AS row RETURN row"])
def test_the_plan_alone_shows_most_of_it(shared, mock, cypher):
    with shared.session(neo4j.READ_ACCESS) as session, pytest.raises(RefusedError):
        check_plan(session, cypher, {"url": mock.url}, 60)


@pytest.mark.parametrize(
    "cypher",
    [
        "RETURN 'LOAD CSV' AS `CALL dbms.x()` // USE system",
        "CALL db.labels() YIELD label RETURN label",
        "SHOW INDEXES YIELD name",
        "MATCH (p:Paper) CALL (p) { RETURN p.title AS use } RETURN use, [1, 2][0..size(p.id)];",
        "RETURN vector.similarity.cosine([1.0], [2.0]), date.truncate('year', date())",
    ],
)
def test_reading_is_allowed(shared, cypher):
    assert run(shared, cypher).rows


def test_every_saved_query_may_be_pasted_into_the_console():
    assert [check_text(query.cypher) for query in SAVED.values()] == [None] * len(SAVED)


@given(st.text("'\"`\\/*\n LOADCSV"), st.sampled_from("'\"`"))
def test_quoted_text_is_never_taken_for_code_and_never_hides_it(text, quote):
    escaped = (
        text.replace("`", "``") if quote == "`" else text.replace("\\", "\\\\").replace(quote, f"\\{quote}")
    )
    check_text(f"RETURN {quote}{escaped} LOAD CSV {quote}")
    with pytest.raises(RefusedError):
        check_text(f"WITH {quote}{escaped}{quote} AS x LOAD CSV FROM $url AS row RETURN {quote}{quote}")


def test_an_answer_ends_at_its_limit_of_rows_or_bytes(shared):
    assert not run(shared, "UNWIND range(1, 10) AS n RETURN n").truncated
    endless = run(shared, "UNWIND range(1, 100000) AS m UNWIND range(1, 100000) AS n RETURN n")
    assert (len(endless.rows), endless.truncated) == (10, True)
    wide = run(shared, "UNWIND range(1, 10) AS n RETURN range(1, 1000)")
    assert (len(wide.rows), wide.truncated) == (2, True)


def test_a_query_ends_at_the_time_limit(shared):
    slow = "UNWIND range(1, 100000) AS m UNWIND range(1, 100000) AS n MATCH (p:Paper) RETURN sum(m % n)"
    with pytest.raises(QueryError, match=r"time limit of 0\.1 s"):
        run(shared, slow, ALLOWANCE._replace(seconds=0.1))


def test_a_syntax_error_has_its_position_in_the_users_own_text(shared):
    with pytest.raises(QueryError, match=r'\(line 1, column 10\)\n"RETURN 1 oops"'):
        run(shared, "RETURN 1 oops")


def test_a_value_that_neo4j_cannot_hold_is_an_error_of_the_query(shared):
    with pytest.raises(QueryError, match="cannot be sent"):
        run(shared, "RETURN $n", n=2**70)


@pytest.mark.parametrize(
    "returned", ["path", "{nested: [a, cites, b]}", "a.id AS id, b.id AS cited_id, 'none' AS other_id"]
)
def test_an_answer_can_be_drawn(shared, returned):
    drawing = run(shared, f"MATCH path = (a)-[cites:CITES]->(b) RETURN {returned}").graph
    captions = {node.id: node.caption for node in drawing.nodes}
    assert len(captions) == 2
    assert [(captions[link.head], captions[link.tail]) for link in drawing.links] == [("First", "Second")]
