"""Scoring the reference CRF on the strings that training leaves out."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path

from kgplatform.document import Reference
from kgplatform.errors import KgpError
from kgplatform.ingest.names import surname
from kgplatform.ingest.references.corpus import is_held_out, read_examples
from kgplatform.ingest.references.parse import assemble, load_model, parse_reference
from kgplatform.text import squash


def split_at_full_stops(raw: str) -> Reference:
    """The baseline: the first three sentences are authors, title and venue."""
    parts = [part for part in re.split(r"(?<=\w\w)\. |\(?\b\d{4}\b\)?\.? ", raw) if part.strip()]
    return assemble(raw, [*zip(("author", "title", "venue"), parts, strict=False), ("date", raw)])


_COMPARED: dict[str, Callable[[Reference], set[str]]] = {
    "title": lambda reference: {squash(reference.title or "")},
    "authors": lambda reference: {squash(surname(name)) for name in reference.authors},
    "year": lambda reference: {str(reference.year or "")},
    "venue": lambda reference: {squash(reference.venue or "")},
}


def evaluate(strings: Path, folder: Path | None = None) -> list[dict[str, str | int | float]]:
    """F1 of exact fields, ignoring case and punctuation, on the held-out tenth. Each surname counts."""
    model = load_model(folder)
    gold = [example.reference for example in read_examples(strings) if is_held_out(example.reference)]
    if not gold:
        raise KgpError("There are too few labelled references to hold any out. Give some hundreds at least.")
    systems = {
        "crf": [parse_reference(reference.raw, model=model) for reference in gold],
        "split at full stops": [split_at_full_stops(reference.raw) for reference in gold],
    }
    rows: list[dict[str, str | int | float]] = []
    for name, found in systems.items():
        row: dict[str, str | int | float] = {"system": name, "strings": len(gold)}
        for field, values in _COMPARED.items():
            pairs = [(values(a) - {""}, values(b) - {""}) for a, b in zip(found, gold, strict=True)]
            total = sum(len(a) + len(b) for a, b in pairs)
            row[field] = 200 * sum(len(a & b) for a, b in pairs) / max(1, total)
        rows.append(row)
    return rows
