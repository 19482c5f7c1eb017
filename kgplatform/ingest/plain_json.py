"""A `Document` as the JSON that `kgp parse --json` prints."""

from __future__ import annotations

from typing import Any

from msgspec.structs import asdict

from kgplatform.document import Block, Document


def to_plain(document: Document) -> dict[str, Any]:
    """Every field is present, and each block also says where it starts and what it cites."""
    return asdict(document) | {
        "blocks": list(map(_block, document.blocks)),
        "references": list(map(asdict, document.references)),
        "reviews": list(map(asdict, document.reviews)),
    }


def _block(block: Block) -> dict[str, Any]:
    return asdict(block) | {
        "page": block.page_at(),
        "bbox": block.regions[0].bbox if block.regions else None,
        "cites": block.cites,
        "regions": list(map(asdict, block.regions)),
        "cross_references": list(map(asdict, block.cross_references)),
    }
