import json

import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from kgplatform.cli.main import app
from kgplatform.cypher.impact import known_values
from kgplatform.cypher.runs import read_run
from kgplatform.cypher.store import store_documents
from kgplatform.embed.impact.pipeline import train_impact
from kgplatform.embed.impact.predictor import Predictor
from kgplatform.embed.impact.settings import Settings, Target, model_file
from kgplatform.embed.relations import settings as relations
from kgplatform.embed.relations.pipeline import embed_relations
from kgplatform.errors import KgpError
from tests.embed.invented_papers import invented_paper

QUICK = Settings(folds=2, epochs=1, max_nodes=8)
UNRATED = replace(invented_paper(99), reviews=(), citation_count=None)


@pytest.fixture
def library(graph):
    store_documents(graph, [*(invented_paper(number, 2) for number in range(22)), UNRATED])
    embed_relations(graph, relations.Settings(dimensions=8, steps=2))
    return graph


def test_known_values(graph):
    paper = replace(invented_paper(0), citation_count=30)
    store_documents(graph, [paper, UNRATED])
    assert known_values(graph, "rating", 2025) == {paper.id: pytest.approx(paper.reviews[0].rating)}
    assert known_values(graph, "citations", 2025) == {paper.id: 6}
    assert known_values(graph, "citations", 2020) == {paper.id: 30}


def test_every_paper_gets_a_prediction_with_its_error(library, caplog, tmp_path):
    train_impact(library, replace(QUICK, target=Target.CITATIONS))
    run = train_impact(library, replace(QUICK, target=Target.RATING))
    assert read_run(library, "impact-rating").scores["trained_on"] == 22

    papers = {row["id"]: row["p"] for row in library.read("MATCH (p:Paper) RETURN p.id AS id, p {.*} AS p")}
    for paper in papers.values():
        assert paper["predicted_rating_error"] == pytest.approx(run.scores["models"][-1]["mae"])
        assert paper["predicted_rating_low"] < paper["predicted_rating_high"]
        assert paper["predicted_citations_per_year"] >= 0
    loaded = Predictor.load(model_file(Target.RATING))
    assert loaded(UNRATED).value == pytest.approx(papers[UNRATED.id]["predicted_rating"])

    file = tmp_path / "paper.md"
    file.write_text("# A title\n\n## 1 Introduction\n\nA lucid paragraph of some length.\n")
    result = CliRunner().invoke(app, ["impact", str(file), str(tmp_path / "absent.pdf"), "--json"])
    assert result.exit_code == 1
    assert "absent.pdf" in caplog.text
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [line["target"] for line in lines] == ["citations", "rating"]
    assert all(line["error"] > 0 for line in lines)


def test_evaluation_has_each_variant_twice_beside_the_baselines(library):
    library.write("MATCH (paper:Paper {id: 'paper-0'}) REMOVE paper.citation_count")
    result = CliRunner().invoke(app, "evaluate impact --folds 2 --max-nodes 8 --json", catch_exceptions=False)
    scores = json.loads(result.stdout)
    assert {score["target"] for score in scores} == {"citations"}
    variants = [
        f"{name}, {mode}" for name in ("gcn", "graphconv", "sage") for mode in ("frozen", "fine-tuned")
    ]
    assert [score["model"] for score in scores] == ["median", "ridge", "words alone", *variants]
    assert len({score["mae"] for score in scores}) == 9


def test_what_is_missing_is_named(graph):
    with pytest.raises(KgpError, match="at least 20 papers"):
        train_impact(graph, QUICK)
    store_documents(graph, [invented_paper(number, 1) for number in range(20)])
    with pytest.raises(KgpError, match="kgp embed relations"):
        train_impact(graph, QUICK)


@pytest.mark.parametrize("content", [b"not a model", b"\x82\xa6format\x63\xa7content\x00"])
def test_a_damaged_or_foreign_model_is_refused(tmp_path, content):
    (tmp_path / "model").write_bytes(content)
    with pytest.raises(KgpError, match="kgp train impact"):
        Predictor.load(tmp_path / "model")
