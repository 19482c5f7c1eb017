"""The CRF that gives each chunk its role."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from kgplatform.ingest import crf
from kgplatform.ingest.pdf.chunks import Chunk, Role
from kgplatform.ingest.pdf.features import Evidence, features
from kgplatform.ingest.pdf.repair import repair_roles

NAME = "blocks"
_FILE = "blocks.crf"
_FORMAT = 1


@cache
def load_model(folder: Path) -> crf.Crf:
    return crf.load(folder / _FILE, _FORMAT)


def save_model(model: crf.Crf, folder: Path) -> None:
    model.save(folder / _FILE, _FORMAT)
    load_model.cache_clear()


def predict_roles(model: crf.Crf, chunks: list[Chunk], evidence: Evidence) -> list[Role]:
    roles = [Role(role) for role in model.tag(features(chunks, evidence))]
    # A list of references and the word "Abstract" are plain to rules, which see the whole paper.
    roles = [
        guess if guess == Role.REFERENCE or "word alone" in own else role
        for role, guess, own in zip(roles, evidence.guesses, evidence.cues, strict=True)
    ]
    # The chain cannot know that a paper has these somewhere. Where it finds none, the first guess stands.
    for role in Role.TITLE, Role.AUTHORS, Role.ABSTRACT:
        if not any(
            r == role and "word alone" not in own for r, own in zip(roles, evidence.cues, strict=True)
        ):
            roles = [role if guess == role else r for r, guess in zip(roles, evidence.guesses, strict=True)]
    repair_roles(chunks, evidence.cues, roles)
    return roles
