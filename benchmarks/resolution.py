"""Precision and recall of resolution: python -m benchmarks.resolution DATA_FOLDER CACHE_FOLDER

Loads the bibliographies of neurips/train and asap-iclr2017 into a scratch Neo4j, and checks which other
references share a node with each reference of the model-labelled sample. docs/resolution.md has the method.
"""

from __future__ import annotations

import argparse
import hashlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path
from statistics import mean
from typing import Any

from msgspec.structs import replace

from benchmarks.parsed import documents, parsed_file
from benchmarks.scratch import scratch_graph
from kgplatform.cli.output import print_rows
from kgplatform.cypher.migrations import prepare
from kgplatform.cypher.papers import read_papers
from kgplatform.cypher.store import store_documents
from kgplatform.document import Block, Document, Kind, Reference
from kgplatform.resolve.work import Work
from kgplatform.text import squash

# A line for each sampled reference: its fingerprint, then those of every spelling of its work.
LABELS = Path(__file__).with_name("resolution_labels.txt")


def fingerprint(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=5).hexdigest()


def spelling(reference: Reference) -> str:
    title = squash(reference.title or reference.raw)
    return fingerprint(f"{title} {Work.of_reference(reference).first_surname}")


def bibliographies(data: Path, cache: Path) -> Iterator[Document]:
    # The body plays no part in resolution.
    body = (Block(Kind.PARAGRAPH, "Text."),)
    for name in ("neurips", "asap-iclr2017"):
        for document in documents(parsed_file(data / name, cache)):
            if document.references and Path(document.source).parent.name not in ("dev", "test"):
                yield replace(document, blocks=body, reviews=())


def resolved(papers: Sequence[Document]) -> tuple[list[Reference], list[Hashable]]:
    """Every stored reference, and its node. A paper that cites itself has no edge to say so."""
    references: list[Reference] = []
    nodes: list[Hashable] = []
    with scratch_graph() as graph:
        prepare(graph)
        ids = list(dict.fromkeys(stored.paper_id for stored in store_documents(graph, papers)))
        for paper in read_papers(graph, ids):
            references += paper.document.references
            nodes += [cited or paper.id for cited in paper.cited_ids]
    return references, nodes


def score(
    sample: Sequence[tuple[int, set[str]]], spellings: Sequence[str], nodes: Sequence[Hashable]
) -> dict[str, Any]:
    """A reference that is joined to one outside its labelled spellings counts as wrongly joined."""
    uses = Counter(spellings)
    on_node: defaultdict[Hashable, Counter[str]] = defaultdict(Counter)
    for name, node in zip(spellings, nodes, strict=True):
        on_node[node][name] += 1
    precisions, recalls, variants = [], [], []
    for index, same in sample:
        joined = on_node[nodes[index]]
        right = sum(joined[name] for name in same) - 1
        if others := joined.total() - 1:
            precisions.append(right / others)
        if others := sum(uses[name] for name in same) - 1:
            recalls.append(right / others)
        variants += [joined[name] / uses[name] for name in same - {spellings[index]} if uses[name]]
    return {
        "precision": 100 * mean(precisions),
        "joined": len(precisions),
        "recall": 100 * mean(recalls),
        "cited again": len(recalls),
        "recall of other spellings": 100 * mean(variants),
        "other spellings": len(variants),
        "works": len(on_node),
    }


def report(references: Sequence[Reference], nodes: Sequence[Hashable]) -> None:
    spellings = list(map(spelling, references))
    position = {fingerprint(squash(reference.raw)): index for index, reference in enumerate(references)}
    labels = [line.split() for line in LABELS.read_text(encoding="ascii").splitlines()]
    sample = [
        (position[entry], set(same))
        for entry, *same in labels
        if entry in position and spellings[position[entry]] in same
    ]
    print(f"{len(references):,} references; {len(sample)} of the {len(labels)} labelled ones were found")
    methods: dict[str, Sequence[Hashable]] = {
        "kgplatform": nodes,
        "exact title": [reference.title or reference.raw for reference in references],
        "title without case and punctuation": [squash(r.title or r.raw) for r in references],
    }
    print_rows([{"method": name} | score(sample, spellings, found) for name, found in methods.items()], False)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("cache", type=Path, help="where parsed documents are kept between runs")
    arguments = parser.parse_args()
    report(*resolved(list(bibliographies(arguments.data, arguments.cache))))
