"""A trained model, ready to annotate passages as fast as the CPU allows."""

from __future__ import annotations

import json
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer

from kgplatform import paths
from kgplatform.hub import model_folder
from kgplatform.ingest.concepts.annotation import Annotation, Passage
from kgplatform.ingest.concepts.byte_bert import ByteBert, is_plain_bert
from kgplatform.ingest.concepts.checkpoint import (
    MODEL_NAME,
    WEIGHTS_FILE,
    Checkpoint,
    load_model,
    read_checkpoint,
)
from kgplatform.ingest.concepts.decoding import ENTITY_THRESHOLD, decode
from kgplatform.ingest.concepts.model import Model, believe
from kgplatform.ingest.concepts.network import SpanNetwork
from kgplatform.ingest.concepts.pieces import PieceCutter

_QUEUED_PER_THREAD = 8
_SPECIAL_PIECES = ("[CLS]", "[SEP]", "[PAD]", "[UNK]")


def annotate_one(model: Model, passage: Passage) -> Annotation:
    return decode(believe([model], [passage], ENTITY_THRESHOLD)[0]) if passage.words else Annotation()


class Extractor:
    def __init__(self, folder: Path) -> None:
        checkpoint = read_checkpoint(folder)
        byte_model = _byte_model(checkpoint)
        self._model = byte_model or load_model(checkpoint)
        self._is_threaded = byte_model is not None
        if not byte_model:
            from kgplatform.int8 import quantize_linears

            quantize_linears(self._model.network.encoder)

    def annotate(self, passages: Iterable[Passage]) -> Iterator[Annotation]:
        """In order. Each passage is read alone, so its result does not depend on the others."""
        if not self._is_threaded:
            yield from (annotate_one(self._model, passage) for passage in passages)
            return
        # A passage for each core beats all cores on each passage, whose matrices are small.
        threads = torch.get_num_threads()
        queued: deque[Future[Annotation]] = deque()
        try:
            with ThreadPoolExecutor(threads, initializer=_use_one_thread) as pool:
                for passage in passages:
                    queued.append(pool.submit(annotate_one, self._model, passage))
                    if len(queued) > _QUEUED_PER_THREAD * threads:
                        yield queued.popleft().result()
                yield from (future.result() for future in queued)
        finally:
            torch.set_num_threads(threads)


def active_extractor() -> Extractor:
    """The user's own model or else the shipped one, loaded once."""
    folder = paths.active_model(MODEL_NAME)
    weights = folder / WEIGHTS_FILE
    return _load(folder, weights.stat().st_mtime_ns if weights.exists() else None)


@lru_cache(maxsize=1)
def _load(folder: Path, _written: int | None) -> Extractor:
    return Extractor(folder)


def _use_one_thread() -> None:
    # The first call in a thread applies the process's setting, and would undo the second.
    torch.get_num_threads()
    torch.set_num_threads(1)


def _byte_model(checkpoint: Checkpoint) -> Model | None:
    """None unless the encoder is a BERT in today's file formats."""
    folder = model_folder(checkpoint.base.encoder)
    settings, vocabulary, weights = (
        folder / name for name in ("config.json", "tokenizer.json", WEIGHTS_FILE)
    )
    if not (settings.exists() and vocabulary.exists() and weights.exists()):
        return None
    config = json.loads(settings.read_bytes())
    if not is_plain_bert(config):
        return None
    tokenizer = Tokenizer.from_file(str(vocabulary))
    special = [token for token in map(tokenizer.token_to_id, _SPECIAL_PIECES) if token is not None]
    if len(special) < len(_SPECIAL_PIECES):
        return None
    config["num_hidden_layers"] = checkpoint.base.kept_of(config["num_hidden_layers"])
    state = {name.removeprefix("bert."): tensor.float() for name, tensor in load_file(weights).items()}
    network = SpanNetwork(ByteBert(config, checkpoint.adapt(state)))
    checkpoint.load_classifiers(network)
    return Model(network.eval(), PieceCutter(tokenizer, *special))
