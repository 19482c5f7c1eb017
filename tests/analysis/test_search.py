import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from kgplatform.analysis.search import search, similar
from kgplatform.analysis.snippets import LENGTH, snippet
from kgplatform.cli.main import app
from kgplatform.errors import KgpError
from tests.papers import ADAM
from tests.small_library import TITLES


def ids(graph, text, **options):
    return [hit.element_id or hit.id for hit in search(graph, text, **options)]


def test_the_first_search_builds_the_index(small):
    small.write("DROP INDEX paper_text IF EXISTS")
    assert ids(small, "zebra") == ["c"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("PRUNED edge", ["b"]),
        ("penman", ["c"]),
        ("cora deepwalk", ["b"]),
        ("cora -deepwalk", ["a"]),
        ('"few-shot node"', ["b"]),
        ("“node few-shot”", []),
        ("C++ (a", ["d"]),
        ("zebras unheard-of", ["c"]),
        ("okapi", ["c#2"]),
        ("the of", []),
        ("title:zebras", []),
    ],
)
def test_papers_are_found_by_their_words(small, text, expected):
    assert ids(small, text) == expected


def test_a_cited_work_is_found_too(small):
    [hit] = search(small, "stochastic optimization")
    assert (hit.title, hit.has_text, hit.authors) == (ADAM.title, False, ADAM.authors)


def test_a_passage_comes_with_its_place_and_the_words_that_matched(small):
    [hit] = search(small, "quadcopters missing", passages=True)
    assert (hit.title, hit.kind, hit.section, hit.page) == (TITLES["c"], "Paragraph", "1 Method", 4)
    assert hit.bbox == (72, 100, 540, 160)
    assert [hit.snippet[start:end] for start, end in hit.highlights] == ["quadcopter", "misses"]


def test_passages_can_be_kept_to_one_paper(small):
    assert sorted(ids(small, "earlier work", passages=True)) == ["a#1", "b#1"]
    assert ids(small, "earlier work", paper="Pruning edges") == ["b#1"]
    # An id that is a stop word is not in the index.
    assert ids(small, "earlier work", paper="a") == ["a#1"]


@settings(max_examples=25)
@given(
    st.lists(st.sampled_from([*'+-&|!(){}[]^"~*?:\\/ ', " AND ", " OR ", " NOT ", "x", "é", "\ud800", "\0"]))
)
def test_nothing_typed_is_taken_for_lucene_syntax(small, pieces):
    assert "c" in ids(small, "zebras " + "".join(pieces))


def test_limits_and_missing_vectors_are_named(small):
    assert ids(small, " ".join(f"w{n}" for n in range(199)) + " zebra") == ["c"]
    for call, message in [
        (lambda: search(small, "word " * 201), "at most 200"),
        (lambda: search(small, "zebra", limit=0), "from 1 to"),
        (lambda: search(small, "zebra", meaning=True), "kgp embed relations"),
        (lambda: similar(small, "a"), "kgp embed citations"),
    ]:
        with pytest.raises(KgpError, match=message):
            call()


def test_the_command_prints_text_or_json(small):
    text, as_json = (
        CliRunner().invoke(app, ["search", "okapi", "trees", *f]).stdout for f in ([], ["--json"])
    )
    assert text.splitlines()[:2] == [TITLES["c"], "  c · 1 Method · p. 4"]
    assert [hit["element_id"] for hit in json.loads(as_json)] == ["c#2"]


@given(st.lists(st.sampled_from(["filler", "zebras", "Okapi,", "x" * 300, "\n"]), max_size=150))
def test_a_snippet_is_short_and_marks_only_the_words_searched_for(words):
    text, spans = snippet(" ".join(words), ["zebra", "okapi"])
    assert len(text) <= LENGTH + 2
    assert text.strip("…") in " ".join(" ".join(words).split())
    assert {text[start:end] for start, end in spans} <= {"zebras", "Okapi"}
    assert bool(spans) == bool({"zebras", "Okapi,"} & set(words))
