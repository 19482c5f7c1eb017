"""The training loop: oracle extracts first, then real ones."""

from __future__ import annotations

import logging
import math
import random
import time
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import torch
from accelerate import Accelerator
from torch import Tensor

from kgplatform.adapter import trained_parameters
from kgplatform.errors import KgpError
from kgplatform.generate.reviewer.batches import Batch, Tokens, collate, moved, pack
from kgplatform.generate.reviewer.examples import Example
from kgplatform.generate.reviewer.model import GraphBart
from kgplatform.generate.reviewer.recipe import Recipe
from kgplatform.generate.reviewer.shortlist import Shortlist
from kgplatform.int8 import quantize_linears
from kgplatform.progress import progress

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_CHECKPOINTS = 120
# As many as 40 GB of a GPU hold with bart-base.
_TARGET_TOKENS_PER_GPU_PASS = 20_480


class Trained(NamedTuple):
    # At the lowest dev loss.
    parameters: dict[str, Tensor]
    dev_losses: list[tuple[int, float]]


def _sample_targets(targets: Sequence[Tokens], budget: int, chance: random.Random) -> list[Tokens]:
    chosen: list[Tokens] = []
    for target in chance.sample(targets, len(targets)):
        if len(target) <= budget or not chosen:
            chosen.append(target)
            budget -= len(target)
    return chosen


def _batches(examples: Sequence[Example], recipe: Recipe, device: torch.device, seed: int) -> Iterator[Batch]:
    chance = random.Random(seed)
    size = 1 if device.type == "cpu" else max(1, _TARGET_TOKENS_PER_GPU_PASS // recipe.target_tokens)
    for start in range(0, len(examples), size):
        part = examples[start : start + size]
        targets = pack([_sample_targets(example.targets, recipe.target_tokens, chance) for example in part])
        yield Batch(collate([example.reading for example in part]), targets)


def _token_count(batch: Batch) -> int:
    return int((batch.targets.texts >= 0).sum())


@torch.no_grad()
def mean_loss(model: GraphBart, examples: Sequence[Example], recipe: Recipe) -> float:
    """The cross-entropy per target token."""
    model.eval()
    total, tokens = 0.0, 0
    for batch in _batches(examples, recipe, model.device, seed=0):
        total += float(model(moved(batch, model.device)))
        tokens += _token_count(batch)
    return total / tokens


@lru_cache(maxsize=2)
def _order(papers: int, seed: int, epoch: int) -> list[int]:
    return random.Random(f"{seed} {epoch}").sample(range(papers), papers)


class Training:
    """One run. What a step does depends on its number alone, so a resumed run ends as an unbroken one."""

    def __init__(
        self, model: GraphBart, recipe: Recipe, examples: Sequence[Example], dev: Sequence[Example]
    ) -> None:
        self.recipe, self.examples, self.dev = recipe, examples, dev
        self.papers_per_step = min(recipe.papers_per_step, len(examples))
        self.steps = math.ceil(recipe.epochs * len(examples) / self.papers_per_step)
        self.step = 0
        self.trained = Trained({}, [])

        has_bf16 = torch.cuda.is_available() and torch.cuda.is_bf16_supported(including_emulation=False)
        self.accelerator = Accelerator(mixed_precision="bf16" if has_bf16 else "no")
        self.shortlist = None
        if self.accelerator.device.type == "cpu":
            targets = (target for example in examples for target in example.targets)
            self.shortlist = Shortlist(targets, model.bart.config.vocab_size)
            if not recipe.train_encoder:
                quantize_linears(model.bart.encoder)
        self.model = self.accelerator.prepare(model)
        self.parameters = trained_parameters(model)
        backbone = [value for name, value in self.parameters.items() if name.startswith("bart.")]
        knowledge = [value for name, value in self.parameters.items() if not name.startswith("bart.")]
        groups = [{"params": backbone}, {"params": knowledge}]
        self.optimizer = self.accelerator.prepare(torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True))

    def run(self, checkpoint: Path) -> Trained:
        """Goes on from `checkpoint` if it exists, and keeps it up to date."""
        if checkpoint.exists():
            self._resume(checkpoint)
            log.info("Resuming after step %d of %d", self.step, self.steps)
        # Dev loss is measured after each epoch, and four times in a short run.
        interval = math.ceil(self.steps / max(4, self.recipe.epochs))
        saved = time.monotonic()
        for _ in progress(range(self.step, self.steps), label="Training", unit="step"):
            self.take_step()
            if self.step % interval == 0 or self.step == self.steps:
                self._evaluate()
            if time.monotonic() - saved >= _SECONDS_BETWEEN_CHECKPOINTS:
                self._save(checkpoint)
                saved = time.monotonic()
        return self.trained

    def take_step(self) -> None:
        seed = self.recipe.seed * 1_000_003 + self.step
        torch.manual_seed(seed)
        rates = (self.recipe.backbone_rate, self.recipe.knowledge_rate)
        for group, rate in zip(self.optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * self._rate_factor()
        batches = list(_batches(self._step_examples(), self.recipe, self.accelerator.device, seed))
        tokens = sum(map(_token_count, batches))
        self.model.train()
        for batch in batches:
            shortlist = self.shortlist.weights(batch) if self.shortlist else None
            self.accelerator.backward(self.model(moved(batch, self.accelerator.device), shortlist) / tokens)
        self.accelerator.clip_grad_norm_(list(self.parameters.values()), 1.0)
        self.optimizer.step()
        self.optimizer.zero_grad()
        self.step += 1

    def _rate_factor(self) -> float:
        """A linear warm-up, then a linear decay."""
        warm_up = math.ceil(self.recipe.warm_up_share * self.steps)
        return min((self.step + 1) / max(1, warm_up), (self.steps - self.step) / max(1, self.steps - warm_up))

    def _step_examples(self) -> list[Example]:
        papers, first = len(self.examples), self.step * self.papers_per_step
        places = (divmod(place, papers) for place in range(first, first + self.papers_per_step))
        chosen = [self.examples[_order(papers, self.recipe.seed, epoch)[index]] for epoch, index in places]
        if self.step >= int(self.recipe.oracle_share * self.steps):
            return chosen
        return [e._replace(reading=e.reading._replace(source=e.oracle_source)) for e in chosen]

    def _evaluate(self) -> None:
        loss = mean_loss(self.model, self.dev, self.recipe)
        log.info("Step %d of %d: dev loss %.4f", self.step, self.steps, loss)
        if not math.isfinite(loss):
            raise KgpError("training diverged; try another --seed or a smaller base model")
        best, losses = self.trained
        if all(loss < earlier for _, earlier in losses):
            best = self._snapshot()
        self.trained = Trained(best, [*losses, (self.step, loss)])

    def _snapshot(self) -> dict[str, Tensor]:
        return {name: value.detach().to("cpu", copy=True) for name, value in self.parameters.items()}

    def _save(self, checkpoint: Path) -> None:
        checkpoint.parent.mkdir(parents=True, exist_ok=True)
        partial = checkpoint.with_suffix(".partial")
        torch.save([self.step, self._snapshot(), self.optimizer.state_dict(), *self.trained], partial)
        partial.replace(checkpoint)

    def _resume(self, checkpoint: Path) -> None:
        self.step, parameters, optimizer, *trained = torch.load(checkpoint, "cpu", weights_only=True)
        self.trained = Trained(*trained)
        self.optimizer.load_state_dict(optimizer)
        with torch.no_grad():
            for name, value in self.parameters.items():
                value.copy_(parameters[name])
