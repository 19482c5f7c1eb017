"""Training the block CRF on PDFs whose structure is known."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from kgplatform import paths
from kgplatform.errors import InputError, KgpError
from kgplatform.ingest import crf
from kgplatform.ingest.files import read_text
from kgplatform.ingest.pdf.alignment import Gold, align
from kgplatform.ingest.pdf.features import features, gather_evidence
from kgplatform.ingest.pdf.model import NAME, save_model
from kgplatform.ingest.pdf.printed import read_printed
from kgplatform.progress import progress

# The features and the role of each chunk of a paper.
Example = tuple[list[list[str]], list[str]]


def gold_file(pdf: Path) -> Path:
    return pdf.with_suffix(".gold.json")


def labelled_pdfs(places: Iterable[Path]) -> list[Path]:
    """The PDFs at and under `places` that have a gold file."""
    pdfs = []
    for place in places:
        found = [
            p for p in (sorted(place.rglob("*.pdf")) if place.is_dir() else [place]) if gold_file(p).exists()
        ]
        if not found:
            raise KgpError(f"{place} has no labelled PDF. Each NAME.pdf needs a NAME.gold.json beside it.")
        pdfs += found
    return pdfs


def read_example(pdf: Path) -> Example:
    try:
        gold = msgspec.json.decode(read_text(gold_file(pdf)), type=Gold)
    except msgspec.DecodeError as error:
        raise InputError(gold_file(pdf), f"it is not a gold file ({error})") from error
    printed = read_printed(pdf)
    evidence = gather_evidence(printed)
    return features(printed.chunks, evidence), [role.value for role in align(printed, evidence, gold)]


def fit(examples: Iterable[Example]) -> crf.Crf:
    return crf.train(examples, l1=0.3, l2=2.0, iterations=60)


def train(places: Sequence[Path], output: Path | None) -> tuple[Path, int]:
    """Returns the model's folder and the number of papers."""
    pdfs = labelled_pdfs(places)
    folder = output or paths.trained_model(NAME)
    save_model(fit(map(read_example, progress(pdfs, label="Reading", unit="file"))), folder)
    return folder, len(pdfs)
