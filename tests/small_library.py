"""A library small enough to work out every answer by hand.

a (2022) cites Adam, LINE            b (2023) cites Adam, LINE, a
c (2023) cites Adam, b, Lonely       d (2021) is a record with an abstract, and cites nothing
"""

import json

import pytest

from kgplatform.cypher import concepts
from kgplatform.cypher.graph import connect
from kgplatform.cypher.papers import read_papers
from kgplatform.cypher.store import store_documents
from kgplatform.document import Block, Document, Kind, Reference, Review
from kgplatform.ingest.scope import ConceptScope
from tests.ingest.concepts.marked import concepts_of, unmarked
from tests.papers import ADAM, LINE, on_page, paper, paragraph

TITLES = {
    "a": "Sparse attention over citation graphs",
    "b": "Pruning edges of social networks",
    "c": "Counting zebras from the air",
    "d": "A survey of C++ parsers",
}
AUTHORS = {
    "a": ("First Author", "Second Writer"),
    "b": ("First Author", "Third Scribe"),
    "c": ("Fourth Penman",),
    "d": ("First Author", "Second Writer"),
}
ABSTRACTS = {
    "a": "«Method:Graph neural networks (GNNs)» solve «Task:node classification» on «Material:Cora».",
    "b": "«Method:GNNs» solve «Task:few-shot node classification» on «Material:Cora», not «Method:DeepWalk».",
    "c": "«Method:DeepWalk» solves «Task:animal counting» on «Material:Savannah-1k».",
    "d": "«Method:Recursive descent» solves «Task:parsing» of «Material:source code».",
}
LONELY = Reference(raw="N. Body. Stripes seen from above. 1999.", title="Stripes seen from above", year=1999)


def citation_of(name, year):
    title = TITLES[name].lower()
    return Reference(raw=f"F. Author. {title}. {year}.", title=title, authors=("F. Author",), year=year)


def documents():
    def described(name):
        return {"id": name, "authors": AUTHORS[name], "abstract": unmarked(ABSTRACTS[name])}

    def rated(*ratings):
        reviews = [Review(f"Review {n} of the {ratings} kind", rating) for n, rating in enumerate(ratings)]
        return (*reviews, Review(f"Verdict on the {ratings} kind", 1.0, is_meta=True))

    body = (
        Block(Kind.HEADING, "1 Method", level=1, label="1", regions=on_page(3)),
        paragraph(
            "🦓 Herds move. Like Kingma et al. [1], we use momentum. Edges go as in [2]. See [3].", page=3
        ),
        paragraph("The okapi hides under trees, so our quadcopter misses it.", page=4),
    )
    return [
        paper(
            TITLES["a"], (ADAM, LINE), year=2022, decision="accept", reviews=rated(8.0, 8.0), **described("a")
        ),
        paper(
            TITLES["b"],
            (ADAM, LINE, citation_of("a", 2022)),
            year=2023,
            decision="reject",
            reviews=rated(2.0, 8.0),
            **described("b"),
        ),
        paper(TITLES["c"], (ADAM, citation_of("b", 2023), LONELY), year=2023, blocks=body, **described("c")),
        Document("d.json", title=TITLES["d"], year=2021, doi="10.1000/d", **described("d")),
    ]


def fill(graph, names="abcd"):
    store_documents(graph, [document for document in documents() if document.id in names])
    found = []
    for stored in read_papers(graph, list(names)):
        relations = [
            (0, "USED_FOR", 1),
            *{"a": [(2, "USED_FOR", 1)], "b": [(0, "COMPARE", 3)]}.get(stored.id, []),
        ]
        extracted = concepts_of(ABSTRACTS[stored.id], relations)
        found.append((stored, extracted, extracted.graph()))
    concepts.write_concepts(graph, found, ConceptScope.ABSTRACT)
    concepts.settle_entities(graph)


def everything(graph):
    """Each node and edge by its content. Without ids, since a paper that stays as cited keeps its own."""
    nodes = {
        row["node"]: json.dumps([sorted(row["labels"]), {**row["values"], "id": None}], sort_keys=True)
        for row in graph.read(
            "MATCH (n) WHERE NOT n:KgpSchema "
            "RETURN elementId(n) AS node, labels(n) AS labels, properties(n) AS values"
        )
    }
    edges = graph.read(
        "MATCH (a)-[r]->(b) "
        "RETURN elementId(a) AS a, elementId(b) AS b, type(r) AS type, properties(r) AS values"
    )
    described = [
        (nodes[e["a"]], e["type"], json.dumps(e["values"], sort_keys=True), nodes[e["b"]]) for e in edges
    ]
    return sorted(nodes.values()), sorted(described)


@pytest.fixture(scope="module")
def small(home):
    """The library, for a module whose tests only read."""
    with connect(home) as graph:
        graph.write("MATCH (n) WHERE NOT n:KgpSchema DETACH DELETE n")
        fill(graph)
        yield graph
