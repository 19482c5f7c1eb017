"""A Document from chunks and their roles."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from kgplatform.document import Block, Document, Kind, Reference
from kgplatform.ingest.linking import link
from kgplatform.ingest.pdf.bibliography import split_entries
from kgplatform.ingest.pdf.body import build_body
from kgplatform.ingest.pdf.chunks import Chunk, Role
from kgplatform.ingest.pdf.cues import Cues
from kgplatform.ingest.pdf.drafts import Draft, regions_of
from kgplatform.ingest.pdf.floats import build_floats
from kgplatform.ingest.pdf.front import find_abstract, find_authors, find_identifiers, find_title
from kgplatform.ingest.pdf.headings import apply_bookmarks, finish_headings
from kgplatform.ingest.pdf.links import LinkedCitations
from kgplatform.ingest.pdf.printed import Printed
from kgplatform.ingest.pdf.sheets import UNMAPPED
from kgplatform.ingest.pdf.spelling import Speller, Text, join_rows
from kgplatform.ingest.references import parse_reference


def assemble(source: str, printed: Printed, cues: list[Cues], roles: Sequence[Role]) -> Document:
    chunks, layout = printed.chunks, printed.layout
    for chunk, role in zip(chunks, roles, strict=True):
        chunk.role = role
    apply_bookmarks(chunks, cues, printed.bookmarks)
    speller = Speller([line.text for chunk in chunks for line in chunk.lines])
    drafts = build_body(chunks, cues, layout, build_floats(chunks, cues, layout))
    drafts = finish_headings(drafts, layout, printed.bookmarks)
    texts = [_text(draft, speller) for draft in drafts]
    positions: dict[Draft | None, int] = {draft: i for i, draft in enumerate(drafts)}
    blocks = [
        Block(
            draft.kind,
            text.text,
            draft.level,
            draft.label,
            tuple(draft.regions) or regions_of(draft.lines, text.starts),
            caption_of=positions.get(draft.caption_of),
        )
        for draft, text in zip(drafts, texts, strict=True)
    ]
    year, doi, arxiv_id = find_identifiers(chunks, printed.imprint, speller)
    abstract, abstract_regions = find_abstract(chunks, speller)
    document = Document(
        source,
        title=find_title(chunks, cues, speller),
        authors=find_authors(chunks, cues),
        abstract=abstract,
        abstract_regions=abstract_regions,
        year=year,
        doi=doi,
        arxiv_id=arxiv_id,
        blocks=tuple(blocks),
        references=_references(printed, speller),
        loose_text=_loose_text(chunks, drafts, speller),
        hidden_text=tuple(printed.hidden_text),
        warnings=tuple(printed.warnings),
    )
    if f"Page 1 {UNMAPPED}." in printed.warnings:
        # What stands first on a later page is not the front matter.
        document = replace(document, title=None, authors=(), abstract=None, abstract_regions=())
    document = link(document, {i: text.superscripts for i, text in enumerate(texts) if text.superscripts})
    linked = LinkedCitations(printed.links, document.references)
    parts = zip(document.blocks, drafts, texts, strict=True)
    return replace(
        document, blocks=tuple(linked.add_to(b, draft.lines, text.starts) for b, draft, text in parts)
    )


def _text(draft: Draft, speller: Speller) -> Text:
    if draft.kind in (Kind.FIGURE, Kind.TABLE):
        return join_rows(line.marked for line in draft.lines)
    return speller.join(line.marked for line in draft.lines)


def _loose_text(chunks: list[Chunk], drafts: list[Draft], speller: Speller) -> str:
    placed = {(line.sheet, line.order) for draft in drafts for line in draft.lines}
    return "\n".join(
        speller.join(line.marked for line in chunk.lines).text
        for chunk in chunks
        if chunk.role in (Role.OTHER, Role.FLOAT) and (chunk.sheet, chunk.lines[0].order) not in placed
    )


def _references(printed: Printed, speller: Speller) -> tuple[Reference, ...]:
    lines = [line for chunk in printed.chunks if chunk.role == Role.REFERENCE for line in chunk.lines]
    references = []
    for label, entry in split_entries(lines, printed.layout):
        text, _, starts = speller.join(line.marked for line in entry)
        raw = text.partition(label)[2].lstrip("]). ") if label else text
        starts = [max(0, start - len(text) + len(raw)) for start in starts]
        references.append(replace(parse_reference(raw, label), regions=regions_of(entry, starts)))
    return tuple(references)
