from itertools import permutations

import pytest

from kgplatform.cypher import concepts
from kgplatform.cypher.papers import read_papers
from kgplatform.cypher.store import store_documents
from kgplatform.document import Document
from kgplatform.ingest.scope import ConceptScope
from tests.ingest.concepts.marked import concepts_of, unmarked

USES = [(0, "USED_FOR", 1)]


def store(graph, paper_id, text):
    store_documents(graph, [Document(f"{paper_id}.json", id=paper_id, abstract=unmarked(text))])
    return next(read_papers(graph, [paper_id]))


def add(graph, paper_id, text, relations=()):
    found = concepts_of(text, relations)
    concepts.write_concepts(
        graph, [(store(graph, paper_id, text), found, found.graph())], ConceptScope.ABSTRACT
    )
    concepts.settle_entities(graph)
    return found


def entities(graph):
    rows = graph.read(
        "MATCH (e:Entity) RETURN e.name AS name, "
        "COLLECT { MATCH (p)-[:MENTIONS]->(e) RETURN DISTINCT p.id ORDER BY p.id } AS papers"
    )
    return sorted((row["name"], "".join(row["papers"])) for row in rows)


def relations(graph):
    rows = graph.read("MATCH (a:Entity)-[r]->(b:Entity) RETURN [a.name, type(r), b.name, r.paper_id] AS edge")
    return sorted(tuple(row["edge"]) for row in rows)


@pytest.mark.parametrize("order", list(permutations("abc"))[::2])
def test_one_concept_is_one_entity_in_any_order(graph, order):
    texts = {
        "a": "«Method:graph neural networks (GNNs)» aid «Task:parsing».",
        "b": "«Method:GNNs» aid «Task:parsing».",
        "c": "A «Task:Graph-Neural Network» aids «Task:Parsing».",
    }
    for paper_id in order:
        add(graph, paper_id, texts[paper_id], USES)
    assert entities(graph) == [("graph neural networks", "abc"), ("parsing", "abc")]
    assert relations(graph) == [("graph neural networks", "USED_FOR", "parsing", id) for id in "abc"]
    [row] = graph.read("MATCH (e:Entity) WHERE 'gnn' IN e.aliases RETURN e.type AS type, e.unsettled AS flag")
    assert row == {"type": "Method", "flag": None}


def test_an_acronym_with_two_meanings_stays_two_and_claims_no_undefined_use(graph):
    add(graph, "a", "«Method:Sharpness-aware minimization (SAM)» helps.")
    add(graph, "c", "«Material:Masks» aid «Method:SAM».", USES)
    assert ("Sharpness-aware minimization", "ac") in entities(graph)
    add(graph, "b", "The «Method:Segment Anything Model (SAM)» helps.")
    assert entities(graph) == [
        ("Masks", "c"),
        ("SAM", "c"),
        ("Segment Anything Model", "b"),
        ("Sharpness-aware minimization", "a"),
    ]
    assert relations(graph) == [("Masks", "USED_FOR", "SAM", "c")]


def test_generic_mentions_link_no_papers(graph):
    for paper_id in "ab":
        add(graph, paper_id, "Our «Generic:method» beats «Method:existing methods».")
    assert entities(graph) == [(name, id) for name in ("existing methods", "method") for id in "ab"]


def test_mentions_and_relations_keep_their_evidence(graph):
    found = add(graph, "a", "Hello. «Method:Trees» aid «Task:parsing».", USES)
    rows = graph.read("MATCH ()-[r]->(:Entity) RETURN DISTINCT r {.paper_id, .sentence, .confidence} AS r")
    assert sorted(row["r"].pop("confidence") for row in rows) == [0.8, 0.9]
    assert [row["r"] for row in rows] == [{"paper_id": "a", "sentence": "Trees aid parsing."}] * 2
    assert concepts.read_graphs(graph, ["a", "unknown"]) == {"a": found.graph()}


def test_writing_again_replaces_a_papers_concepts_and_leaves_no_orphans(graph):
    add(graph, "a", "«Method:Trees» aid «Task:parsing» and «Task:tagging».", USES)
    add(graph, "b", "«Method:Trees» aid «Task:parsing».", USES)
    concepts.mark_all_pending(graph)
    assert concepts.pending_papers(graph, ConceptScope.ABSTRACT) == ["a", "b"]
    paper, found = next(read_papers(graph, ["a"])), concepts_of("«Method:Kernels» work.")
    concepts.write_concepts(graph, [(paper, found, found.graph())], ConceptScope.ABSTRACT)
    assert entities(graph) == [("Kernels", "a"), ("Trees", "b"), ("parsing", "b")]
    assert relations(graph) == [("Trees", "USED_FOR", "parsing", "b")]
    assert concepts.pending_papers(graph, ConceptScope.ABSTRACT) == ["b"]


def test_a_paper_that_changed_after_it_was_read_stays_pending(graph):
    paper, found = store(graph, "a", "Trees work."), concepts_of("«Method:Trees» work.")
    graph.write("MATCH (paper:Paper) SET paper.abstract = 'Kernels work.'")
    assert concepts.write_concepts(graph, [(paper, found, found.graph())], ConceptScope.ABSTRACT) == 0
    assert entities(graph) == []
    assert concepts.pending_papers(graph, ConceptScope.ABSTRACT) == ["a"]
