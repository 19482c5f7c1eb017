"""BART, conditioned on a paper's concept graph and citation vector."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from kgplatform.generate.reviewer.bart import PADDING, Attendable, Bart, Memory, Recall
from kgplatform.generate.reviewer.batches import Batch, Readings, decoder_inputs
from kgplatform.generate.reviewer.cpu_attention import Int8Memory
from kgplatform.generate.reviewer.knowledge import Citations, Concepts, GraphAttention
from kgplatform.generate.reviewer.recipe import Knowledge
from kgplatform.int8 import Int8Linear, quantize_linears


class Context(NamedTuple):
    """What one decoder layer sees of the papers."""

    text: Attendable
    entities: Memory | None


class GraphBart(nn.Module):
    def __init__(
        self, bart: Bart, knowledge: Knowledge, citation_size: int, graph_attention: GraphAttention
    ) -> None:
        super().__init__()
        width, layers = bart.config.d_model, bart.config.decoder_layers
        self.bart = bart
        self.citations = Citations(citation_size, width) if knowledge.has_citations else None
        self.concepts = Concepts(width, layers, graph_attention) if knowledge.has_concepts else None
        self.logits: Callable[[Tensor], Tensor] = bart.logits

    @property
    def device(self) -> torch.device:
        return self.bart.shared.weight.device

    @property
    def is_quantized(self) -> bool:
        return isinstance(self.logits, Int8Linear)

    def quantize(self) -> None:
        """Makes the model fast on a CPU, and unfit for training."""
        quantize_linears(self)
        self.logits = Int8Linear(self.bart.shared.weight, None)

    def encode_text(self, readings: Readings) -> tuple[Tensor, Tensor]:
        """The encoder's output (P, T, D) after the citation vector, and the bias that hides its padding."""
        sources = readings.sources
        is_text = (sources != PADDING)[:, None, None]
        positions = torch.arange(sources.shape[1], device=sources.device)
        text = self.bart.encode(sources, positions, is_text if len(sources) > 1 else None)
        bias = is_text.to(text.dtype).log()
        return self.citations(readings.citation_vectors, text, bias) if self.citations else (text, bias)

    def encode_entities(self, readings: Readings) -> Sequence[Memory | None]:
        """For each decoder layer. A node starts as the lower encoder's state at the end of its name."""
        if not self.concepts:
            return [None] * self.bart.config.decoder_layers
        names, lower_half = readings.names, self.bart.config.encoder_layers // 2
        states = self.bart.encode(names.tokens, names.positions, names.same_text(), lower_half)
        entities = self.concepts(states.flatten(0, 1)[readings.name_ends], readings.edges, readings.entities)
        return [layer.attention.remember(*entities) for layer in self.concepts.attentions]

    def encode(self, readings: Readings) -> list[Context]:
        text = self.encode_text(readings)
        memories: list[Any] = [layer.encoder_attn.remember(*text) for layer in self.bart.decoder.layers]
        if self.is_quantized:
            memories = [Int8Memory(*memory) for memory in memories]
        return list(map(Context, memories, self.encode_entities(readings)))

    def decode(
        self,
        tokens: Tensor,
        positions: Tensor,
        mask: Tensor,
        contexts: Sequence[Context],
        recalls: Sequence[Recall] = (),
    ) -> Tensor:
        """(rows, T) -> (rows, T, D), where consecutive rows belong to one paper."""
        states = self.bart.decoder.embed(self.bart.shared(tokens), positions)
        for index, (layer, context) in enumerate(zip(self.bart.decoder.layers, contexts, strict=True)):
            own = layer.self_attn.remember(states, mask)
            states = layer.attend_to_self(states, recalls[index](own) if recalls else own)
            states = layer.attend_to_text(states, context.text)
            if self.concepts:
                states = self.concepts.attentions[index](states, context.entities)
            states = layer.feed_forward(states)
        return states

    def target_states(self, batch: Batch) -> Tensor:
        """One pass of the encoder serves all of a paper's targets."""
        targets = batch.targets
        mask = targets.same_text().tril()
        return self.decode(decoder_inputs(targets), targets.positions, mask, self.encode(batch.readings))

    def forward(self, batch: Batch, shortlist: Tensor | None = None) -> Tensor:
        """The cross-entropy, summed over the target tokens; estimated, given a `Shortlist`'s weights."""
        states, tokens = self.target_states(batch).flatten(0, 1), batch.targets.tokens.flatten()
        if shortlist is None:
            logits = self.logits(states)
        else:
            listed = shortlist.nonzero().flatten()
            logits = functional.linear(states, self.bart.shared.weight[listed], shortlist[listed].log())
            tokens = torch.searchsorted(listed, tokens)
        return functional.cross_entropy(logits, tokens, ignore_index=PADDING, reduction="sum")
