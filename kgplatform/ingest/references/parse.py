"""From a reference string, through the CRF's labels, to a `Reference`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from kgplatform import paths
from kgplatform.document import Reference
from kgplatform.ingest import crf
from kgplatform.ingest.identifiers import find_arxiv_id, find_doi, find_year
from kgplatform.ingest.names import split_authors
from kgplatform.ingest.references.features import features, tokens_of
from kgplatform.ingest.references.links import find_url, words_with_whole_links

MODEL_NAME = "references"
MODEL_FILE = "references.crf"
FORMAT = 1
# Fields are sought in so many characters, enough for a title after a thousand authors.
_LONGEST_ENTRY = 20_000
_LONGEST_WORD = 500

# A field's name and its text.
Piece = tuple[str, str]

_MEDIUM = re.compile(
    r"\[(?:[A-Z]{1,2}(?:/OL)?|(?i:internet|online|software|data ?set|(?:[\w'’]+ )?(?:thesis|dissertation)))\]"
    r"\W*\Z"
)
# How the ACL style ends a long list of authors. No labelled string has it.
_COUNTED_OTHERS = re.compile(r"\band\s\d{1,4}\sothers\.")
_QUOTES = "\"“”„«»‘’'`"


@cache
def load_model(folder: Path | None = None) -> crf.Crf:
    return crf.load((folder or paths.active_model(MODEL_NAME)) / MODEL_FILE, FORMAT)


def parse_reference(raw: str, label: str | None = None, model: crf.Crf | None = None) -> Reference:
    """The fields of one bibliography entry, given without the `label` that the text cites it by."""
    entry = _COUNTED_OTHERS.sub("et al.", raw[:_LONGEST_ENTRY])
    words = [word[:_LONGEST_WORD] for word in words_with_whole_links(entry)]
    groups = list(map(tokens_of, words))
    tokens = [token for group in groups for token in group]
    tags = iter((model or load_model()).tag(features(tokens)))
    pieces: list[tuple[str, list[str]]] = []
    for group in groups:
        for token in group:
            field, _, place = next(tags).partition(":")
            if not pieces or pieces[-1][0] != field or place == "first":
                pieces.append((field, []))
            pieces[-1][1].append(token.text)
        pieces[-1][1].append(" ")
    return assemble(" ".join(raw.split()), [(field, "".join(parts)) for field, parts in pieces], label)


def assemble(raw: str, pieces: Iterable[Piece], label: str | None = None) -> Reference:
    """The `Reference` for labelled pieces. Of a field that comes twice, the first counts."""
    pieces = list(pieces)
    first = dict(reversed(pieces))
    text = "".join(text for _, text in pieces)
    elsewhere = (text for field, text in pieces if field not in ("title", "link"))
    return Reference(
        raw=raw,
        title=_trim(_MEDIUM.sub("", first.get("title", ""))),
        authors=split_authors(
            first.get("author") or first.get("editor") if "title" in first else first.get("author")
        ),
        year=find_year(first.get("date")) or find_year(" ".join(elsewhere)),
        venue=_trim(first.get("venue", "")),
        doi=find_doi(text),
        arxiv_id=find_arxiv_id(text),
        url=find_url(text),
        label=label,
    )


def _trim(text: str) -> str | None:
    """Without the punctuation that sets a field off from its neighbours."""
    text = text.lstrip(" .,;:/–—-").rstrip(" .,;:/–—-(")
    if text and text[-1] in _QUOTES and (text[0] in _QUOTES or text[-2:-1] in ",."):
        text = text.strip(_QUOTES).strip(" .,;:")
    return text if any(map(str.isalnum, text)) else None
