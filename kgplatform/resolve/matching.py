"""The evidence that two records describe one work."""

from __future__ import annotations

import re
from enum import IntEnum

from rapidfuzz.distance import OSA

from kgplatform.resolve.titles import Likeness, are_unrelated, likeness
from kgplatform.resolve.work import Work
from kgplatform.text import plain_words, squash

# From a preprint to its published version.
_PUBLICATION_YEARS = 3
_ORGANISATION = re.compile(
    r"\b(?:team|group|consortium|collaboration|inc|labs?|research|ai)\b", re.IGNORECASE
)


class Match(IntEnum):
    NONE = 0
    SIMILAR_TITLE = 1
    TITLE = 2
    IDENTIFIER = 3
    ID = 4


class _Authors(IntEnum):
    DIFFERENT = 0
    UNKNOWN = 1
    OVERLAP = 2
    SAME = 3


def match(a: Work, b: Work) -> Match:
    if a.id and a.id == b.id:
        return Match.ID
    # The user's ids say that these are two.
    if a.given_id and b.given_id:
        return Match.NONE
    alike = max((likeness(x, y) for x in a.titles for y in b.titles), default=None)
    shared = set(a.identifiers).intersection(b.identifiers)
    if not alike and not shared:
        return Match.NONE
    authors = _compare_authors(a, b)
    if a.has_text and b.has_text and not _are_versions(a, b, alike, authors):
        return Match.NONE
    if shared and (alike or not _is_wrong_identifier(a, b, shared, authors)):
        return Match.IDENTIFIER
    if not alike:
        return Match.NONE
    years = abs(a.year - b.year) if a.year and b.year else None
    # Bibliographies hold far more wrong identifiers than an author has papers of one title.
    is_citation = a.is_only_cited or b.is_only_cited
    is_fallible = is_citation and alike is Likeness.EQUAL and authors is _Authors.SAME
    if _arxiv_ids_conflict(a, b) and not is_fallible:
        return Match.NONE
    # But a journal may print a conference paper again in a later year, under its own DOI.
    if _dois_conflict(a, b) and not (is_fallible and years == 0 and a.titles[0].is_distinctive):
        return Match.NONE
    if alike is Likeness.EQUAL:
        return Match.TITLE if _title_is_enough(a, b, authors, years) else Match.NONE
    most_years = _PUBLICATION_YEARS if alike is Likeness.MISREAD else 1
    return Match.SIMILAR_TITLE if authors is _Authors.SAME and (years or 0) <= most_years else Match.NONE


def contradicts(a: Work, b: Work) -> bool:
    """Whether two papers of the user's have one id and nothing else in common, as numbered data sets do."""
    if not a.given_id or a.id != b.id or a.is_only_cited or b.is_only_cited or not (a.titles and b.titles):
        return False
    return (
        all(are_unrelated(x, y) for x in a.titles for y in b.titles)
        and not set(a.identifiers).intersection(b.identifiers)
        and _compare_authors(a, b) is not _Authors.SAME
        and not _have_one_abstract(a, b)
    )


def has_borrowed_arxiv_id(record: Work, matches: list[Work]) -> bool:
    """Whether a citation gives the title of one known preprint and the id of another."""
    return (
        record.is_only_cited
        and any(work.arxiv_id == record.arxiv_id for work in matches)
        and any(_arxiv_ids_conflict(record, work) for work in matches)
    )


def _title_is_enough(a: Work, b: Work, authors: _Authors, years: int | None) -> bool:
    distinctive = a.titles[0].is_distinctive
    if authors is _Authors.SAME:
        # Citations date a work by its latest arXiv version or reprint, so years say little.
        return distinctive or (years or 0) <= _PUBLICATION_YEARS or len(a.titles[0].words) > 1
    if authors is _Authors.DIFFERENT:
        return False
    if distinctive:
        return (years or 0) <= _PUBLICATION_YEARS
    if authors is _Authors.OVERLAP:
        return False
    if a.url and b.url:
        return squash(a.url.partition("//")[2] or a.url) == squash(b.url.partition("//")[2] or b.url)
    return a.year == b.year and (a.year is not None or a.authors == b.authors)


def _compare_authors(a: Work, b: Work) -> _Authors:
    if a.first_surname and a.first_surname == b.first_surname:
        return _Authors.SAME
    left, right = a.surnames, b.surnames
    if not left or not right:
        return _Authors.UNKNOWN
    shared = _shared_surnames(a, b)
    if _is_same_surname(left[0], right[0]) or (shared >= 2 and _are_one_team(a, b)):
        return _Authors.SAME
    # Given and family names swapped, or a double name cut in another place.
    if left[0] in plain_words(b.authors[0]) or right[0] in plain_words(a.authors[0]):
        return _Authors.SAME if len(min(left[0], right[0], key=len)) > 1 else _Authors.OVERLAP
    if shared:
        return _Authors.OVERLAP
    return _Authors.UNKNOWN if _is_organisation(a) or _is_organisation(b) else _Authors.DIFFERENT


def _shared_surnames(a: Work, b: Work) -> int:
    return sum(any(_is_same_surname(x, y) for y in b.surnames) for x in a.surnames)


def _are_one_team(a: Work, b: Work) -> bool:
    return 2 * _shared_surnames(a, b) > min(len(a.surnames), len(b.surnames))


def _is_same_surname(a: str, b: str) -> bool:
    return a == b or (min(len(a), len(b)) >= 5 and OSA.distance(a, b) <= 1)


def _is_organisation(work: Work) -> bool:
    """A report is cited under its lab's name as often as under its authors'."""
    return len(work.authors) == 1 and _ORGANISATION.search(re.sub("AI$", " AI", work.authors[0])) is not None


def _is_wrong_identifier(a: Work, b: Work, shared: set[str], authors: _Authors) -> bool:
    """A printed DOI may be cut short, be that of a whole book, or be pasted from another entry."""
    if not a.titles or not b.titles or any(not key.startswith(("doi:", "arxiv:")) for key in shared):
        return False
    # A preprint may be renamed outright, but its authors stay.
    if authors is _Authors.SAME and _are_one_team(a, b) and any(key.startswith("arxiv:") for key in shared):
        return False
    return are_unrelated(a.titles[0], b.titles[0]) or authors is _Authors.DIFFERENT


def _dois_conflict(a: Work, b: Work) -> bool:
    if not a.published_doi or not b.published_doi:
        return False
    short, long = sorted((squash(a.published_doi), squash(b.published_doi)), key=len)
    return not long.startswith(short)


def _arxiv_ids_conflict(a: Work, b: Work) -> bool:
    return bool(a.arxiv_id and b.arxiv_id and OSA.distance(a.arxiv_id, b.arxiv_id) > 2)


def _are_versions(a: Work, b: Work, alike: Likeness | None, authors: _Authors) -> bool:
    """One full text replaces another only on more evidence than a title, which may be a template's."""
    return _have_one_abstract(a, b) or (
        bool(alike) and authors is _Authors.SAME and a.titles[0].is_distinctive
    )


def _have_one_abstract(a: Work, b: Work) -> bool:
    left, right = ({word for word in plain_words(w.abstract or "") if len(word) > 3} for w in (a, b))
    return bool(left and right) and 2 * len(left & right) >= min(len(left), len(right))
