"""Files that each hold a part of one paper: its text, its details, its reviews."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from kgplatform.document import Document
from kgplatform.ingest.files import stem, suffix

_ASAP_PART = re.compile(r"_(?:paper|content|review)$")
_COMMON_NAME = re.compile(r"papers?|reviews?|meta|metadata|data|info|main|content|output", re.IGNORECASE)
_PEERREAD_FOLDERS = ("reviews", "parsed_pdfs", "pdfs")
_PAIRED_SUFFIXES = (".json", ".md", ".mmd", ".markdown", ".pdf", ".xml", ".nxml")


def paper_name(path: Path) -> str:
    """What the files of one paper are named after: "12" for 12.md, 12.pdf.json and 12_review.json."""
    name = stem(path)
    return (_ASAP_PART.sub("", name.removesuffix(".pdf")) if suffix(path) == ".json" else name) or name


def paper_key(path: Path) -> tuple[Path, str] | None:
    """Equal for the files of one paper, side by side or in the sibling folders of PeerRead or ASAP-Review."""
    if suffix(path) not in _PAIRED_SUFFIXES:
        return None
    folder = path.absolute().parent
    is_part = folder.name in _PEERREAD_FOLDERS or _ASAP_PART.search(folder.name)
    return folder.parent if is_part else folder, paper_name(path)


def id_from_name(path: Path) -> str | None:
    """A name such as "reviews.json" may stand in many folders, and so identifies no paper."""
    name = paper_name(path)
    return None if _COMMON_NAME.fullmatch(name) else name


def combine(parts: Sequence[Document]) -> Document:
    """One paper from its parts. Details that were typed in beat those that were recovered from the text."""
    ranked = sorted(parts, key=lambda part: part.has_text or bool(part.references))
    fields: dict[str, Any] = {}
    for part in reversed(ranked):
        fields |= {name: value for name, value in asdict(part).items() if value not in (None, ())}
    # Citations are indices into the references, so the two come from one file.
    if text := next((part for part in ranked if part.has_text), None):
        fields |= {"source": text.source, "blocks": text.blocks, "references": text.references}
    fields["warnings"] = tuple(warning for part in parts for warning in part.warnings)
    return Document(**fields)
