import json
import logging

import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from kgplatform.cli.main import app
from kgplatform.cypher.papers import read_papers
from kgplatform.cypher.store import store_documents
from kgplatform.document import Reference
from kgplatform.enrich.pipeline import enrich
from kgplatform.removal import remove
from tests.enrich.mock_openalex import work
from tests.papers import ADAM, LINE, paper

OURS, SECRET = "Sparse attention over citation graphs", "A secret submission about zebras"
SGD, RARE = "A stochastic approximation method", "A work that only one other cites"
UNKNOWN = Reference(raw="Unknown.", title="Notes that were never published", authors=("N. Body",))
BY_DOI = Reference(raw="doi:10.1000/bare", doi="10.1000/bare")
CITATIONS = {
    *[(OURS, cited) for cited in (ADAM.title, LINE.title, UNKNOWN.title, "Known by its DOI alone")],
    *[(SECRET, ADAM.title), (LINE.title, ADAM.title), (LINE.title, SGD), (ADAM.title, SGD)],
}


@pytest.fixture
def library(graph, server):
    server.works = [
        work(1, OURS.upper(), "First Author", 2022, "10.1000/ours", cites=[2, 404], count=5),
        work(2, ADAM.title.title(), "Diederik Kingma", 2014, cites=[4, 5], count=90_000),
        work(30, LINE.title, "Someone Else", 2015, count=99_999),
        work(3, LINE.title, "Jian Tang", 2015, "10.1000/line", cites=[2, 4], count=4000),
        work(4, SGD, "Herbert Robbins", 1951),
        work(5, RARE, "Rare Writer", 2000),
        work(6, "Known by its DOI alone", "An Author", 2001, "10.1000/bare"),
    ]
    ours = paper(OURS, (ADAM, LINE, UNKNOWN, BY_DOI), id="ours", doi="10.1000/ours")
    store_documents(graph, [ours, paper(SECRET, (ADAM,), id="secret", authors=())])
    return graph


def citations(graph):
    return {
        (row["a"], row["b"])
        for row in graph.read("MATCH (a)-[:CITES]->(b) RETURN a.title AS a, b.title AS b")
    }


def details(graph, title):
    return graph.read("MATCH (p:Paper {title: $title}) RETURN properties(p) AS p", title=title)[0]["p"]


def test_cited_works_get_details_and_references_and_nothing_is_overwritten(library, server, caplog):
    [before] = read_papers(library, ["ours"])
    with caplog.at_level(logging.INFO):
        report = enrich(library)
    assert (report.found, report.not_found, report.works_added, report.citations_added) == (4, 1, 1, 3)
    assert citations(library) == CITATIONS
    line = details(library, LINE.title)
    assert (line["doi"], line["citation_count"], line.get("abstract")) == ("10.1000/line", 4000, None)
    filled = {
        "year": 2022,
        "venue": "Journal of Mocks",
        "citation_count": 5,
        "external_ids": ("openalex:W1",),
    }
    assert list(read_papers(library, ["ours"])) == [
        before._replace(document=replace(before.document, **filled))
    ]

    sent = " ".join(server.requests).lower()
    assert "zebras" not in sent
    assert "stochastic" not in sent, "the paper's own references should have spared this search"
    assert f"Sending to {server.address}: 2 DOIs and other identifiers, up to 4 titles" in caplog.text


def test_a_spent_budget_loses_nothing_and_nothing_is_asked_twice(library, server):
    server.credits = 12
    stopped = CliRunner().invoke(app, ["enrich", "--json"])
    assert "budget is spent" in json.loads(stopped.stdout)["stopped"]
    assert "again to continue" in str(stopped.exception)
    assert details(library, ADAM.title)["citation_count"] == 90_000
    server.requests.pop()
    server.credits = 1000
    assert enrich(library).stopped is None
    assert citations(library) == CITATIONS
    assert len(set(server.requests)) == len(server.requests)
    assert enrich(library).requests == 0


def test_counts_are_replaced_only_on_request(library, server):
    library.write("MATCH (p:Paper {id: 'ours'}) SET p.citation_count = 1")
    enrich(library, [OURS], shared=1)
    assert details(library, OURS)["citation_count"] == 1
    assert (ADAM.title, RARE) in citations(library)
    enrich(library, refresh=True)
    assert details(library, OURS)["citation_count"] == 5


def test_a_dry_run_sends_nothing_and_titles_can_be_held_back(library, server):
    planned = json.loads(CliRunner().invoke(app, ["enrich", "--dry-run", "--json"]).stdout)
    assert {request["title"] for request in planned} == {OURS, ADAM.title, LINE.title, UNKNOWN.title, None}
    assert server.requests == []
    assert enrich(library, titles=False).found == 3
    assert not any("search=" in request for request in server.requests)


def test_a_wrong_doi_gives_way_to_the_title(graph, server):
    server.works = [
        work(1, "Something else entirely, on fish", "Other Person", 1990, "10.1000/wrong", count=1),
        work(2, ADAM.title, "Diederik Kingma", 2014, count=2),
    ]
    store_documents(graph, [paper(references=(replace(ADAM, doi="10.1000/wrong"),))])
    enrich(graph)
    assert details(graph, ADAM.title)["citation_count"] == 2


def test_removing_the_papers_takes_what_was_fetched_for_them(library, server):
    server.works[4] = work(4, SGD, "Herbert Robbins", 1951, cites=[2])
    enrich(library)
    remove(library, ["ours"])
    assert citations(library) == {(SECRET, ADAM.title), (ADAM.title, SGD), (SGD, ADAM.title)}
    remove(library, ["secret"])
    assert library.read("MATCH (n) WHERE NOT n:KgpSchema RETURN labels(n)") == []
