"""A paper's full text as `Element` nodes, and the `Source` node that remembers its file."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from kgplatform.cypher.graph import Row, Transaction, fetch, load_queries, run_for
from kgplatform.document import Block, Document, Kind
from kgplatform.structure import PRIMITIVE_RELATIONS, primitive_edges

_QUERIES = load_queries("texts")
_LABELS = {kind: "Section" if kind is Kind.HEADING else kind.value.title() for kind in Kind}


def digest(document: Document) -> str:
    """The same for a file that was only moved or renamed."""
    return hashlib.sha256(msgspec.msgpack.encode(replace(document, source=""))).hexdigest()


def stored_path(document: Document) -> str:
    """Absolute, so that the file is found again from any folder."""
    return str(Path(document.source).absolute()) if os.path.isfile(document.source) else document.source  # noqa: PTH113


def has_pages(document: Document) -> bool:
    return any(block.regions for block in document.blocks)


def known_sources(transaction: Transaction, digests: Collection[str]) -> dict[str, str]:
    """The paper of each digest that was loaded before."""
    rows = fetch(transaction, _QUERIES["known_sources"], digests=list(digests)) if digests else []
    return {row["digest"]: row["id"] for row in rows}


def current_sources(transaction: Transaction, paper_ids: Collection[str]) -> dict[str, Row]:
    rows = fetch(transaction, _QUERIES["current_sources"], ids=list(paper_ids)) if paper_ids else []
    return {row["id"]: row for row in rows}


def remove_texts(transaction: Transaction, paper_ids: list[str]) -> list[str]:
    """Returns the works that their bibliographies cited."""
    if not paper_ids:
        return []
    [removed] = fetch(transaction, _QUERIES["remove"], ids=paper_ids)
    run_for(transaction, _QUERIES["keep_listed"], ids=paper_ids)
    return removed["uncited"]


def write_sources(transaction: Transaction, rows: list[Row]) -> None:
    run_for(transaction, _QUERIES["add_sources"], rows=rows)


def source_row(paper_id: str, document: Document, digest: str, is_current: bool) -> Row:
    source = {"digest": digest, "path": stored_path(document), "has_pages": has_pages(document)}
    if is_current:
        # All that nodes and edges do not hold, so that a stored paper reads back as its file did.
        layout = Document(
            stored_path(document),
            abstract_regions=document.abstract_regions,
            blocks=tuple(replace(block, text="") for block in document.blocks),
            references=document.references,
            loose_text=document.loose_text,
            hidden_text=document.hidden_text,
            warnings=document.warnings,
        )
        source["layout"] = msgspec.json.encode(layout).decode()
    return {"id": paper_id, "source": source}


def write_elements(transaction: Transaction, rows: list[Row]) -> None:
    run_for(transaction, _QUERIES["add_elements"], rows=rows)


def elements_row(paper_id: str, document: Document, cited_ids: Sequence[str]) -> Row:
    edges: dict[str, list[tuple[int, int]]] = {relation: [] for relation in PRIMITIVE_RELATIONS}
    for head, relation, tail in primitive_edges(document):
        edges[relation].append((head, tail))
    # For each cited work, its first marker in each element.
    markers: dict[str, dict[int, tuple[int, int, int]]] = {}
    for position, block in enumerate(document.blocks):
        for citation in block.citations:
            if (cited := cited_ids[citation.reference]) != paper_id:
                markers.setdefault(cited, {}).setdefault(position, (position, citation.start, citation.end))
    return {
        "id": paper_id,
        "labels": [_LABELS[block.kind] for block in document.blocks],
        "elements": [_properties(paper_id, *numbered) for numbered in enumerate(document.blocks)],
        "markers": [(cited, list(places.values())) for cited, places in markers.items()],
        **edges,
    }


def _properties(paper_id: str, position: int, block: Block) -> dict[str, Any]:
    properties = {
        "id": f"{paper_id}#{position}",
        "paper_id": paper_id,
        "position": position,
        "text": block.text,
    }
    if block.regions:
        properties |= {"page": block.regions[0].page, "bbox": block.regions[0].bbox}
    if block.label:
        properties["label"] = block.label
    if block.level:
        properties["level"] = block.level
    return properties
