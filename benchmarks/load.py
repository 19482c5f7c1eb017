"""Speed of loading: python -m benchmarks.load FOLDER CACHE_FOLDER

Needs the `benchmarks` dependency group. The papers of FOLDER are parsed once, into the cache. Then each way
of loading gets a newly started Neo4j:

kgplatform  stores the documents, with resolution, every index and the bookkeeping nodes
plain       is handed the finished nodes and edges, and writes them by UNWIND ... CREATE in batches
py2neo      merges a sample of them one by one, on the server that `plain` has warmed up
"""

from __future__ import annotations

import argparse
import resource
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import islice, pairwise
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import msgspec

from benchmarks.parsed import documents, parsed_file
from benchmarks.scratch import scratch_graph
from kgplatform.cli.output import print_rows
from kgplatform.cypher.graph import Graph, Row
from kgplatform.cypher.migrations import prepare
from kgplatform.cypher.settings import Connection
from kgplatform.cypher.store import store_each
from kgplatform.ingest.loading import edge_lists_last

BATCH = 10_000
PY2NEO_SECONDS = 10
PARTS = 5
LABELS = ("Paper", "Author", "Element", "Review")
# What the baselines are spared: `Source` and `Alias` nodes, and these properties.
BOOKKEEPING = ("origin", "aliases", "title_key", "head_key", "tail_key", "entries", "listed")

_KEY = "coalesce({0}.id, {0}.name, elementId({0}))"
_EXPORT = f"""
MATCH (node:{{label}})
RETURN labels(node), {_KEY.format("node")}, properties(node), [
  (node)-[edge]->(tail) | [type(edge), tail:Paper, {_KEY.format("tail")}, properties(edge)]
]
"""
# A batch of the baselines: the labels of nodes, or an edge's head label, type and tail label; then rows.
Batch = tuple[list[str], list[Row]]


def load_ours(connection: Connection, file: Path) -> tuple[list[tuple[float, int]], float]:
    """After each document, the seconds and references so far; and this process's peak megabytes."""
    counts: list[int] = []

    def counted() -> Iterator[Any]:
        for document in edge_lists_last(documents(file)):
            counts.append(len(document.references))
            yield document

    marks, references = [], 0
    with Graph(connection) as graph:
        prepare(graph)
        start = time.perf_counter()
        for index, _ in enumerate(store_each(graph, counted())):
            references += counts[index]
            marks.append((time.perf_counter() - start, references))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return marks, peak / (2**20 if sys.platform == "darwin" else 2**10)


def export(graph: Graph, folder: Path) -> tuple[int, int]:
    """Writes the graph as batches of nodes and of edges, and counts both."""
    waiting: defaultdict[tuple[str, ...], list[Row]] = defaultdict(list)
    counts = {"nodes": 0, "edges": 0}

    def flush(key: tuple[str, ...]) -> None:
        kind, *names = key
        rows = waiting.pop(key)
        with (folder / kind).open("ab") as file:
            file.write(msgspec.json.encode((names, rows)) + b"\n")
        counts[kind] += len(rows)

    def add(key: tuple[str, ...], row: Row) -> None:
        waiting[key].append(row)
        if len(waiting[key]) == BATCH:
            flush(key)

    def public(properties: Row) -> Row:
        return {name: value for name, value in properties.items() if name not in BOOKKEEPING}

    with graph.session() as session:
        for label in LABELS:
            for labels, key, properties, edges in session.run(_EXPORT.format(label=label)):
                add(("nodes", label, *set(labels) - {label}), public(properties) | {"id": key})
                for relation, is_paper, tail, values in edges:
                    row = {"head": key, "tail": tail, "values": public(values)}
                    add(("edges", label, relation, "Paper" if is_paper else "Element"), row)
    for key in list(waiting):
        flush(key)
    return counts["nodes"], counts["edges"]


def batches(file: Path) -> Iterator[Batch]:
    with file.open("rb") as lines:
        yield from map(msgspec.json.decode, lines)


def load_plain(graph: Graph, folder: Path) -> float:
    for label in LABELS:
        graph.run(f"CREATE CONSTRAINT FOR (node:{label}) REQUIRE node.id IS UNIQUE")
    graph.run("CALL db.awaitIndexes()")
    start = time.perf_counter()
    with graph.session() as session:
        for labels, rows in batches(folder / "nodes"):
            query = f"UNWIND $rows AS row CREATE (node:{':'.join(labels)}) SET node = row"
            session.run(query, rows=rows).consume()
        for (head, relation, tail), rows in batches(folder / "edges"):
            query = (
                "UNWIND $rows AS row "
                f"MATCH (head:{head} {{id: row.head}}) MATCH (tail:{tail} {{id: row.tail}}) "
                f"CREATE (head)-[edge:{relation}]->(tail) SET edge = row.values"
            )
            session.run(query, rows=rows).consume()
    return time.perf_counter() - start


def py2neo_seconds(connection: Connection, folder: Path, nodes: int, edges: int) -> tuple[float, int]:
    """For the whole graph, from the time a node and the time an edge; and the size of the sample."""
    import py2neo

    graph = py2neo.Graph(connection.uri, auth=(connection.username, connection.password))

    def merge_for_a_while(items: Iterable[Any]) -> tuple[list[Any], float]:
        merged, start = [], time.perf_counter()
        for item in items:
            graph.merge(item)
            merged.append(item)
            if time.perf_counter() - start > PY2NEO_SECONDS / 2:
                break
        return merged, (time.perf_counter() - start) / len(merged)

    def node(labels: list[str], row: Row) -> Any:
        new = py2neo.Node(*labels, **row | {"id": f"py2neo {row['id']}"})
        new.__primarylabel__, new.__primarykey__ = labels[0], "id"
        return new

    sample = [
        node(labels, row) for labels, rows in batches(folder / "nodes") for row in rows[:: 1 + nodes // 5000]
    ]
    sample.sort(key=lambda new: hash(new["id"]))
    merged, a_node = merge_for_a_while(sample)
    # Between nodes that py2neo already holds, which spares it looking them up.
    [((_, relation, _), _)] = islice(batches(folder / "edges"), 1)
    linked, an_edge = merge_for_a_while(py2neo.Relationship(a, relation, b) for a, b in pairwise(merged))
    return nodes * a_node + edges * an_edge, len(merged) + len(linked)


def growth(marks: list[tuple[float, int]]) -> list[Row]:
    # A batch's documents all finish at once, so each part ends where a batch does.
    ends = [before for before, after in pairwise(marks) if after[0] - before[0] > 0.05] + marks[-1:]
    total = marks[-1][1]
    cuts = [next(end for end in ends if end[1] >= total * part / PARTS) for part in range(1, PARTS + 1)]
    first = max((end for end in ends if not end[1]), default=(0.0, 0))
    return [
        {
            "references loaded": after[1],
            "µs a reference": round(1e6 * (after[0] - before[0]) / (after[1] - before[1])),
        }
        for before, after in pairwise([first, *cuts])
        if after[1] > before[1]
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("cache", type=Path, help="where parsed documents are kept between runs")
    arguments = parser.parse_args()
    file = parsed_file(arguments.folder, arguments.cache)
    with tempfile.TemporaryDirectory() as scratch:
        with scratch_graph() as graph, ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            marks, megabytes = fresh.submit(load_ours, graph.connection, file).result()
            ours = marks[-1][0]
            print(f"kgplatform: {ours:.1f} s; Python's peak memory: {megabytes:.0f} MB")
            print_rows(growth(marks), False)
            nodes, edges = export(graph, Path(scratch))
        with scratch_graph() as graph:
            plain = load_plain(graph, Path(scratch))
            one_by_one, sample = py2neo_seconds(graph.connection, Path(scratch), nodes, edges)
    print(f"{nodes:,} nodes and {edges:,} edges; py2neo's sample is {sample:,} of them")
    times = {"kgplatform": ours, "plain": plain, "py2neo": one_by_one}
    rows = [
        {
            "method": name,
            "seconds": s,
            "nodes and edges a second": round((nodes + edges) / s),
            "times ours": s / ours,
        }
        for name, s in times.items()
    ]
    print_rows(rows, False)


if __name__ == "__main__":
    main()
