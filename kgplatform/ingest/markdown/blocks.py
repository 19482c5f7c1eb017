"""From the chunks of a paper's body to its blocks."""

from __future__ import annotations

import re

from msgspec.structs import replace

from kgplatform.document import Block, Kind
from kgplatform.ingest.labels import CaptionLabel, caption_label
from kgplatform.ingest.linking.numbered import Span
from kgplatform.ingest.markdown.chunks import Chunk, Form
from kgplatform.ingest.markdown.inline import plain, table_text, with_superscripts
from kgplatform.ingest.markdown.outline import Outline

_FOOTNOTE = re.compile(r"Footnote(?:text)? ?\S{0,3}:|<sup>")
_ABOUT_AUTHORS = re.compile(
    r"corresponding author|correspondence(?: to|:)|equal(?:ly)? contrib|contributed equally"
    r"|work (?:was )?(?:\w+ )?done|\w@[\w-]+\.[a-z]",
    re.IGNORECASE,
)
_CAPTION_OPENING = re.compile(r"[*_]*(?:F|T[aA]|S[cCuU]|Ext|App|Ch|Gr|Pl|Exh)")
_FLOATS = {Form.IMAGE: Kind.FIGURE, Form.TABLE: Kind.TABLE}


def read_blocks(chunks: list[Chunk]) -> tuple[list[Block], dict[int, list[Span]]]:
    """The blocks, and their superscripts by block index."""
    chunks = _rejoined(chunks)
    blocks: list[Block] = []
    superscripts: dict[int, list[Span]] = {}
    outline = Outline()
    taken = None
    for index, chunk in enumerate(chunks):
        if index == taken or chunk.form is Form.MISSING_PAGE:
            continue
        if printed := _caption(chunks, index):
            after = chunks[index + 1] if index + 1 < len(chunks) and not _caption(chunks, index + 1) else None
            free = blocks[-1].kind if blocks and blocks[-1].label is None else None
            # Docling puts a float after its caption, Marker before it, and Nougat leaves pictures out.
            if free is not printed.kind and after and _FLOATS.get(after.form) is printed.kind:
                blocks.append(_float(after))
                taken = index + 1
            elif free not in _FLOATS.values():
                blocks.append(Block(printed.kind, ""))
            blocks[-1] = replace(blocks[-1], kind=printed.kind, label=printed.label)
            text, superscripts[len(blocks)] = with_superscripts(chunk.text)
            blocks.append(Block(Kind.CAPTION, text, caption_of=len(blocks) - 1))
        elif chunk.form in _FLOATS:
            blocks.append(_float(chunk))
        elif chunk.form is Form.FORMULA:
            blocks.append(Block(Kind.FORMULA, chunk.text, label=chunk.label))
        else:
            text, spans = with_superscripts(chunk.text)
            if any(map(str.isalnum, text)):
                superscripts[len(blocks)] = spans
                blocks.append(
                    outline.heading(text, chunk.level) if chunk.level else Block(Kind.PARAGRAPH, text)
                )
    return blocks, superscripts


def _float(chunk: Chunk) -> Block:
    return Block(_FLOATS[chunk.form], table_text(chunk.text) if chunk.form is Form.TABLE else "")


def _caption(chunks: list[Chunk], index: int) -> CaptionLabel | None:
    """The label of a chunk that is a caption, and not a paragraph that opens with "Table 2 shows"."""
    chunk = chunks[index]
    if chunk.form not in (Form.TEXT, Form.HEADING, Form.IMAGE) or not _CAPTION_OPENING.match(chunk.text):
        return None
    printed = caption_label(plain(chunk.text[:80]))
    if printed is None or printed.punctuated:
        return printed
    is_beside_float = any(near.form in _FLOATS for near in chunks[max(0, index - 1) : index + 2])
    goes_on = printed.rest[:1].islower() or printed.rest.startswith((",", "("))
    return printed if is_beside_float and not goes_on else None


def _rejoined(chunks: list[Chunk]) -> list[Chunk]:
    """Without notes on the authors, and with paragraphs that a page, column or float cut made whole."""
    joined: list[tuple[Chunk, list[str]]] = []
    unfinished: list[str] = []
    for index, chunk in enumerate(chunks):
        parts = [chunk.text]
        if chunk.form is Form.TEXT and _FOOTNOTE.match(chunk.text):
            if _ABOUT_AUTHORS.search(chunk.text):
                continue
        elif chunk.form in (Form.HEADING, Form.FORMULA):
            unfinished = []
        elif chunk.form in (Form.TEXT, Form.ITEM) and not _caption(chunks, index):
            goes_on = unfinished and not unfinished[-1].rstrip('*_"”').endswith((".", "?", "!", ":"))
            if goes_on and chunk.form is Form.TEXT and chunk.text[:1].islower():
                last = unfinished.pop()
                unfinished += [last[:-1] if re.fullmatch("[a-z]-", last[-2:]) else f"{last} ", chunk.text]
                continue
            unfinished = parts
        joined.append((chunk, parts))
    return [chunk._replace(text="".join(parts)) if len(parts) > 1 else chunk for chunk, parts in joined]
