import gzip
import os

import pytest

from kgplatform.ingest.sources import Skipped, find_sources, read_source
from tests.ingest.inputs import read, read_clean, write

TEXT = "# Title From Teh Text\n\n## Abstract\n\nRecovered.\n\n## 1 Introduction\n\nSome text.\n"
PARSED = {
    "metadata": {
        "title": None,
        "abstractText": "Parsed.",
        "sections": [{"heading": "1 One", "text": "Text."}],
    }
}


def test_a_record_joins_the_text_of_its_name_and_has_the_last_word(tmp_path):
    text = write(tmp_path / "x1.md", TEXT)
    write(
        tmp_path / "x1.json", {"title": "Typed", "abstract": "Typed too.", "reviews": [{"comments": "Fine."}]}
    )
    [document] = read_clean(tmp_path)
    assert (document.id, document.title, document.abstract) == ("x1", "Typed", "Typed too.")
    assert document.source == str(text)
    assert [block.text for block in document.blocks] == ["1 Introduction", "Some text."]
    assert [review.text for review in document.reviews] == ["Fine."]


def test_asap_parts_join_across_their_folders(tmp_path):
    for number in (1, 2):
        name = f"ICLR_2018_{number}"
        parts = {
            "content": PARSED,
            "paper": {"title": f"Paper {number}", "conference": "ICLR", "decision": "Accept (Oral)"},
            "review": {
                "reviews": [{"review": "Good.", "rating": f"{number}: Words"}],
                "metaReview": "Agreed.",
            },
        }
        for part, content in parts.items():
            write(tmp_path / f"ICLR_2018_{part}" / f"{name}_{part}.json", {"id": name, **content})
    first, second = read_clean(tmp_path)
    assert (first.id, first.title, first.abstract) == ("ICLR_2018_1", "Paper 1", "Parsed.")
    assert (first.year, first.venue, first.decision, first.has_text) == (2018, "ICLR", "accept", True)
    assert [(review.rating, review.is_meta) for review in second.reviews] == [(2, False), (None, True)]


def test_peerread_parts_join_within_their_split_only(tmp_path):
    write(tmp_path / "train/parsed_pdfs/7.pdf.json", PARSED)
    write(tmp_path / "train/reviews/7.json", {"id": 7, "title": "Seven", "reviews": []})
    write(tmp_path / "zeta/reviews/7.json", {"id": 7, "title": "Other", "reviews": []})
    assert [(d.id, d.title, d.has_text) for d in read_clean(tmp_path)] == [
        ("7", "Seven", True),
        ("7", "Other", False),
    ]


def test_a_broken_record_does_not_cost_the_text(tmp_path):
    write(tmp_path / "x.md", TEXT)
    broken = write(tmp_path / "x.json", "{")
    [document], [error] = read(tmp_path)
    assert document.has_text
    assert error.source == str(broken)


def test_namesakes_that_are_not_one_paper_stay_apart(tmp_path):
    write(tmp_path / "x.md", TEXT)
    write(tmp_path / "x.json", [{"paperId": "a", "title": "A"}, {"paperId": "b", "title": "B"}])
    assert len(read_clean(tmp_path)) == 3


def test_a_common_file_name_is_no_id(tmp_path):
    write(tmp_path / "one/reviews.json", {"title": "One", "reviews": ["Good."]})
    assert [document.id for document in read_clean(tmp_path)] == [None]


def test_what_is_no_paper_is_skipped_in_a_folder(tmp_path):
    others = {
        "README.md": "# About\n\nText.",
        "plot.png": b"\x89PNG",
        "submission.review.pdf": b"%PDF-1.7",
        "labels.txt": "1 0\n2 1\n",
        "log.txt": "",
        "prose.txt": "Title\nSome words\n",
        "x.gold.json": {"title": "T", "abstract": "A"},
        "settings.json": {"theme": "dark"},
        "pom.xml": "<project/>",
        "SOURCES.tsv": "name\tlicence\nx\tCC0\n",
        "scores.csv": "id,score\n1,2\n",
        ".hidden.md": TEXT,
    }
    for name, content in {**others, ".git/x.md": TEXT, "edges.txt": "1 2\n"}.items():
        write(tmp_path / name, content)
    os.mkfifo(tmp_path / "pipe.json")
    documents, errors = read(tmp_path)
    assert [document.id for document in documents] == ["1"]
    assert all(isinstance(error, Skipped) for error in errors)
    assert {error.source for error in errors} == {
        str(tmp_path / name) for name in (*others, ".git", "pipe.json")
    }


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("plot.png", "x", "unknown kind of file"),
        ("settings.json", "{}", "not in the JSON layout"),
        ("labels.txt", "1 0\n", "head it citing and cited"),
    ],
)
def test_what_is_no_paper_fails_when_named(tmp_path, name, content, cause):
    _, [error] = read(write(tmp_path / name, content))
    assert cause in error.cause
    assert not isinstance(error, Skipped)


def test_a_missing_path_does_not_stop_the_others(tmp_path):
    [_], [error] = read(tmp_path / "absent", write(tmp_path / "x.md", TEXT))
    assert "no such file" in error.cause


def test_each_file_is_found_once_in_a_stable_order(tmp_path):
    paths = [write(tmp_path / name, TEXT) for name in ("b.md", "a/z.md", "c.md")]
    (tmp_path / "a/loop").symlink_to(tmp_path)
    (tmp_path / "d.md").symlink_to(paths[0])
    assert [source.path for source in find_sources([paths[2], tmp_path, tmp_path])] == [
        paths[2],
        paths[1],
        paths[0],
    ]


def test_gzip_and_capitals_do_not_hide_a_format(tmp_path):
    [document] = read_clean(write(tmp_path / "Papers.CSV.gz", gzip.compress(b"title\nOne\n")))
    assert document.title == "One"


def test_a_fault_in_a_reader_is_reported_against_its_file(tmp_path, monkeypatch):
    monkeypatch.setattr("kgplatform.ingest.bibtex.read_bibtex", lambda path: 1 / 0)
    [source] = find_sources([write(tmp_path / "a.bib", "@misc{a,}")])
    [error] = read_source(source)
    assert "ZeroDivisionError" in error.cause
