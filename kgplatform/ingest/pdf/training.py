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
from kgplatform.ingest.pdf.features import Evidence, features, gather_evidence, without_guess
from kgplatform.ingest.pdf.model import NAME, save_model
from kgplatform.ingest.pdf.printed import Printed, read_printed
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
    printed = read_printed(pdf)
    return example(pdf, printed, gather_evidence(printed))


def example(pdf: Path, printed: Printed, evidence: Evidence) -> Example:
    try:
        gold = msgspec.json.decode(read_text(gold_file(pdf)), type=Gold)
    except msgspec.DecodeError as error:
        raise InputError(gold_file(pdf), f"it is not a gold file ({error})") from error
    return features(printed.chunks, evidence), [role.value for role in align(printed, evidence, gold)]


def fit(examples: Iterable[Example]) -> crf.Crf:
    """Each paper is also shown without the first guess, or the model would learn only to repeat it."""
    both = (
        version for items, roles in examples for version in ((items, roles), (without_guess(items), roles))
    )
    return crf.train(both, l1=0.3, l2=2.0, iterations=40)


def train(places: Sequence[Path], output: Path | None) -> tuple[Path, int]:
    """Returns the model's folder and the number of papers."""
    pdfs = labelled_pdfs(places)
    folder = output or paths.trained_model(NAME)
    save_model(fit(map(read_example, progress(pdfs, label="Reading", unit="file"))), folder)
    return folder, len(pdfs)
