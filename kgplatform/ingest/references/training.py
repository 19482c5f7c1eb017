"""Training the reference CRF."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random

from kgplatform import paths
from kgplatform.document import Reference
from kgplatform.errors import KgpError
from kgplatform.ingest import crf
from kgplatform.ingest.reading import ReadReport, read_papers
from kgplatform.ingest.references.corpus import Example, is_held_out, read_examples
from kgplatform.ingest.references.features import features, tokens_of
from kgplatform.ingest.references.parse import FORMAT, MODEL_FILE, MODEL_NAME, load_model
from kgplatform.ingest.references.styles import render
from kgplatform.text import squash

_FEWEST_EXAMPLES = 25
_ITERATIONS = 100
_RENDERED_PER_EXAMPLE = 2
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


def train(strings: Path, catalogue: Sequence[Path], output: Path | None, seed: int) -> tuple[Path, int]:
    """Fit on labelled strings and on restyled works. Returns the model's folder and the number of strings."""
    kept = [example for example in read_examples(strings) if not is_held_out(example.reference)]
    if len(kept) < _FEWEST_EXAMPLES:
        raise KgpError(
            f"{strings} has too few labelled references to train on. Give {2 * _FEWEST_EXAMPLES} or more."
        )
    random = Random(seed)
    sources = [_printable(example.reference for example in kept)]
    if catalogue:
        sources.append(_printable(_works(catalogue)))
        if not sources[-1]:
            raise KgpError(
                "The catalogue has no work with a title and authors. Give papers or BibTeX, or none."
            )
    share = int(len(kept) * _RENDERED_PER_EXAMPLE) // len(sources)
    for works in sources:
        venues = list({work.venue: work for work in works}.values())
        random.shuffle(works)
        kept += [render(work, random.choice(venues), random) for work in (works * 3)[:share]]
    folder = output or paths.trained_model(MODEL_NAME)
    crf.train(map(_sequence, kept), l1=0.08, l2=0.05, iterations=_ITERATIONS).save(
        folder / MODEL_FILE, FORMAT
    )
    load_model.cache_clear()
    return folder, len(kept)


def _works(catalogue: Sequence[Path]) -> Iterator[Reference]:
    """The papers in these files, and the works that they cite. A file that cannot be read is logged."""
    for paper in read_papers(catalogue, ReadReport(), workers=1):
        yield Reference(title=paper.title, authors=paper.authors, venue=paper.venue)
        yield from paper.references


def _printable(works: Iterable[Reference]) -> list[Reference]:
    distinct = {squash(work.title): work for work in works if work.title and work.authors}
    return [work for work in distinct.values() if not is_held_out(work)]
