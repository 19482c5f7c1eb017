"""What `kgp extract` prints for a paper or a DyGIE record."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, tee
from pathlib import Path
from typing import Any

import msgspec

from kgplatform.errors import InputError
from kgplatform.ingest.concepts import dygie
from kgplatform.ingest.concepts.acronyms import find_acronyms
from kgplatform.ingest.concepts.annotation import ENTITY_TYPES
from kgplatform.ingest.concepts.library import extract
from kgplatform.ingest.concepts.paper import PaperConcepts, Source, collapse
from kgplatform.ingest.concepts.words import join_words
from kgplatform.ingest.reading import ReadReport, read_papers

Record = dict[str, Any]


def extract_files(
    files: Sequence[Path], whole_text: bool, report: ReadReport
) -> Iterator[tuple[Record, str]]:
    """Each result as JSON and as text. Whatever gives none goes into `report`."""
    for is_dygie, group in groupby(files, dygie.is_dygie):
        if not is_dygie:
            yield from _papers(list(group), whole_text, report)
            continue
        for path in group:
            try:
                yield from _records(path)
            except InputError as error:
                report.note(error)


def _papers(files: Sequence[Path], whole_text: bool, report: ReadReport) -> Iterator[tuple[Record, str]]:
    documents, ahead = tee(read_papers(files, report))
    for document, (found, _) in zip(documents, extract(ahead, whole_text), strict=False):
        names = [concept.name for concept in found.concepts]
        record = {
            "source": document.source,
            "title": document.title,
            "entities": [{"name": c.name, "type": c.type, "mentions": c.mentions} for c in found.concepts],
            "relations": [
                msgspec.structs.asdict(r) | {"head": names[r.head], "tail": names[r.tail]}
                for r in found.relations
            ],
        }
        yield record, _describe(document.title or document.source, found)


def _records(path: Path) -> Iterator[tuple[Record, str]]:
    from kgplatform.ingest.concepts.extractor import active_extractor

    records = dygie.read_records(path)
    annotations = active_extractor().annotate(passage for _, passage in records)
    for (record, passage), annotation in zip(records, annotations, strict=True):
        split = join_words(passage)
        found = collapse([(Source(split, None), annotation)], find_acronyms([split.text]))
        yield (
            record | dygie.predicted_fields(passage, annotation),
            _describe(str(record.get("doc_key", path)), found),
        )


def _describe(title: str, found: PaperConcepts) -> str:
    lines = []
    for kind in ENTITY_TYPES:
        if names := [concept.name for concept in found.concepts if concept.type == kind]:
            lines.append(f"{kind}: {'; '.join(names)}")
    for edge in found.graph().relations:
        lines.append(f"{found.concepts[edge.head].name} -{edge.type}-> {found.concepts[edge.tail].name}")
    return "\n  ".join([title, *(lines or ["No concepts were found."])]) + "\n"
