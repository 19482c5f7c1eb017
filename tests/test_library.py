import pytest

from kgplatform import KgpError, Library
from kgplatform.cypher.store import store_documents
from kgplatform.document import Reference
from tests.papers import paper, paragraph

TOPICS = {
    "herd": "zebra okapi giraffe savannah grazing hoof stripe mane",
    "star": "quasar nebula pulsar galaxy orbit comet redshift telescope",
}


def on_topic(topic, number):
    """Each uses six of its topic's eight words, and cites three of its six works."""
    words = (TOPICS[topic].split() * 2)[number : number + 6]
    cited = [Reference(raw="x", id=f"{topic}-work{(number + step) % 6}") for step in range(3)]
    blocks = tuple(paragraph(" ".join(words[n:] + words[:n])) for n in range(6))
    return paper(
        f"Paper {topic}{number}", cited, id=f"{topic}{number}", abstract=" ".join(words), blocks=blocks
    )


def test_the_embedding_runs_make_searches_by_vector_work(graph):
    store_documents(graph, [on_topic(topic, number) for topic in TOPICS for number in range(8)])
    with Library() as library:
        assert library.embed_citations(dimensions=8, threads=1).settings["dimensions"] == 8
        near = library.similar("herd0", limit=5)
        assert [hit.id[:4] for hit in near] == ["herd"] * 5
        assert "herd0" not in [hit.id for hit in near]

        library.embed_relations(dimensions=16, steps=1, scorer="transe")
        assert [hit.id[:4] for hit in library.search("quasar orbit comet", meaning=True, limit=4)] == [
            "star"
        ] * 4
        assert library.similar("star0", meaning=True, limit=1)[0].id[:4] == "star"
        [passage] = library.search("zebra okapi", meaning=True, passages=True, limit=1)
        assert "zebra" in passage.snippet
        assert {hit.id for hit in library.search("zebra", meaning=True, paper="star1")} == {"star1"}
        assert library.search("...", meaning=True) == []


def test_a_wrong_setting_is_named(graph):
    with Library() as library:
        with pytest.raises(KgpError, match="no setting dimension; there are dimensions"):
            library.embed_citations(dimension=8)
        with pytest.raises(KgpError, match="order"):
            library.embed_citations(order="third")
        with pytest.raises(KgpError, match="not one of abstract, full, none"):
            library.ingest("papers", concepts="all")
