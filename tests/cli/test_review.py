import json
import shutil

import pymupdf
import pytest
from typer.testing import CliRunner

from kgplatform.cli.main import app
from kgplatform.generate.reviewer.drafting import Reviewer
from tests.drafting import EXAMPLES, SOUND, SUBMISSION, ScriptedReviewer

TITLE = "Age-Aware Edge Pruning for Node Classification in Citation Networks"
OTHER = EXAMPLES / "library/walks-in-time.pdf"


@pytest.fixture(autouse=True)
def loads(monkeypatch, graph):
    """Has an entry for each time that the model was loaded."""
    loads = []
    monkeypatch.setattr(Reviewer, "load", lambda: loads.append(1) or ScriptedReviewer())
    return loads


def review(*arguments):
    return CliRunner().invoke(app, ["review", *map(str, arguments)], catch_exceptions=False)


def drafts(*arguments, status=0):
    result = review("--json", *arguments)
    assert result.exit_code == status
    return [json.loads(line) for line in result.stdout.splitlines()]


def stored_titles(graph):
    return [row["title"] for row in graph.read("MATCH (p:Paper {has_text: true}) RETURN p.title AS title")]


def test_the_json_has_only_what_passed_the_checks_and_each_comment_quotes_its_page(graph):
    [draft] = drafts(SUBMISSION)
    assert (draft["source"], draft["title"], draft["paper_id"]) == (str(SUBMISSION), TITLE, None)
    assert {section: [comment["text"] for comment in draft[section]] for section in SOUND} == SOUND
    with pymupdf.open(SUBMISSION) as pdf:
        pages = [" ".join(page.get_text(flags=0).split()) for page in pdf]
    for comment in (comment for section in SOUND for comment in draft[section]):
        assert comment["evidence"]
        assert all(evidence["quote"] in pages[evidence["page"] - 1] for evidence in comment["evidence"])
    assert any("Table 4" in finding["text"] for finding in draft["findings"])
    assert 0 < draft["recommendation"]["probability"] < 1
    assert draft["not_checked"]
    assert graph.read("MATCH (n) WHERE NOT n:KgpSchema RETURN n") == []


def test_markdown_is_printed_and_the_annotated_copy_written(tmp_path):
    result = review(SUBMISSION, "--annotate", tmp_path / "reviews")
    assert result.exit_code == 0
    assert result.stdout.startswith(f"# Review of {TITLE}\n")
    with pymupdf.open(tmp_path / "reviews/submission.review.pdf") as pdf:
        notes = " ".join(annotation.info["content"] for page in pdf for annotation in page.annots())
    assert all(text in notes and text in result.stdout for texts in SOUND.values() for text in texts)


def test_a_kept_paper_is_found_by_id_and_title_and_gets_the_same_draft(graph):
    [kept] = drafts(SUBMISSION, "--keep")
    assert stored_titles(graph) == [TITLE]
    assert drafts(kept["paper_id"], TITLE.lower(), "edge pruning") == [kept] * 3


def test_bad_papers_are_named_and_the_others_reviewed_by_one_model(tmp_path, caplog, loads):
    (cut := tmp_path / "cut.pdf").write_bytes(SUBMISSION.read_bytes()[:300])
    found = drafts(OTHER, cut, "no such title " * 30, SUBMISSION, status=1)
    assert [draft["source"] for draft in found] == [str(OTHER), str(SUBMISSION)]
    assert "cut.pdf" in caplog.text
    assert "no such file, and no stored paper" in caplog.text
    assert len(loads) == 1


def test_a_work_that_is_only_cited_cannot_be_reviewed(caplog):
    drafts(SUBMISSION, "--keep")
    assert drafts("Adam: A Method for Stochastic Optimization", status=1) == []
    assert "Adam: A method for stochastic optimization: only its citation is known" in caplog.text


def test_a_paper_that_is_no_pdf_is_reviewed_though_not_annotated(tmp_path, caplog):
    assert len(drafts(EXAMPLES / "sources/submission.md", "--annotate", tmp_path, status=1)) == 1
    assert "submission.md: it cannot be annotated" in caplog.text


def test_the_library_takes_in_neither_the_submission_nor_a_copy_of_it(graph, tmp_path):
    for source, name in [(OTHER, "other.pdf"), (SUBMISSION, "mine.pdf"), (SUBMISSION, "mine (1).pdf")]:
        shutil.copy(source, tmp_path / name)
    for _ in range(2):
        drafts(tmp_path / "mine.pdf", "--library", tmp_path, "--annotate", tmp_path)
    [title] = stored_titles(graph)
    assert title != TITLE
