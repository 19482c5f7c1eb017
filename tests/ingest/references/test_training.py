import json
from random import Random

import pytest

from kgplatform.document import Reference
from kgplatform.errors import KgpError
from kgplatform.ingest.references import scoring, training
from kgplatform.ingest.references.corpus import read_examples
from kgplatform.ingest.references.styles import render

WORDS = ["rivers", "sorting", "pebbles", "shallow", "drift", "sand", "banks", "tides", "slow", "currents"]


def write_strings(path, count):
    """A style of no journal: the venue comes first and the title last."""
    random = Random(0)
    entries = "".join(
        f"<sequence><journal>Annals {random.choice('ABC')} /</journal> <date>{1950 + n % 70} /</date> "
        f"<author>{random.choice(['Doe', 'Roe'])}, J. /</author> "
        f"<title>{' '.join(random.sample(WORDS, 4))}</title></sequence>"
        for n in range(count)
    )
    path.write_text(f"<dataset>{entries}</dataset>")
    return path


def test_the_commands_learn_a_style_that_the_shipped_model_cannot_read(kgp, tmp_path):
    strings = write_strings(tmp_path / "strings.xml", 150)
    trained = kgp("train", "references", strings, "--output", tmp_path / "model", "--json")
    assert json.loads(trained.stdout)["model"] == str(tmp_path / "model")
    crf, baseline = json.loads(
        kgp("evaluate", "references", strings, "--model", tmp_path / "model", "--json").stdout
    )
    assert crf["title"] == crf["venue"] == 100
    assert baseline["title"] < 50
    assert scoring.evaluate(strings)[0]["venue"] < 90


def test_too_little_data_writes_no_model(tmp_path):
    with pytest.raises(KgpError, match="too few"):
        training.train(write_strings(tmp_path / "few.xml", 5), [], tmp_path / "model", 0)
    with pytest.raises(KgpError, match="catalogue has no work"):
        training.train(write_strings(tmp_path / "many.xml", 90), [tmp_path / "no.bib"], tmp_path / "model", 0)
    assert not (tmp_path / "model").exists()


def test_a_folder_without_strings_is_named(tmp_path):
    with pytest.raises(KgpError, match="no labelled references"):
        read_examples(tmp_path)


def test_in_tei_a_book_is_the_title_unless_a_chapter_is(tmp_path):
    (tmp_path / "a.xml").write_text(
        '<listBibl><bibl><author>J. Doe</author>, <title level="m">Rivers</title>.</bibl>'
        '<bibl>[2] <author>J. Doe</author>, <title level="a">Sand</title>, '
        '<title level="m">In Rivers</title>.</bibl>'
        "</listBibl>"
    )
    book, chapter = (example.reference for example in read_examples(tmp_path))
    assert (book.title, book.venue) == ("Rivers", None)
    assert (chapter.title, chapter.venue, chapter.raw) == ("Sand", "Rivers", "J. Doe, Sand, In Rivers.")


def test_rendered_strings_label_the_title_in_many_styles():
    work = Reference(title="Pebbles", authors=("Jane Doe", "Richard van Roe"), venue="Annals")
    random = Random(0)
    references = [render(work, work, random).reference for _ in range(300)]
    assert {reference.title for reference in references} == {"Pebbles", None}
    assert len({reference.raw.partition("Pebbles")[0] for reference in references}) > 50


def test_the_shipped_model_on_held_out_strings(test_data):
    crf, baseline = scoring.evaluate(test_data / "reference-strings")
    assert crf["title"] > 92 > baseline["title"]
    assert crf["authors"] > 98
