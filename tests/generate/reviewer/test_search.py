import copy
import random

import pytest
import torch

from kgplatform.generate.reviewer.bart import END, PADDING, START
from kgplatform.generate.reviewer.batches import Batch, collate, pack
from kgplatform.generate.reviewer.search import Settings, beam_search
from kgplatform.generate.reviewer.storage import untrained_model


@pytest.fixture(scope="module")
def bonus(peer):
    """Random weights would hardly ever end a text, and would repeat the start token."""
    bonus = torch.zeros(peer.config.vocab_size)
    bonus[END], bonus[START] = 2, -20
    return bonus


@pytest.fixture(scope="module")
def model(recipe, bonus):
    model = untrained_model(recipe.but(rank=0), 128).requires_grad_(False).eval()
    model.logits = lambda states: model.bart.logits(states) + bonus
    return model


@pytest.fixture(scope="module")
def ending_peer(peer, bonus):
    peer = copy.deepcopy(peer)
    peer.final_logits_bias[0] = bonus
    return peer


@pytest.mark.parametrize("paper", range(16))
def test_it_finds_what_transformers_finds(paper, model, ending_peer, examples):
    draw = random.Random(paper).randint
    search = Settings(1 + paper % 4, draw(0, 8), draw(9, 20), float(draw(0, 2)), draw(2, 4))
    reading = examples[paper % len(examples)].reading
    [[found]] = beam_search(model, model.encode(collate([reading])), [[[START]]], search)
    beam_options = (
        {"length_penalty": search.length_penalty, "early_stopping": True} if search.beams > 1 else {}
    )
    [expected] = ending_peer.generate(
        torch.tensor([list(reading.source)]),
        decoder_input_ids=torch.tensor([[END, START]]),
        num_beams=search.beams,
        min_new_tokens=search.fewest_tokens,
        max_new_tokens=search.most_tokens,
        no_repeat_ngram_size=search.unique_run,
        suppress_tokens=[PADDING],
        **beam_options,
    )
    assert found.tokens == [token for token in expected[2:].tolist() if token != END]


def test_prompts_and_papers_decoded_together_give_what_each_gives_alone(model, examples):
    readings = [examples[0].reading, examples[1].reading._replace(source=[START, 40, 41, END])]
    prompts = [[[START, *range(50 + paper, 50 + paper + length)] for length in range(7)] for paper in (0, 9)]
    search = Settings(3, 2, 15, 1, 3)
    together = beam_search(model, model.encode(collate(readings)), prompts, search)

    assert len({len(found.tokens) for row in together for found in row}) > 1
    for reading, row, results in zip(readings, prompts, together, strict=True):
        for prompt, found in zip(row, results, strict=True):
            [[alone]] = beam_search(model, model.encode(collate([reading])), [[prompt]], search)
            assert found.tokens == alone.tokens
            assert found.fluency == pytest.approx(alone.fluency, abs=1e-4)
            loss = model(Batch(collate([reading]), pack([[prompt]])))
            assert found.prompt_score == pytest.approx(-float(loss), abs=1e-3)


def test_only_repeatable_tokens_complete_a_repeated_run(model, examples):
    contexts, search = model.encode(collate([examples[0].reading])), Settings(1, 40, 40, 1, 2)

    def repeats(repeatable):
        [[found]] = beam_search(model, contexts, [[[START]]], search, repeatable)
        return len(found.tokens) - 1 - len(set(zip(found.tokens, found.tokens[1:], strict=False)))

    everything = torch.ones(model.bart.config.vocab_size, dtype=torch.bool)
    assert repeats(~everything) == 0
    assert repeats(everything) > 0


def test_it_stops_at_the_last_position_that_the_model_has(model, examples):
    [[found]] = beam_search(
        model, model.encode(collate([examples[0].reading])), [[[START]]], Settings(2, 999, 999, 1, 3)
    )
    assert len(found.tokens) == model.bart.config.max_position_embeddings - 1
