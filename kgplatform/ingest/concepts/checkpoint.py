"""Building a model on a hub encoder, and keeping what training adds to it: an adapter and the classifiers."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor

from kgplatform.adapter import merged, trained_parameters
from kgplatform.errors import InputError, KgpError
from kgplatform.hub import model_folder
from kgplatform.ingest.concepts.model import Model
from kgplatform.ingest.concepts.network import SpanNetwork
from kgplatform.ingest.concepts.pieces import PieceCutter
from kgplatform.whole_file import write_model_files

MODEL_NAME = "concepts"
WEIGHTS_FILE = "model.safetensors"
FORMAT = 1
_ENCODER = "encoder."


class Base(NamedTuple):
    """A hub name or a folder, and how many of the encoder's layers to keep (None: all)."""

    encoder: str
    layers: int | None = None

    def kept_of(self, layers: int) -> int:
        return min(layers, self.layers or layers)


class Checkpoint(NamedTuple):
    path: Path
    base: Base
    tensors: dict[str, Tensor]

    def adapt(self, encoder_state: Mapping[str, Tensor]) -> dict[str, Tensor]:
        """The encoder's state with the adapter added into its matrices: W + B A."""
        own = {n.removeprefix(_ENCODER): t for n, t in self.tensors.items() if n.startswith(_ENCODER)}
        with self._fitting():
            return merged(encoder_state, own)

    def load_classifiers(self, network: SpanNetwork) -> None:
        with self._fitting():
            for name, parameter in network.named_parameters():
                if not name.startswith(_ENCODER):
                    parameter.data.copy_(self.tensors[name])

    @contextmanager
    def _fitting(self) -> Iterator[None]:
        try:
            yield
        except (KeyError, RuntimeError) as error:
            raise InputError(self.path, f"does not fit the encoder {self.base.encoder}") from error


def new_model(base: Base) -> Model:
    """An untrained model in which all but the word embeddings can learn."""
    from transformers import AutoConfig, AutoModel, AutoTokenizer
    from transformers.utils import logging

    # Dropped layers and the unused pooler would be reported at length.
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    folder = model_folder(base.encoder)
    try:
        config = AutoConfig.from_pretrained(folder)
        config.num_hidden_layers = base.kept_of(config.num_hidden_layers)
        # With dropout inside attention, a CPU cannot use the fused kernel.
        config.attention_probs_dropout_prob = 0.0
        encoder = AutoModel.from_pretrained(folder, config=config, dtype=torch.float32)
        tokenizer = AutoTokenizer.from_pretrained(folder)
    except (OSError, ValueError) as error:
        raise KgpError(f"cannot load the encoder {base.encoder}: {error}") from error
    if config.is_encoder_decoder or tokenizer.cls_token_id is None:
        raise KgpError(f"{base.encoder} is not an encoder like BERT or RoBERTa; name one that is.")
    encoder.pooler = None
    encoder.get_input_embeddings().requires_grad_(False)
    special = tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.pad_token_id, tokenizer.unk_token_id
    return Model(SpanNetwork(encoder).eval(), PieceCutter(tokenizer.backend_tokenizer, *special))


def save_model(model: Model, base: Base, folder: Path) -> None:
    tensors = {name: value.detach().half().cpu() for name, value in trained_parameters(model.network).items()}
    if Path(base.encoder).is_dir():
        base = base._replace(encoder=str(Path(base.encoder).resolve()))
    data = save(tensors, {"concepts": json.dumps({"format": FORMAT, **base._asdict()})})
    write_model_files(folder, {WEIGHTS_FILE: data})


def read_checkpoint(folder: Path) -> Checkpoint:
    path = folder / WEIGHTS_FILE
    try:
        with safe_open(path, "pt") as file:
            settings = json.loads((file.metadata() or {}).get("concepts", "{}"))
            tensors = {name: file.get_tensor(name).float() for name in file.keys()}  # noqa: SIM118
    except (OSError, SafetensorError, ValueError) as error:
        raise InputError(path, f"not a concept model ({error})") from error
    if settings.get("format") != FORMAT:
        raise InputError(path, f"not a concept model of format {FORMAT}; `kgp train concepts` makes one")
    return Checkpoint(path, Base(settings["encoder"], settings["layers"]), tensors)


def load_model(checkpoint: Checkpoint) -> Model:
    """The model in float32."""
    model = new_model(checkpoint.base)
    encoder = model.network.encoder
    encoder.load_state_dict(checkpoint.adapt(encoder.state_dict()))
    checkpoint.load_classifiers(model.network)
    return model
