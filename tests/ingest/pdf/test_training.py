import json

import pytest
from typer.testing import CliRunner

from kgplatform.cli.main import app
from kgplatform.document import Kind
from kgplatform.errors import KgpError
from kgplatform.ingest.pdf import read_pdf, training
from tests.ingest.pdf.press import ABSTRACT, TITLE, Press, prose, texts


def write_paper(path, seed):
    """Its headings look like no other paper's: small, plain and far to the right."""
    press = Press().front()
    press.heading("Introduction")
    headings = [f"on the walks of trial {seed}{part}" for part in "abcdefgh"]
    paragraphs = [prose(f"{seed}{part}", 4) for part in range(9)]
    press.paragraph(paragraphs[0])
    for heading, paragraph in zip(headings, paragraphs[1:], strict=True):
        press.heading(heading, "tiro", 8, first=300)
        press.paragraph(paragraph)
    gold = {
        "title": TITLE,
        "abstract": ABSTRACT,
        "headings": ["Introduction", *headings],
        "paragraphs": [{"text": text} for text in paragraphs],
    }
    training.gold_file(path).write_text(json.dumps(gold))
    press.save(path)
    return gold["headings"]


def test_training_teaches_a_style_of_heading_that_the_shipped_model_misses(tmp_path, monkeypatch):
    (tmp_path / "labelled").mkdir()
    for seed in range(4):
        write_paper(tmp_path / "labelled" / f"{seed}.pdf", seed)
    headings = write_paper(new := tmp_path / "new.pdf", 9)
    monkeypatch.setenv("KGP_HOME", str(tmp_path / "home"))
    assert texts(read_pdf(new), Kind.HEADING) == ["Introduction"]
    result = CliRunner().invoke(app, ["train", "blocks", str(tmp_path / "labelled"), "--json"])
    assert json.loads(result.stdout)["papers"] == 4
    assert texts(read_pdf(new), Kind.HEADING) == headings


def test_training_says_what_is_wrong_with_its_input(tmp_path):
    with pytest.raises(KgpError, match=r"needs a NAME\.gold\.json"):
        training.train([tmp_path], tmp_path)
    write_paper(tmp_path / "a.pdf", 1)
    (tmp_path / "a.gold.json").write_text('{"headings": 3}')
    with pytest.raises(KgpError, match=r"a\.gold\.json: it is not a gold file"):
        training.train([tmp_path], tmp_path)
