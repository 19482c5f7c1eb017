"""`Paper` nodes as the works of resolution: finding candidates, and writing what was learned."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import count
from typing import Any

from kgplatform.cypher.graph import Transaction, fetch, load_queries, run_for
from kgplatform.resolve.resolver import MOST_UNDER_ONE_KEY, Resolver
from kgplatform.resolve.work import GENERATED_ID_PREFIX, LONGEST_KEY, Origin, Work

_QUERIES = load_queries("works")
_FIELDS = (
    *("title", "authors", "year", "venue", "doi", "arxiv_id", "url", "abstract"),
    *("decision", "citation_count", "aliases"),
)
_KEY_PROPERTIES = ("title_key", "head_key", "tail_key")


def resolver_for(transaction: Transaction, records: Sequence[Work]) -> Resolver:
    """A resolver that knows every stored work that one of `records` may be."""
    title_keys = [keys for record in records for keys in record.title_keys]
    whole, heads, tails = (list({keys[i] for keys in title_keys if i < len(keys)}) for i in range(3))
    [found] = fetch(
        transaction,
        _QUERIES["candidates"],
        ids=list({record.id for record in records if record.id}),
        dois=list({record.doi for record in records if record.doi}),
        arxiv_ids=list({record.arxiv_id for record in records if record.arxiv_id}),
        title_keys=whole,
        head_keys=heads,
        tail_keys=tails,
        alias_keys=[*whole, *{key for record in records for key in record.identifiers}],
        most=MOST_UNDER_ONE_KEY,
    )
    return Resolver(map(Work.of_node, found["works"]))


def existing_ids(transaction: Transaction, ids: Collection[str]) -> set[str]:
    return set(fetch(transaction, _QUERIES["existing_ids"], ids=list(ids))[0]["ids"]) if ids else set()


def merged_away(works: Sequence[Work]) -> list[Work]:
    """Those whose node `write_works` deletes."""
    return [work for work in works if work.merged_into and work.changed is not None]


def write_works(transaction: Transaction, works: Sequence[Work]) -> None:
    """Create, update and merge nodes. Afterwards every surviving work has its id."""
    survivors = [work for work in works if work.merged_into is None]
    _assign_ids(transaction, [work for work in survivors if work.id is None])
    new = [work for work in survivors if work.changed is None]
    changed = [work for work in survivors if work.changed]
    dropped = merged_away(works)
    reauthored = [
        w for w in changed if w.origin > Origin.CITATION and {"authors", "origin"} & w.changed_fields
    ]
    authored = [work for work in new if work.origin > Origin.CITATION] + reauthored
    names: defaultdict[str, int] = defaultdict(count().__next__)
    authors = [{"id": w.id, "authors": [names[n] for n in _author_names(w)]} for w in authored if w.authors]
    aliased = [work for work in new if work.aliases] + [w for w in changed if "aliases" in w.changed_fields]

    run_for(transaction, _QUERIES["create"], rows=[_new_properties(work) for work in new])
    run_for(transaction, _QUERIES["update"], rows=[_changed_properties(work) for work in changed])
    run_for(transaction, _QUERIES["remove_authors"], ids=[work.id for work in reauthored + dropped])
    run_for(transaction, _QUERIES["merge"], pairs=[{"dropped": w.id, "kept": w.survivor.id} for w in dropped])
    run_for(
        transaction, _QUERIES["add_aliases"], rows=[{"id": w.id, "keys": _alias_keys(w)} for w in aliased]
    )
    run_for(transaction, _QUERIES["add_authors"], names=list(names), rows=authors)


def remove_unused(transaction: Transaction, ids: Iterable[str]) -> None:
    run_for(transaction, _QUERIES["remove_unused"], ids=list(ids), generated=GENERATED_ID_PREFIX)


def _assign_ids(transaction: Transaction, works: list[Work]) -> None:
    taken: set[str] = set()
    attempt = 0
    while works:
        wanted = [work.generated_id(attempt) for work in works]
        taken |= existing_ids(transaction, wanted)
        for work, paper_id in zip(works, wanted, strict=True):
            if paper_id not in taken:
                work.id = paper_id
                taken.add(paper_id)
        works = [work for work in works if work.id is None]
        attempt += 1


def _new_properties(work: Work) -> dict[str, Any]:
    known = {name: value for name in _FIELDS if (value := getattr(work, name)) or value == 0}
    return {"id": work.id, "has_text": work.has_text, "origin": int(work.origin), **known, **_keys(work)}


def _changed_properties(work: Work) -> dict[str, Any]:
    properties = {name: getattr(work, name) for name in work.changed_fields}
    if {"title", "authors"} & work.changed_fields:
        properties |= _keys(work)
    if {"title", "abstract", "has_text"} & work.changed_fields:
        properties["concepts_scope"] = None
    return {**properties, "id": work.id, "origin": int(work.origin)}


def _keys(work: Work) -> dict[str, int]:
    return dict(zip(_KEY_PROPERTIES, work.title_keys[0], strict=False)) if work.titles else {}


def _alias_keys(work: Work) -> list[str | int]:
    identifiers = [alias for alias in work.identifiers if alias in work.aliases]
    return [*identifiers, *(title.checksum for title in work.titles[1:])]


def _author_names(work: Work) -> list[str]:
    return list(dict.fromkeys(name[:LONGEST_KEY] for name in work.authors))
