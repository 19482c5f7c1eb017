"""How well and how fast PDFs are read.

    python -m benchmarks.parse accuracy SCORER FOLDER...
    python -m benchmarks.parse speed FOLDER
    python -m benchmarks.parse training-set OUTPUT_FOLDER FOLDER...

SCORER is the data set's score-parse. A FOLDER is its pdfs/, or what benchmarks.templates wrote.
"""

from __future__ import annotations

import csv
import json
import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import msgspec
import pymupdf

from benchmarks.templates import TEMPLATES
from kgplatform import paths
from kgplatform.cli.output import print_rows
from kgplatform.document import Block, Document, Kind
from kgplatform.ingest.crf import Crf
from kgplatform.ingest.pdf import read_pdf, training
from kgplatform.ingest.pdf.assembly import assemble
from kgplatform.ingest.pdf.features import Evidence, gather_evidence
from kgplatform.ingest.pdf.model import NAME, load_model, predict_roles
from kgplatform.ingest.pdf.printed import Printed, read_printed
from kgplatform.ingest.plain_json import to_plain
from kgplatform.ingest.reading import ReadReport, read_papers

# Papers whose layouts are kept out of the writing of rules and out of training.
HELD_OUT = {
    *("PMC4632522", "PMC5450247", "PMC5758638", "PMC6105116", "PMC4930629", "PMC6093152"),
    *("lncs-neomycelia", "scitepress-hide"),
    *(name for name, template in TEMPLATES.items() if template.get("held_out")),
}
FOLDS = 2


class Paper(NamedTuple):
    pdf: Path
    printed: Printed
    evidence: Evidence

    def read(self, model: Crf | None) -> Document:
        """With no model, the rules' first guess stands."""
        roles = predict_roles(model, self.printed.chunks, self.evidence) if model else self.evidence.guesses
        return assemble(str(self.pdf), self.printed, self.evidence.cues, roles)


def plain_blocks(pdf: Path) -> Document:
    """The baseline: PyMuPDF's blocks, told apart by their first word and their length."""
    texts = [" ".join(block[4].split()) for page in pymupdf.open(pdf) for block in page.get_text("blocks")]
    kinds = [
        Kind.CAPTION
        if text.startswith(("Fig", "Table"))
        else Kind.HEADING
        if len(text) < 50
        else Kind.PARAGRAPH
        for text in texts
    ]
    title = next((text for text in texts if text.count(" ") > 4), None)
    abstract = next((text for text in texts if len(text) > 500), None)
    return Document(str(pdf), title=title, abstract=abstract, blocks=tuple(map(Block, kinds, texts)))


def fold_of(pdf: Path) -> int:
    layout = pdf.stem
    if (sources := pdf.with_name("SOURCES.tsv")).exists():
        rows = csv.DictReader(sources.read_text(encoding="utf-8").splitlines(), delimiter="\t")
        layout = next(row["layout"] for row in rows if row["name"] == pdf.stem)
    return zlib.crc32(layout.split()[0].encode()) % FOLDS


def score(scorer: Path, documents: list[Document]) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        for gold in (training.gold_file(Path(document.source)) for document in documents):
            Path(folder, gold.name).symlink_to(gold.resolve())
        lines = b"\n".join(msgspec.json.encode(to_plain(document)) for document in documents)
        result = subprocess.run(
            [sys.executable, scorer, folder], input=lines, capture_output=True, check=True
        )
    return json.loads(result.stdout)


def accuracy(scorer: Path, folders: list[Path]) -> None:
    papers = [
        Paper(pdf, printed := read_printed(pdf), gather_evidence(printed))
        for pdf in training.labelled_pdfs(folders)
    ]
    development = [paper for paper in papers if paper.pdf.stem not in HELD_OUT]
    examples = [(fold_of(paper.pdf), training.example(*paper)) for paper in development]
    models = [training.fit(example for own, example in examples if own != fold) for fold in range(FOLDS)]
    shipped = load_model(paths.SHIPPED_WEIGHTS / NAME)
    systems: list[tuple[bool, str, Callable[[Paper], Document]]] = [
        (True, "shipped", lambda paper: paper.read(shipped)),
        (True, "rules alone", lambda paper: paper.read(None)),
        (True, "plain blocks", lambda paper: plain_blocks(paper.pdf)),
        (False, "cross-validated", lambda paper: paper.read(models[fold_of(paper.pdf)])),
    ]
    rows = []
    for folder in folders:
        for held_out, name, read in systems:
            part = [p for p in papers if p.pdf.parent == folder and (p.pdf.stem in HELD_OUT) == held_out]
            row = {"folder": folder.name, "held out": held_out, "system": name, "papers": len(part)}
            rows.append(row | score(scorer, list(map(read, part))))
    print_rows(rows, as_json=False)


def training_set(output: Path, folders: list[Path]) -> None:
    """Links to the labelled papers that are not held out."""
    output.mkdir(parents=True)
    for pdf in training.labelled_pdfs(folders):
        for file in () if pdf.stem in HELD_OUT else (pdf, training.gold_file(pdf)):
            (output / file.name).symlink_to(file.resolve())


def bare(pdf: Path) -> None:
    with pymupdf.open(pdf) as document:
        for page in document:
            page.get_text("dict")


def cpu(work: Callable[[Path], Any], pdf: Path) -> float:
    start = time.process_time()
    work(pdf)
    return time.process_time() - start


def compared(name: str, pdfs: Iterable[Path]) -> dict[str, Any]:
    times = [(cpu(bare, pdf), cpu(read_pdf, pdf)) for pdf in pdfs]
    theirs, ours = map(sum, zip(*times, strict=True))
    ratios = [own / peer for peer, own in times]
    row = {"input": name, "get_text, s": theirs, "kgplatform, s": ours, "ratio": ours / theirs}
    return row | {"median": median(ratios), "worst": max(ratios)}


def speed(folder: Path) -> None:
    pdfs = sorted(folder.glob("*.pdf"))
    read_pdf(pdfs[0])  # Loads the models.
    rows = [compared(f"{len(pdfs)} papers", pdfs)]
    with tempfile.TemporaryDirectory() as scratch:
        for pages in 150, 600:
            book = pymupdf.open()
            for pdf in pdfs:
                if len(book) < pages:
                    book.insert_pdf(pymupdf.open(pdf), to_page=pages - len(book) - 1, links=False)
            book.save(path := Path(scratch, f"{pages}.pdf"))
            rows.append(compared(f"one file of {len(book)} pages", [path]))
    print_rows(rows, as_json=False)
    start = time.perf_counter()
    count = sum(1 for _ in read_papers(pdfs, ReadReport()))
    print(f"On every core: {count / (time.perf_counter() - start):.1f} papers a second")


if __name__ == "__main__":
    first, *others = map(Path, sys.argv[2:])
    if sys.argv[1] == "speed":
        speed(first)
    else:
        {"accuracy": accuracy, "training-set": training_set}[sys.argv[1]](first, others)
