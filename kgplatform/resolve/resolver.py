"""Joining a batch of records with each other and with the stored works that they may be."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable

from kgplatform.resolve.matching import Match, has_borrowed_arxiv_id, match
from kgplatform.resolve.titles import Title
from kgplatform.resolve.work import Work

# Bounds the comparisons for a title such as "Editorial"; its author's keys still find such a work.
MOST_UNDER_ONE_KEY = 50
_FEWEST_VOTES = 3


class Resolver:
    def __init__(self, stored: Iterable[Work]) -> None:
        self.works = list(stored)
        self._by_key: defaultdict[str | int, list[Work]] = defaultdict(list)
        self._votes: Counter[tuple[Work, str]] = Counter()
        for work in self.works:
            self._index(work)

    def find(self, record: Work) -> Work | None:
        matches = self._matches(record)
        return matches[0][1] if matches else None

    def add(self, record: Work) -> Work:
        """The work that `record` describes, now knowing what it says. A later record may merge it away."""
        matches = self._matches(record)
        if not matches:
            self.works.append(record)
            self._index(record)
            return record
        (evidence, work), *others = matches
        work.absorb(record, keep_title=evidence >= Match.IDENTIFIER)
        if work.is_only_cited and record.titles:
            self._vote(work, record.titles[0])
        if record.given_id and work.id != record.id:
            renamed = Work(record.id)
            self.works.append(renamed)
            work = self._merge(renamed, work)
        # The record may show that two known works are one: it has the DOI of one and the title of the other.
        for _, other in others:
            if not (work.has_text and other.has_text) and match(work, other):
                work = self._merge(*sorted((work, other), key=_claim_to_stay, reverse=True))
        self._index(work)
        return work

    def _matches(self, record: Work) -> list[tuple[Match, Work]]:
        """Best first."""
        candidates = {
            work.survivor: None
            for key in record.lookup_keys()
            for work in self._by_key.get(key, ())[:MOST_UNDER_ONE_KEY]
        }
        matches = [(evidence, work) for work in candidates if (evidence := match(record, work))]
        if len(matches) > 1:
            if has_borrowed_arxiv_id(record, [work for _, work in matches]):
                record.arxiv_id = None
                return self._matches(record)
            matches.sort(key=lambda found: (-found[0], _years_apart(record, found[1]), found[1].id or "~"))
        return matches

    def _vote(self, work: Work, title: Title) -> None:
        """A work that is only cited goes by the title that most citations give, not by a garbled one."""
        self._votes[work, title.key] += 1
        if self._votes[work, title.key] >= _FEWEST_VOTES + self._votes[work, work.titles[0].key]:
            work.retitle(title.text)

    def _merge(self, kept: Work, dropped: Work) -> Work:
        kept.absorb(dropped, keep_title=True)
        dropped.merged_into = kept
        return kept

    def _index(self, work: Work) -> None:
        for key in work.lookup_keys():
            if work not in (known := self._by_key[key])[:MOST_UNDER_ONE_KEY]:
                known.append(work)


def _years_apart(a: Work, b: Work) -> int:
    return abs(a.year - b.year) if a.year and b.year else 0


def _claim_to_stay(work: Work) -> tuple[bool, ...]:
    return work.given_id is not None, work.has_text, work.id is not None
