import json

import pytest

from kgplatform.errors import InputError
from kgplatform.ingest.concepts.dygie import is_dygie, predicted_fields, read_examples, read_records

RECORD = {
    "sentences": [["Hello", "."], ["Trees", "-LRB-", "for", "parsing", "-RRB-"]],
    "ner": [[], [[2, 2, "Method"], [5, 5, "Task"]]],
    "relations": [[], [[2, 2, 5, 5, "USED-FOR"]]],
}


def write(folder, *records):
    path = folder / "data.json"
    path.write_text("\ufeff" + "\r\n\r\n".join(map(json.dumps, records)), encoding="utf-8")
    return path


def test_labels_are_written_as_they_are_read(tmp_path):
    example, _ = read_examples(write(tmp_path, RECORD, RECORD))
    assert example.passage.words[3] == "("
    fields = predicted_fields(*example)
    assert (fields["predicted_ner"], fields["predicted_relations"]) == (RECORD["ner"], RECORD["relations"])


@pytest.mark.parametrize(
    ("ner", "cause"),
    [([[[0, 0, "Gene"]]], "no type Gene"), ([[[0, 9, "Task"]]], "outside the text"), ("none", "Expected")],
)
def test_bad_labels_matter_only_where_labels_are_needed(tmp_path, ner, cause):
    path = write(tmp_path, RECORD, RECORD | {"ner": ner})
    assert len(read_records(path)) == 2
    with pytest.raises(InputError, match=f"line 3 .*{cause}"):
        read_examples(path)


def test_other_json_is_not_dygie(tmp_path):
    assert is_dygie(write(tmp_path, RECORD))
    assert not is_dygie(write(tmp_path, {"title": "A paper"}))
    assert not is_dygie(tmp_path / "missing.json")
