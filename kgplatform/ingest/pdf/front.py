"""Title, authors, abstract and the paper's own identifiers."""

from __future__ import annotations

import re
from datetime import date

from kgplatform.document import Region
from kgplatform.ingest.identifiers import find_arxiv_id, find_doi, find_year
from kgplatform.ingest.names import is_anonymous
from kgplatform.ingest.pdf.characters import GAP
from kgplatform.ingest.pdf.chunks import Chunk, Role
from kgplatform.ingest.pdf.cues import Cues
from kgplatform.ingest.pdf.drafts import regions_of
from kgplatform.ingest.pdf.front_rules import title_score
from kgplatform.ingest.pdf.lines import Line
from kgplatform.ingest.pdf.phrases import ABSTRACT, AFFILIATION, DEGREE, KEYWORDS
from kgplatform.ingest.pdf.spelling import Speller

_SUPERSCRIPT = re.compile(r"\x02[^\x03]*\x03")
_OPENS_AFFILIATION = re.compile(r"\x02\w\x03 ?[A-Z][^\x02]*$|\S+@")
_AFTER_AUTHORS = (Role.ABSTRACT, Role.HEADING, Role.PARAGRAPH)
_NOTE_MARK = re.compile(r"(?:\s*\x02\w?[^\w\x03]*\x03|\s*[*∗⋆†‡])+$")
_BADGE = re.compile(r"^OPEN (?=.*[a-z]{4})")
_BETWEEN_NAMES = re.compile(rf"[,;\t{GAP}·•|&]|\b(?:and|AND)\b")
_NOT_NAME = re.compile(r"\([^()]*\)?|\S*@\S*|[^\w\s.'’‐,;&·•|-]|[\d_]|^[Bb]y |\b(?:Prof|Dr)\. |^Authors?:")
_ANONYMOUS = re.compile(
    r"(?i)anonym|double.blind|paper (?:id|under)|submission\b|^(?:the )?authors?\b"
    r"|corresponding|affiliation|received|accepted|’s | (?:of|for|in|the) |\bthesis|dissertation"
)
# What follows on the title page of a thesis are its examiners.
_THESIS = re.compile(r"(?i)\bthesis|dissertation|(?:doctor|master|bachelor) of|committee")
_PARTICLE = re.compile(
    r"(?:v[ao]n|d[aeiou][lnrs]?|della|l[ae]|[ae]l|bin|binti|ben|te[nr]|y|e)$|(?:[ae]l-|d['’])"
)
_DATED = re.compile(
    r"(?i)published|©|copyright|proceedings|conference|workshop|\bvol|\(c\)|arxiv|citation|cite this"
)
_SERIAL_NUMBER = re.compile(r"\b10\.\d{4,}/\S+|\b\d{4}-\d{3}[\dX]\b")
# Templates print a DOI of their own until the publisher assigns one.
_PLACEHOLDER_DOI = re.compile(
    r"/\D*$|xxx|nnn|0000000|1122445|1234567|123_4|\.doi$|zenodo|figshare|dryad|osf\.io"
)


def find_title(chunks: list[Chunk], cues: list[Cues], speller: Speller) -> str | None:
    places = [i for i, chunk in enumerate(chunks) if chunk.role == Role.TITLE]
    if not places:
        return None
    first = last = max(places, key=lambda i: title_score(chunks, cues, i))
    while first - 1 in places and chunks[first - 1].style.size == chunks[first].style.size:
        first -= 1
    while last + 1 in places:
        last += 1
    lines = [line.marked for chunk in chunks[first : last + 1] for line in chunk.lines]
    lines[-1] = _NOTE_MARK.sub("", lines[-1])
    return _BADGE.sub("", speller.join(lines).text).strip() or None


def find_authors(chunks: list[Chunk], cues: list[Cues]) -> tuple[str, ...]:
    if any(is_anonymous(chunk.text) and chunk.text.lower().startswith("anon") for chunk in chunks[:12]):
        return ()
    text = ""
    for line in _author_lines(chunks, cues):
        if text and _THESIS.search(line.text):
            break
        pieces = _pieces(line)
        # In a list with commas, a name may wrap to the next line.
        tail = _BETWEEN_NAMES.split(text)[-1].strip()
        wraps = (
            "," in text
            and tail
            and not AFFILIATION.search(tail)
            and tail.isupper() == pieces[0].isupper()
            and (" " not in tail or " " not in pieces[0].strip() or tail[-1] in ".-")
        )
        text += (("" if text[-1] == "-" else " ") if wraps else ";") + ",".join(pieces)
    names = _names(_BETWEEN_NAMES.split(text))
    # Where names are in capitals, what follows them in lower case is an affiliation.
    if names and names[0].isupper():
        names = [name.title() for name in names if sum(map(str.islower, name)) < len(name) / 3]
    return tuple(dict.fromkeys(names))


def _author_lines(chunks: list[Chunk], cues: list[Cues]) -> list[Line]:
    """The lines that are set like the first author's, short of the affiliations under the names."""
    places = [i for i, chunk in enumerate(chunks) if chunk.role == Role.AUTHORS]
    if not places:
        return []
    first = chunks[places[0]]
    style = first.lines[0].first_style
    end = next((i for i in range(places[0], len(chunks)) if chunks[i].role in _AFTER_AUTHORS), places[-1])
    others = [i for i in range(places[0], end) if i not in places and chunks[i].sheet is first.sheet]
    affiliations = [
        line for i in (*places, *others) for line in chunks[i].lines if AFFILIATION.search(_pieces(line)[0])
    ]
    if not any(line.first_style.is_like(style) for line in affiliations):
        places += [i for i in others if "people" in cues[i] and chunks[i].lines[0].first_style.is_like(style)]
    lines: list[Line] = []
    for chunk in sorted(
        (chunks[i] for i in places), key=lambda chunk: (chunk.sheet.page, chunk.lines[0].order)
    ):
        for line in chunk.lines:
            wrapped = lines and "," in lines[-1].text and line.style.size == first.style.size
            enough = 1 if wrapped and line is not chunk.lines[0] else 3
            if not line.first_style.is_like(style) and len(_names(_pieces(line))) < enough:
                continue
            if line is not chunk.lines[0] and (line in affiliations or _OPENS_AFFILIATION.match(line.marked)):
                break
            lines.append(line)
    return lines


def _pieces(line: Line) -> list[str]:
    """The line, cut wherever something other than a name stands."""
    text = _NOT_NAME.sub(",", _SUPERSCRIPT.sub(",", line.marked).replace("'", "’"))
    return _BETWEEN_NAMES.split(text.strip().lstrip(", "))


def _names(pieces: list[str]) -> list[str]:
    names = []
    for piece in pieces:
        words = piece.split()
        while words and DEGREE.fullmatch(words[-1]) and (len(words) > 2 or DEGREE.fullmatch(" ".join(words))):
            words.pop()
        name = " ".join(words).strip("-")
        if len(words) < 2 or DEGREE.fullmatch(name) or AFFILIATION.search(name) or _ANONYMOUS.search(name):
            continue
        if (
            len(words) <= 6
            and sum(word[0].islower() and not _PARTICLE.match(word) for word in words) <= len(words) // 3
        ):
            name = name.removesuffix(".") if len(words[-1]) > 3 else name
            names.append(name)
    return names


def find_abstract(chunks: list[Chunk], speller: Speller) -> tuple[str | None, tuple[Region, ...]]:
    lines = [
        line
        for chunk in chunks
        if chunk.role == Role.ABSTRACT and not KEYWORDS.match(chunk.text)
        for line in chunk.lines
    ]
    if lines and ABSTRACT.fullmatch(lines[0].text):
        del lines[0]
    text, _, starts = speller.join(line.marked for line in lines)
    skipped = word.end() if (word := ABSTRACT.match(text)) else 0
    return text[skipped:] or None, regions_of(lines, [max(0, start - skipped) for start in starts])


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
    texts = (*(text for text in imprint if "ownloaded" not in text), *dated)
    years = (find_year(_SERIAL_NUMBER.sub("", text)) for text in texts)
    return (
        next((year for year in years if year and 1900 < year <= date.today().year + 1), None),
        doi,
        find_arxiv_id(stamp),
    )
