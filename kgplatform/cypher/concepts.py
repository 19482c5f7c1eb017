"""Entities, with the mentions and relations that each paper gives them.

An entity that gains or loses mentions is marked `unsettled` in the same transaction. Its name, its type and
the acronyms that point at it depend on all its papers, and are worked out once, after the last write.
"""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence

import msgspec

from kgplatform.cypher.graph import Graph, Row, Transaction, fetch, load_queries, run_for
from kgplatform.cypher.papers import StoredPaper
from kgplatform.ingest.concepts.acronyms import usual_meaning
from kgplatform.ingest.concepts.annotation import GENERIC
from kgplatform.ingest.concepts.names import name_key
from kgplatform.ingest.concepts.paper import Evidence, PaperConcept, PaperConcepts
from kgplatform.ingest.scope import ConceptScope
from kgplatform.subgraph import ConceptGraph

_QUERIES = load_queries("concepts")
_LOCK = load_queries("store")["lock"]
_ENTITIES_PER_WRITE = 5000
_MOVES_PER_WRITE = 200


def pending_papers(graph: Graph, scope: ConceptScope) -> list[str]:
    return [row["id"] for row in graph.read(_QUERIES["pending"], scope=scope.value)]


def mark_all_pending(graph: Graph) -> None:
    """Each paper keeps its concepts until they are extracted again."""
    graph.write(_QUERIES["mark_pending"])


def read_graphs(graph: Graph, paper_ids: Sequence[str]) -> dict[str, ConceptGraph]:
    """Of the papers that are done."""
    rows = graph.read(_QUERIES["graphs"], ids=list(paper_ids))
    return {row["id"]: msgspec.json.decode(row["graph"], type=ConceptGraph) for row in rows}


def remove_concepts(transaction: Transaction, paper_ids: Sequence[str]) -> None:
    """Takes out what these papers say, and the entities that no other paper mentions."""
    run_for(transaction, _QUERIES["remove"], ids=list(paper_ids))


def write_concepts(
    graph: Graph, papers: Sequence[tuple[StoredPaper, PaperConcepts, ConceptGraph]], scope: ConceptScope
) -> int:
    """Replaces the papers' concepts and counts them. One that has changed since it was read stays pending."""
    as_read = [
        {"id": id, "title": read.title or "", "abstract": read.abstract or "", "elements": len(read.blocks)}
        for (id, read, _), _, _ in papers
    ]

    def write(transaction: Transaction) -> int:
        transaction.run(_LOCK).consume()
        ids = {row["id"] for row in fetch(transaction, _QUERIES["unchanged"], rows=as_read)}
        current = [(paper.id, found, summary) for paper, found, summary in papers if paper.id in ids]
        remove_concepts(transaction, list(ids))
        entities = [_entity(id, concept) for id, found, _ in current for concept in found.concepts]
        run_for(transaction, _QUERIES["add_entities"], entities=entities)
        run_for(
            transaction, _QUERIES["add_mentions"], papers=[_paper(*p) for p in current], scope=scope.value
        )
        relations = [row for id, found, _ in current for row in _relations(id, found)]
        run_for(transaction, _QUERIES["add_relations"], relations=relations)
        return len(ids)

    return graph.transact(write)


def settle_entities(graph: Graph) -> None:
    """Links undefined acronyms to what the library means by them, then names and types entities by vote."""
    moves = list(_acronym_moves(graph.read(_QUERIES["acronym_uses"])))
    for start in range(0, len(moves), _MOVES_PER_WRITE):
        steps = ("move_mentions", "move_heads", "move_tails")
        _write_locked(graph, steps, moves=moves[start : start + _MOVES_PER_WRITE])
    while _write_locked(graph, ["settle"], limit=_ENTITIES_PER_WRITE)[0]["settled"] == _ENTITIES_PER_WRITE:
        pass


def _write_locked(graph: Graph, names: Sequence[str], **parameters: object) -> list[Row]:
    queries = [_LOCK, *(_QUERIES[name] for name in names)]
    return graph.transact(lambda transaction: [fetch(transaction, q, **parameters) for q in queries])[-1]


def _acronym_moves(uses: Sequence[Row]) -> Iterator[Row]:
    meanings: dict[str, dict[str, int]] = defaultdict(dict)
    for use in uses:
        if use["is_defined"]:
            meanings[use["acronym"]][use["key"]] = use["papers"]
    for use in uses:
        key = usual_meaning(meanings[use["acronym"]]) or name_key(use["acronym"])
        if not use["is_defined"] and key != use["key"]:
            yield {"acronym": use["acronym"], "old": use["key"], "new": key}


def _key(paper_id: str, concept: PaperConcept) -> str:
    if concept.type != GENERIC:
        return concept.key
    # A digest, since an id may be too long for the index.
    return f"{concept.key} in {hashlib.sha256(paper_id.encode()).hexdigest()[:16]}"


def _entity(paper_id: str, concept: PaperConcept) -> Row:
    return {
        "key": _key(paper_id, concept),
        "name": concept.name,
        "type": concept.type,
        "aliases": sorted({concept.name.lower(), (concept.acronym or concept.name).lower()}),
        "unsettled": True if concept.acronym else None,
    }


def _evidence(paper_id: str, evidence: Evidence) -> Row:
    return {
        "paper_id": paper_id,
        "sentence": evidence.sentence,
        "confidence": evidence.confidence,
        "element_id": None if evidence.block is None else f"{paper_id}#{evidence.block}",
    }


def _paper(paper_id: str, found: PaperConcepts, summary: ConceptGraph) -> Row:
    concepts = []
    for concept in found.concepts:
        shared: Row = {"name": concept.name, "type": concept.type}
        if concept.acronym:
            shared |= {"acronym": concept.acronym, "is_defined": concept.is_defined}
        mentions = [
            _evidence(paper_id, mention) | shared | {"text": mention.text} for mention in concept.mentions
        ]
        concepts.append({"key": _key(paper_id, concept), "mentions": mentions})
    return {"id": paper_id, "graph": msgspec.json.encode(summary).decode(), "concepts": concepts}


def _relations(paper_id: str, found: PaperConcepts) -> Iterator[Row]:
    for relation in found.relations:
        row: Row = {"type": relation.type, "properties": _evidence(paper_id, relation)}
        for end, concept in (
            ("head", found.concepts[relation.head]),
            ("tail", found.concepts[relation.tail]),
        ):
            row[end] = _key(paper_id, concept)
            if concept.acronym and not concept.is_defined:
                row["properties"][f"{end}_acronym"] = concept.acronym
        yield row
