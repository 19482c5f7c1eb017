"""The precision, recall and speed of the findings.

    python -m benchmarks.findings precision DATA/pdfs
    python -m benchmarks.findings recall DATA/pdfs
    python -m benchmarks.findings library DATA/neurips/test     # against the library of KGP_HOME
    python -m benchmarks.findings unrelated DATA/pdfs/PMC*.pdf

The checks were developed on the even half of the PDFs, in the order of their names, and are reported on the
odd half. findings_labels.tsv is model-labelled, from the text layer and the rendered pages.
"""

from __future__ import annotations

import csv
import random
import time
from collections import Counter
from functools import cache
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import typer

from benchmarks.planted_faults import plant_in_pdf, plant_in_text
from kgplatform.cli.output import print_rows, print_text
from kgplatform.context import file_subgraphs
from kgplatform.cypher.graph import connect
from kgplatform.document import Document
from kgplatform.generate.draft import Finding
from kgplatform.generate.findings.collect import collect_findings
from kgplatform.generate.findings.comparisons import LEAST_PEERS, find_customs, peers_of
from kgplatform.generate.findings.integrity import hidden_text
from kgplatform.generate.findings.presentation import presentation_findings
from kgplatform.ingest.loading import IngestReport
from kgplatform.ingest.reading import ReadReport, parse, read_papers
from kgplatform.suggestions import suggest_each
from kgplatform.suggestions.neighbourhood import find_neighbourhood
from kgplatform.suggestions.profile import Profile

LABELS = Path(__file__).with_name("findings_labels.tsv")
app = typer.Typer(add_completion=False)


@cache
def half(folder: Path, development: bool) -> list[Document]:
    return [parse(file) for file in sorted(folder.glob("*.pdf"))[not development :: 2]]


def own_findings(document: Document) -> list[Finding]:
    return [*hidden_text(document), *presentation_findings(document)]


def print_shares(right: Counter[str], total: Counter[str], columns: tuple[str, str, str, str]) -> None:
    counts = [
        *((name, total[name], right[name]) for name in sorted(total)),
        ("all", total.total(), right.total()),
    ]
    print_rows([dict(zip(columns, (*row, row[2] / max(1, row[1])), strict=True)) for row in counts], False)


@app.command()
def precision(folder: Path, development: bool = False) -> None:
    """A finding is right only if all that it lists is. One without a label counts as wrong."""
    with LABELS.open(encoding="utf-8", newline="") as file:
        labels = {(row["file"], row["finding"]): row["right"] for row in csv.DictReader(file, delimiter="\t")}
    right, total = Counter[str](), Counter[str]()
    for document in half(folder, development):
        for finding in own_findings(document):
            key = (Path(document.source).name, finding.text)
            total[finding.kind] += 1
            right[finding.kind] += labels.get(key) == "yes"
            if key not in labels:
                print_text("\t".join(["No label:", *key]))
    print_shares(right, total, ("kind", "findings", "right", "precision"))


@app.command()
def recall(folder: Path, development: bool = False, show_misses: bool = False) -> None:
    found, planted = Counter[str](), Counter[str]()
    with TemporaryDirectory() as scratch:
        for document in half(folder, development):
            name = Path(document.source).name
            draw = random.Random(name)
            for faulty, faults in (
                plant_in_pdf(document, Path(scratch), draw),
                plant_in_text(document, draw),
            ):
                findings = own_findings(faulty)
                for fault in faults:
                    planted[fault.name] += 1
                    found[fault.name] += fault.is_among(findings)
                    if show_misses and not fault.is_among(findings):
                        print_text(f"Missed in {name}: {fault.name}, {fault.words}")
    print_shares(found, planted, ("fault", "planted", "found", "recall"))


@app.command()
def library(folder: Path, papers: int = 60) -> None:
    """Seconds for all findings, and how well the peers' customs foretell what a paper does mention.

    The baseline holds each paper to the customs of the previous paper's peers.
    """
    documents = list(islice(read_papers([folder], ReadReport(), workers=1), papers))
    seconds, kinds = [], Counter[str]()
    followed, expected = Counter[str](), Counter[str]()
    with connect() as graph:
        subgraphs = file_subgraphs(graph, documents)
        for subgraph in subgraphs:
            start = time.perf_counter()
            findings, _ = collect_findings(graph, subgraph)
            seconds.append(time.perf_counter() - start)
            kinds.update({finding.kind for finding in findings})
        previous: list[str] = []
        for subgraph in subgraphs:
            around = find_neighbourhood(graph, Profile(subgraph))
            ids = [peer.listing.id for peer in peers_of(around, subgraph.concepts)[0]]
            if len(ids) >= LEAST_PEERS:
                for whose, peers in (("own peers", ids), ("another paper's peers", previous)):
                    for custom in find_customs(graph, around.profile, peers):
                        expected[whose] += 1
                        followed[whose] += custom.is_mentioned
                previous = ids
    median, tail = np.percentile(seconds[1:], [50, 95])
    print_text(f"{len(seconds)} papers: first {seconds[0]:.2f} s, median {median:.2f} s, 95% {tail:.2f} s")
    print_rows([{"kind": kind, "papers": count} for kind, count in kinds.most_common()], False)
    print_rows(
        [{"customs of": w, "names": n, "mentioned": followed[w] / n} for w, n in expected.items()], False
    )


@app.command()
def unrelated(files: list[Path]) -> None:
    """Suggestions for papers from another field than the library's."""
    with connect() as graph:
        counts = [len(found.suggestions) for found in suggest_each(graph, files, IngestReport())]
    print_text(f"{sum(counts)} suggestions, for {sum(map(bool, counts))} of {len(counts)} papers")


if __name__ == "__main__":
    app()
