"""What can be exported. The command line imports this, so it stays light."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple, TypeVar

from kgplatform.errors import KgpError

T = TypeVar("T", bound=StrEnum)


class Network(StrEnum):
    CITATIONS = "citations"
    AUTHORS = "authors"
    CONCEPTS = "concepts"
    STRUCTURE = "structure"


class TableName(StrEnum):
    PAPERS = "papers"
    CITATIONS = "citations"
    AUTHORS = "authors"
    AUTHORSHIPS = "authorships"
    CONCEPTS = "concepts"
    MENTIONS = "mentions"
    RELATIONS = "relations"
    ELEMENTS = "elements"
    STRUCTURE = "structure"
    REVIEWS = "reviews"


class Selection(NamedTuple):
    # Ids or titles. None of them means the whole graph.
    papers: Sequence[str] = ()
    # How many citations away from `papers` to go. By default 1 for citations, and otherwise 0.
    hops: int | None = None
    # Whether to keep the works that are only cited.
    cited: bool = True


def one_of(choices: type[T], name: str) -> T:
    try:
        return choices(name)
    except ValueError:
        raise KgpError(f"{name!r} is not one of {', '.join(choices)}") from None
