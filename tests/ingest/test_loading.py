"""Loads that are killed or overlap leave the graph of an undisturbed one."""

import multiprocessing
import random
import time

import psutil
import pytest

from kgplatform.cypher import store
from kgplatform.cypher.graph import connect
from kgplatform.document import Reference
from kgplatform.ingest import batch
from kgplatform.ingest.loading import IngestReport, load
from kgplatform.ingest.reading import read_papers
from kgplatform.ingest.scope import ConceptScope
from tests.graphs import count, everything, wipe
from tests.papers import ADAM, paper

pytestmark = pytest.mark.skipif(
    multiprocessing.get_start_method() != "fork", reason="workers must inherit the stand-in reader"
)
PAPERS = 40


def numbered_paper(source):
    """Each cites the next, whose text comes later, and one work that all cite."""
    number = int(source.path.stem)
    own, cited = (f"Paper number {n} of this long series" for n in (number, number + 1))
    following = Reference(cited, cited, paper().authors)
    yield paper(own, (ADAM, following), source=str(source.path))


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.setattr(batch, "read_source", numbered_paper)
    monkeypatch.setattr(store, "_BATCH_SIZE", 100)
    return [tmp_path / f"{number}.pdf" for number in range(PAPERS)]


def ingest(files, started=None):
    report = IngestReport()
    with connect() as graph:
        if started:
            started.set()
        load(graph, read_papers(files, report, workers=2), report, ConceptScope.NONE)
    assert not report.failed


@pytest.fixture
def undisturbed(graph, files):
    ingest(files)
    result = everything(graph)
    wipe(graph)
    return result


def test_a_load_killed_at_twenty_moments_leaves_whole_papers_and_no_workers(graph, files, undisturbed):
    moments, progress = random.Random(0), set()
    for _ in range(20):
        started = multiprocessing.Event()
        client = multiprocessing.Process(target=ingest, args=(files, started))
        client.start()
        assert started.wait(60)
        # Timed from the next commit, so that a slow machine is also caught in the middle of a load.
        loaded = count(graph, "(:Source)")
        while moments.random() < 0.98 and client.is_alive() and count(graph, "(:Source)") == loaded:
            time.sleep(0.01)
        time.sleep(moments.uniform(0, 0.03))
        workers = psutil.Process(client.pid).children() if client.is_alive() else []
        client.kill()
        client.join()
        assert_all_end(workers)
        sizes = graph.read(
            "MATCH (p:Paper {has_text: true}) RETURN COUNT { (:Element {paper_id: p.id}) } AS elements, "
            "COUNT { (p)-[:CITES]->() } AS cites, COUNT { (p)<-[:SOURCE_OF]-() } AS sources"
        )
        assert all(size == {"elements": 7, "cites": 2, "sources": 1} for size in sizes)
        progress.add(len(sizes))
    assert progress - {0, PAPERS}
    ingest(files)
    assert everything(graph) == undisturbed


def assert_all_end(processes):
    deadline = time.monotonic() + 30
    for process in processes:
        try:
            while process.status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline
                time.sleep(0.01)
        except psutil.NoSuchProcess:
            pass


def test_two_overlapping_loads_at_once_give_the_graph_of_one(graph, files, undisturbed):
    clients = [multiprocessing.Process(target=ingest, args=[part]) for part in (files[:30], files[:9:-1])]
    for client in clients:
        client.start()
    for client in clients:
        client.join()
    assert [client.exitcode for client in clients] == [0, 0]
    assert everything(graph) == undisturbed
