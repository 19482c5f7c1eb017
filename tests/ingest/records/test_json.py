import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.ingest.inputs import read, read_clean, write

PAPERS = [{"paperId": "a", "title": "One"}, {"paperId": "b", "title": "Two"}]
LINES = "\n".join(map(json.dumps, PAPERS))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", [None, *PAPERS]),
        ("a.json", {"total": 2, "data": PAPERS}),
        ("a.json", {"data": [{"citedPaper": paper} for paper in PAPERS]}),
        ("a.json", LINES),
        ("a.jsonl", f"\n{LINES}\n\n"),
        ("a.jsonl", json.dumps(PAPERS, indent=2)),
    ],
)
def test_lists_pages_and_lines(tmp_path, name, content):
    assert [document.title for document in read_clean(write(tmp_path / name, content))] == ["One", "Two"]


def test_bad_records_are_named_and_the_rest_is_read(tmp_path):
    bad = ['{"paperId": ', '{"paperId": "c", "title": 3}', '{"paperId": null}', "[" * 100_000, '{"other": 1}']
    documents, errors = read(write(tmp_path / "a.jsonl", "\n".join([*bad, LINES])))
    assert len(documents) == 2
    causes = ["not valid JSON", "$.title", "no title or id", "nested too deeply", "not in the JSON layout"]
    for line, (error, cause) in enumerate(zip(errors, causes, strict=True), 1):
        assert error.cause.startswith(f"line {line}: ")
        assert cause in error.cause


def test_half_a_surrogate_pair_is_replaced(tmp_path):
    [document] = read_clean(write(tmp_path / "a.json", {"paperId": "a", "title": "\ud835 𝑥 \\ud835"}))
    assert document.title == "\ufffd 𝑥 \\ud835"


KEYS = (
    "id title authors abstract year reviews comments recommendation paperId references citations externalIds "
    "authorships abstract_inverted_index body_text text cite_spans start end ref_id bib_entries ref_entries "
    "metadata sections heading abstractText grobid_parse other_ids data last"
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=4)
    ),
    max_leaves=10,
)


@given(st.dictionaries(st.sampled_from(KEYS.split()), VALUES, max_size=5))
def test_any_record_gives_a_document_or_an_error(tmp_path_factory, record):
    documents, errors = read(write(tmp_path_factory.getbasetemp() / "any.json", [record]))
    assert documents or errors
