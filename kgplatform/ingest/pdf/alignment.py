"""Roles to train on, from finding a paper's known title, headings and paragraphs among its chunks.

Where the known structure is silent, the first guess stands.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise

from msgspec import Struct

from kgplatform.ingest.pdf.chunks import Chunk, Role
from kgplatform.ingest.pdf.cues import Cues
from kgplatform.ingest.pdf.features import Evidence
from kgplatform.ingest.pdf.headings import title_key
from kgplatform.ingest.pdf.printed import Printed
from kgplatform.text import plain_words, squash

_SHINGLE = 12


class _Paragraph(Struct):
    text: str


class _Entry(Struct):
    raw: str


class Gold(Struct):
    """NAME.gold.json. A field that is present is complete."""

    title: str | None = None
    surnames: list[str] | None = None
    abstract: str | None = None
    headings: list[str] | None = None
    captions: list[str] | None = None
    paragraphs: list[_Paragraph] | None = None
    references: list[_Entry] | None = None
    # Text that is in the paper but has no settled role: list items, acknowledgements, table notes.
    optional: list[str] = []


class _Passages:
    def __init__(self, texts: Iterable[str]) -> None:
        self._text = text = " ".join(map(squash, texts))
        self._shingles = {text[i : i + _SHINGLE] for i in range(len(text))}

    def share(self, letters: str) -> float:
        """How much of a squashed text is in the passages."""
        if len(letters) < 2 * _SHINGLE:
            return float(len(letters) > 2 and letters in self._text)
        starts = range(0, len(letters) - _SHINGLE, 3)
        return sum(letters[i : i + _SHINGLE] in self._shingles for i in starts) / len(starts)


def align(printed: Printed, evidence: Evidence, gold: Gold) -> list[Role]:
    chunks, cues = printed.chunks, evidence.cues
    letters = [squash(chunk.text) for chunk in chunks]
    roles = list(evidence.guesses)
    if gold.paragraphs:
        _align_paragraphs(letters, evidence, gold, roles)
    if gold.references:
        _align_references(chunks, letters, cues, gold, roles)
    if gold.captions:
        _align_captions(letters, cues, gold.captions, roles)
    # Bookmarks name headings too, but may stop at any depth.
    names = gold.headings or [bookmark.title for bookmark in printed.bookmarks]
    _align_headings(chunks, cues, names, gold, roles)
    _align_front(chunks, letters, cues, gold, roles)
    return roles


def _align_paragraphs(letters: list[str], evidence: Evidence, gold: Gold, roles: list[Role]) -> None:
    known, optional = _Passages(p.text for p in gold.paragraphs or ()), _Passages(gold.optional)
    for i, (text, cues) in enumerate(zip(letters, evidence.cues, strict=True)):
        before = roles[i - 1] if i else Role.OTHER
        follows_text = before in (Role.PARAGRAPH, Role.HEADING) and not cues & {"above=break", "above=5"}
        if known.share(text) > 0.6:
            if len(text) > 40 or (follows_text and roles[i] != Role.FORMULA and "cells" not in cues):
                roles[i] = Role.PARAGRAPH
        elif optional.share(text) > 0.6 and follows_text and "wordy" in cues and len(text) > 40:
            roles[i] = Role.PARAGRAPH
        elif roles[i] == Role.PARAGRAPH and not follows_text and evidence.zones[i] != "back":
            unknown = known.share(text) < 0.3 and (before != Role.PARAGRAPH or optional.share(text) < 0.6)
            if unknown:
                roles[i] = Role.FLOAT if before in (Role.FLOAT, Role.CAPTION) else Role.OTHER


def _align_references(
    chunks: list[Chunk], letters: list[str], cues: list[Cues], gold: Gold, roles: list[Role]
) -> None:
    vocabulary = {word for entry in gold.references or () for word in plain_words(entry.raw)}
    paragraphs = _Passages(p.text for p in gold.paragraphs or ())
    for i, chunk in enumerate(chunks):
        words = [word for word in plain_words(chunk.text) if len(word) > 2]
        share = sum(word in vocabulary for word in words) / max(len(words), 1)
        if roles[i] == Role.REFERENCE:
            if len(words) > 8 and share < 0.5:
                roles[i] = Role.OTHER
        elif share > 0.8 and 2 * i > len(chunks) and not cues[i] & {"cells", "named", "imprint"}:
            entry = len(words) > 6 and {"year", "cited"} <= cues[i] and paragraphs.share(letters[i]) < 0.5
            if entry or (roles[i - 1] == Role.REFERENCE and "same style" in cues[i]):
                roles[i] = Role.REFERENCE


def _align_captions(letters: list[str], cues: list[Cues], captions: list[str], roles: list[Role]) -> None:
    known = _Passages(captions)
    for i, text in enumerate(letters):
        share = known.share(text)
        if "caption" in cues[i] or "names float" in cues[i]:
            if known.share(text[8:]) > 0.6:
                roles[i] = Role.CAPTION
        elif (
            i and roles[i - 1] == Role.CAPTION and share > 0.6 and (len(text) > 25 or "same style" in cues[i])
        ):
            roles[i] = Role.CAPTION
        elif roles[i] == Role.CAPTION and share < 0.3:
            roles[i] = Role.FLOAT


def _align_headings(
    chunks: list[Chunk], cues: list[Cues], names: list[str], gold: Gold, roles: list[Role]
) -> None:
    wanted, optional = {title_key(name) for name in names} - {""}, {title_key(text) for text in gold.optional}
    keys = [title_key(chunk.text) if len(chunk.text) < 250 else "" for chunk in chunks]
    matches: dict[str, list[int]] = {}
    for i, key in enumerate(keys):
        if key in wanted and roles[i] != Role.CAPTION:
            matches.setdefault(key, []).append(i)
    found = set()
    for places in matches.values():
        found |= {i for i in places if roles[i] == Role.HEADING} or {
            max(places, key=lambda i: ("stands out" in cues[i], chunks[i].size))
        }
    for i, (key, following) in enumerate(pairwise(keys)):
        if key and following and key + following in wanted:
            found |= {i, i + 1}
    for i, own in enumerate(cues):
        if i in found or ("name=closing" in own and "stands out" in own and roles[i] != Role.FLOAT):
            roles[i] = Role.HEADING
        elif roles[i] == Role.HEADING and gold.headings and not own & {"named", "numbered", "large"}:
            unknown = keys[i] not in optional and not any(keys[i] in key for key in wanted)
            if unknown:
                roles[i] = Role.FLOAT if roles[i - 1] in (Role.FLOAT, Role.CAPTION) else Role.PARAGRAPH


def _align_front(
    chunks: list[Chunk], letters: list[str], cues: list[Cues], gold: Gold, roles: list[Role]
) -> None:
    opening = [i for i, chunk in enumerate(chunks) if chunk.sheet.page <= chunks[0].sheet.page + 1]

    def assign(role: Role, places: list[int]) -> None:
        for i in opening if places else ():
            roles[i] = role if i in places else Role.OTHER if roles[i] == role else roles[i]

    if gold.abstract:
        known, body = _Passages([gold.abstract]), _Passages(p.text for p in gold.paragraphs or ())
        places = [
            i
            for i in opening
            if len(letters[i]) > 50 and known.share(letters[i]) > max(0.55, body.share(letters[i]))
        ]
        places = [i for i in places if roles[i] == Role.ABSTRACT or known.share(letters[i]) > 0.8]
        places = [i for i in places if roles[i] not in (Role.TITLE, Role.CAPTION)]
        for i in [*opening, *reversed(opening)]:
            short = known.share(letters[i]) > 0.7 and roles[i] != Role.TITLE
            if (
                (i + 1 in places and "word alone" in cues[i])
                or (short and i - 1 in places and i + 1 in places)
                or (short and roles[i] == Role.ABSTRACT and {i - 1, i + 1} & {*places})
            ):
                places.append(i)
        assign(Role.ABSTRACT, places)
    if gold.title:
        known = _Passages([gold.title])
        places = [i for i in opening if known.share(letters[i]) > 0.7]
        main = max(places, key=lambda i: (chunks[i].size, len(letters[i])), default=0)
        assign(
            Role.TITLE, [i for i in places if abs(i - main) < 3 and chunks[i].size > 0.65 * chunks[main].size]
        )
    if gold.surnames and Role.TITLE in roles:
        surnames = {word for name in gold.surnames for word in plain_words(name)[-1:]}
        counts = {
            i: sum(any(w.startswith(s) for s in surnames) for w in plain_words(chunks[i].lines[0].text))
            for i in opening
        }
        places = [
            i
            for i in opening
            if counts[i]
            and roles[i] not in (Role.ABSTRACT, Role.TITLE)
            and ("@" not in chunks[i].lines[0].text or "people" in cues[i])
        ]
        main = min(places, key=lambda i: ("people" not in cues[i], i < roles.index(Role.TITLE)), default=0)
        assign(
            Role.AUTHORS,
            [
                i
                for i in places
                if chunks[i].lines[0].first_style == chunks[main].lines[0].first_style
                and (i == main or "people" in cues[i])
            ],
        )
