import pytest
import torch

from kgplatform.generate.reviewer import shortlist
from kgplatform.generate.reviewer.batches import Batch, collate, pack
from kgplatform.generate.reviewer.storage import untrained_model


@torch.no_grad()
def test_a_shortlist_estimates_the_loss_over_the_whole_vocabulary(recipe, examples, monkeypatch):
    monkeypatch.setattr(shortlist, "_FREQUENT", 20)
    monkeypatch.setattr(shortlist, "_SAMPLED", 60)
    model = untrained_model(recipe, 128).eval()
    vocabulary = model.bart.config.vocab_size
    batch = Batch(collate([examples[0].reading]), pack([examples[0].targets]))
    weights = shortlist.Shortlist(examples[1].targets, vocabulary).weights(batch)
    assert weights.count_nonzero() < vocabulary / 2
    assert float(model(batch, weights)) == pytest.approx(float(model(batch)), rel=0.02)
