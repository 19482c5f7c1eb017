"""A span network with its vocabulary: from passages to beliefs, and from beliefs to a loss."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from kgplatform.ingest.concepts.annotation import Passage
from kgplatform.ingest.concepts.beliefs import WIDEST_SPAN, Beliefs, Candidates, pair_up
from kgplatform.ingest.concepts.network import SpanNetwork, Words
from kgplatform.ingest.concepts.pieces import PieceCutter, Pieces

_COREFERENCE_WEIGHT = 0.5


class Reading(NamedTuple):
    words: Words
    entity_logits: Tensor  # [N, K, classes]
    is_span: Tensor  # [N, K], false past the end of a sentence


class Model(NamedTuple):
    network: SpanNetwork
    cutter: PieceCutter

    @property
    def device(self) -> torch.device:
        return self.network.shape.weight.device

    def read(self, passages: Sequence[Pieces]) -> Reading:
        *inputs, room = map(self._tensor, self.cutter.batch(passages))
        with self._precision():
            words = self.network.read(*inputs)
            logits = self.network.entities(words)
        return Reading(words, logits.float(), torch.arange(WIDEST_SPAN, device=self.device) < room[:, None])

    def relate(self, reading: Reading, candidates: Candidates) -> tuple[Tensor, Tensor]:
        with self._precision():
            relations, coreference = self.network.relate(reading.words, *map(self._tensor, candidates))
        return relations.float(), coreference.float()

    def loss(self, passages: Sequence[Pieces], targets: Sequence[Beliefs]) -> Tensor:
        """Cross-entropy per word. A pair counts as much as both its spans are believed to be entities."""
        candidates = _end_to_end([t.candidates for t in targets], [len(p.sentence_of) for p in passages])
        spans, pairs, links, _ = map(self._tensor, candidates)
        entities = self._tensor(np.concatenate([target.entities for target in targets]))
        relations = self._tensor(np.concatenate([target.relations for target in targets]))
        coreference = self._tensor(np.concatenate([target.coreference for target in targets]))

        reading = self.read(passages)
        relation_logits, link_logits = self.relate(reading, candidates)
        every_span = torch.zeros_like(reading.entity_logits)
        every_span[..., 0] = 1
        every_span[spans[:, 0], spans[:, 1] - spans[:, 0]] = entities
        is_entity = 1 - entities[:, 0]
        total = (
            _cross_entropy(reading.entity_logits, every_span, reading.is_span)
            + _cross_entropy(relation_logits, relations, is_entity[pairs].prod(1))
            + _cross_entropy(link_logits, coreference, is_entity[links].prod(1)) * _COREFERENCE_WEIGHT
        )
        return total / len(every_span)

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(self.device, non_blocking=True)

    def _precision(self) -> torch.autocast:
        on_gpu = self.device.type == "cuda"
        return torch.autocast(
            self.device.type, torch.bfloat16, enabled=on_gpu and torch.cuda.is_bf16_supported()
        )


@torch.inference_mode()
def believe(models: Sequence[Model], passages: Sequence[Passage], floor: float) -> list[Beliefs]:
    """The models' mean beliefs about the spans that are entities with a probability above `floor`."""
    readings = [model.read([model.cutter.cut(passage) for passage in passages]) for model in models]
    sizes = [len(passage.words) for passage in passages]
    entities = _mean_probability([reading.entity_logits for reading in readings])
    is_candidate = (1 - entities[..., 0] > floor) & readings[0].is_span.cpu().numpy()

    found = []
    for passage, rows in zip(passages, _split(is_candidate, sizes), strict=True):
        starts, widths = rows.nonzero()
        found.append(pair_up(passage, np.stack([starts, starts + widths], axis=1)))
    candidates = _end_to_end(found, sizes)
    logits = [model.relate(reading, candidates) for model, reading in zip(models, readings, strict=True)]
    relations, coreference = map(_mean_probability, zip(*logits, strict=True))
    return list(
        map(
            Beliefs,
            found,
            _split(entities[is_candidate], [len(c.spans) for c in found]),
            _split(relations, [len(c.pairs) for c in found]),
            _split(coreference, [len(c.links) for c in found]),
        )
    )


def _end_to_end(passages: Sequence[Candidates], sizes: Sequence[int]) -> Candidates:
    """Several passages' candidates as one's, given the number of words in each."""
    words_before = np.cumsum([0, *sizes])
    spans_before = np.cumsum([0, *(len(candidates.spans) for candidates in passages)])
    shifted = [
        (c.spans + words, c.pairs + spans, c.links + spans, c.likeness)
        for c, words, spans in zip(passages, words_before, spans_before, strict=False)
    ]
    return Candidates(*map(np.concatenate, zip(*shifted, strict=True)))


def _split(rows: np.ndarray, sizes: Sequence[int]) -> list[np.ndarray]:
    return np.split(rows, np.cumsum(sizes)[:-1])


def _mean_probability(logits: Sequence[Tensor]) -> np.ndarray:
    return torch.stack(list(logits)).softmax(-1).mean(0).cpu().numpy()


def _cross_entropy(logits: Tensor, targets: Tensor, weights: Tensor) -> Tensor:
    return -((functional.log_softmax(logits, -1) * targets).sum(-1) * weights).sum()
