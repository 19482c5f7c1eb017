"""BERT for inference on one CPU thread: 8-bit products, no padding, and no import of `transformers`."""

from __future__ import annotations

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from kgplatform.ingest.concepts.byte_linear import BLOCK, ByteLinear


def is_plain_bert(config: Mapping[str, Any]) -> bool:
    return (
        config.get("model_type") == "bert"
        and config.get("hidden_act") == "gelu"
        and config.get("position_embedding_type", "absolute") == "absolute"
        and config["hidden_size"] % BLOCK == config["intermediate_size"] % BLOCK == 0
    )


class _Norm:
    def __init__(self, state: Mapping[str, Tensor], name: str, config: Any) -> None:
        self._settings = (
            state[f"{name}.LayerNorm.weight"],
            state[f"{name}.LayerNorm.bias"],
            config.layer_norm_eps,
        )

    def __call__(self, states: Tensor) -> Tensor:
        return functional.layer_norm(states, states.shape[1:], *self._settings)


class _Layer:
    def __init__(self, state: Mapping[str, Tensor], prefix: str, config: Any) -> None:
        def linear(*names: str) -> ByteLinear:
            weights, biases = (
                [state[f"{prefix}.{name}.{part}"] for name in names] for part in ("weight", "bias")
            )
            return ByteLinear(torch.cat(weights), torch.cat(biases))

        self._heads = config.num_attention_heads
        self._project = linear("attention.self.query", "attention.self.key", "attention.self.value")
        self._mix = linear("attention.output.dense")
        self._mixed_norm = _Norm(state, f"{prefix}.attention.output", config)
        self._widen = linear("intermediate.dense")
        self._narrow = linear("output.dense")
        self._norm = _Norm(state, f"{prefix}.output", config)

    def __call__(self, states: Tensor) -> Tensor:
        """[T, H] -> [T, H]"""
        projected = self._project(states).view(1, len(states), 3, self._heads, -1).permute(2, 0, 3, 1, 4)
        queries, keys, values = projected
        attended = functional.scaled_dot_product_attention(queries, keys, values)
        states = self._mixed_norm(self._mix(attended.transpose(1, 2).reshape(states.shape)).add_(states))
        return self._norm(self._narrow(functional.gelu(self._widen(states))).add_(states))


class ByteBert(nn.Module):
    """Stands in for a `BertModel` with this configuration and state."""

    def __init__(self, config: Mapping[str, Any], state: Mapping[str, Tensor]) -> None:
        super().__init__()
        self.config = SimpleNamespace(**{"layer_norm_eps": 1e-12, **config})
        self._words = nn.Embedding.from_pretrained(state["embeddings.word_embeddings.weight"])
        self._places = (
            state["embeddings.position_embeddings.weight"]
            + state["embeddings.token_type_embeddings.weight"][0]
        )
        self._norm = _Norm(state, "embeddings", self.config)
        self._layers = [
            _Layer(state, f"encoder.layer.{n}", self.config) for n in range(config["num_hidden_layers"])
        ]

    def get_input_embeddings(self) -> nn.Embedding:
        return self._words

    def forward(self, inputs_embeds: Tensor, attention_mask: Tensor) -> Any:
        result = torch.zeros_like(inputs_embeds)
        for window, length in enumerate(attention_mask.sum(1).tolist()):
            states = self._norm(inputs_embeds[window, :length] + self._places[:length])
            for layer in self._layers:
                states = layer(states)
            result[window, :length] = states
        return SimpleNamespace(last_hidden_state=result)
