"""What speaks for each candidate, as the numbers that the ranker weighs."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise

import numpy as np

from kgplatform.cypher.related import CitedWork
from kgplatform.suggestions.candidates import Candidates
from kgplatform.suggestions.names import names_of
from kgplatform.suggestions.neighbourhood import Neighbourhood
from kgplatform.suggestions.profile import Profile
from kgplatform.suggestions.words import stems
from kgplatform.text import plain_words
from kgplatform.vectors import unit

# For each feature, a value for each candidate.
Features = dict[str, np.ndarray]

_LEAST_VOTE = 0.003
_USUAL_AGE = 3
_NEAREST_REFERENCES = 3


def describe(around: Neighbourhood, candidates: Candidates) -> Features:
    works, profile = candidates.works, around.profile
    rows = zip(_titles(profile, works), _mentions(profile, works), _standing(profile, works), strict=True)
    merged = [title | mention | standing for title, mention, standing in rows]
    columns = {name: np.array([row[name] for row in merged], float) for name in merged[0]}
    return _votes(candidates) | columns | _vectors(around.library.vectors, works)


def _votes(candidates: Candidates) -> Features:
    vote = {
        name: np.array([votes.get(work.listing.id, 0.0) for work in candidates.works])
        for name, votes in candidates.votes.items()
    }
    return {
        "cited by papers with the same references": np.sqrt(vote["co-citation"]),
        "cited by papers with similar text": np.sqrt(vote["text"]),
        "cited by papers with shared concepts": np.sqrt(vote["concepts"]),
        "cited by the closest papers": np.log1p(vote["closeness"] / _LEAST_VOTE),
        "co-cited in paragraphs": np.sqrt(vote["paragraphs"]),
        "co-cited in paragraphs, log": np.log1p(vote["paragraphs"] / _LEAST_VOTE),
        "title search": vote["title"] / (vote["title"].max() or 1),
        "own closeness": vote["abstract"],
    }


def _titles(profile: Profile, works: Sequence[CitedWork]) -> Iterator[dict[str, float]]:
    """How much of each title the paper says. A word counts the more, the fewer candidates have it."""
    titles = [stems(work.listing.title or "") for work in works]
    with_word = Counter(chain.from_iterable(map(set, titles)))
    with_pair = Counter(pair for title in titles for pair in set(pairwise(title)))
    cited_pairs = {
        pair for entry in profile.document.references for pair in pairwise(stems(entry.title or ""))
    }
    places = defaultdict(list)
    for place, passage in enumerate(profile.passages):
        for word in with_word.keys() & passage:
            places[word].append(place)
    for title in titles:
        weights = {word: math.log(len(titles) / with_word[word]) + 0.1 for word in title}
        total = sum(weights.values()) + 2
        by_passage = np.zeros(len(profile.passages) + 1)
        for word, weight in weights.items():
            by_passage[places[word]] += weight
        said = [pair for pair in pairwise(title) if pair in profile.pairs]
        yield {
            "title words in the paper": sum(w for word, w in weights.items() if places[word]) / total,
            "title words in one passage": by_passage.max() / total,
            "title phrases in the paper": len(said) / max(1, len(title)),
            "rare title phrase": max((1 / with_pair[p] for p in said if p not in cited_pairs), default=0),
        }


def _mentions(profile: Profile, works: Sequence[CitedWork]) -> Iterator[dict[str, float]]:
    """Whether the paper speaks of each work in the words of those who cite it."""
    endings = [[end for context in work.contexts if (end := stems(context)[-3:])] for work in works]
    with_word = Counter(word for own in endings for word in set(chain.from_iterable(own)))
    with_pair = Counter(pair for own in endings for pair in {pair for end in own for pair in pairwise(end)})
    for work, own in zip(works, endings, strict=True):
        names = names_of(work)
        used = [sure for name, sure in names.items() if name.lower() in profile.names.printed]
        pairs = [pair for end in own for pair in pairwise(end) if pair in profile.pairs]
        words = [end[-1] for end in own if end[-1] in profile.uses]
        share = 1 / (len(own) + 1)
        yield {
            "has a name": max(names.values(), default=0),
            "name in the paper": max(used, default=0),
            "name in the paper without a citation": profile.names.uncited(names)[0],
            "has no citing words": not own,
            "citing phrases in the paper": share * sum(1 / with_pair[pair] for pair in pairs),
            "citing words in the paper": share * sum(math.log(len(works) / with_word[w]) for w in words),
            "citing words not in the paper": share * (len(own) - len(words)),
        }


def _standing(profile: Profile, works: Sequence[CitedWork]) -> Iterator[dict[str, float]]:
    cited = Counter(_person(name) for entry in profile.document.references for name in entry.authors)
    for work in works:
        listing = work.listing
        age = profile.year - listing.not_before if listing.not_before else _USUAL_AGE
        entries = [cited[_person(name)] for name in listing.authors] or [0]
        yield {
            "citations": math.log1p(work.citations),
            "citations, squared": math.log1p(work.citations) ** 2,
            "age": math.log1p(age),
            "same year": age == 0,
            "first author is cited": entries[0] > 0,
            "entries by its most cited author": math.log1p(max(entries)),
        }


@lru_cache(maxsize=2**16)
def _person(name: str) -> tuple[str, ...]:
    words = plain_words(name)
    return (words[0][0], words[-1]) if words else ()


def _vectors(cited: np.ndarray, works: Sequence[CitedWork]) -> Features:
    """Relative to the mean candidate, so that zero stands for a work or a library without vectors."""
    centre, nearest = np.zeros(len(works)), np.zeros(len(works))
    known = {row: work.vector for row, work in enumerate(works) if work.vector is not None}
    # The sizes differ if the vectors were replaced between two reads.
    if len(cited) and {len(vector) for vector in known.values()} == {cited.shape[1]}:
        cosines = unit(np.array(list(known.values()))) @ unit(cited).T
        for column, values in (
            (centre, cosines.mean(axis=1)),
            (nearest, np.sort(cosines)[:, -_NEAREST_REFERENCES:].mean(axis=1)),
        ):
            column[list(known)] = values - values.mean()
    return {"vector near all references": centre, "vector near some references": nearest}
