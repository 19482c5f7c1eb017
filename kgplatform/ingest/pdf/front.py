"""Title, authors, abstract and the paper's own identifiers."""

from __future__ import annotations

import re

from kgplatform.document import Region
from kgplatform.ingest.pdf.drafts import regions_of
from kgplatform.ingest.identifiers import find_arxiv_id, find_doi, find_year
from kgplatform.ingest.names import is_anonymous
from kgplatform.ingest.pdf.chunks import Chunk, Role
from kgplatform.ingest.pdf.cues import ABSTRACT, AFFILIATION, KEYWORDS, Cues
from kgplatform.ingest.pdf.rules import title_score
from kgplatform.ingest.pdf.spelling import GAP, Speller

_SUPERSCRIPT = re.compile(r"\x02[^\x03]*\x03")
_NOTE_MARK = re.compile(r"(?:\s*\x02\W+\x03|\s*\x02\d\x03|\s*[*∗⋆†‡])+$")
_BETWEEN_NAMES = re.compile(rf"[,;\t{GAP}·•|&]|\b(?:and|AND)\b")
_NOT_NAME = re.compile(r"\([^()]*\)?|\S*@\S*|[^\w\s.'’‐,;&·•|-]|[\d_]|^[Bb]y |^Authors?:")
_DEGREE = re.compile(
    r"(?:Ph\.? ?D|M\.?D|[MB]\.?Sc?|[MB]\.?A|MPH|MBBS|[BM]DS|DDS|DVM|RN|FRC\w+|Pharm\.?D|ID|IEEE|ACM|Jr"
    r"|(?:\w+ )*(?:Member|Fellow)(?: IEEE)?)\.?"
)
_ANONYMOUS = re.compile(r"(?i)anonym|double.blind|paper (?:id|under)|submission\b|authors?\b|affiliation")
_PARTICLE = re.compile(
    r"(?:v[ao]n|d[aeiou][lnrs]?|della|l[ae]|[ae]l|bin|binti|ben|te[nr]|y|e)$|(?:[ae]l-|d['’])"
)
_DATED = re.compile(
    r"(?i)published|©|copyright|proceedings|conference|workshop|\bvol|\(c\)|arxiv|citation|cite this"
)
# Templates print a DOI of their own until the publisher assigns one.
_PLACEHOLDER_DOI = re.compile(r"xxx|nnn|0000000|1122445|1234567|123_4|\.doi$|zenodo|figshare|dryad|osf\.io")


def find_title(chunks: list[Chunk], cues: list[Cues], guesses: list[Role], speller: Speller) -> str | None:
    places = [i for i, chunk in enumerate(chunks) if chunk.role == Role.TITLE]
    places = places or [i for i, guess in enumerate(guesses) if guess == Role.TITLE]
    if not places:
        return None
    first = last = max(places, key=lambda i: title_score(chunks, cues, i))
    while first - 1 in places and chunks[first - 1].style.size == chunks[first].style.size:
        first -= 1
    while last + 1 in places:
        last += 1
    lines = [line.marked for chunk in chunks[first : last + 1] for line in chunk.lines]
    lines[-1] = _NOTE_MARK.sub("", lines[-1])
    return speller.join(lines).text.strip() or None


def find_authors(chunks: list[Chunk]) -> tuple[str, ...]:
    found = sorted(
        (c for c in chunks if c.role == Role.AUTHORS), key=lambda c: (c.sheet.page, c.lines[0].order)
    )
    if any(_ANONYMOUS.search(chunk.text) and is_anonymous(chunk.text) for chunk in chunks[:12]):
        return ()
    text = ""
    for chunk in found:
        for i, line in enumerate(chunk.lines):
            marked = _NOT_NAME.sub(",", _SUPERSCRIPT.sub(",", line.marked).replace("'", "’")).strip()
            pieces = [piece for piece in _BETWEEN_NAMES.split(marked) if piece.strip()]
            if (
                i
                and ("@" in line.text or (pieces and AFFILIATION.search(pieces[0])))
                and not _names(pieces[:1])
            ):
                break
            # In a list with commas, a name may wrap to the next line.
            tail = _BETWEEN_NAMES.split(text)[-1]
            wraps = (
                "," in text
                and pieces
                and (len(tail.split()) < 2 or len(pieces[0].split()) < 2 or tail[-1] in ".-")
            )
            text += (("" if text[-1] == "-" else " ") if wraps else ";") + marked
    return tuple(dict.fromkeys(_names(_BETWEEN_NAMES.split(text))))


def _names(pieces: list[str]) -> list[str]:
    names = []
    for piece in pieces:
        words = piece.split()
        while (
            words and _DEGREE.fullmatch(words[-1]) and (len(words) > 2 or _DEGREE.fullmatch(" ".join(words)))
        ):
            words.pop()
        name = " ".join(words).strip("-")
        if len(words) < 2 or _DEGREE.fullmatch(name) or AFFILIATION.search(name) or _ANONYMOUS.search(name):
            continue
        if (
            len(words) <= 6
            and sum(word[0].islower() and not _PARTICLE.match(word) for word in words) <= len(words) // 3
        ):
            name = name.removesuffix(".") if len(words[-1]) > 3 else name
            names.append(name.title() if name.isupper() else name)
    return names


def find_abstract(chunks: list[Chunk], speller: Speller) -> tuple[str | None, tuple[Region, ...]]:
    lines = [line for chunk in chunks if chunk.role == Role.ABSTRACT for line in chunk.lines]
    end = next(
        (i for i, line in enumerate(lines) if i > 2 and KEYWORDS.match(line.text) and line.text[0].isupper()),
        None,
    )
    text, _, starts = speller.join(line.marked for line in lines[:end])
    skipped = word.end() if (word := ABSTRACT.match(text)) else 0
    return text[skipped:] or None, regions_of(lines[:end], [max(0, start - skipped) for start in starts])


def find_identifiers(
    chunks: list[Chunk], imprint: list[str], speller: Speller
) -> tuple[int | None, str | None, str | None]:
    """Year, DOI and arXiv id, from the margins and the small print of the first page, never from its text."""
    small_print = [
        speller.join(line.marked for line in chunk.lines).text
        for chunk in chunks[:150]
        if chunk.sheet.page == chunks[0].sheet.page
        and chunk.role in (Role.OTHER, Role.FLOAT)
        and chunk.lines[0].marked[0] != "\x02"
    ]
    dois = (find_doi(text) for text in (*imprint, *small_print))
    doi = next((doi for doi in dois if doi and not _PLACEHOLDER_DOI.search(doi)), None)
    stamp = next((text for text in imprint if re.match(r"\s*arXiv:\S+v\d+\s", text)), None)
    dated = [text[match.start() :] for text in small_print if (match := _DATED.search(text))]
    years = (find_year(text) for text in (*(t for t in imprint if "ownloaded" not in t), *dated))
    return next((year for year in years if year and year > 1900), None), doi, find_arxiv_id(stamp)
