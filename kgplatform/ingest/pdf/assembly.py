"""A Document from chunks and their roles."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from kgplatform.document import Block, Document, Kind, Reference
from kgplatform.ingest.linking import link
from kgplatform.ingest.pdf.bibliography import split_entries
from kgplatform.ingest.pdf.body import build_body
from kgplatform.ingest.pdf.chunks import Role
from kgplatform.ingest.pdf.drafts import Draft, regions_of
from kgplatform.ingest.pdf.features import Evidence
from kgplatform.ingest.pdf.floats import build_floats
from kgplatform.ingest.pdf.front import find_abstract, find_authors, find_identifiers, find_title
from kgplatform.ingest.pdf.headings import apply_bookmarks, finish_headings
from kgplatform.ingest.pdf.printed import Printed
from kgplatform.ingest.pdf.spelling import Speller
from kgplatform.ingest.references import parse_reference

Superscripts = dict[int, list[tuple[int, int]]]


def assemble(source: str, printed: Printed, evidence: Evidence, roles: Sequence[Role]) -> Document:
    return link(*assemble_unlinked(source, printed, evidence, roles))


def assemble_unlinked(
    source: str, printed: Printed, evidence: Evidence, roles: Sequence[Role]
) -> tuple[Document, Superscripts]:
    chunks, cues, layout = printed.chunks, evidence.cues, printed.layout
    for chunk, role in zip(chunks, roles, strict=True):
        chunk.role = role
    apply_bookmarks(chunks, cues, printed.bookmarks)
    speller = Speller([line.text for chunk in chunks for line in chunk.lines])
    drafts = build_body(chunks, cues, layout, build_floats(chunks, cues, layout))
    blocks, superscripts = _blocks(finish_headings(drafts, layout, printed.bookmarks), speller)
    year, doi, arxiv_id = find_identifiers(chunks, printed.imprint, speller)
    abstract, abstract_regions = find_abstract(chunks, speller)
    document = Document(
        source,
        title=find_title(chunks, cues, evidence.guesses, speller),
        authors=find_authors(chunks),
        abstract=abstract,
        abstract_regions=abstract_regions,
        year=year,
        doi=doi,
        arxiv_id=arxiv_id,
        blocks=blocks,
        references=_references(printed, speller),
        hidden_text=tuple(printed.hidden_text),
        warnings=tuple(printed.warnings),
    )
    return document, superscripts


def _blocks(drafts: list[Draft], speller: Speller) -> tuple[tuple[Block, ...], Superscripts]:
    positions = {draft: i for i, draft in enumerate(drafts)}
    blocks, superscripts = [], {}
    for i, draft in enumerate(drafts):
        if draft.kind in (Kind.FIGURE, Kind.TABLE):
            text = "\n".join(line.text.replace("\t", " | ") for line in draft.lines)
            blocks.append(Block(draft.kind, text, label=draft.label, regions=tuple(draft.regions)))
            continue
        text, raised, starts = speller.join(line.marked for line in draft.lines)
        if raised:
            superscripts[i] = raised
        target = positions[draft.caption_of] if draft.caption_of else None
        blocks.append(
            Block(
                draft.kind, text, draft.level, draft.label, regions_of(draft.lines, starts), caption_of=target
            )
        )
    return tuple(blocks), superscripts


def _references(printed: Printed, speller: Speller) -> tuple[Reference, ...]:
    lines = [line for chunk in printed.chunks if chunk.role == Role.REFERENCE for line in chunk.lines]
    references = []
    for label, entry in split_entries(lines, printed.layout):
        text, _, starts = speller.join(line.marked for line in entry)
        raw = text.partition(label)[2].lstrip("]). ") if label else text
        starts = [max(0, start - len(text) + len(raw)) for start in starts]
        references.append(replace(parse_reference(raw, label), regions=regions_of(entry, starts)))
    return tuple(references)
