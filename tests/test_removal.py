import json

import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from kgplatform.analysis.search import search
from kgplatform.cli.main import app
from kgplatform.cypher.papers import find_cited, read_papers
from kgplatform.cypher.store import store_documents
from kgplatform.document import Document, Reference
from kgplatform.errors import InputError
from kgplatform.removal import remove
from tests.small_library import TITLES, citation_of, documents, everything, fill


@pytest.mark.parametrize("gone", ["a", "c", "bc", "abcd"])
def test_the_graph_is_as_if_the_papers_had_never_been_loaded(graph, gone):
    fill(graph, [name for name in "abcd" if name not in gone])
    expected = everything(graph)
    graph.write("MATCH (n) WHERE NOT n:KgpSchema DETACH DELETE n")
    fill(graph)
    for name in gone:
        graph.write(
            "MATCH (p:Paper {id: $id}), (a:Element {paper_id: $id, position: 1}), "
            "(b:Element {paper_id: $id, position: 0}) "
            "SET p.predicted_rating = 5, a.vector = [1.0] CREATE (a)-[:INFERRED]->(b)",
            id=name,
        )
    remove(graph, gone)
    assert everything(graph) == expected


def test_a_cited_paper_stays_as_it_is_printed_and_can_be_loaded_again(graph):
    fill(graph)
    before = list(read_papers(graph, ["a", "b", "c"]))
    assert [hit.id for hit in search(graph, "results sparse", passages=True)] == ["a"]
    report = remove(graph, [TITLES["a"]])
    assert [(paper.id, paper.elements, paper.reviews, paper.cited_by) for paper in report.papers] == [
        ("a", 7, 3, 1)
    ]
    assert list(read_papers(graph, ["b", "c"])) == before[1:]
    assert find_cited(graph, [citation_of("a", 2022)]) == ["a"]
    assert search(graph, "sparse", passages=True) == []
    store_documents(graph, documents()[:1])
    assert list(read_papers(graph, ["a", "b", "c"])) == before


def test_a_paper_that_a_record_cites_keeps_what_the_record_names_it_by(graph):
    named = replace(documents()[0], id=None, external_ids=("openalex:W1",))
    citing = Document(
        "x.json", id="x", title="A record", references=(Reference(external_ids=("openalex:W1",)),)
    )
    store_documents(graph, [named, citing])
    assert remove(graph, [TITLES["a"]]).works_removed == 2
    store_documents(graph, [citing])
    rows = graph.read("MATCH (:Paper {id: 'x'})-[:CITES]->(p) RETURN p.title AS title, p.aliases AS aliases")
    assert rows == [{"title": None, "aliases": ["openalex:W1"]}]


def test_it_asks_first_and_takes_no_guess_at_a_name(graph):
    fill(graph)
    before = everything(graph)
    with pytest.raises(InputError, match="give the whole title"):
        remove(graph, ["a", "zebras"])
    refused = CliRunner().invoke(app, ["remove", "c"], input="n\n")
    assert refused.exit_code == 1
    assert TITLES["c"] in refused.stderr
    assert everything(graph) == before
    done = CliRunner().invoke(app, ["remove", f"{TITLES['c']}.pdf", "--yes", "--json"])
    assert json.loads(done.stdout)["works_removed"] == 1
    assert list(read_papers(graph, ["c"])) == []
