"""Quality and speed of the citation vectors: python -m benchmarks.line DATA_FOLDER [PART...]

quality      classification of Cora, CiteSeer and PubMed from 10% of the labels
gensim       edge samples a second on hep-th, against gensim's skip-gram
ensmallen    seconds to the same accuracy, against ensmallen's LINE (install it first)
graph        every stage of `kgp embed citations` on hep-th, in a scratch Neo4j

These only run when named:
large        training on 1 million synthetic papers with 10 million citations, in memory
shared       how far the shared coordinates move between seeds and libraries
"""

from __future__ import annotations

import argparse
import csv
import os
import resource
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import ShuffleSplit, cross_val_score
from sklearn.preprocessing import normalize

from kgplatform.cli.output import print_rows
from kgplatform.cypher.citation_vectors import await_index, read_citations
from kgplatform.cypher.graph import Graph, connect
from kgplatform.cypher.local.server import LocalServer
from kgplatform.embed.coordinates import fit_alignment, title_vectors, to_shared
from kgplatform.embed.line.fitting import fit_line
from kgplatform.embed.line.pipeline import store_run
from kgplatform.embed.line.settings import DEFAULT, PUBLISHED, Order
from kgplatform.embed.line.training import thread_count, train_orders, undirected
from kgplatform.ingest.loading import IngestReport, load
from kgplatform.ingest.reading import parse, read_papers
from kgplatform.ingest.scope import ConceptScope
from kgplatform.text import squash

Rows = Iterator[dict[str, Any]]
TARGETS = {"cora": 76, "pubmed": 79}
_MILLION = 1_000_000


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def peak_gib() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def labelled_graph(data: Path, name: str) -> tuple[np.ndarray, int, np.ndarray]:
    """Edges, the number of nodes, and rows of node and label."""
    folder = data / "citation-graphs" / name
    edges, labels = (np.loadtxt(folder / file, dtype=int) for file in ("edges.txt", "labels.txt"))
    return edges, max(edges.max(), labels[:, 0].max()) + 1, labels


def hep_th(data: Path) -> tuple[np.ndarray, list[str]]:
    """Edges, and the title of each node."""
    folder = data / "citation-graphs" / "hep-th"
    with (folder / "papers.csv").open(encoding="utf-8") as file:
        titles = {paper["id"]: paper["title"] for paper in csv.DictReader(file)}
    ids, edges = np.unique(np.loadtxt(folder / "citations.csv", str, delimiter=",")[1:], return_inverse=True)
    return edges.reshape(-1, 2), [titles[paper] for paper in ids]


def accuracy(vectors: np.ndarray, labels: np.ndarray, classifier: Any = None) -> float:
    splits = ShuffleSplit(10, train_size=0.1, random_state=0)
    classifier = classifier or LogisticRegression(max_iter=300)
    return 100 * float(cross_val_score(classifier, vectors[labels[:, 0]], labels[:, 1], cv=splits).mean())


def quality(data: Path) -> Rows:
    variants = {
        "default": [replace(DEFAULT, seed=seed) for seed in range(1, 4)],
        "--smoothing 0": [replace(DEFAULT, smoothing=0)],
        "--published": [PUBLISHED],
    }
    for name in ("cora", "citeseer", "pubmed"):
        edges, nodes, labels = labelled_graph(data, name)
        row = {"graph": name, "commonest class": accuracy(np.zeros((nodes, 1)), labels, DummyClassifier())}
        for variant, runs in variants.items():
            row[variant] = np.mean([accuracy(fit_line(edges, nodes, run).vectors, labels) for run in runs])
        yield row


def against_gensim(data: Path) -> Rows:
    from gensim.models import Word2Vec

    edges, titles = hep_th(data)
    with tempfile.NamedTemporaryFile() as corpus:
        # A two-word sentence is an edge sample in each direction. A file is gensim's fastest input.
        np.savetxt(corpus.name, np.random.default_rng(0).permutation(edges), "%d")
        workers = thread_count(DEFAULT)
        model = Word2Vec(vector_size=128, sg=1, negative=5, window=1, sample=0, min_count=1, workers=workers)
        model.build_vocab(corpus_file=corpus.name)
        (samples, _), seconds = timed(
            partial(model.train, corpus_file=corpus.name, total_words=edges.size, epochs=10)
        )
    peer = samples / seconds
    yield {"trainer": "gensim", "million samples a second": peer / 1e6, "ratio": 1.0}

    adjacency = undirected(edges, len(titles))
    train_orders(adjacency, replace(DEFAULT, samples=1))
    like_gensim = replace(DEFAULT, order=Order.SECOND, hops=1)
    variants = {
        "--order second --hops 1": like_gensim,
        "--order second --hops 1 --sharing 1": replace(like_gensim, sharing=1),
        # One sample here is one in each order, 128 dimensions in all.
        "default": DEFAULT,
    }
    samples = 20_000_000
    for name, settings in variants.items():
        speed = samples / timed(partial(train_orders, adjacency, replace(settings, samples=samples)))[1]
        yield {"trainer": name, "million samples a second": speed / 1e6, "ratio": speed / peer}


def against_ensmallen(data: Path) -> Rows:
    """Each side raises its effort by half until it reaches the target. Only that last run counts."""
    from ensmallen import Graph as PeerGraph
    from ensmallen import models

    def peer(graph: Any, epochs: int) -> np.ndarray:
        # The best of the rates, decays and negative distributions tried on these graphs.
        options = {"learning_rate": 0.2, "learning_rate_decay": 0.03 ** (1 / epochs), "epochs": epochs}
        options |= {"embedding_size": 64, "use_scale_free_distribution": True, "verbose": False}
        first = models.FirstOrderLINE(**options).fit_transform(graph)
        second, _ = models.SecondOrderLINE(**options).fit_transform(graph)
        return np.hstack([normalize(first), normalize(second)])

    def ours(edges: np.ndarray, nodes: int, samples_a_node: int) -> np.ndarray:
        return fit_line(edges, nodes, replace(DEFAULT, samples=samples_a_node * nodes)).vectors

    for name, target in TARGETS.items():
        edges, nodes, labels = labelled_graph(data, name)
        graph = PeerGraph.from_csv(
            edge_path=str(data / "citation-graphs" / name / "edges.txt"),
            edge_list_separator=" ",
            edge_list_header=False,
            sources_column_number=0,
            destinations_column_number=1,
            edge_list_numeric_node_ids=True,
            number_of_nodes=int(nodes),
            directed=False,
        )
        ours(edges, nodes, 1)
        row: dict[str, Any] = {"graph": name}
        for side, train in {"ensmallen": partial(peer, graph), "kgp": partial(ours, edges, nodes)}.items():
            for effort in (100, 150, 225, 340, 500):
                vectors, row[f"{side} s"] = timed(partial(train, effort))
                row[f"{side} %"] = accuracy(vectors, labels)
                if row[f"{side} %"] >= target:
                    break
        yield row | {"ratio": row["ensmallen s"] / row["kgp s"]}


@contextmanager
def scratch_graph(folder: Path) -> Iterator[Graph]:
    """A server of its own, with the papers of `folder`."""
    if "NEO4J_URI" in os.environ:
        raise SystemExit("unset NEO4J_URI: this benchmark would overwrite that server's vectors")
    with tempfile.TemporaryDirectory() as home:
        try:
            with connect(Path(home)) as graph:
                report = IngestReport()
                load(graph, read_papers([folder], report), report, ConceptScope.NONE)
                yield graph
        finally:
            LocalServer(Path(home)).kill()


def stages(graph: Graph) -> dict[str, Any]:
    citations, reading = timed(partial(read_citations, graph))
    fitted, training = timed(partial(fit_line, citations.edges, len(citations.ids), DEFAULT))
    run, writing = timed(partial(store_run, graph, citations, fitted))
    _, indexing = timed(partial(await_index, graph))
    seconds = {"read s": reading, "train s": training, "write s": writing, "index s": indexing}
    return run.scores | seconds | {"peak GiB": peak_gib()}


def through_graph(data: Path) -> Rows:
    with scratch_graph(data / "citation-graphs" / "hep-th") as graph:
        yield stages(graph)


def synthetic_edges(papers: int, citations: int, field_size: int = 1000) -> np.ndarray:
    """Four in five citations stay in a field, a few papers draw most, and fields lie scattered in memory."""
    random = np.random.default_rng(0)
    citing = random.integers(papers, size=citations * 11 // 10)
    field = np.where(random.random(len(citing)) < 0.8, citing, random.permutation(citing)) // field_size
    cited = field * field_size + (random.random(len(citing)) ** 3 * field_size).astype(int)
    pairs = random.permutation(np.unique((citing * papers + cited)[citing != cited]))[:citations]
    return random.permutation(papers).astype(np.int32)[np.column_stack(np.divmod(pairs, papers))]


def large(_: Path) -> Rows:
    edges = synthetic_edges(_MILLION, 10 * _MILLION)
    fitted, training = timed(partial(fit_line, edges, _MILLION, DEFAULT))
    yield {"citations": len(edges), **fitted.scores, "train s": training, "peak GiB": peak_gib()}


def shared(data: Path) -> Rows:
    """Two libraries of half of neurips/train each, and the papers of neurips/test, which are in neither."""

    def bibliographies(folder: str) -> list[tuple[str, list[str]]]:
        papers = map(parse, sorted((data / "neurips" / folder).glob("*.md")))
        return [(paper.title or "", [r.title for r in paper.references if r.title]) for paper in papers]

    def place(library: list[tuple[str, list[str]]], seed: int) -> dict[str, np.ndarray]:
        works = {squash(title): title for citing, cited in library for title in (citing, *cited)}
        node = {key: row for row, key in enumerate(works)}
        edges = np.array([(node[squash(a)], node[squash(b)]) for a, cited in library for b in cited])
        vectors = fit_line(edges, len(node), replace(DEFAULT, seed=seed)).vectors
        known = [[node[key] for key in map(squash, cited) if key in node] for _, cited in unseen]
        means, texts = (
            np.array([of[rows].mean(axis=0) if rows else np.full(of.shape[1], np.nan) for rows in known])
            for of in (vectors, title_vectors(list(works.values())))
        )
        aligned = to_shared(means, fit_alignment(vectors, list(works.values())))
        return {"LINE's own axes": means, "shared coordinates": aligned, "mean of the titles": texts}

    train, unseen = bibliographies("train"), bibliographies("test")
    first = place(train[::2], seed=1)
    for change, second in {"seed": place(train[::2], seed=2), "library": place(train[1::2], seed=2)}.items():
        for name in first:
            both = ~np.isnan(first[name] + second[name]).any(axis=1)
            a, b = first[name][both], second[name][both]
            cosines = normalize(a) @ normalize(b).T
            yield {
                "another": change,
                "vector": name,
                "papers": len(a),
                "cosine to itself": float(cosines.diagonal().mean()),
                "to other papers": float(cosines[~np.eye(len(a), dtype=bool)].mean()),
                "nearest is itself": float((cosines.argmax(axis=1) == np.arange(len(a))).mean()),
            }


def main() -> None:
    usual = {"quality": quality, "gensim": against_gensim, "ensmallen": against_ensmallen}
    usual |= {"graph": through_graph}
    parts = usual | {"large": large, "shared": shared}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=list(usual))
    arguments = parser.parse_args()
    for name in arguments.parts:
        print_rows(list(parts[name](arguments.data)), as_json=False)
        print()


if __name__ == "__main__":
    main()
