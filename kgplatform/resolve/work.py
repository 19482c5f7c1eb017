"""What is known of one work, gathered from the papers, records and citations that describe it."""

from __future__ import annotations

import hashlib
import re
import zlib
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache
from typing import Any

from kgplatform.document import Document, Reference
from kgplatform.ingest.names import surname
from kgplatform.resolve.titles import Title
from kgplatform.text import plain_words, squash

GENERATED_ID_PREFIX = "kgp:"
# Neo4j fails a whole transaction over one long value in an index.
LONGEST_KEY = 500

_TITLE_ALIAS = "title:"
_MOST_TITLES = 4
_END_LETTERS = 12
_COMPARED_AUTHORS = 12
_PREPRINT_DOI = re.compile(
    r"10\.(?:48550|1101(?=/\d)|21203|2139|20944|26434|3121\d|3123\d|36227|5281|64898)/"
)
_DESCRIPTION = ("title", "authors", "year", "venue", "doi", "arxiv_id", "url", "abstract")
_STANDING = ("decision", "citation_count")


class Origin(IntEnum):
    """Where a description came from. A higher one corrects a lower one."""

    CITATION = 0
    TEXT = 1
    RECORD = 2


@dataclass(slots=True, eq=False)
class Work:
    id: str | None = None
    title: str | None = None
    authors: tuple[str, ...] = ()
    year: int | None = None
    venue: str | None = None
    doi: str | None = None
    arxiv_id: str | None = None
    url: str | None = None
    abstract: str | None = None
    decision: str | None = None
    citation_count: int | None = None
    has_text: bool = False
    origin: int = Origin.CITATION
    # Further identifiers and titles, each after its scheme: "openalex:W1", "title:An earlier title".
    aliases: tuple[str, ...] = ()
    # Names of the fields that differ from the stored node; None while there is no node.
    changed: set[str] | None = None
    merged_into: Work | None = None
    _titles: list[Title] | None = field(default=None, repr=False)
    _surnames: list[str] | None = field(default=None, repr=False)
    _title_keys: list[tuple[int, ...]] | None = field(default=None, repr=False)

    @classmethod
    def of_document(cls, document: Document) -> Work:
        origin = Origin.TEXT if document.has_text else Origin.RECORD
        work = cls._of(document, origin if document.title or document.authors else Origin.CITATION)
        work.abstract, work.has_text = document.abstract, document.has_text
        work.decision, work.citation_count = document.decision, document.citation_count
        if not (work.id or work.titles or work.identifiers) and not document.has_text:
            work.aliases = (f"entry:{_digest(document.abstract or document.source)}",)
        return work

    @classmethod
    def of_reference(cls, reference: Reference) -> Work:
        work = cls._of(reference, Origin.CITATION)
        work.url = reference.url
        if not (work.id or work.titles or work.identifiers):
            work.aliases = (f"entry:{_digest(_entry_fingerprint(reference, work))}",)
        return work

    @classmethod
    def _of(cls, record: Document | Reference, origin: Origin) -> Work:
        doi, arxiv_id = _indexable(record.doi), _indexable(record.arxiv_id)
        aliases = tuple(filter(_indexable, record.external_ids))
        return cls(
            record.id, record.title, record.authors, record.year, record.venue, doi, arxiv_id,
            origin=origin, aliases=aliases,
        )  # fmt: skip

    @classmethod
    def of_node(cls, properties: dict[str, Any]) -> Work:
        authors, aliases = tuple(properties.pop("authors") or ()), tuple(properties.pop("aliases") or ())
        return cls(**properties, authors=authors, aliases=aliases, changed=set())

    @property
    def survivor(self) -> Work:
        work = self
        while work.merged_into:
            work = work.merged_into
        return work

    @property
    def changed_fields(self) -> set[str]:
        return self.changed or set()

    @property
    def is_only_cited(self) -> bool:
        return self.origin == Origin.CITATION and not self.has_text

    @property
    def given_id(self) -> str | None:
        """The id, if it comes from the user's data."""
        return self.id if self.id and not self.id.startswith(GENERATED_ID_PREFIX) else None

    @property
    def published_doi(self) -> str | None:
        return self.doi if self.doi and not _PREPRINT_DOI.match(self.doi) else None

    @property
    def titles(self) -> list[Title]:
        if self._titles is None:
            others = [a.removeprefix(_TITLE_ALIAS) for a in self.aliases if a.startswith(_TITLE_ALIAS)]
            self._titles = [title for text in (self.title, *others) if text and (title := Title(text)).key]
        return self._titles

    @property
    def surnames(self) -> list[str]:
        if self._surnames is None:
            self._surnames = list(filter(None, map(_surname_key, self.authors[:_COMPARED_AUTHORS])))
        return self._surnames

    @property
    def identifiers(self) -> list[str]:
        found = [alias for alias in self.aliases if not alias.startswith(_TITLE_ALIAS)]
        if self.doi:
            found.append(f"doi:{self.doi}")
        if self.arxiv_id:
            found.append(f"arxiv:{self.arxiv_id}")
        return found

    @property
    def first_surname(self) -> str:
        return _surname_key(self.authors[0]) if self.authors else ""

    @property
    def title_keys(self) -> list[tuple[int, ...]]:
        if self._title_keys is None:
            self._title_keys = [_keys_of(title, self.first_surname) for title in self.titles]
        return self._title_keys

    def lookup_keys(self) -> list[str | int]:
        """Any record of the same work should share one of these."""
        keys: list[str | int] = [*self.identifiers]
        if self.id:
            keys.append(f"id:{self.id}")
        for title_keys in self.title_keys:
            keys += title_keys
        return keys

    def generated_id(self, attempt: int = 0) -> str:
        """The same for a work's citation and its full text, so the order of loading rarely shows."""
        name = self.titles[0].key if self.titles else "".join(self.identifiers[:1]) or self.abstract
        author = [self.first_surname] if self.first_surname else []
        return GENERATED_ID_PREFIX + _digest(f"{name} {author} {attempt}")

    def absorb(self, other: Work, keep_title: bool) -> None:
        """Take over what `other` knows better. With `keep_title`, the losing title stays findable."""
        corrects = other.origin >= max(self.origin, Origin.TEXT)
        known_as = [*self.identifiers, *other.identifiers]
        titles = [*self.titles, *other.titles] if keep_title else []
        for name in _DESCRIPTION:
            if (value := getattr(other, name)) and (corrects or not getattr(self, name)):
                if name != "doi" or other.published_doi or not self.published_doi:
                    self._set(name, value)
            elif name == "doi" and other.published_doi and not self.published_doi:
                self._set(name, value)
        for name in _STANDING:
            if (value := getattr(other, name)) is not None:
                self._set(name, value)
        self._set("has_text", self.has_text or other.has_text)
        self._set("origin", max(self.origin, other.origin))
        self._remember(known_as, titles)

    def retitle(self, title: str) -> None:
        """The old title stays findable."""
        titles = self.titles
        self._set("title", title)
        self._remember([], titles)

    def _remember(self, identifiers: list[str], titles: list[Title]) -> None:
        primary = (f"doi:{self.doi}", f"arxiv:{self.arxiv_id}")
        aliases = [a for a in dict.fromkeys([*self.aliases, *identifiers]) if a not in primary]
        if titles or len(self.titles) > 1:
            spellings: dict[str, str] = {}
            for title in (*self.titles, *titles):
                spellings.setdefault(title.key, _TITLE_ALIAS + title.text)
            aliases = [a for a in aliases if not a.startswith(_TITLE_ALIAS)]
            aliases += list(spellings.values())[1:_MOST_TITLES]
        if set(aliases) != set(self.aliases):
            self._set("aliases", tuple(aliases))

    def _set(self, name: str, value: object) -> None:
        if getattr(self, name) != value:
            setattr(self, name, value)
            if name in ("title", "authors", "aliases"):
                self._titles = self._surnames = self._title_keys = None
            if self.changed is not None:
                self.changed.add(name)


def is_external_id(alias: str) -> bool:
    return not alias.startswith((_TITLE_ALIAS, "doi:", "arxiv:", "entry:"))


def _keys_of(title: Title, surname: str) -> tuple[int, ...]:
    """Hashes of the whole title, and of the first author with each end of it.

    One misreading leaves one end whole, and the author keeps the works under a key few however
    large the graph grows.
    """
    if not surname:
        return (title.checksum,)
    size = _END_LETTERS if len(title.key) >= 2 * _END_LETTERS else _END_LETTERS // 2
    head, tail = f"{surname}<{title.key[:size]}", f"{surname}>{title.key[-size:]}"
    return title.checksum, zlib.crc32(head.encode()), zlib.crc32(tail.encode())


@lru_cache(maxsize=2**16)
def _surname_key(name: str) -> str:
    """The last word only, since styles treat particles and double names differently."""
    return "".join(plain_words(surname(name))[-1:])


def _entry_fingerprint(reference: Reference, work: Work) -> str:
    """Entries without a title, as in physics, agree across styles in first author and numbers."""
    numbers = re.findall(r"(?<![\d–-])\d+", reference.raw)
    if work.surnames and reference.year and len(numbers) >= 3 and not reference.url:
        return f"{work.surnames[0]} {sorted(numbers)}"
    return squash(reference.raw or reference.url or "")


def _indexable(value: str | None) -> str | None:
    return value if value and len(value) <= LONGEST_KEY else None


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=6).hexdigest()
