"""A `Document` as text for a person to read."""

from __future__ import annotations

from collections.abc import Iterator

from kgplatform.document import Document, Kind


def to_outline(document: Document) -> str:
    return "\n\n".join(filter(None, _parts(document))) + "\n"


def _parts(document: Document) -> Iterator[str | None]:
    yield f"# {document.title or document.id or '(no title found)'}"
    yield ", ".join(document.authors)
    facts = (
        document.source,
        document.venue,
        document.year,
        document.doi,
        document.arxiv_id,
        document.decision,
    )
    yield " | ".join(str(fact) for fact in facts if fact)
    yield document.abstract and f"## Abstract\n\n{document.abstract}"
    for block in document.blocks:
        if block.kind is Kind.HEADING:
            yield f"{'#' * (block.level + 1)} {block.text}"
        elif block.kind in (Kind.PARAGRAPH, Kind.CAPTION):
            yield block.text
        else:
            yield f"[{' '.join(filter(None, (block.kind, block.label)))}] {block.text}".rstrip()
    if document.references:
        yield "## References"
        yield "\n".join(
            f"[{entry.label or number}] "
            + (entry.raw or entry.title or entry.id or " ".join(entry.external_ids))
            for number, entry in enumerate(document.references, 1)
        )
    if document.hidden_text:
        yield "## Hidden text"
        yield "\n".join(
            f"- page {hidden.page}, {hidden.reason}: {hidden.text}" for hidden in document.hidden_text
        )
