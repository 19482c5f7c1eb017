"""Pieces that several JSON layouts share."""

from __future__ import annotations

from typing import Any, TypeVar

from msgspec import Struct, convert

from kgplatform.document import Document, Reference
from kgplatform.ingest.names import given_first, is_anonymous, person_name, split_authors

T = TypeVar("T")
Record = dict[str, Any]


class Person(Struct):
    name: str | None = None
    first: str | None = None
    middle: list[str] | None = None
    last: str | None = None
    suffix: str | None = None

    def __str__(self) -> str:
        if not self.last:
            return self.name or ""
        return person_name([self.first or "", *(self.middle or ())], self.last, self.suffix or "")


People = list[Person | str | None] | str | None


def typed(record: Record, layout: type[T]) -> T:
    """`record`, checked against `layout`. Numbers may be written as strings."""
    return convert(record, layout, strict=False)


def names(people: People) -> tuple[str, ...]:
    if isinstance(people, str):
        return split_authors(people)
    written = (
        given_first(person) if isinstance(person, str) else str(person or "") for person in people or ()
    )
    return tuple(name for name in written if name and not is_anonymous(name))


def as_reference(work: Document) -> Reference:
    return Reference(
        title=work.title,
        authors=work.authors,
        year=work.year,
        venue=work.venue,
        doi=work.doi,
        arxiv_id=work.arxiv_id,
        external_ids=work.external_ids,
    )
