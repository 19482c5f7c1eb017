import json
import shutil
from pathlib import Path

import pymupdf
import pytest
from typer.testing import CliRunner

from kgplatform.cli.main import app
from kgplatform.cypher.papers import find_paper, read_documents
from tests.graphs import count, everything

EXAMPLES = sorted((Path(__file__).parents[2] / "examples" / "library").glob("*.pdf"))[:2]
CAUSES = {
    "truncated.pdf": "truncated",
    "encrypted.pdf": "encrypted",
    "empty.pdf": "empty",
    "scanned.pdf": "image",
    "web page.pdf": "not a PDF",
}


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def folder(tmp_path):
    """Two good papers among a bad file of each kind."""
    for example in EXAMPLES:
        shutil.copy(example, tmp_path)
    whole = EXAMPLES[0].read_bytes()
    (tmp_path / "truncated.pdf").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "empty.pdf").touch()
    (tmp_path / "web page.pdf").write_text("<html>Sign in to read this paper.</html>")
    (tmp_path / "photo.jpg").write_bytes(b"\xff\xd8")
    with pymupdf.open(EXAMPLES[0]) as pdf, pymupdf.open() as scan:
        pdf.save(tmp_path / "encrypted.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="secret")
        page = scan.new_page()
        page.insert_image(page.rect, pixmap=pdf[0].get_pixmap(dpi=30))
        scan.save(tmp_path / "scanned.pdf")
    return tmp_path


def test_bad_files_are_named_the_others_load_and_a_second_ingest_changes_nothing(graph, folder, caplog):
    first = run("ingest", "--concepts", "none", folder)
    assert first.exit_code == 1
    assert first.stdout == "Papers: 2 added, 0 updated, 0 unchanged, 5 failed.\n"
    for name, cause in CAUSES.items():
        assert [message for message in caplog.messages if cause in message.partition(f"{name}: ")[2]], name
    assert count(graph, "(:Paper {has_text: true})") == 2
    assert count(graph, "(:Paragraph)-[:CITES_IN_TEXT]->(:Paper)<-[:CITES]-()") > 0
    before = everything(graph)

    second = run("ingest", "--concepts", "none", "--json", folder)
    report = json.loads(second.stdout)
    assert (second.exit_code, report["added"], report["updated"], report["unchanged"]) == (1, 0, 0, 2)
    assert {Path(problem["source"]).name for problem in report["failed"]} == set(CAUSES)
    assert [Path(problem["source"]).name for problem in report["skipped"]] == ["photo.jpg"]
    assert everything(graph) == before


def test_a_file_named_by_a_relative_path_is_found_again_from_anywhere(graph, monkeypatch):
    monkeypatch.chdir(EXAMPLES[0].parent)
    assert run("ingest", "--concepts", "none", EXAMPLES[0].name).exit_code == 0
    paper_id = find_paper(graph, json.loads(run("parse", "--json", EXAMPLES[0].name).stdout)["title"])
    assert Path(read_documents(graph, [paper_id])[paper_id].source) == EXAMPLES[0]


@pytest.mark.parametrize(("name", "cause"), [("missing", "no such file"), (".", "no papers were found")])
def test_a_path_without_papers_fails(graph, tmp_path, name, cause):
    result = run("ingest", "--concepts", "none", "--json", tmp_path / name)
    assert result.exit_code == 1
    assert cause in json.loads(result.stdout)["failed"][0]["cause"]


def test_parse_prints_the_good_papers_and_says_that_some_failed(folder):
    result = run("parse", "--json", folder)
    assert result.exit_code == 1
    assert len([json.loads(line)["title"] for line in result.stdout.splitlines()]) == 2
