"""Times the saved queries, search and show on the graph of KGP_HOME, and PageRank beside NetworkX.

    python benchmarks/queries.py [--commands] [--only NAME...]

The parameters are the graph's worst cases: its most cited work, longest bibliography, commonest concepts
and so on. Nothing is written but the search indexes, if they are missing.
"""

import argparse
import statistics
import subprocess
import sys
import time

import networkx
from tabulate import tabulate

from kgplatform.analysis.saved import SAVED, run_saved
from kgplatform.analysis.search import search
from kgplatform.analysis.show import show
from kgplatform.cypher.graph import connect
from kgplatform.cypher.search import await_search_indexes

RUNS = 3
SEARCHES = ("model", "black hole entropy", "graph neural networks", '"gauge theory" duality -string')


def hardest_values(graph):
    def first(name, column, **values):
        return next((row[column] for row in run_saved(graph, name, values).rows), None)

    [ends] = graph.read(
        "MATCH (p:Paper) WITH p, COUNT { (p)-[:CITES]->() } AS n WHERE n > 0 ORDER BY n, p.id "
        "RETURN head(collect(p.id)) AS shortest, last(collect(p.id)) AS longest, max(p.year) AS year"
    )
    method = first("top_concepts", "concept", type="Method")
    return {
        "paper": first("most_cited", "id"),
        "source": ends["shortest"],
        "target": ends["longest"],
        "year": ends["year"],
        "author": first("top_authors", "author"),
        "task": first("top_concepts", "concept", type="Task"),
        "concept": method,
        "method": method,
    }


def cases(graph):
    """The name, the arguments of the command, and the same as a call that returns the rows."""
    hardest = hardest_values(graph)
    for name, query in SAVED.items():
        values = {p.name: hardest[p.name] for p in query.parameters if p.required}
        if name == "bibliographic_coupling":
            values["paper"] = hardest["target"]
        if None not in values.values():
            arguments = ["saved", name, *map(str, values.values())]
            yield name, arguments, lambda name=name, values=values: run_saved(graph, name, values).rows
    yield "show", ["show", hardest["target"]], lambda: show(graph, hardest["target"]).references
    for text in SEARCHES:
        yield f"search {text}", ["search", text], lambda text=text: search(graph, text)
        arguments = ["search", "--passages", text]
        yield f"passages {text}", arguments, lambda text=text: search(graph, text, passages=True)


def timed(call):
    start = time.perf_counter()
    result = call()
    return time.perf_counter() - start, result


def pagerank_beside_networkx(graph):
    """Both start from the graph in Neo4j. NetworkX gets a list of edges for each paper, the quick way."""

    def theirs():
        rows = graph.read("MATCH (p:Paper)-[:CITES]->(q) RETURN p.id AS id, collect(q.id) AS cited")
        return networkx.pagerank(
            networkx.DiGraph({row["id"]: row["cited"] for row in rows}), tol=1e-12, max_iter=500
        )

    their_seconds, ranks = min((timed(theirs) for _ in range(2)), key=lambda run: run[0])
    our_seconds, table = min(
        (timed(lambda: run_saved(graph, "pagerank")) for _ in range(2)), key=lambda run: run[0]
    )
    error = max(abs(row["pagerank"] / ranks[row["id"]] - 1) for row in table.rows)
    print(
        f"\nPageRank: {our_seconds:.2f} s, NetworkX {their_seconds:.2f} s "
        f"({their_seconds / our_seconds:.1f} times); top ranks differ by {error:.0e} of their size"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--commands", action="store_true", help="also time each as a `kgp` command")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="such as pagerank, search or passages")
    options = parser.parse_args()
    rows = []
    with connect() as graph:
        await_search_indexes(graph)
        for name, arguments, call in cases(graph):
            if options.only and name.split()[0] not in options.only:
                continue
            (first, result), *later = (timed(call) for _ in range(1 + RUNS))
            row = {"query": name, "rows": len(result), "first, ms": 1000 * first}
            row["median, ms"] = 1000 * statistics.median(seconds for seconds, _ in later)
            if options.commands:
                command = [sys.executable, "-m", "kgplatform", *arguments]
                row["command, ms"] = (
                    1000 * timed(lambda c=command: subprocess.run(c, capture_output=True, check=True))[0]
                )
            rows.append(row)
        print(tabulate(rows, headers="keys", floatfmt=".0f"))
        if not options.only or "pagerank" in options.only:
            pagerank_beside_networkx(graph)


if __name__ == "__main__":
    main()
