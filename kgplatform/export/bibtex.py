"""Papers as BibTeX entries."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

import bibtexparser
from bibtexparser.middlewares import default_unparse_stack
from bibtexparser.model import Block, Entry, Field

from kgplatform.cypher.graph import Row
from kgplatform.ingest.names import surname
from kgplatform.text import plain_words, squash

# BibTeX counts a brace even after a backslash, so braces go by name.
_AS_TEXT = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_"}
    | {"\\": r"{\textbackslash}", "{": r"{\textbraceleft}", "}": r"{\textbraceright}"}
    | {"^": r"{\textasciicircum}", "~": r"{\textasciitilde}"}
)
_AS_ADDRESS = str.maketrans({"\\": "%5C", "{": "%7B", "}": "%7D", "^": "%5E"})
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_PROCEEDINGS = re.compile(
    r"(?i:\b(?:proc|conf|workshop|sympos|meeting|congress|advances in neural))|\b(?:NeurIPS|[A-Z]{3,7})\b"
)
_JOURNAL = re.compile(
    r"(?i:\b(?:journal|trans|letters|review|magazine|plos|bmc))|\b(?:J[A-Z]+|T[A-Z]{2,}|PNAS)\b"
)
_PREPRINT = re.compile(r"arxiv|\bcorr\b", re.IGNORECASE)
_SMALL_WORDS = frozenset({"a", "an", "the", "on", "of", "in", "to", "is"})


def to_bibtex(papers: Sequence[Row]) -> str:
    """From rows of the papers table. Keys look like `kingma2015adam`, and then `kingma2015adam-2`."""
    used: Counter[str] = Counter()
    entries: list[Block] = []
    for paper in papers:
        used[key := _key(paper)] += 1
        entries.append(_entry(paper, key if used[key] == 1 else f"{key}-{used[key]}"))
    layout = bibtexparser.BibtexFormat()
    layout.indent, layout.block_separator = "  ", "\n"
    steps = default_unparse_stack(allow_inplace_modification=True)
    return bibtexparser.write_string(bibtexparser.Library(entries), unparse_stack=steps, bibtex_format=layout)


def _key(paper: Row) -> str:
    author = squash(surname(paper["authors"][0])) if paper["authors"] else ""
    word = next((word for word in plain_words(paper["title"] or "") if word not in _SMALL_WORDS), "")
    return f"{author[:30]}{paper['year'] or ''}{word[:30]}" or squash(paper["id"]) or "paper"


def _entry(paper: Row, key: str) -> Entry:
    venue = paper["venue"] or ""
    if not venue or _PREPRINT.search(venue):
        kind, venue_field = "misc", "howpublished"
    elif _PROCEEDINGS.search(venue) and not _JOURNAL.search(venue):
        kind, venue_field = "inproceedings", "booktitle"
    else:
        kind, venue_field = "article", "journal"
    fields = {
        "title": " ".join(map(_keeping_case, _text(paper["title"]).split(" "))),
        "author": " and ".join(map(_author, paper["authors"] or ())),
        venue_field: _text(venue),
        "year": str(paper["year"] or ""),
        "doi": _address(paper["doi"]),
        "eprint": _address(paper["arxiv_id"]),
        "archiveprefix": "arXiv" if paper["arxiv_id"] else "",
        "url": _address(paper["url"]),
        "abstract": _text(paper["abstract"]),
    }
    return Entry(kind, key, [Field(name, value) for name, value in fields.items() if value])


def _text(text: str | None) -> str:
    return " ".join(_CONTROL_CHARACTERS.sub(" ", text or "").split()).translate(_AS_TEXT)


def _address(text: str | None) -> str:
    """Styles print these fields verbatim."""
    return "".join(_CONTROL_CHARACTERS.sub("", text or "").split()).translate(_AS_ADDRESS)


def _keeping_case(word: str) -> str:
    """Many styles lower the case of a title, except in braces."""
    has_inner_capital = any(part[1:] != part[1:].lower() for part in word.split("-"))
    return f"{{{word}}}" if has_inner_capital else word


def _author(name: str) -> str:
    """A comma or an "and" would split the name."""
    text = _text(name)
    return f"{{{text}}}" if re.search(r",|\band\b", text, re.IGNORECASE) else text
