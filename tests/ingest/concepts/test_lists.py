import pytest

from tests.ingest.concepts.marked import concepts_of


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Cora, CiteSeer and PubMed datasets", ["Cora", "CiteSeer", "PubMed"]),
        ("GraphSAGE and graph attention networks", ["GraphSAGE", "graph attention networks"]),
        ("link prediction or node classification", ["link prediction", "node classification"]),
        ("vision and language models", None),
        ("Vision and Language Navigation", None),
        ("2D and 3D object detection", None),
        ("mixture of local experts and global routers", None),
    ],
)
def test_a_list_is_split_where_each_item_stands_alone(text, names):
    found = concepts_of(f"We test «Method:LINE» on «Material:{text}».", relations=[(1, "EVALUATE_FOR", 0)])
    assert [concept.name for concept in found.concepts[1:]] == (names or [text])
    assert [relation.head for relation in found.relations] == list(range(1, len(found.concepts)))
