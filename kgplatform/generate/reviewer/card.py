"""What a model's folder says about it, readable without loading the model."""

from __future__ import annotations

import hashlib
from pathlib import Path

import msgspec

from kgplatform.document import Document
from kgplatform.errors import InputError
from kgplatform.generate.reviewer.openings import Openings
from kgplatform.generate.reviewer.recipe import Recipe
from kgplatform.text import squash

FORMAT = 1
CARD_FILE = "reviewer.json"


class _Versioned(msgspec.Struct, frozen=True):
    format: int


class Card(_Versioned, frozen=True):
    recipe: Recipe
    # The length of a citation vector.
    citation_size: int
    # Steps taken, and the loss per token on the held-out papers at that point.
    dev_losses: tuple[tuple[int, float], ...]
    common_stems: tuple[str, ...]
    openings: Openings
    # The `fingerprint` of each paper that was trained or validated on.
    papers: tuple[str, ...]

    def was_trained_on(self, document: Document) -> bool:
        return fingerprint(document) in self.papers


def fingerprint(document: Document) -> str:
    """Knows a paper again without naming it."""
    name = squash(document.title or "") or document.id or document.source
    return hashlib.sha256(name.encode()).hexdigest()[:10]


def read_card(folder: Path) -> Card:
    try:
        content = (folder / CARD_FILE).read_bytes()
        if (found := msgspec.json.decode(content, type=_Versioned).format) != FORMAT:
            raise InputError(
                folder, f"the model has format {found}, not {FORMAT}; run `kgp train reviewer` again"
            )
        return msgspec.json.decode(content, type=Card)
    except (OSError, msgspec.DecodeError) as error:
        raise InputError(folder, f"not a folder that `kgp train reviewer` wrote: {error}") from error
