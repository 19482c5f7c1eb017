import shutil

import pytest

from kgplatform.errors import InputError
from kgplatform.generate.metrics.aspects import Tag, train_tagger


def test_it_learns_aspects_and_polarity(disapere):
    tagger, scores = train_tagger(disapere)
    review = "This paper proposes a lamp. The lamp is a novel idea\nThe lamp is not clearly written."
    assert tagger.tag_reviews([review, ""]) == [
        [Tag("summary", 0), Tag("originality", 1), Tag("clarity", -1)],
        [],
    ]
    assert scores.aspect_micro_f1 == scores.polarity_macro_f1 == 100
    assert scores.baseline_micro_f1 < 40
    assert scores.tagged_coverage == scores.labelled_coverage == 100 * 3 / 8


def test_a_wrong_folder_or_file_is_named(disapere, tmp_path):
    with pytest.raises(InputError, match="no labelled reviews"):
        train_tagger(tmp_path)
    shutil.copytree(disapere, tmp_path, dirs_exist_ok=True)
    (tmp_path / "dev/other.json").write_text("[]")
    with pytest.raises(InputError, match=r"other\.json"):
        train_tagger(tmp_path)


def test_on_disapere_it_beats_the_baseline_without_inflating_coverage(test_data):
    _, scores = train_tagger(test_data / "disapere")
    assert scores.aspect_macro_f1 > 35 > 5 * scores.baseline_macro_f1
    assert scores.tagged_coverage == pytest.approx(scores.labelled_coverage, abs=3)
