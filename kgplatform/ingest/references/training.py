"""Training the reference CRF, and scoring it on the strings that training leaves out."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from random import Random

from kgplatform.document import Reference
from kgplatform.errors import KgpError
from kgplatform.ingest import crf
from kgplatform.ingest.names import surname
from kgplatform.ingest.references.corpus import Example, is_held_out
from kgplatform.ingest.references.features import features, tokens_of
from kgplatform.ingest.references.parse import FORMAT, MODEL_FILE, assemble, parse_reference
from kgplatform.ingest.references.styles import render
from kgplatform.text import squash

_ITERATIONS = 70
_RENDERED_PER_EXAMPLE = 1.4
# Transitions in CRFsuite see no features, so where a field starts needs a label of its own.
_MARKED_FIRST = ("title", "venue", "other")


def _sequence(example: Example) -> tuple[list[list[str]], list[str]]:
    text = "".join(text for _, text in example.pieces)
    owners = [field for field, piece in example.pieces for _ in "".join(piece.split())]
    tokens = [token for word in text.split() for token in tokens_of(word)]
    fields: list[str] = []
    offset = 0
    for token in tokens:
        letter = next((index for index, character in enumerate(token.text) if character.isalnum()), None)
        fields.append(fields[-1] if letter is None and fields else owners[offset + (letter or 0)])
        offset += len(token.text)
    # What precedes the title is labelled apart, so that the chain remembers whether it has seen one.
    title_at = fields.index("title") if "title" in fields else 0
    tags = []
    for index, (previous, field) in enumerate(zip([None, *fields], fields, strict=False)):
        if index < title_at and field in ("date", "other"):
            tags.append(f"{field}:early")
        else:
            tags.append(f"{field}:first" if field != previous and field in _MARKED_FIRST else field)
    return features(tokens), tags


def train(examples: Sequence[Example], catalogue: Iterable[Reference], folder: Path, seed: int = 0) -> int:
    """Fit on `examples` and on restyled works, save in `folder`, and return the number of strings used."""
    kept = [example for example in examples if not is_held_out(example.reference)]
    if not kept:
        raise KgpError("There are too few labelled references to train on. Give some hundreds at least.")
    random = Random(seed)
    sources = [works for group in ([e.reference for e in kept], catalogue) if (works := _printable(group))]
    share = int(len(kept) * _RENDERED_PER_EXAMPLE) // max(1, len(sources))
    for works in sources:
        with_venue = [work for work in works if work.venue] or works
        random.shuffle(works)
        kept += [render(work, random.choice(with_venue), random) for work in (works * 2)[:share]]
    model = crf.train(map(_sequence, kept), l1=0.08, l2=0.05, iterations=_ITERATIONS)
    model.save(folder / MODEL_FILE, FORMAT)
    return len(kept)


def _printable(works: Iterable[Reference]) -> list[Reference]:
    distinct = {squash(work.title): work for work in works if work.title and work.authors}
    return [work for work in distinct.values() if not is_held_out(work)]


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


def evaluate(examples: Sequence[Example], model: crf.Crf) -> list[dict[str, str | int | float]]:
    """F1 of exact fields, ignoring case and punctuation, on the held-out tenth. Each surname counts."""
    gold = [example.reference for example in examples if is_held_out(example.reference)]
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
