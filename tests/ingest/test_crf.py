import pytest

from kgplatform.errors import InputError, KgpError
from kgplatform.ingest import crf


@pytest.fixture(scope="module")
def model():
    # "x" has no label of its own: it takes that of the item before it.
    sequences = [([["a"], ["x"], ["x"]], ["A", "A", "A"]), ([["b"], ["x"]], ["B", "B"])] * 5
    return crf.train(sequences, l1=0.01, l2=0.01, iterations=30)


def test_a_saved_model_has_learnt_its_transitions(model, tmp_path):
    model.save(tmp_path / "new" / "model.crf", 3)
    loaded = crf.load(tmp_path / "new" / "model.crf", 3)
    assert loaded.tag([["b"], ["x"], ["x"]]) == ["B", "B", "B"]
    assert loaded.tag([["a"], ["x"]]) == ["A", "A"]
    assert loaded.tag([]) == []


def test_another_format_is_refused(model, tmp_path):
    model.save(tmp_path / "model.crf", 3)
    with pytest.raises(InputError, match="not in format 4"):
        crf.load(tmp_path / "model.crf", 4)


@pytest.mark.parametrize("damage", [lambda b: b[:-20], lambda b: b[:40] + b"\0" * 9 + b[49:], lambda b: b"x"])
def test_a_damaged_file_is_refused(model, tmp_path, damage):
    file = tmp_path / "model.crf"
    model.save(file, 1)
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(InputError, match="damaged"):
        crf.load(file, 1)


def test_a_folder_that_cannot_be_made_is_named(model, tmp_path):
    (tmp_path / "taken").write_text("a file")
    with pytest.raises(KgpError, match="Cannot write"):
        model.save(tmp_path / "taken" / "model.crf", 1)
