import copy
import random
from itertools import pairwise

import pytest
import torch

from kgplatform.generate.reviewer.bart import END, PADDING, START
from kgplatform.generate.reviewer.batches import collate
from kgplatform.generate.reviewer.search import Settings, beam_search
from kgplatform.generate.reviewer.steering import Lexicon, Steering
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


def test_only_runs_that_the_paper_has_are_repeated_and_only_within_a_word(model, examples):
    contexts, search = model.encode(collate([examples[0].reading])), Settings(1, 40, 40, 1, 2)
    everything = torch.ones(model.bart.config.vocab_size, dtype=torch.bool)
    [[free]] = beam_search(model, contexts, [[[START]]], search._replace(unique_run=99))

    def repeats(is_within_word, source):
        steering = Steering(Lexicon(is_within_word, everything), torch.tensor(source), repeat_penalty=0.0)
        [[found]] = beam_search(model, contexts, [[[START]]], search, steering)
        return len(found.tokens) - 1 - len(set(pairwise(found.tokens)))

    assert repeats(everything, free.tokens) > 0
    assert repeats(~everything, free.tokens) == repeats(everything, [START, END]) == 0


def test_a_high_penalty_lets_no_content_word_come_twice(model, examples):
    contexts, search = model.encode(collate([examples[0].reading])), Settings(2, 30, 30, 1, 99)
    everything = torch.ones(model.bart.config.vocab_size, dtype=torch.bool)

    def distinct(penalty):
        steering = Steering(Lexicon(everything, everything), torch.tensor([START, END]), penalty)
        return len(set(beam_search(model, contexts, [[[START]]], search, steering)[0][0].tokens))

    assert distinct(0.0) < distinct(50.0) == 30


def test_a_high_splice_penalty_makes_a_quotation_go_on(model, examples):
    contexts, search = model.encode(collate([examples[0].reading])), Settings(1, 12, 12, 1, 99)
    nothing = torch.zeros(model.bart.config.vocab_size, dtype=torch.bool)
    [[free]] = beam_search(model, contexts, [[[START]]], search)
    source = [*free.tokens[:4], *range(60, 68)]
    steering = Steering(Lexicon(nothing, nothing), torch.tensor(source), 0.0, splice_penalty=50.0)
    [[steered]] = beam_search(model, contexts, [[[START]]], search, steering)
    assert steered.tokens == source != free.tokens


def test_it_stops_at_the_last_position_that_the_model_has(model, examples):
    [[found]] = beam_search(
        model, model.encode(collate([examples[0].reading])), [[[START]]], Settings(2, 999, 999, 1, 3)
    )
    assert len(found.tokens) == model.bart.config.max_position_embeddings - 1
