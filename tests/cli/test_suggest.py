import json
from pathlib import Path

from typer.testing import CliRunner

from kgplatform.cli.main import app
from kgplatform.cypher.store import store_documents
from kgplatform.ingest.reading import parse

EXAMPLES = Path(__file__).parents[2] / "examples"
SUBMISSION = str(EXAMPLES / "submission.pdf")


def test_suggesting_and_evaluating_on_the_examples(graph, tmp_path):
    store_documents(graph, map(parse, sorted((EXAMPLES / "library").glob("*.pdf"))))
    (broken := tmp_path / "broken.pdf").write_bytes(b"%PDF-1.4")
    run = CliRunner().invoke(
        app, ["suggest", str(broken), "Random Splits", SUBMISSION, "--json", "--limit", "2"]
    )
    assert run.exit_code == 1
    stored, file = map(json.loads, run.stdout.splitlines())
    assert stored["paper_id"] and file["source"] == SUBMISSION
    assert {suggestion["title"] for suggestion in file["suggestions"]} == {
        "Graph attention networks",
        "Inductive representation learning on large graphs",
    }
    assert "cited by 4 of the 5 closest papers" in CliRunner().invoke(app, ["suggest", SUBMISSION]).stdout

    result = json.loads(CliRunner().invoke(app, ["evaluate", "suggestions", SUBMISSION, "--json"]).stdout)
    assert (result["papers"], result["hidden"]) == (1, 2)
    assert (result["recalls"][0]["system"], result["recalls"][0]["recall"]) == ("kgp suggest", 1)
