"""Reading the base model, and reading and writing a trained model's folder."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

import msgspec
import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from tokenizers import Tokenizer
from torch import Tensor

from kgplatform.adapter import adapt, merged
from kgplatform.errors import InputError
from kgplatform.generate.reviewer.bart import Bart, BartConfig
from kgplatform.generate.reviewer.card import CARD_FILE, Card
from kgplatform.generate.reviewer.knowledge import DenseAttention, geometric_attention
from kgplatform.generate.reviewer.model import GraphBart
from kgplatform.generate.reviewer.recipe import Recipe
from kgplatform.hub import model_folder
from kgplatform.whole_file import write_model_files

_BACKBONE_FILE, _KNOWLEDGE_FILE = "backbone.safetensors", "knowledge.safetensors"
_BACKBONE = "bart."


def read_config(base: str) -> BartConfig:
    try:
        return msgspec.json.decode((model_folder(base) / "config.json").read_bytes(), type=BartConfig)
    except (OSError, msgspec.DecodeError) as error:
        raise InputError(base, f"not a BART model: {error}") from error


def read_tokenizer(base: str) -> Tokenizer:
    try:
        tokenizer = Tokenizer.from_file(str(model_folder(base) / "tokenizer.json"))
    except Exception as error:  # The library raises nothing narrower.
        raise InputError(base, f"cannot read tokenizer.json: {error}") from error
    # A paper that prints "</s>" or "<pad>" means the characters.
    tokenizer.encode_special_tokens = True
    return tokenizer


def _read_tensors(path: Path) -> dict[str, Tensor]:
    try:
        return load_file(path)
    except (OSError, SafetensorError) as error:
        raise InputError(path, f"cannot read the weights: {error}") from error


def _base_model(base: str, dropout: bool = False) -> tuple[Bart, dict[str, Tensor]]:
    """A model without weights, and the weights for it."""
    config = read_config(base)
    with torch.device("meta"):
        bart = Bart(config if dropout else msgspec.structs.replace(config, dropout=0.0))
    stored = _read_tensors(model_folder(base) / "model.safetensors")
    weights = {name.removeprefix("model."): value for name, value in stored.items()}
    # Tied weights are stored once, under any of their names.
    for name in ("decoder.embed_tokens.weight", "encoder.embed_tokens.weight", "lm_head.weight"):
        if name in weights:
            weights.setdefault("shared.weight", weights[name])
    if missing := bart.state_dict().keys() - weights.keys():
        raise InputError(base, f"not a BART model: it has no {min(missing)}")
    return bart, {name: weights[name].float() for name in bart.state_dict()}


def untrained_model(recipe: Recipe, citation_size: int) -> GraphBart:
    # A paper that is seen once cannot be learned by heart.
    bart, weights = _base_model(recipe.base, dropout=recipe.epochs > 1)
    bart.load_state_dict(weights, assign=True)
    torch.manual_seed(recipe.seed)
    learning = bart if recipe.train_encoder else bart.decoder
    bart.requires_grad_(False)
    learning.requires_grad_(True)
    if recipe.rank:
        adapt(learning, recipe.rank)
    return GraphBart(bart, recipe.knowledge, citation_size, geometric_attention)


def trained_model(folder: Path, card: Card) -> GraphBart:
    """In float32 on the CPU, with the low-rank changes merged."""
    bart, base = _base_model(card.recipe.base)
    with torch.device("meta"):
        model = GraphBart(bart, card.recipe.knowledge, card.citation_size, DenseAttention)
    weights = {_BACKBONE + name: value for name, value in base.items()}
    try:
        for file in (_BACKBONE_FILE, _KNOWLEDGE_FILE):
            weights = merged(weights, _read_tensors(folder / file))
        model.load_state_dict(weights, assign=True)
    except (KeyError, RuntimeError) as error:
        raise InputError(folder, f"the weights do not fit {card.recipe.base}: {error}") from error
    return model.requires_grad_(False).eval()


def write_model(folder: Path, card: Card, trained: Mapping[str, Tensor]) -> None:
    halves = {name: value.detach().to("cpu", torch.float16).contiguous() for name, value in trained.items()}
    files = {
        _BACKBONE_FILE: save({name: value for name, value in halves.items() if name.startswith(_BACKBONE)}),
        _KNOWLEDGE_FILE: save(
            {name: value for name, value in halves.items() if not name.startswith(_BACKBONE)}
        ),
        CARD_FILE: msgspec.json.encode(card) + b"\n",
    }
    write_model_files(folder, files)
