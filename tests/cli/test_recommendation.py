import json

from kgplatform.cypher.store import store_documents
from kgplatform.generate.recommendation import recommend
from kgplatform.subgraph import Subgraph
from tests.generate.recommendation.decided_papers import decided, write_abstracts


def test_a_model_trained_from_the_graph_is_used_from_then_on(graph, kgp, home):
    store_documents(graph, [decided(index) for index in range(40)])
    assert json.loads(kgp("train", "recommendation", "--json").stdout)["papers"] == 40
    assert "trained on this paper" in recommend(Subgraph(decided(0))).caveats[-1]
    (home / "models/recommendation/model.safetensors").unlink()
    (home / "models/recommendation").rmdir()


def test_cross_validation_goes_on_past_a_bad_file(kgp, tmp_path):
    write_abstracts(tmp_path, 70)
    (tmp_path / "broken.json").write_text("{")
    run = kgp("evaluate", "recommendation", tmp_path, "--folds", 2, "--workers", 1)
    assert run.returncode == 1
    assert "broken.json" in run.stderr
    assert "70 abstract only  always reject" in run.stdout
