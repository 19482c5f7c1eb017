import random
import shutil
from pathlib import Path

import pytest
import torch
from safetensors.torch import save_file

from kgplatform.document import Block, Document, Kind
from kgplatform.errors import InputError, KgpError
from kgplatform.ingest.concepts import recipe
from kgplatform.ingest.concepts.annotation import Annotation, Passage
from kgplatform.ingest.concepts.checkpoint import (
    WEIGHTS_FILE,
    Base,
    load_model,
    read_checkpoint,
    save_model,
)
from kgplatform.ingest.concepts.extractor import Extractor, annotate_one
from kgplatform.ingest.concepts.scoring import score
from kgplatform.ingest.concepts.training import Schedule, label, train_student, train_teacher
from kgplatform.ingest.concepts.unlabelled import unlabelled_passages
from tests.ingest.concepts.marked import example


def invented(count, seed):
    """A method starts with M and a task with T; the word between them tells the relation."""
    generator = random.Random(seed)

    def one():
        method, task = (first + generator.choice("abcdefgh") for first in "MT")
        word, relation = generator.choice([("x", (0, "USED_FOR", 1)), ("y", (1, "PART_OF", 0))])
        filler = "o " * generator.randrange(3)
        return example(
            f"{filler}«Method:{method}» {word} «Task:{task}». «Generic:I» o.", [relation], [(0, 2)]
        )

    return [one() for _ in range(count)]


UNSEEN = invented(20, seed=1)


def worst_f1(annotations):
    return min(result.f1 for result in score(list(annotations), [e.annotation for e in UNSEEN]).values())


@pytest.fixture(scope="module")
def trained(tiny_encoder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    model = train_student(Base(tiny_encoder, 1), invented(64, seed=0), [], Schedule(epochs=15))
    save_model(model, Base(tiny_encoder, 1), folder)
    return model, folder


def test_a_model_learns_and_its_file_keeps_what_it_learnt(trained):
    model, folder = trained
    assert worst_f1(Extractor(folder).annotate(e.passage for e in UNSEEN)) > 90
    logits = [
        m.read([m.cutter.cut(UNSEEN[0].passage)]).entity_logits.cpu()
        for m in (model, load_model(read_checkpoint(folder)))
    ]
    assert torch.allclose(*logits, atol=0.03)


def test_a_student_learns_from_a_teacher_what_its_one_example_does_not_show(tiny_encoder):
    teacher = train_teacher(tiny_encoder, invented(64, seed=0), Schedule(epochs=15))
    taught = label([teacher], [e.passage for e in invented(64, seed=2)])
    student = train_student(Base(tiny_encoder, 1), [example("o o.")], taught, Schedule(epochs=15))
    assert worst_f1(annotate_one(student, e.passage) for e in UNSEEN) > 80


def test_an_encoder_without_the_fast_path_gives_the_same(trained, tiny_encoder, tmp_path):
    encoder = Path(shutil.copytree(tiny_encoder, tmp_path / "encoder"))
    config = encoder / "config.json"
    config.write_text(config.read_text().replace('"gelu"', '"gelu_new"'))
    save_model(trained[0], Base(str(encoder), 1), tmp_path / "model")
    assert worst_f1(Extractor(tmp_path / "model").annotate(e.passage for e in UNSEEN)) > 90


def test_results_do_not_depend_on_other_passages_and_threads_are_given_back(trained):
    extractor, threads = Extractor(trained[1]), torch.get_num_threads()
    passages = [Passage([]), *(e.passage for e in UNSEEN)]
    together = list(extractor.annotate(passages))
    assert together == [next(extractor.annotate([passage])) for passage in passages]
    assert together[0] == Annotation()
    assert torch.get_num_threads() == threads


def test_unlabelled_passages_are_abstracts_paragraphs_and_variants():
    blocks = (Block(Kind.PARAGRAPH, "Long enough. " * 30), Block(Kind.PARAGRAPH, "Too short."))
    document = Document("a.md", title="Title", abstract="Text.", blocks=blocks)
    abstract, paragraph, *variants = unlabelled_passages([document, document], UNSEEN, seed=0)
    assert (abstract.words, paragraph.words[:2]) == (["Title", "Text", "."], ["Long", "enough"])
    assert {tuple(v.words) for v in variants} - {tuple(e.passage.words) for e in UNSEEN}


def test_the_recipe_keeps_to_its_time_and_writes_only_the_model(tiny_encoder, tmp_path):
    schedule = Schedule(epochs=1000, seconds=0.1)
    recipe.train(UNSEEN[:2], Base(tiny_encoder), schedule, tmp_path / "new" / "model", [tiny_encoder])
    assert [path.name for path in (tmp_path / "new").rglob("*")] == ["model", WEIGHTS_FILE]


def test_an_unwritable_folder_is_refused_before_training(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(KgpError, match="cannot write"):
        recipe.train(UNSEEN, Base("never loaded"), Schedule(1), tmp_path / "file")


def test_other_files_are_not_taken_for_a_model(tmp_path):
    with pytest.raises(InputError, match="not a concept model"):
        Extractor(tmp_path)
    save_file({"a": torch.zeros(1)}, tmp_path / WEIGHTS_FILE, {"concepts": '{"format": 0}'})
    with pytest.raises(InputError, match="of format 1"):
        Extractor(tmp_path)
