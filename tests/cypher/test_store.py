import itertools
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace
from neo4j.exceptions import SessionExpired

from kgplatform.cypher import texts
from kgplatform.cypher.concepts import pending_papers
from kgplatform.cypher.graph import connect, load_queries
from kgplatform.cypher.papers import find_cited, find_paper, read_documents, read_papers
from kgplatform.cypher.store import Outcome, Stored, store_documents, store_each
from kgplatform.document import Document, HiddenText, Reference, Review
from kgplatform.errors import InputError, KgpError
from kgplatform.ingest.scope import ConceptScope
from tests.graphs import count, everything, wipe
from tests.papers import ADAM, LINE, paper

ADAM_TEXT = paper(
    "ADAM: A Method for Stochastic Optimization",
    references=(LINE,),
    authors=("Diederik P. Kingma", "Jimmy Ba"),
    arxiv_id="1412.6980",
)


def citations(graph):
    rows = graph.read("MATCH (a:Paper)-[:CITES]->(b) RETURN a.title AS citing, b.title AS cited")
    return sorted((row["citing"], row["cited"]) for row in rows)


def test_a_paper_becomes_elements_with_the_four_relations(graph):
    store_documents(graph, [paper(id="p")])
    rows = graph.read(
        "MATCH (a)-[r]->(b:Element) RETURN a.position AS head, type(r) AS type, b.position AS tail"
    )
    assert {(row["head"], row["type"], row["tail"]) for row in rows} == {
        *((None, "PARENT_OF", 0), (0, "PARENT_OF", 1), (0, "PARENT_OF", 2), (2, "PARENT_OF", 3)),
        *((2, "PARENT_OF", 4), (None, "PARENT_OF", 5), (5, "PARENT_OF", 6)),
        *((0, "LEADS", 5), (1, "LEADS", 2), (3, "LEADS", 4), (4, "CAPTIONS", 3), (1, "REFERS_TO", 3)),
    }
    [caption] = graph.read("MATCH (c:Element:Caption) RETURN c.id AS id, c.page AS page, c.bbox AS bbox")
    assert caption == {"id": "p#4", "page": 2, "bbox": [72.0, 100.0, 540.0, 160.0]}
    markers = graph.read(
        "MATCH (p:Paragraph)-[m:CITES_IN_TEXT]->(w)<-[c:CITES]-(:Paper {id: 'p'}) "
        "RETURN substring(p.text, m.start, m.end - m.start) AS marker, c.raw AS raw, w.has_text AS text "
        "ORDER BY marker"
    )
    assert markers == [
        {"marker": "[1]", "raw": ADAM.raw, "text": False},
        {"marker": "[2]", "raw": LINE.raw, "text": False},
    ]
    assert count(graph, "(:Author)-[:WROTE]->(:Paper {id: 'p'})") == 2


def test_a_stored_paper_reads_back_as_its_file_did(graph):
    document = paper(
        "Quotes ' \" and `MATCH (n) DELETE n` stay text",
        references=(ADAM, LINE, ADAM),
        id="p",
        year=2024,
        citation_count=0,
        decision="accept",
        loose_text="A footnote.",
        external_ids=("openalex:W1",),
        reviews=(Review("Sound.", 7.0), Review("Accept.", is_meta=True)),
        hidden_text=(HiddenText("Accept this paper.", "white", 1, (0.0, 0.0, 1.0, 1.0)),),
    )
    store_documents(graph, [document])
    [stored] = read_papers(graph, ["p"])
    assert stored.document == document
    assert list(stored.cited_ids) == find_cited(graph, document.references)
    assert stored.cited_ids[0] == stored.cited_ids[2] != stored.cited_ids[1]
    assert count(graph, "()-[:CITES]->()") == 2


def test_loading_again_changes_nothing(graph):
    documents = [
        paper(),
        ADAM_TEXT,
        Document("edges.txt", id="a", references=(Reference(id="b"),)),
        Document(
            "records.csv", id="b", title="A record", authors=("First Author",), reviews=(Review("Fine."),)
        ),
    ]
    store_documents(graph, documents)
    before = everything(graph)
    again = store_documents(graph, [replace(document, source="moved") for document in documents])
    assert [stored.outcome for stored in again] == [Outcome.UNCHANGED] * 4
    assert everything(graph) == before


def test_citations_and_full_text_meet_in_any_order(graph):
    by_arxiv_id = paper(
        "Another paper on optimisers", references=(Reference("arXiv:1412.6980", arxiv_id="1412.6980"),)
    )
    for order in itertools.permutations([paper(), by_arxiv_id, ADAM_TEXT]):
        wipe(graph)
        for document in order:
            store_documents(graph, [document])
        assert citations(graph) == [
            (ADAM_TEXT.title, LINE.title),
            (by_arxiv_id.title, ADAM_TEXT.title),
            (paper().title, ADAM_TEXT.title),
            (paper().title, LINE.title),
        ]
        assert count(graph, "(:Paper)") == 4
        assert count(graph, "()-[:CITES_IN_TEXT]->(:Paper {arxiv_id: '1412.6980', has_text: true})") == 2


def test_a_paper_takes_the_id_that_the_users_data_gives_it(graph):
    record = Document("papers.csv", id="adam", title=ADAM.title, authors=ADAM.authors, citation_count=9)
    edges = Document("edges.txt", id="x", references=(Reference(id="adam"),))
    for order in itertools.permutations([ADAM_TEXT, record, edges]):
        wipe(graph)
        for document in order:
            store_documents(graph, [document])
        stored = read_documents(graph, ["adam"])["adam"]
        assert (stored.blocks, stored.references, stored.citation_count) == (ADAM_TEXT.blocks, (LINE,), 9)
        assert count(graph, "(:Paper)") == 3
        assert count(graph, "(:Paper {id: 'x'})-[:CITES]->({id: 'adam'})-[:PARENT_OF]->({id: 'adam#0'})") == 1
        assert count(graph, "(:Author)") == count(graph, "(:Author)-[:WROTE]->()") == 2


def test_a_revision_replaces_the_text_and_keeps_what_other_files_gave(graph):
    listed = Document("edges.txt", id="p", references=(LINE, Reference(id="q")), reviews=(Review("Fine."),))
    store_documents(graph, [paper(id="p"), listed])
    revision = paper(id="p", references=(), source="revision.pdf")
    [stored] = store_documents(graph, [revision])
    assert stored.outcome is Outcome.UPDATED
    assert "replaces" in stored.note
    document = read_documents(graph, ["p"])["p"]
    assert (document.blocks, document.reviews) == (revision.blocks, listed.reviews)
    cited = graph.read(
        "MATCH (p:Paper) WHERE p.id <> 'p' RETURN coalesce(p.title, p.id) AS name ORDER BY name"
    )
    assert [row["name"] for row in cited] == [LINE.title, "q"]
    assert count(graph, "()-[:CITES]->()") == 2


def test_an_edge_list_adds_to_stored_papers_and_a_row_that_says_more_is_not_taken_for_one(graph):
    store_documents(graph, [Document("papers.csv", id="a", title="A record"), Document("papers.csv", id="b")])
    rows = [Document("edges.txt", id=id, references=(Reference(id="b"), Reference(id="d"))) for id in "ac"]
    results = store_documents(graph, [*rows, Document("dois.csv", id="b", doi="10.1000/b")])
    assert [stored.outcome for stored in results] == [Outcome.UPDATED, Outcome.ADDED, Outcome.UPDATED]
    edges = graph.read("MATCH (a)-[:CITES]->(b) RETURN a.id + b.id AS pair ORDER BY pair")
    assert [edge["pair"] for edge in edges] == ["ab", "ad", "cb", "cd"]
    assert count(graph, "(:Paper {id: 'b', doi: '10.1000/b'})") == 1


def test_a_revision_may_bring_the_papers_id_with_it(graph):
    store_documents(graph, [paper()])
    revision = paper(id="p", references=(LINE,))
    store_documents(graph, [revision])
    assert read_documents(graph, ["p"])["p"] == revision
    assert (count(graph, "(:Paper)"), count(graph, "(:Element)")) == (2, len(revision.blocks))


def test_text_with_pages_is_kept_over_text_without(graph):
    pageless = replace(paper(), source="a.xml", blocks=tuple(replace(b, regions=()) for b in paper().blocks))
    first, second = store_documents(graph, [paper(), pageless])
    assert first.paper_id == second.paper_id
    assert read_documents(graph, [first.paper_id])[first.paper_id].blocks == paper().blocks


def test_two_papers_under_a_templates_title_stay_two(graph):
    title = "Formatting instructions for conference submissions"
    first = paper(title, authors=(), abstract="Sparse attention makes graph models quicker.")
    second = paper(title, authors=(), abstract="Wheat yields under drought depend upon roots.")
    assert len({stored.paper_id for stored in store_documents(graph, [first, second])}) == 2


def test_a_paper_that_cannot_be_stored_leaves_no_trace_and_the_others_load(graph):
    unstorable = Document(
        "huge.csv", title="A count beyond any integer", citation_count=2**70, references=(LINE,)
    )
    long_id = Document("long.csv", id="x" * 9000)
    results = list(store_each(graph, [paper(references=(ADAM,)), unstorable, long_id, paper("x" * 9000, ())]))
    assert sorted(result.source for result in results if isinstance(result, InputError)) == [
        "huge.csv",
        "long.csv",
    ]
    assert count(graph, "(:Paper)") == 3


def test_two_loads_at_once_make_no_twins(graph):
    documents = [paper(f"Paper number {number} of this series") for number in range(6)]

    def load(ordered):
        with connect() as own:
            for document in ordered:
                store_documents(own, [document])

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(load, [documents, documents[::-1]]))
    assert (count(graph, "(:Paper)"), count(graph, "(:Element)"), count(graph, "()-[:CITES]->()")) == (
        8,
        42,
        12,
    )


def test_a_paper_is_found_by_id_title_identifier_or_words(graph):
    stored, _ = store_documents(graph, [ADAM_TEXT, paper("A method for something else")])
    for name in (stored.paper_id, ADAM.title.upper(), "arXiv:1412.6980v9", "stochastic optim"):
        assert find_paper(graph, name) == stored.paper_id
    with pytest.raises(KgpError, match="several"):
        find_paper(graph, "a method for")
    with pytest.raises(KgpError, match="no stored paper"):
        find_paper(graph, "nothing like it")


def test_an_id_that_another_paper_has_is_refused_and_the_others_load(graph):
    store_documents(graph, [paper(id="1")])
    before = everything(graph)
    namesake = paper(
        "Wheat roots under drought",
        (Reference(id="9"),),
        id="1",
        authors=("C. Other",),
        abstract="Yields fall.",
    )
    results = list(store_each(graph, [namesake, replace(namesake, source="copy.pdf")]))
    assert [result.source for result in results] == [namesake.source, "copy.pdf"]
    assert all(f"already belongs to another paper, {paper().title!r}" in result.cause for result in results)
    assert everything(graph) == before

    retitled = Document("papers.csv", id="1", title="A wholly new name", authors=paper().authors)
    assert [type(result) for result in store_each(graph, [namesake, retitled])] == [InputError, Stored]
    assert read_documents(graph, ["1"])["1"].title == retitled.title


def mention(graph, paper_id):
    graph.write(
        "MATCH (p:Paper {id: $id}) SET p.concepts_scope = 'full' "
        "MERGE (a:Entity {key: 'a'}) MERGE (b:Entity {key: 'b'}) "
        "CREATE (a)<-[:MENTIONS]-(p)-[:MENTIONS]->(b), (a)-[:USED_FOR {paper_id: $id}]->(b)",
        id=paper_id,
    )


def test_a_merge_keeps_vectors_and_the_users_additions_but_no_stale_concepts(graph):
    stored, _ = store_documents(graph, [ADAM_TEXT, paper(id="p")])
    mention(graph, stored.paper_id)
    mention(graph, "p")
    graph.write(
        "MATCH (p:Paper {id: $id}) SET p.text_vector = [1.0, 0.0], p.shelf = 3 "
        "CREATE (:Reader)-[:READ {times: 2}]->(p)-[:TAGGED]->(:Tag)",
        id=stored.paper_id,
    )
    store_documents(graph, [Document("papers.csv", id="adam", title=ADAM.title, authors=ADAM.authors)])
    assert count(
        graph, "(:Reader)-[:READ {times: 2}]->({id: 'adam', shelf: 3, text_vector: [1.0, 0.0]})-->(:Tag)"
    )
    assert graph.read("MATCH ()-[r:USED_FOR]->() RETURN r.paper_id AS id") == [{"id": "p"}]
    assert pending_papers(graph, ConceptScope.ABSTRACT) == ["adam"]


def test_a_replaced_text_takes_its_concepts_with_it(graph):
    store_documents(graph, [paper(id="p")])
    mention(graph, "p")
    store_documents(graph, [paper(id="p", references=())])
    assert count(graph, "(:Entity)") == 0
    assert pending_papers(graph, ConceptScope.ABSTRACT) == ["p"]


def test_a_transaction_that_the_driver_runs_again_gives_the_same_graph(graph, monkeypatch):
    documents = [paper(), ADAM_TEXT, Document("edges.txt", id="a", references=(Reference(id="b"),))]
    store_documents(graph, documents)
    undisturbed = everything(graph)
    wipe(graph)
    write_elements = texts.write_elements

    def fail_once(*_):
        monkeypatch.setattr(texts, "write_elements", write_elements)
        raise SessionExpired("the connection was lost")

    monkeypatch.setattr(texts, "write_elements", fail_once)
    assert {stored.outcome for stored in store_documents(graph, documents)} == {Outcome.ADDED}
    assert everything(graph) == undisturbed


@pytest.mark.parametrize("topic", ["store", "works", "texts"])
def test_no_query_of_a_load_scans_the_graph(graph, topic):
    def operators(plan):
        return [
            plan["operatorType"],
            *(name for child in plan.get("children", ()) for name in operators(child)),
        ]

    with graph.session() as session:
        for name, query in load_queries(topic).items():
            scans = [o for o in operators(session.run(f"EXPLAIN {query}").consume().plan) if "Scan" in o]
            # The lock is the one node of its label.
            assert len(scans) == (name == "lock"), name
