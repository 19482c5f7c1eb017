import csv
import io
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from kgplatform.analysis.saved import SAVED, run_saved
from kgplatform.cli.main import app
from kgplatform.errors import KgpError
from tests.papers import ADAM, LINE
from tests.small_library import LONELY, TITLES

A, B, C = TITLES["a"], TITLES["b"], TITLES["c"]
GNN = "Graph neural networks"
near = pytest.approx

# For each query: its parameters, some columns, and all its rows in those columns.
ANSWERS = {
    "overview": ({}, "count", [(7,), (3,), (8,), (4,), (17,), (10,), (6,)]),
    "most_cited": ({"limit": 3}, "title citations", [(ADAM.title, 3), (LINE.title, 2), (A, 1)]),
    "pagerank": ({"limit": 3}, "title citations", [(ADAM.title, 3), (LINE.title, 2), (A, 1)]),
    "reading_list": ({}, "title citations", [(ADAM.title, 3), (LINE.title, 2), (LONELY.title, 1)]),
    "cited_by": ({"paper": "Adam"}, "id citations", [("a", 1), ("b", 1), ("c", 0)]),
    "citations_by_year": ({"paper": "Adam"}, "year citations", [(2022, 1), (2023, 2)]),
    "how_cited": (
        {"paper": "Adam"},
        "id section page sentence",
        [
            ("a", "1 Introduction", 1, "We build on earlier work [1] [2]."),
            ("b", "1 Introduction", 1, "We build on earlier work [1] [2] [3]."),
            ("c", "1 Method", 3, "Like Kingma et al. [1], we use momentum."),
        ],
    ),
    "co_citation": (
        {"paper": "LINE"},
        "title together cosine",
        [(ADAM.title, 2, near(2 / 6**0.5)), (A, 1, near(0.5**0.5))],
    ),
    "bibliographic_coupling": ({"paper": A}, "id shared jaccard", [("b", 2, near(2 / 3)), ("c", 1, 0.25)]),
    "path": (
        {"source": "Stripes seen", "target": "Adam"},
        "title link",
        [(LONELY.title, "is cited by"), (C, "cites"), (ADAM.title, None)],
    ),
    "top_authors": (
        {"limit": 2},
        "author papers citations",
        [("First Author", 3, 2), ("Second Writer", 2, 1)],
    ),
    "papers_by_author": ({"author": "writer"}, "id", [("a",), ("d",)]),
    "coauthors": ({"author": "First Author"}, "coauthor papers", [("Second Writer", 2), ("Third Scribe", 1)]),
    "top_concepts": ({"type": "material", "limit": 2}, "concept papers", [("Cora", 2), ("Savannah-1k", 1)]),
    "top_datasets": ({}, "dataset papers", [("Cora", 2), ("Savannah-1k", 1)]),
    "papers_about": ({"concept": "gnn"}, "id", [("a",), ("b",)]),
    "methods_for_task": (
        {"task": "Node Classification"},
        "method papers stated",
        [(GNN, 2, 2), ("DeepWalk", 1, 0)],
    ),
    "datasets_for_task": ({"task": "node classification"}, "dataset papers stated", [("Cora", 2, 1)]),
    "compared_with": ({"method": "deepwalk"}, "concept papers compared", [(GNN, 1, 1)]),
    "concept_trend": (
        {"concept": "graph-neural network"},
        "year papers share",
        [(2021, 0, 0), (2022, 1, 1), (2023, 1, 0.5)],
    ),
    "rising_concepts": ({"year": 2023, "limit": 1}, "concept before since", [("DeepWalk", 0, 1)]),
    "reviews_by_rating": ({}, "rating reviews accepted", [(2, 1, 0), (8, 3, near(2 / 3))]),
    "ratings_by_decision": ({}, "decision papers mean", [("accept", 1, 8), ("reject", 1, 5)]),
    "disputed_papers": ({}, "id ratings", [("b", [2, 8])]),
}


@pytest.mark.parametrize("name", SAVED)
def test_each_query_gives_the_answer_worked_out_by_hand(small, name):
    values, columns, expected = ANSWERS[name]
    rows = run_saved(small, name, values).rows
    assert [tuple(row[column] for column in columns.split()) for row in rows] == expected


def test_a_path_may_have_one_paper_or_none(small):
    assert [row["id"] for row in run_saved(small, "path", {"source": "a", "target": "a"}).rows] == ["a"]
    assert run_saved(small, "path", {"source": "a", "target": "10.1000/d"}).rows == []


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("cocitation", {}, "did you mean co_citation"),
        ("path", {"source": "a"}, "needs TARGET"),
        ("most_cited", {"limt": 3}, "no parameter limt"),
        ("most_cited", {"limit": "-1"}, "whole number"),
        ("most_cited", {"limit": "9" * 5000}, "whole number"),
        ("cited_by", {"paper": '"}) DETACH DELETE (n'}, "no stored paper"),
        ("cited_by", {"paper": "network"}, "several stored papers fit"),
        ("papers_about", {"concept": "classif"}, "contain it:\n  few-shot node classification\n  node class"),
    ],
)
def test_a_wrong_call_says_what_to_do(small, name, values, message):
    with pytest.raises(KgpError, match=message):
        run_saved(small, name, values)


def test_the_command_lists_and_runs_them(small):
    def saved(*arguments):
        return CliRunner().invoke(app, ["saved", *arguments], catch_exceptions=False).stdout

    assert "path SOURCE TARGET\n    A shortest chain" in saved()
    assert [query["name"] for query in json.loads(saved("--json"))] == list(SAVED)
    assert SAVED["path"].cypher in saved("path", "--cypher")
    assert [row["id"] for row in json.loads(saved("path", "c", "-p", "target", "b", "--json"))] == ["c", "b"]
    assert [
        row["title"] for row in csv.DictReader(io.StringIO(saved("most-cited", "--limit", "1", "--csv")))
    ] == [ADAM.title]
    assert saved("co_citation", "LINE").splitlines()[2].endswith("0.8165")


def test_the_cookbook_holds_every_query_as_it_runs():
    cookbook = (Path(__file__).parents[2] / "docs" / "cookbook.md").read_text(encoding="utf-8")
    assert [name for name, query in SAVED.items() if f"```cypher\n{query.cypher}\n```" not in cookbook] == []
