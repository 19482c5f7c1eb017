"""Baselines, datasets and metrics that the closest papers use and this one never mentions."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kgplatform.cypher import related
from kgplatform.cypher.concepts import read_graphs
from kgplatform.cypher.graph import Graph
from kgplatform.cypher.papers import read_papers
from kgplatform.generate.draft import Evidence, Finding
from kgplatform.generate.findings.acronyms import is_spelled_out
from kgplatform.generate.findings.experiments import BASELINE, DATASET, METRIC, Experiments, read_experiments
from kgplatform.generate.findings.paper_text import Vocabulary, listed, whole_text
from kgplatform.ingest.concepts.acronyms import initials
from kgplatform.ingest.concepts.names import is_description, is_generic, key_words, name_key
from kgplatform.ingest.concepts.paper import paper_acronyms
from kgplatform.subgraph import ConceptGraph
from kgplatform.suggestions.neighbourhood import Neighbour, Neighbourhood
from kgplatform.suggestions.profile import Profile

LEAST_PEERS = 3
_MOST_PEERS = 10
_LEAST_CLOSENESS = 0.33
_LEAST_SHARE_USING = 0.4
# A paper that has little in common with its peers' experiments is testing something else.
_LEAST_SHARE_FOLLOWED = 0.4
_MOST_REPORTED = 3
_USERS_SHOWN = 3
_KIND_OF_TYPE = {"Method": BASELINE, "Material": DATASET, "Metric": METRIC}
_ENTITY_VOTES = 1.5


class Custom(NamedTuple):
    """Something that most of the peers use."""

    kind: str
    name: str
    users: list[Experiments]
    is_mentioned: bool


def peers_of(around: Neighbourhood, concepts: ConceptGraph) -> tuple[list[Neighbour], str | None]:
    """The closest earlier papers with full text, and the task that they share with the paper, if any."""
    year = around.profile.year
    close = [
        p for p in around.closest(_LEAST_CLOSENESS) if p.listing.has_text and p.listing.not_before <= year
    ]
    said = [Vocabulary(f"{paper.listing.title}. {paper.listing.abstract}") for paper in close]
    on_task = {
        concept.name: [
            p for p, words in zip(close, said, strict=True) if words.has_key(name_key(concept.name))
        ]
        for concept in concepts.concepts
        if concept.type == "Task" and not is_generic(concept.name)
    }
    # Of the tasks that enough of them share, the one whose papers are the closest.
    tasks = [task for task, papers in on_task.items() if len(papers) >= max(LEAST_PEERS, len(close) / 3)]
    task = max(tasks, key=lambda task: sum(p.closeness for p in on_task[task][:LEAST_PEERS]), default=None)
    return (on_task[task] if task else close)[:_MOST_PEERS], task


def missing_comparisons(
    graph: Graph, profile: Profile, peers: Sequence[Neighbour], task: str | None
) -> Iterator[Finding]:
    customs = find_customs(graph, profile, [peer.listing.id for peer in peers])
    if sum(custom.is_mentioned for custom in customs) < _LEAST_SHARE_FOLLOWED * len(customs):
        return
    # Only a peer that shares a dataset or a baseline with the paper is known to run such experiments.
    alike = {user.paper_id for c in customs if c.is_mentioned and c.kind != METRIC for user in c.users}
    customs = [c for c in customs if sum(user.paper_id in alike for user in c.users) >= LEAST_PEERS]
    for kind in (BASELINE, DATASET, METRIC):
        if missing := [c for c in customs if c.kind == kind and not c.is_mentioned][:_MOST_REPORTED]:
            names = listed([f"{custom.name} ({len(custom.users)} of them)" for custom in missing])
            text = (
                f"The {len(peers)} closest papers{f' on {task}' if task else ''} use "
                f"{f'{kind}s' if missing[1:] else f'a {kind}'} that this one never mentions: {names}."
            )
            users = {user.paper_id: user.title for custom in missing for user in custom.users[:_USERS_SHOWN]}
            yield Finding(f"missing_{kind}", text, tuple(Evidence(t, paper_id=id) for id, t in users.items()))


def find_customs(graph: Graph, profile: Profile, peer_ids: Sequence[str]) -> list[Custom]:
    """The most used first."""
    papers = list(read_papers(graph, peer_ids))
    peers = list(map(read_experiments, papers))
    least = max(LEAST_PEERS, _LEAST_SHARE_USING * len(peers))
    names = _phrases(read_graphs(graph, peer_ids).values())
    users = {key: [peer for peer in peers if peer.said.has_key(key)] for key in names}
    for key, count in Counter(key for peer in peers for key in peer.spellings).items():
        if count >= least and len(key) > 2:
            users[key] = [peer for peer in peers if key in peer.spellings]
            names[key] = Counter(peer.spellings[key] for peer in users[key]).most_common(1)[0][0]
    users = {key: using for key, using in users.items() if len(using) >= least}
    meanings = {short: long for paper in papers for short, long in paper_acronyms(paper.document).items()}
    long_keys = {key: name_key(names[key], meanings) for key in users}
    entities = related.entities(graph, {*users, *long_keys.values()})
    mentions = _Mentions(profile)
    customs: dict[str, Custom] = {}
    for key, using in sorted(users.items(), key=lambda item: -len(item[1])):
        entity_type, aliases = entities.get(long_keys[key]) or entities.get(key) or ("", [])
        if long_keys[key] not in customs and (kind := _kind(key, using, entity_type)):
            short = [acronym for acronym, long in meanings.items() if name_key(long) == long_keys[key]]
            works = {work for peer in peers for work in peer.works.get(key, ())}
            # One work may bring several datasets, but a method that is cited is not overlooked.
            is_mentioned = (kind == BASELINE and not works.isdisjoint(profile.cited)) or any(
                map(mentions.has, {names[key], meanings.get(names[key], key), *short, *aliases})
            )
            customs[long_keys[key]] = Custom(kind, names[key], using, is_mentioned)
    return list(customs.values())


def _phrases(graphs: Iterable[ConceptGraph]) -> dict[str, str]:
    """Names in lower case, such as "perplexity", are known only where the extractor found them."""
    names = [
        re.sub(r" (?:scores?|metrics?)$", "", concept.name)
        for graph in graphs
        for concept in graph.concepts
        if concept.type == "Metric" or (concept.type == "Method" and " " in concept.name)
    ]
    return {name_key(name): name for name in names if not (is_generic(name) or is_description(name))}


def _kind(key: str, users: Sequence[Experiments], entity_type: str) -> str | None:
    votes = {kind: sum((key, kind) in user.kinds for user in users) + 0.0 for kind in _KIND_OF_TYPE.values()}
    if entity_type in _KIND_OF_TYPE:
        votes[_KIND_OF_TYPE[entity_type]] += _ENTITY_VOTES
    kind = max(votes, key=votes.__getitem__)
    if votes[kind] < _ENTITY_VOTES or 3 * votes[kind] < 2 * sum(votes.values()):
        return None
    is_called_so = any((key, kind) in user.kinds for user in users)
    is_cited = any(key in user.works for user in users)
    tabled = sum(user.tabled.has_key(key) for user in users)
    if kind == DATASET:
        return kind if is_called_so else None
    if kind == METRIC:
        return kind if 2 * tabled >= len(users) else None
    # An optimiser or a backbone is a method too, but nobody is compared with it.
    compared = sum(user.compared.has_key(key) for user in users)
    is_known = is_called_so or is_cited or tabled >= LEAST_PEERS
    return kind if is_known and compared >= max(LEAST_PEERS, 0.7 * len(users)) else None


class _Mentions:
    """Generous on purpose: a part of the name, its initials or its long form is a mention."""

    def __init__(self, profile: Profile) -> None:
        self._text = "\n".join([whole_text(profile.document), *(e.raw for e in profile.document.references)])
        self._said = Vocabulary(self._text)
        self._names = [key for name in profile.names.printed.values() if len(key := name_key(name)) > 3]

    def has(self, name: str) -> bool:
        key, words = name_key(name), key_words(name)
        if self._said.has_key(key):
            return True
        if " " in name:
            return re.search(rf"\b{re.escape(initials(name))}", self._text) is not None
        return (
            # "CIFAR-10/100", "COCO" for "MS-COCO", "SAGE" for "GraphSAGE", "ResNet" for "ResNet-50".
            any(len(word) > 2 and word.isalpha() and self._said.has_key(word) for word in words)
            or any(
                key.endswith(other) or other.startswith(key) or other.endswith(key) for other in self._names
            )
            or (name.isupper() and name.isalpha() and is_spelled_out(name, self._text))
        )
