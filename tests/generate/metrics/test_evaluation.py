import json

import pytest
from msgspec.structs import replace

from kgplatform import paths
from kgplatform.cypher.store import store_documents
from kgplatform.errors import KgpError
from kgplatform.generate.metrics import evaluation
from kgplatform.generate.metrics.evaluation import Request, evaluate_reviewer
from kgplatform.generate.reviewer.card import fingerprint
from kgplatform.generate.reviewer.fitting import train_on_examples
from kgplatform.ingest.reading import ReadReport, read_papers
from tests.generate.recommendation.decided_papers import decided
from tests.generate.reviewer.conftest import encoder, examples, paper_on, peer, recipe, subgraphs  # noqa: F401

PRAISE, FAULT = "The lamp is a novel idea.", "The lamp is not a novel idea."


def write_lines(file, lines):
    file.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return file


def draft(text=PRAISE, **names):
    return {"summary": [], "strengths": [], "weaknesses": [text], "questions": [], **names}


def run(**options):
    report = evaluate_reviewer(Request(workers=1, **options), ReadReport())
    return report, {row.system: row for row in report.rows}


@pytest.fixture
def papers(tmp_path):
    """Four papers that the humans praise alike, two in each year."""
    records = [
        {
            "id": f"p{index}",
            "title": f"Lamp number {index}",
            "abstract": "A lamp.",
            "year": 2023 + index % 2,
            "decision": "accept",
            "reviews": [{"comments": PRAISE, "rating": 7}] * 2,
        }
        for index in range(4)
    ]
    return [write_lines(tmp_path / "papers.jsonl", records)]


@pytest.fixture
def biased(tmp_path):
    return write_lines(
        tmp_path / "biased.jsonl", [draft(FAULT if i % 2 else PRAISE, id=f"p{i}") for i in range(4)]
    )


def test_a_system_that_favours_one_group_shows_a_disparity_difference(papers, biased, disapere, tmp_path):
    (tmp_path / "even.txt").write_text("p0\n\nLAMP NUMBER 2\n")
    groups = [str(tmp_path / "even.txt"), "year=2024"]
    report, rows = run(papers=papers, drafts=[biased], disapere=disapere, groups=groups)
    assert report.group_sizes == [2, 2]
    assert rows["biased"].disparity["originality"].difference.value == 100
    assert rows["biased"].disparity["clarity"].difference is None
    assert rows["human reviews"].disparity["all"].disparity.value == 0


def test_all_rows_are_scored_on_the_papers_that_every_file_has(papers, biased, tmp_path):
    as_kgp_prints = [
        draft({"text": PRAISE, "evidence": []}, source=f"in/p{i}.pdf", recommendation={"verdict": "reject"})
        for i in (1, 3, 9)
    ]
    other = write_lines(tmp_path / "other.jsonl", as_kgp_prints)
    report, rows = run(papers=papers, drafts=[biased, other], against="biased")
    assert report.papers == 2
    assert "Left out 2 papers that some drafts file lacks." in report.notes
    assert rows["other"].scores["rouge_1"].value == 100
    assert rows["other"].differences["rouge_1"].value == pytest.approx(100 - 100 * 12 / 13)
    assert rows["other"].scores["recommendation_accuracy"].value == -100
    assert rows["biased"].scores["recommendation_accuracy"] is None


def test_stored_papers_score_as_their_files_do(graph, papers, biased):
    store_documents(graph, list(read_papers(papers, ReadReport())))
    assert run(drafts=[biased])[0] == run(papers=papers, drafts=[biased])[0]


def test_verdicts_on_the_recommendations_training_papers_are_not_scored(papers, monkeypatch):
    monkeypatch.setattr(evaluation.Model, "was_trained_on", lambda _, document: document.id != "p0")
    report, rows = run(papers=papers, baselines_only=True)
    accuracy = rows["recommendation model"].scores["recommendation_accuracy"]
    assert accuracy.low == accuracy.high
    assert any("verdicts on 3 papers" in note for note in report.notes)


def test_a_model_drafts_only_papers_that_it_was_not_trained_on(graph, recipe, examples, subgraphs, tmp_path):  # noqa: F811
    named = [(fingerprint(s.document), example) for s, example in zip(subgraphs[:10], examples, strict=False)]
    model = paths.trained_model("reviewer")
    train_on_examples(named, recipe.but(epochs=1), frozenset(), model)
    store_documents(graph, [subgraph.document for subgraph in subgraphs[:4]])
    with pytest.raises(KgpError, match="all 4 reviewed papers were trained on"):
        run()

    store_documents(graph, [paper_on("pepper"), replace(decided(0), reviews=())])
    report, rows = run(save_drafts=tmp_path / "drafts")
    model.rename(tmp_path / "model")
    assert report.papers == 1
    assert "Left out 4 papers that a model was trained on." in report.notes
    assert run(drafts=[tmp_path / "drafts/reviewer.jsonl"])[1]["reviewer"] == rows["reviewer"]
    with pytest.raises(KgpError, match="cannot save the drafts"):
        run(models=[(tmp_path / "model").rename(tmp_path / "reviewer")], save_drafts=tmp_path / "drafts")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([], "empty"),
        ([draft(id="p0"), {"id": "p1"}], "line 2 is not a draft"),
        ([draft()], "names no paper"),
        ([draft(id="p0"), draft(source="p0.md")], "two drafts of p0"),
        ([draft(id="unknown")], "none of its drafts"),
    ],
)
def test_a_bad_drafts_file_is_refused(papers, tmp_path, lines, message):
    with pytest.raises(KgpError, match=message):
        run(papers=papers, drafts=[write_lines(tmp_path / "drafts.jsonl", lines)])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"groups": ["year=2023"]}, "exactly twice"),
        ({"groups": ["year=2023", "year=1999"]}, "is in the group year=1999"),
        ({"groups": ["year=2023", "decision=Accept"]}, "2 papers are in both"),
        ({"groups": ["year=2023", "colour=red"]}, "neither a file nor"),
        ({"groups": ["year=2023", "year=2024"], "disapere": None}, "give --disapere"),
        ({"against": "nobody"}, "names no row"),
    ],
)
def test_bad_options_say_what_to_do(papers, disapere, options, message):
    with pytest.raises(KgpError, match=message):
        run(papers=papers, baselines_only=True, **{"disapere": disapere} | options)


def test_the_command_prints_every_table(kgp, papers, biased, disapere):
    options = "--group", "year=2023", "--group", "year=2024", "--against", "abstract", "--disapere", disapere
    done = kgp("evaluate", "reviewer", *papers, "--drafts", biased, *options)
    assert done.returncode == 0, done.stderr
    for part in (
        "ROUGE-2",
        "Aspect Coverage",
        "Minus abstract",
        "disparity difference",
        "aspect F1",
    ):
        assert part in done.stdout
