import csv
import io
import json

import pytest

from kgplatform.cli.query import parameter_value


def test_rows_come_as_a_table_json_or_csv(graph, kgp):
    graph.write(
        "CREATE (:Paper {id: '007', title: '=1+1, \"so\" \u001b[2J', year: -5})-[:CITES]->(:Paper {id: 'b'})"
    )
    cypher = (
        "MATCH (p:Paper {id: $id})-[c]->(q) "
        "RETURN p.title AS title, p.year AS year, q, c, date('2020-01-02') AS d"
    )
    table, as_json, as_csv = (
        kgp("query", cypher, "-p", "id", "007", *flag).stdout for flag in ([], ["--json"], ["--csv"])
    )
    assert table.split()[:2] == ["title", "year"]
    assert '=1+1, "so"' in table
    assert "\x1b" not in table
    assert json.loads(as_json) == [
        {
            "title": '=1+1, "so" \x1b[2J',
            "year": -5,
            "q": {"_labels": ["Paper"], "id": "b"},
            "c": {"_type": "CITES"},
            "d": "2020-01-02",
        }
    ]
    [row] = csv.DictReader(io.StringIO(as_csv))
    assert (row["title"][:5], row["year"]) == ("'=1+1", "-5")


def test_the_server_refuses_writes_unless_asked(graph, kgp):
    refused = kgp("query", "CALL () { CREATE (:Note) } RETURN 1")
    assert refused.returncode == 1
    assert "--write" in refused.stderr
    assert kgp("query", "--json", "RETURN 'CREATE (n) DELETE n' AS text").returncode == 0
    assert graph.read("MATCH (n:Note) RETURN n") == []
    assert "nodes created: 1" in kgp("query", "--write", "-", input="CREATE (:Note)").stderr


def test_a_cypher_error_shows_its_position_and_no_traceback(graph, kgp):
    result = kgp("query", "MATCH (p:Paper RETURN p")
    assert result.returncode == 1
    assert "line 1, column 16" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[("2017", 2017), ("0.5", 0.5), ("true", True), ('["a", 1]', ["a", 1]), ('"35"', "35")],
        *[(text, text) for text in ("1706.03762", "0704", "NaN", "12e34", "graph networks", "9" * 30)],
    ],
)
def test_parameters_keep_what_was_meant(text, value):
    assert parameter_value(text) == value
    assert type(parameter_value(text)) is type(value)
