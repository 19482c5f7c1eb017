from functools import partial

import numpy as np
import pytest

from kgplatform.cypher.citation_vectors import replace_citation_vectors
from kgplatform.cypher.graph import connect
from kgplatform.cypher.search import await_search_indexes
from kgplatform.document import Reference
from kgplatform.ingest.loading import IngestReport, load
from kgplatform.ingest.scope import ConceptScope
from tests.papers import ADAM, LINE, paper
from tests.service.serving import MARKUP, serving
from tests.service.workshops import ScriptedWorkshop

SPARSE = "Sparse attention over citation graphs"


@pytest.fixture(scope="session")
def hold_file(tmp_path_factory):
    return tmp_path_factory.mktemp("service") / "hold"


@pytest.fixture
def hold(hold_file):
    """Drafts do not finish until this file is deleted."""
    hold_file.touch()
    yield hold_file
    hold_file.unlink(missing_ok=True)


@pytest.fixture(scope="session")
def service(home, hold_file):
    with serving(partial(ScriptedWorkshop, hold_file), jobs=3, query_rows=100) as client:
        yield client


@pytest.fixture(scope="module")
def library(home):
    """Three papers that cite two works and one another. One has HTML wherever there is text."""
    cites_sparse = Reference(raw=SPARSE, id="a/sparse")
    documents = [
        paper(SPARSE, id="a/sparse", year=2018, venue="ICLR", decision="accept"),
        paper("Dense walks for node labels", (ADAM, cites_sparse), id="dense", year=2020, decision="reject"),
        paper(f"Markup {MARKUP}", (LINE, cites_sparse), id="<i>", year=2021, venue=MARKUP, authors=(MARKUP,)),
    ]
    with connect(home) as graph:
        graph.write("MATCH (n) WHERE NOT n:KgpSchema DETACH DELETE n")
        load(graph, documents, IngestReport(), ConceptScope.NONE)
        await_search_indexes(graph)
        yield graph


@pytest.fixture(scope="module")
def enriched(library):
    """The library, with what the models would have written."""
    ids = [row["id"] for row in library.read("MATCH (p:Paper) RETURN p.id AS id")]
    vectors = np.random.default_rng(0).normal(size=(len(ids), 8)).astype(np.float32)
    replace_citation_vectors(library, ids, vectors, settings={"dimensions": 8}, scores={}, model=b"")
    library.write(
        """
        MATCH (p:Paper {id: '<i>'}), (head:Element {id: '<i>#6'}), (tail:Element {id: '<i>#3'})
        CREATE (p)-[:MENTIONS]->(a:Entity {key: 'a', name: $name, type: 'Method'}),
               (p)-[:MENTIONS]->(b:Entity {key: 'b', name: 'parsing', type: 'Task'}),
               (a)-[:USED_FOR {paper_id: '<i>'}]->(b), (b)-[:PART_OF {paper_id: 'dense'}]->(a),
               (head)-[:INFERRED {relation: 'REFERS_TO', sub_relation: 1, probability: 0.9}]->(tail)
        WITH p
        MATCH ()-[edge:PARENT_OF|LEADS|CAPTIONS|REFERS_TO]->(element:Element {paper_id: p.id})
        SET edge.sub_relation = element.position % 2, edge.probability = 0.8
        """,
        name=MARKUP,
    )
    return library
