import msgspec
import pytest
import torch

from kgplatform.errors import InputError, KgpError
from kgplatform.generate.reviewer import training
from kgplatform.generate.reviewer.card import CARD_FILE, fingerprint, read_card
from kgplatform.generate.reviewer.fitting import train_on_examples
from kgplatform.generate.reviewer.recipe import Knowledge
from kgplatform.generate.reviewer.storage import trained_model, untrained_model
from kgplatform.generate.reviewer.training import Training, mean_loss


@pytest.fixture(scope="module")
def named(examples, subgraphs):
    return [(fingerprint(s.document), example) for s, example in zip(subgraphs, examples, strict=True)]


@pytest.fixture(scope="module")
def folder(named, recipe, tmp_path_factory):
    folder = tmp_path_factory.mktemp("models") / "reviewer"
    train_on_examples(named, recipe, frozenset(), folder)
    return folder


def test_the_saved_model_has_the_loss_that_training_reached(folder, recipe, named):
    card, held_out = read_card(folder), [min(named)[1]]
    best = min(loss for _, loss in card.dev_losses)
    assert best < 0.8 * mean_loss(untrained_model(recipe, 128), held_out, recipe)
    assert mean_loss(trained_model(folder, card), held_out, recipe) == pytest.approx(best, rel=2e-3)


def test_int8_changes_the_loss_by_under_one_percent(folder, recipe, examples):
    model = trained_model(folder, read_card(folder))
    exact = mean_loss(model, examples, recipe)
    model.quantize()
    assert mean_loss(model, examples, recipe) == pytest.approx(exact, rel=0.01)


@pytest.mark.parametrize("knowledge", [Knowledge.CITATIONS, Knowledge.CONCEPTS])
def test_it_learns_what_only_the_knowledge_tells(knowledge, recipe, encoder, subgraphs, examples, tmp_path):
    recipe = recipe.but(
        knowledge=knowledge,
        epochs=40,
        oracle_share=0.0,
        backbone_rate=3e-3,
        knowledge_rate=0.1 if knowledge.has_citations else 3e-3,
    )
    targets = [[encoder.tokens(f" {s.document.id}" * 3)] for s in subgraphs[:2]]
    readings = [encoder.reading(subgraph, "The same text.") for subgraph in subgraphs[:2]]
    right = [examples[0]._replace(reading=r, targets=t) for r, t in zip(readings, targets, strict=True)]
    swapped = [e._replace(targets=t) for e, t in zip(right, targets[::-1], strict=True)]
    model = untrained_model(recipe, 128)
    Training(model, recipe, right, right).run(tmp_path / "checkpoint")
    gain = mean_loss(model, swapped, recipe) - mean_loss(model, right, recipe)
    assert gain > 0.05


def test_oracle_extracts_come_first(recipe, examples, tmp_path):
    recipe = recipe.but(epochs=4, oracle_share=0.5, papers_per_step=1)
    example = examples[0]._replace(oracle_source=[0, 77, 2])
    model, sources = untrained_model(recipe, 128), []
    model.register_forward_pre_hook(
        lambda m, given: sources.append((m.training, given[0].readings.sources.tolist()))
    )
    Training(model, recipe, [example], [example]).run(tmp_path / "checkpoint")
    assert [source == [[0, 77, 2]] for is_training, source in sources if is_training] == [
        True,
        True,
        False,
        False,
    ]
    assert all(source != [[0, 77, 2]] for is_training, source in sources if not is_training)


def test_a_stopped_run_goes_on_and_ends_as_an_unbroken_one(
    folder, named, recipe, monkeypatch, tmp_path, home
):
    take_step, steps = Training.take_step, []

    def stop_once(self):
        steps.append(self.step)
        if len(steps) == 5:
            raise KeyboardInterrupt
        take_step(self)

    monkeypatch.setattr(training, "_SECONDS_BETWEEN_CHECKPOINTS", 0)
    monkeypatch.setattr(Training, "take_step", stop_once)
    with pytest.raises(KeyboardInterrupt):
        train_on_examples(named, recipe, frozenset(), tmp_path / "model")
    assert not (tmp_path / "model").exists()
    train_on_examples(named, recipe, frozenset(), tmp_path / "model")

    assert steps[:7] == [0, 1, 2, 3, 4, 4, 5]
    for file in folder.iterdir():
        assert (tmp_path / "model" / file.name).read_bytes() == file.read_bytes()
    assert not list((home / "checkpoints").iterdir())


def test_knowledge_that_no_paper_has_is_left_out(named, recipe, tmp_path, caplog):
    (tmp_path / "notes.txt").write_text("mine")
    bare = [(name, e._replace(reading=e.reading._replace(citation_vector=(0.0,) * 128))) for name, e in named]
    card = train_on_examples(bare, recipe.but(epochs=0.1), frozenset(), tmp_path)
    assert card.recipe.knowledge is Knowledge.CONCEPTS
    assert "kgp embed citations" in caplog.text
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_papers_without_a_usable_review_do_not_count(named, recipe, tmp_path):
    few = [*named[:3], *((name, example._replace(targets=[])) for name, example in named[3:])]
    with pytest.raises(KgpError, match=r"at least 10 papers .* has 3"):
        train_on_examples(few, recipe, frozenset(), tmp_path)


def test_the_card_knows_the_papers_without_naming_them(folder, subgraphs):
    document = subgraphs[0].document
    assert read_card(folder).was_trained_on(
        msgspec.structs.replace(document, id=None, title=document.title.upper())
    )
    assert not read_card(folder).was_trained_on(msgspec.structs.replace(document, title="Another paper"))
    assert document.id not in (folder / CARD_FILE).read_text()


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        (CARD_FILE, b'{"format": 99}', "format 99"),
        (CARD_FILE, b"{", "not a folder that"),
        ("backbone.safetensors", b"cut off", "cannot read the weights"),
        ("knowledge.safetensors", b"\x02\0\0\0\0\0\0\0{}", "do not fit"),
    ],
)
def test_a_damaged_folder_is_refused(file, content, cause, folder, tmp_path):
    for path in folder.iterdir():
        (tmp_path / path.name).write_bytes(content if path.name == file else path.read_bytes())
    with pytest.raises(InputError, match=cause):
        trained_model(tmp_path, read_card(tmp_path))


def test_another_kind_of_base_model_is_refused(recipe, tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "bert"}')
    (tmp_path / "model.safetensors").touch()
    with pytest.raises(InputError, match="not a BART model"):
        untrained_model(recipe.but(base=str(tmp_path)), 128)


def test_it_learns_behind_a_frozen_encoder(named, recipe, tmp_path):
    recipe = recipe.but(train_encoder=False)
    card, held_out = train_on_examples(named, recipe, frozenset(), tmp_path), [min(named)[1]]
    model, untrained = trained_model(tmp_path, card), untrained_model(recipe, 128)
    assert mean_loss(model, held_out, recipe) < 0.8 * mean_loss(untrained, held_out, recipe)
    torch.testing.assert_close(model.bart.encoder.state_dict(), untrained.bart.encoder.state_dict())
