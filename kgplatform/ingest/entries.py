"""Bibliography entries from files that give their fields."""

from __future__ import annotations

from msgspec.structs import replace

from kgplatform.document import Reference
from kgplatform.ingest.identifiers import find_arxiv_id, find_doi


def completed(entry: Reference) -> Reference:
    """`entry` with a printed form, if the file has none, and the ids that hide in its venue or address."""
    parts = (", ".join(entry.authors), entry.title, entry.venue, str(entry.year or ""))
    raw = entry.raw or " ".join(f"{part.rstrip('.,')}." for part in parts if part) or entry.url or ""
    everything = f"{raw} {entry.url or ''}"
    return replace(
        entry,
        raw=raw,
        doi=entry.doi or find_doi(everything),
        arxiv_id=entry.arxiv_id or find_arxiv_id(everything),
    )
