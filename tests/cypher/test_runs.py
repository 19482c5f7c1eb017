from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import numpy as np
import pytest

from kgplatform.cypher import runs
from kgplatform.cypher.graph import connect
from kgplatform.cypher.runs import Write, read_model, read_run, replace_run
from kgplatform.errors import KgpError
from tests.citation_graphs import store_citations

OLD, NEW = {"a": 1, "b": 1, "c": 1}, {"b": 2, "c": 2, "d": 2}


@pytest.fixture(params=["one transaction", "too much to write", "too much to clear"])
def library(graph, request, monkeypatch):
    """A graph that holds the results OLD, under limits that send a run down each path."""
    store_citations(graph, {"a": ["b", "c", "d"]})
    write_run(graph, OLD)
    monkeypatch.setattr(runs, "_CLEARS_A_STEP", 2)
    if request.param == "too much to write":
        monkeypatch.setattr(runs, "ATOMIC_BYTES", 100)
    if request.param == "too much to clear":
        monkeypatch.setattr(runs, "ATOMIC_CLEARS", 2)
    return graph


def write_run(graph, results, then=lambda: (), dimensions=2):
    """A run whose vectors, settings, scores and model all hold its number."""
    (number,) = set(results.values())

    def writes():
        for paper in results:
            yield Write(
                "citation_vectors.set",
                {"ids": [paper], "vectors": np.full((1, dimensions), number, np.float32)},
            )
        yield from then()

    return replace_run(
        graph,
        "citations",
        settings={"dimensions": dimensions, "seed": number},
        scores={"auc": [number]},
        clear=["citation_vectors.clear"],
        writes=writes(),
        model=bytes([number]),
        index="citation_vectors.index",
    )


def results(graph):
    rows = graph.read(
        "MATCH (p:Paper) WHERE p.citation_vector IS NOT NULL RETURN p.id AS id, p.citation_vector AS v"
    )
    return {row["id"]: row["v"][0] for row in rows}


def assert_whole(graph, expected):
    number = expected["b"]
    assert results(graph) == expected
    run = read_run(graph, "citations")
    assert (run.settings["seed"], run.scores) == (number, {"auc": [number]})
    assert read_model(graph, "citations") == bytes([number])
    assert graph.read("SHOW VECTOR INDEXES WHERE name = 'citation_vector'")


def test_without_a_run_there_is_no_record(graph):
    assert (read_run(graph, "citations"), read_model(graph, "citations")) == (None, b"")


def test_a_run_replaces_the_last_one_whole(library):
    assert write_run(library, NEW) == read_run(library, "citations")
    assert_whole(library, NEW)
    assert not library.read("MATCH (pending:PendingWrite) RETURN pending")


def test_an_interruption_before_the_last_write_leaves_the_old_run(library):
    def interrupt():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_run(library, NEW, then=interrupt)
    assert_whole(library, OLD)

    write_run(library, NEW)
    assert not library.read("MATCH (pending:PendingWrite) RETURN pending")


def test_death_at_any_query_never_mixes_runs_and_the_next_connection_sees_one_whole(
    library, home, monkeypatch
):
    class Killed(BaseException):
        pass

    fetch, outcomes = runs.fetch, []
    # Every third query, which falls in every phase.
    for last_query in count(0, 3):
        queries = count()

        def dying(*arguments, queries=queries, last_query=last_query, **parameters):
            if next(queries) > last_query:
                raise Killed
            return fetch(*arguments, **parameters)

        survived = None
        with monkeypatch.context() as patch, suppress(Killed):
            patch.setattr(runs, "fetch", dying)
            survived = write_run(library, NEW)
        assert len(set(results(library).values())) <= 1

        connect(home).close()
        outcomes.append(results(library))
        assert_whole(library, NEW if outcomes[-1] == NEW else OLD)
        if survived:
            break
        if outcomes[-1] == NEW:
            write_run(library, OLD)
    assert (outcomes[0], outcomes[-1]) == (OLD, NEW)


def test_a_connection_that_opens_during_a_run_does_not_keep_the_old_index(library, monkeypatch):
    drop, meddled = runs._drop_index, []

    def drop_and_meddle(*arguments):
        drop(*arguments)
        if read_run(library, "citations").settings["dimensions"] == 2:
            meddled.append(runs.finish_runs(library))

    monkeypatch.setattr(runs, "_drop_index", drop_and_meddle)
    write_run(library, NEW, dimensions=3)
    [index] = library.read("SHOW VECTOR INDEXES YIELD name, options WHERE name = 'citation_vector'")
    assert meddled
    assert index["options"]["indexConfig"]["vector.dimensions"] == 3


def test_several_connections_may_create_the_index_at_once(graph, caplog):
    store_citations(graph, {"a": ["b", "c", "d"]})
    write_run(graph, OLD)
    runs._drop_index(graph, {"kind": "citations", "index": "citation_vectors.index"})
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(runs.finish_runs, [graph] * 6))
    assert "incomplete" not in caplog.text
    assert_whole(graph, OLD)


def test_a_run_whose_journal_another_run_discards_changes_nothing(graph, monkeypatch):
    store_citations(graph, {"a": ["b", "c", "d"]})
    monkeypatch.setattr(runs, "ATOMIC_BYTES", 100)

    def overtake():
        write_run(graph, OLD)
        return ()

    with pytest.raises(KgpError, match="overtook"):
        write_run(graph, NEW, then=overtake)
    assert_whole(graph, OLD)


def test_a_journal_that_cannot_be_applied_does_not_lock_the_user_out(graph, home, monkeypatch, caplog):
    store_citations(graph, {"a": ["b", "c", "d"]})
    monkeypatch.setattr(runs, "ATOMIC_BYTES", 100)
    with pytest.raises(KgpError):
        write_run(graph, NEW, then=lambda: [Write("citation_vectors.set", {})])

    connect(home).close()
    assert "incomplete; run it again" in caplog.text
    write_run(graph, OLD)
    assert_whole(graph, OLD)
