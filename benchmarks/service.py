"""The service on the library of KGP_HOME: searches with and without drafts running, and the map's layout.

    python -m benchmarks.service searches PAPER.pdf
    python -m benchmarks.service map

A search is three words from a title of the library, and no search is made twice. The peer is the same
search called in Python on the idle machine.
"""

from __future__ import annotations

import argparse
import os
import random
import re
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import httpx2
import numpy as np

from kgplatform.analysis.library_map import MOST_PAPERS
from kgplatform.analysis.projection import nearest, project
from kgplatform.analysis.search import search
from kgplatform.cli.output import print_rows
from kgplatform.cypher.citation_vectors import read_vectors
from kgplatform.cypher.graph import Graph, connect
from kgplatform.cypher.views import mapped_papers, shelf

# Of each kind: together they last longer than a draft, and so meet all of its stages.
SEARCHES = 300
HITS = 20
NEIGHBOURS = 10


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


@contextmanager
def running_service() -> Iterator[httpx2.Client]:
    command = [sys.executable, "-m", "kgplatform", "serve", "--port", "0"]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, env=os.environ | {"KGP_TOKEN": ""}
    ) as server:
        try:
            address = next(
                found[0] for line in server.stderr or () if (found := re.search(r"http://\S+", line))
            )
            with httpx2.Client(base_url=address, timeout=600, trust_env=False) as client:
                yield client
        finally:
            server.send_signal(signal.SIGINT)


def latencies(
    label: str, run: Callable[[str, bool], object], texts: Iterator[str]
) -> Iterator[dict[str, Any]]:
    for passages in (False, True):
        times = [1000 * seconds(partial(run, next(texts), passages)) for _ in range(SEARCHES)]
        median, high = np.percentile(times, [50, 95])
        yield {
            "search": label,
            "for": "passages" if passages else "papers",
            "median ms": median,
            "95% ms": high,
        }


def time_searches(graph: Graph, paper: Path) -> None:
    titles = [found.title.split() for found in shelf(graph, 0, 8 * SEARCHES).papers if found.title]
    chance = random.Random(0)
    chance.shuffle(titles)
    texts = (" ".join(chance.sample(words, min(3, len(words)))) for words in titles)

    with running_service() as client:

        def get(path: str, **parameters: Any) -> Any:
            return client.get(path, params=parameters or None).raise_for_status().json()

        def over_http(text: str, passages: bool) -> None:
            get("/api/search", q=text, passages=passages, limit=HITS)

        def in_python(text: str, passages: bool) -> None:
            search(graph, text, passages=passages, limit=HITS)

        def submit() -> str:
            files = {"file": (paper.name, paper.read_bytes())}
            return client.post("/api/drafts", files=files).raise_for_status().headers["Location"]

        list(latencies("warming up", over_http, texts))
        rows = [*latencies("in Python", in_python, texts), *latencies("HTTP, idle", over_http, texts)]
        drafts = {
            name: seconds(lambda: get(f"{submit()}/result")) for name in ("first draft s", "next draft s")
        }
        for _ in range(get("/api/health")["most_jobs"]):
            submit()
        rows += latencies("HTTP, while drafting", over_http, texts)
        if not get("/api/health")["jobs"]:
            raise SystemExit("the drafts ended before the searches did")
    print_rows(rows, False)
    print_rows([drafts], False)


def compare_layouts(graph: Graph) -> None:
    from sklearn.decomposition import PCA
    from sklearn.manifold import TSNE
    from sklearn.neighbors import NearestNeighbors

    papers, _ = mapped_papers(graph, MOST_PAPERS)
    vectors = np.stack(list(read_vectors(graph, (paper["id"] for paper in papers)).values()))
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    true = nearest(unit, NEIGHBOURS)
    rows = []
    layouts = {"ours": project, "t-SNE": TSNE(random_state=0).fit_transform, "PCA": PCA(2).fit_transform}
    for name, layout in layouts.items():
        started = time.process_time()
        points = layout(unit)
        spent = time.process_time() - started
        shown = NearestNeighbors(n_neighbors=NEIGHBOURS).fit(points).kneighbors(return_distance=False)
        kept = float((shown[:, :, None] == true[:, None, :]).any(axis=2).mean())
        rows.append({"layout": name, "papers": len(unit), "CPU s": spent, "neighbours kept": kept})
    print_rows(rows, False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["searches", "map"])
    parser.add_argument("paper", nargs="?", type=Path, default=Path("examples/submission.pdf"))
    arguments = parser.parse_args()
    with connect() as graph:
        if arguments.what == "map":
            compare_layouts(graph)
        else:
            time_searches(graph, arguments.paper)


if __name__ == "__main__":
    main()
