"""All that a paper says, for checks that must be sure that something is said nowhere."""

from __future__ import annotations

import re
from collections.abc import Iterator

from kgplatform.document import Document, Kind

_SUPPLEMENT = re.compile(r"\b(?:appendi(?:x|ces)|supplement(?:al|ary)?\b(?! with))", re.IGNORECASE)
_APPENDIX_HEADING = re.compile(
    r"\s*(?:appendi|supplementary (?:material|method|text)|[A-H](?:\.\d+)?\.?\s+[A-Z])", re.I
)


def texts(document: Document) -> Iterator[tuple[int | None, str]]:
    """Each element's position and text. The abstract has no position."""
    if document.abstract:
        yield None, document.abstract
    yield from ((position, block.text) for position, block in enumerate(document.blocks))


def is_incomplete(document: Document) -> bool:
    """Whether something may be in a part of the paper that was not read: a page, or an absent appendix."""
    if document.warnings:
        return True
    has_appendix = any(b.kind is Kind.HEADING and _APPENDIX_HEADING.match(b.text) for b in document.blocks)
    return not has_appendix and any(mentions_supplement(text) for _, text in texts(document))


def mentions_supplement(text: str) -> bool:
    return _SUPPLEMENT.search(text) is not None


def listed(names: list[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
