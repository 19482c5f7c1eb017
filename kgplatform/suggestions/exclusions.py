"""What must never be suggested. These tests are looser than those that merge two works in the graph,
since a work wrongly passed over costs little."""

from __future__ import annotations

from collections.abc import Sequence

from rapidfuzz import fuzz

from kgplatform.cypher.related import Listing
from kgplatform.document import Document
from kgplatform.resolve.work import Work
from kgplatform.suggestions.words import stems
from kgplatform.text import squash

# Per cent of letters.
_MISSPELT = 92


class Bibliography:
    """Knows the works that a paper cites, however their entries are spelled or were misread."""

    def __init__(self, document: Document) -> None:
        self._works = list(map(Work.of_reference, document.references))
        self._printed = " ".join(squash(reference.raw) for reference in document.references)

    def has(self, listing: Listing) -> bool:
        work = listing.work()
        printed = [title.key for title in work.titles if title.is_distinctive]
        printed += [squash(identifier) for identifier in (work.doi, work.arxiv_id) if identifier]
        return any(key in self._printed for key in printed) or is_among(work, self._works)


def is_among(work: Work, others: Sequence[Work]) -> bool:
    return any(may_be_same(work, other) for other in others)


def may_be_same(a: Work, b: Work) -> bool:
    if not set(a.identifiers).isdisjoint(b.identifiers):
        return True
    if not (a.titles and b.titles):
        return False
    left, right = a.titles[0], b.titles[0]
    if fuzz.ratio(left.key, right.key, score_cutoff=_MISSPELT):
        return True
    # Titles change between a preprint and its published version, but the first authors seldom do.
    if (
        a.surnames
        and b.surnames
        and not (a.surnames[0] in b.surnames[:2] and b.surnames[0] in a.surnames[:2])
    ):
        return False
    same_team = len(a.surnames) > 1 and sorted(a.surnames[:3]) == sorted(b.surnames[:3])
    name, colon, _ = left.text.partition(":")
    if colon and " " not in name and right.text.lower().startswith(f"{name.lower()}:"):
        return True
    x, y = set(stems(left.text)), set(stems(right.text))
    return len(x & y) >= max(2, (0.6 if same_team else 0.75) * max(len(x), len(y)))
