import re
from pathlib import Path

import pytest

from kgplatform.cypher import views
from kgplatform.cypher.graph import Graph
from kgplatform.cypher.settings import Connection
from kgplatform.service.limits import REQUEST_BYTES
from kgplatform.service.server import listen
from kgplatform.structure import primitive_edges
from tests.papers import paper

pytestmark = pytest.mark.usefixtures("enriched")


def test_health_tells_whether_the_graph_answers(service):
    assert service.get("/api/health").json()["graph_reachable"]
    # The port of a server of our own that has stopped.
    with listen("127.0.0.1", 0) as listener:
        port = listener.getsockname()[1]
    with Graph(Connection(f"bolt://127.0.0.1:{port}")) as stopped:
        assert not views.is_reachable(stopped)


def test_papers_come_in_pages_with_the_most_cited_first(service):
    first, second = (service.get("/api/papers", params={"limit": 2, "offset": n}).json() for n in (0, 2))
    assert (first["total"], first["only_cited"], first["citations"]) == (3, 2, 6)
    assert [(p["id"], p["cited_by"]) for p in first["papers"] + second["papers"]] == [
        ("a/sparse", 2),
        ("dense", 0),
        ("<i>", 0),
    ]


def test_search_finds_papers_and_passages(service):
    assert [hit["id"] for hit in service.get("/api/search", params={"q": "walks (C++"}).json()] == ["dense"]
    [hit] = service.get("/api/search", params={"q": "walks", "passages": True}).json()
    assert hit["page"] == 2


def test_a_subgraph_holds_the_structure_with_guesses_marked(service):
    edges = service.get("/api/subgraph", params={"paper": "<i>"}).json()["structure"]["edges"]
    stated = {(edge["head"], edge["relation"], edge["tail"]) for edge in edges if not edge["inferred"]}
    assert stated == set(primitive_edges(paper()))
    assert [(e["head"], e["tail"], e["sub_relation"]) for e in edges if e["inferred"]] == [(6, 3, 1)]


def test_a_subgraph_holds_only_what_this_paper_says_of_its_concepts(service):
    concepts = service.get("/api/subgraph", params={"paper": "<i>"}).json()["concepts"]
    assert concepts["links"] == [{"head": "a", "tail": "b", "type": "USED_FOR"}]


def test_a_neighbourhood_has_both_directions_and_says_what_it_leaves_out(service, monkeypatch):
    whole = service.get("/api/subgraph", params={"paper": "a/sparse"}).json()["citations"]
    assert (len(whole["nodes"]), len(whole["links"]), whole["left_out"]) == (5, 6, 0)
    monkeypatch.setattr(views, "MOST_NEIGHBOURS", 1)
    part = service.get("/api/subgraph", params={"paper": "a/sparse"}).json()["citations"]
    assert (len(part["nodes"]), part["left_out"]) == (3, 2)


def test_a_map_past_its_limit_keeps_the_librarys_own_papers(service, monkeypatch):
    assert len(service.get("/api/map").json()["papers"]) == 5
    monkeypatch.setattr("kgplatform.analysis.library_map.MOST_PAPERS", 3)
    smaller = service.get("/api/map").json()
    assert ({p["id"] for p in smaller["papers"]}, smaller["left_out"]) == ({"a/sparse", "dense", "<i>"}, 2)


@pytest.mark.parametrize(
    ("path", "parameters", "status", "detail"),
    [
        ("paper", {"paper": "nothing like it"}, 404, "no stored paper"),
        ("search", {"q": "a", "limit": 0}, 422, "limit"),
        ("search", {"q": "sparse", "meaning": True}, 400, "kgp embed relations"),
    ],
)
def test_an_error_says_what_is_wrong(service, path, parameters, status, detail):
    answer = service.get(f"/api/{path}", params=parameters)
    assert answer.status_code == status
    assert detail in answer.json()["detail"]


def test_queries_run_as_cypher_or_by_name(service):
    query = {"cypher": "MATCH (p:Paper {id: $id}) RETURN p.year AS year", "parameters": {"id": "dense"}}
    assert service.post("/api/cypher", json=query).json()["rows"] == [{"year": 2020}]
    assert service.post("/api/cypher", json={"cypher": "MATCH (n) DETACH DELETE n"}).status_code == 403
    assert service.post("/api/cypher", json={"cypher": "RETURN ("}).status_code == 400
    assert service.post("/api/cypher", json={"cypher": " " * REQUEST_BYTES}).status_code == 413

    assert "most_cited" in [query["name"] for query in service.get("/api/queries").json()]
    answer = service.post("/api/queries/most_cited", json={"limit": 3}).json()
    assert (len(answer["rows"]), len(answer["graph"]["nodes"]), len(answer["graph"]["links"])) == (3, 3, 2)
    assert service.post("/api/queries/unknown").status_code == 404


def test_the_description_is_whole_and_each_operation_is_in_the_manual(service):
    answer = service.get("/openapi.json")
    description = answer.json()
    named = set(re.findall(r"#/components/schemas/([\w.]+)", answer.text))
    assert {"Draft", "Hit", "Rows"} <= named <= description["components"]["schemas"].keys()
    manual = (Path(__file__).parents[2] / "docs" / "service.md").read_text(encoding="utf-8")
    operations = [f"{m.upper()} {path}" for path, methods in description["paths"].items() for m in methods]
    assert [operation for operation in operations if operation not in manual] == []
