"""Finding the bibliography among the chunks and reading its entries."""

from __future__ import annotations

import re

from kgplatform.document import Reference
from kgplatform.ingest.identifiers import find_year
from kgplatform.ingest.labels import entry_label, heading_label
from kgplatform.ingest.markdown.chunks import Chunk, Form
from kgplatform.ingest.markdown.inline import plain
from kgplatform.ingest.references import parse_reference
from kgplatform.text import squash

_HEADING = re.compile(
    r"(?:supplement\w+|additional)?(?:references?(?:andnotes|cited|list)?|bibliography|(?:literature|works)cited)"
)
# Nougat prints natbib's key before the entry: "Lee et al. (2020a) A. Lee, ...".
_NATBIB_KEY = re.compile(
    r"(?P<names>[^\[\]()]{1,70}?) ?[(\[](?P<year>\d{4}[a-z]?|n\.d\.|)[)\]] ?(?=[^\s.,:;])"
)
_INITIAL = re.compile(r"\b[A-Z]{1,2}(?:[.,]|\Z)")
_BACK_LINKS = re.compile(r"\s*\(?Cited (?:by:|on (?:pages?|pp?\.)).*")
_OPENS_ENTRY = re.compile(
    r"(?:[a-z'’]{1,3} ?){0,2}[^\W\d_a-z][^\s,]*(?:,| \S+[.,]| \S+ \S+[.,]| and | et al| \(|\. )"
)
_ITALICS_END = re.compile(r"[^_/]*_[,.]")
_ASIDE = re.compile(r"\**(?:Fig\S*|Table|Footnote) \w?\d+[:.]")
# Without a year or a label, longer text is not the rest of an entry.
_LONGEST_REST = 400


def split_bibliography(chunks: list[Chunk]) -> tuple[list[Chunk], list[Reference]]:
    """The chunks without the bibliography, which appendices may follow, and its entries."""
    body: list[Chunk] = []
    entries: list[str] = []
    inside, listed = False, False
    for index, chunk in enumerate(chunks):
        if _is_heading(chunk):
            inside, listed = True, any(later.form is Form.ITEM for later in chunks[index + 1 : index + 3])
        elif inside and chunk.form in (Form.ITEM, Form.TEXT) and _belongs(chunks, index, listed):
            if chunk.form is Form.ITEM or not listed or not entries or entries[-1].endswith("."):
                entries += map(plain, re.split(r"\n(?=\[\w)", chunk.text))
            else:
                entries[-1] += " " + plain(chunk.text)
        else:
            is_prose = chunk.form is Form.TEXT and not _ASIDE.match(chunk.text)
            inside = inside and not (is_prose or chunk.form in (Form.HEADING, Form.FORMULA))
            body.append(chunk)
    return body, [parse_reference(_BACK_LINKS.sub("", raw), label) for label, raw in _labelled(entries)]


def _is_heading(chunk: Chunk) -> bool:
    if chunk.form not in (Form.HEADING, Form.TEXT) or len(chunk.text) > 40:
        return False
    text = plain(chunk.text)
    printed = heading_label(text)
    return _HEADING.fullmatch(squash(printed.rest if printed else text)) is not None


def _belongs(chunks: list[Chunk], index: int, listed: bool) -> bool:
    """Whether a chunk is an entry, or the rest of one that a page break cut."""
    chunk = chunks[index]
    if chunk.form is Form.ITEM:
        return True
    if _ASIDE.match(chunk.text):
        return False
    is_dated = bool(find_year(chunk.text) or "http" in chunk.text)
    is_rest = not chunks[index - 1].text.endswith(".") and len(chunk.text) < _LONGEST_REST
    if listed:
        goes_on = any(c.form is Form.ITEM and find_year(c.text) for c in chunks[index + 1 : index + 4])
        return (is_dated or is_rest) if goes_on else (is_dated and is_rest)
    is_brief = len(chunk.text) < _LONGEST_REST or _OPENS_ENTRY.match(chunk.text.lstrip("*_"))
    return is_rest or bool(is_dated and is_brief) or entry_label(chunk.text)[0] is not None


def _labelled(entries: list[str]) -> list[tuple[str | None, str]]:
    """Each entry's label and text. Converters also start an item at a dash inside an entry."""
    entries = list(filter(None, entries))
    printed = [entry_label(entry) for entry in entries]
    keyed = list(map(_natbib_label, entries))
    pairs = max(printed, keyed, key=lambda pairs: sum(label is not None for label, _ in pairs))
    has_labels = 2 * sum(bool(a or b) for (a, _), (b, _) in zip(printed, keyed, strict=True)) > len(entries)
    others = keyed if pairs is printed else printed
    joined: list[tuple[str | None, str]] = []
    for entry, pair, other in zip(entries, pairs, others, strict=True):
        label, text = pair if pair[0] or entry[0].isdigit() else other
        if not has_labels:
            label, text = None, entry
        if label or not joined or _starts_entry(text, joined[-1][1], has_labels):
            joined.append((label, text))
        else:
            joined[-1] = (joined[-1][0], f"{joined[-1][1]} {text}")
    return [(label, text) for label, text in joined if text]


def _starts_entry(text: str, previous: str, has_labels: bool) -> bool:
    """Whether text without a label is an entry of its own."""
    # Half of a pair of italic marks shows that the venue began in the item before.
    if _ITALICS_END.match(text):
        return False
    if has_labels:
        return previous.endswith(".") and _OPENS_ENTRY.match(text) is not None
    return (previous.endswith(".") and text[0].isupper()) or _OPENS_ENTRY.match(text) is not None


def _natbib_label(entry: str) -> tuple[str | None, str]:
    match = _NATBIB_KEY.match(entry)
    # In "A. Lee (2020) Title" the names are the entry's own.
    if not match or (_INITIAL.search(match["names"]) and "[" not in match[0]):
        return None, entry
    return f"{match['names']} {match['year']}".strip(), entry[match.end() :]
