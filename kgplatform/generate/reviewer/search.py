"""Beam search over many prompts at once. It finds what `transformers` finds with `early_stopping=True`."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from kgplatform.generate.reviewer.bart import END, PADDING
from kgplatform.generate.reviewer.batches import Tokens, padded
from kgplatform.generate.reviewer.decoder import Decoder
from kgplatform.generate.reviewer.model import Context, GraphBart
from kgplatform.generate.reviewer.steering import Steering

# Finished prompts leave the batch once they are this share of it.
_IDLE_SHARE = 0.15


class Settings(NamedTuple):
    beams: int
    fewest_tokens: int
    most_tokens: int
    length_penalty: float
    # No run of this many tokens comes twice.
    unique_run: int


class Found(NamedTuple):
    # Without the prompt and the end token.
    tokens: list[int]
    # The mean log-probability of the tokens.
    fluency: float


class _Beams(NamedTuple):
    """The state of the search, for P papers and the G prompts that are still in the batch."""

    prompts: Tensor  # (P, G, longest prompt)
    prompt_lengths: Tensor  # (P, G)
    # What has been written, with padding in the place of the prompt.
    tokens: Tensor  # (P, G, B, steps)
    newest: Tensor  # (P, G, B)
    scores: Tensor  # (P, G, B)
    finished: Tensor  # (P, G): the number of finished texts
    best_ranks: Tensor  # (P, G): the score of the best, after the length penalty
    best_scores: Tensor  # (P, G)
    best_tokens: Tensor  # (P, G, longest)


@torch.inference_mode()
def beam_search(
    model: GraphBart,
    contexts: Sequence[Context],
    prompts: Sequence[Sequence[Tokens]],
    settings: Settings,
    steering: Steering | None = None,
) -> list[list[Found]]:
    """The best text after each of the G prompts of each paper."""
    beams = _start(prompts, settings, model.bart.config.max_position_embeddings, model.device)
    papers, count, longest = beams.best_tokens.shape
    decoder = Decoder(model, contexts, (papers, count, settings.beams), longest)
    found: dict[int, list[Found]] = {}
    places = torch.arange(count, device=model.device)
    for step in range(longest):
        chances = decoder.step(beams.newest)
        if steering:
            given = beams.prompts[:, :, None, :step].expand(*beams.newest.shape, -1)
            steering.penalise(chances, torch.cat([given, beams.tokens], dim=-1))
        _forbid(chances, beams, settings, steering)
        beams, parents = _advance(beams, chances, settings, step == longest - 1)
        decoder.follow(parents)
        done = (beams.finished >= settings.beams).all(dim=0)
        if int(done.sum()) >= _IDLE_SHARE * len(done):
            found.update(
                zip(places[done].tolist(), _results(_Beams(*(part[:, done] for part in beams))), strict=True)
            )
            if len(found) == count:
                break
            beams, places = _Beams(*(part[:, ~done] for part in beams)), places[~done]
            decoder.keep(~done)
    return [[found[place][paper] for place in range(count)] for paper in range(papers)]


def _start(
    prompts: Sequence[Sequence[Tokens]], settings: Settings, positions: int, device: torch.device
) -> _Beams:
    shape = (len(prompts), len(prompts[0]))
    table = padded([prompt for row in prompts for prompt in row], PADDING).view(*shape, -1).to(device)
    longest = min(table.shape[-1] + settings.most_tokens, positions)
    zeros = torch.zeros(shape, device=device)
    # The beams begin alike, so only the first is alive.
    scores = zeros.new_full((*shape, settings.beams), -math.inf)
    scores[..., 0] = 0
    return _Beams(
        prompts=table,
        prompt_lengths=(table != PADDING).sum(-1),
        tokens=table.new_empty(*scores.shape, 0),
        newest=table.new_full(scores.shape, END),
        scores=scores,
        finished=zeros.long(),
        best_ranks=zeros - math.inf,
        best_scores=zeros,
        best_tokens=table.new_full((*shape, longest), PADDING),
    )


def _forbid(chances: Tensor, beams: _Beams, settings: Settings, steering: Steering | None) -> None:
    tokens, lead = beams.tokens, settings.unique_run - 1
    written = tokens.shape[-1] - beams.prompt_lengths
    chances[..., END].masked_fill_((written < settings.fewest_tokens)[..., None], -math.inf)
    chances[..., PADDING] = -math.inf
    if tokens.shape[-1] > lead:
        runs = tokens.unfold(-1, settings.unique_run, 1)
        repeats = (runs[..., :-1] == tokens[..., None, -lead:]).all(-1)
        if steering:
            repeats[repeats.clone()] = ~steering.may_repeat(runs[repeats])
        chances.scatter_(-1, runs[..., -1].where(repeats, PADDING), -math.inf)


def _advance(beams: _Beams, chances: Tensor, settings: Settings, is_last_step: bool) -> tuple[_Beams, Tensor]:
    """The beams a token later, and the beam that each comes from."""
    step, width = beams.tokens.shape[-1], settings.beams
    written = step + 1 - beams.prompt_lengths
    # At most one choice of each beam ends it, so twice their number leaves enough to go on with.
    per_beam = 2 * width
    gains, choices = chances.topk(per_beam)
    is_prompted = written <= 0
    if step < beams.prompts.shape[-1]:
        given = beams.prompts[..., step, None]
        only_first = (torch.arange(per_beam, device=gains.device) == 0).log()
        gains = only_first.where(is_prompted[..., None, None], gains)
        choices = given[..., None].where(is_prompted[..., None, None], choices)
    scores, order = (beams.scores[..., None] + gains).flatten(2).topk(2 * width)
    parents, newest = order // per_beam, choices.flatten(2).gather(2, order)
    latest = newest.masked_fill(is_prompted[..., None], PADDING)
    tokens = torch.cat([beams.tokens.take_along_dim(parents[..., None], dim=2), latest[..., None]], dim=-1)

    ends = (newest == END) | ((written >= settings.most_tokens) | is_last_step)[..., None]
    beams = _finish(beams, ends[..., :width], scores[..., :width], tokens, written, settings)
    alive = ends.to(torch.uint8).argsort(dim=-1, stable=True)[..., :width]
    return beams._replace(
        tokens=tokens.take_along_dim(alive[..., None], dim=2),
        newest=newest.gather(2, alive),
        scores=scores.gather(2, alive),
    ), parents.gather(2, alive)


def _finish(
    beams: _Beams, ends: Tensor, scores: Tensor, tokens: Tensor, written: Tensor, settings: Settings
) -> _Beams:
    """Takes note of the texts that end at this step."""
    ends = ends & (beams.finished < settings.beams)[..., None]
    score, which = scores.where(ends, -math.inf).max(-1)
    rank = score / written.clamp(min=1) ** settings.length_penalty
    is_better = rank > beams.best_ranks
    best = beams.best_tokens[..., : tokens.shape[-1]]
    best.copy_(
        tokens.take_along_dim(which[..., None, None], dim=2)[:, :, 0].where(is_better[..., None], best)
    )
    return beams._replace(
        finished=beams.finished + ends.sum(-1),
        best_ranks=rank.where(is_better, beams.best_ranks),
        best_scores=score.where(is_better, beams.best_scores),
    )


def _results(beams: _Beams) -> list[list[Found]]:
    """For each prompt, for each paper."""
    fluency = beams.best_scores / (beams.best_tokens != PADDING).sum(-1).clamp(min=1)
    by_prompt = (part.transpose(0, 1).tolist() for part in (beams.best_tokens, fluency))
    return [
        [
            Found([t for t in tokens if t not in (PADDING, END)], score)
            for tokens, score in zip(*row, strict=True)
        ]
        for row in zip(*by_prompt, strict=True)
    ]
