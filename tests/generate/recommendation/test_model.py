import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from kgplatform import paths
from kgplatform.document import Block, Document, HiddenText, Kind, Reference
from kgplatform.errors import InputError
from kgplatform.generate.recommendation import model as storage
from kgplatform.generate.recommendation.model import Model
from kgplatform.generate.recommendation.training import read_examples, train
from tests.generate.recommendation.decided_papers import GOOD, decided
from tests.papers import paper

SHIPPED = Model.load(paths.SHIPPED_WEIGHTS / "recommendation")


@pytest.fixture(scope="module")
def model():
    return train(read_examples(map(decided, range(100))))


def test_a_saved_model_gives_the_same_verdicts(model, tmp_path):
    model.save(tmp_path / "new")
    assert Model.load(tmp_path / "new").recommend(decided(200)) == model.recommend(decided(200))


def test_a_damaged_or_foreign_model_is_refused(model, tmp_path, monkeypatch):
    with pytest.raises(InputError, match="not a model"):
        Model.load(tmp_path)
    model.save(tmp_path)
    monkeypatch.setattr(storage, "FORMAT", storage.FORMAT + 1)
    with pytest.raises(InputError, match="not of format"):
        Model.load(tmp_path)
    (tmp_path / "model.safetensors").write_text("{}")
    with pytest.raises(InputError, match="not a model"):
        Model.load(tmp_path)


def test_hidden_text_authors_and_fate_change_nothing(model):
    plain = decided(201)
    hidden = HiddenText(" ".join(GOOD), "white", 1, (0, 0, 1, 1))
    dressed = replace(plain, hidden_text=(hidden,), authors=("First Author",), decision="accept", year=2017)
    assert model.recommend(dressed) == model.recommend(plain)


def test_bulk_earns_nothing():
    def bulky(times):
        return replace(
            paper(), blocks=paper().blocks * 500 * times, references=(Reference("A book."),) * 50 * times
        )

    assert SHIPPED.recommend(bulky(1)) == SHIPPED.recommend(bulky(4))


def test_a_foreign_paper_gets_the_base_rate_and_says_so(model):
    found = model.recommend(Document("p.md", blocks=(Block(Kind.PARAGRAPH, "Wir zeigen etwas Neues."),)))
    assert found.probability == pytest.approx(0.5)
    assert "unlike" in found.caveats[0]


def test_caveats_for_a_bare_abstract_and_a_training_paper(model):
    assert model.recommend(decided(200)).caveats == ()
    assert "trained on this paper" in model.recommend(decided(0)).caveats[0]
    assert "abstract alone" in model.recommend(decided(200, full_text=False)).caveats[0]


def test_a_model_of_abstracts_judges_a_full_paper_by_its_abstract():
    model = train(read_examples(decided(index, full_text=False) for index in range(60)))
    assert model.recommend(decided(200)) == model.recommend(decided(200, full_text=False))


english = st.lists(st.sampled_from(["we", "show", "loss", "dropout", "merge", "algorithm"])).map(" ".join)


@given(st.none() | english | st.text(), st.lists(english | st.text(), max_size=3), st.integers(0, 300))
def test_the_shipped_model_is_never_sure(abstract, paragraphs, references):
    blocks = tuple(Block(Kind.PARAGRAPH, text) for text in paragraphs)
    entries = (Reference("A book."),) * references
    found = SHIPPED.recommend(Document("p.md", abstract=abstract, blocks=blocks, references=entries))
    assert 0.1 < found.probability < 0.8
    assert (found.verdict == "accept") == (found.probability > 0.5)


def test_drafting_imports_nothing_slow_from_here():
    script = (
        "import sys, kgplatform.generate.recommendation, kgplatform.generate.extraction; print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not {"torch", "sklearn", "nltk", "scipy"} & set(loaded.split())
