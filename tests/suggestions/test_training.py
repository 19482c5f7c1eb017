import random

import pytest

from kgplatform.cypher.store import store_documents
from kgplatform.errors import InputError, KgpError
from kgplatform.ingest.reading import ReadReport
from kgplatform.suggestions.evaluation import MOST_CITED, SYSTEM, evaluate
from kgplatform.suggestions.ranker import Ranker
from kgplatform.suggestions.training import train
from kgplatform.suggestions.trials import run_trials
from tests.suggestions.fields import article, library, submission, works


def in_schools(names):
    """Each paper cites 15 of its school's 18 works, and 2 of another's."""
    for name in names:
        draw, school = random.Random(name), name % 3
        numbers = [*draw.sample(range(18 * school, 18 * school + 18), 15), *draw.sample(range(54, 70), 2)]
        yield article("graphs", f"paper{name}", works("graphs", numbers))


def test_the_ranker_learns_to_find_hidden_references(graph, tmp_path):
    store_documents(graph, in_schools(range(24)))
    train(run_trials(graph, in_schools(range(100, 105)), ReadReport(), folds=5)).save(tmp_path / "model")
    learned = Ranker.load(tmp_path / "model")
    untrained = learned._replace(weights=dict.fromkeys(learned.weights, 0.0))
    trials = list(run_trials(graph, in_schools(range(104, 112)), ReadReport()))
    after, before = (evaluate(graph, trials, ranker, limit=7) for ranker in (learned, untrained))
    recall = {row.system: row.recall for row in after.recalls}
    assert (after.papers, after.trained_on) == (8, 1)
    assert recall[SYSTEM] > 0.7 > 1.5 * max(recall[MOST_CITED], before.recalls[0].recall)
    assert recall["citation vectors"] == 0


def test_a_paper_whose_references_are_stored_is_left_out(graph):
    store_documents(graph, library())
    report = ReadReport()
    trials = list(run_trials(graph, [library()[0], submission()], report))
    assert [trial.around.profile.document.source for trial in trials] == ["submission.pdf"]
    assert "give them away" in report.warnings[0].cause
    with pytest.raises(KgpError, match="give more papers"):
        train(trials)


def test_a_damaged_model_is_named(tmp_path):
    (tmp_path / "model.safetensors").write_bytes(b"junk")
    with pytest.raises(InputError, match="kgp train suggestions"):
        Ranker.load(tmp_path)
