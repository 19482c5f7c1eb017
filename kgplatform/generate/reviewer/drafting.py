"""Writing the sections of a review."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import torch

from kgplatform import paths
from kgplatform.blinding import blind
from kgplatform.generate.reviewer.bart import START
from kgplatform.generate.reviewer.batches import collate, moved
from kgplatform.generate.reviewer.card import Card, read_card
from kgplatform.generate.reviewer.examples import Encoder, extract
from kgplatform.generate.reviewer.model import Context, GraphBart
from kgplatform.generate.reviewer.prompts import SUMMARY_PROMPTS, point_prompts
from kgplatform.generate.reviewer.review_text import review_sections
from kgplatform.generate.reviewer.search import Settings, beam_search
from kgplatform.generate.reviewer.selection import Candidate, Keep, Sections, keep_all, select
from kgplatform.generate.reviewer.steering import Steering, read_lexicon
from kgplatform.generate.reviewer.storage import read_tokenizer, trained_model
from kgplatform.generate.reviewer.targets import Prompt, topic_of
from kgplatform.generate.reviewer.wording import Wording
from kgplatform.subgraph import Subgraph

PUBLISHED = Settings(beams=4, fewest_tokens=100, most_tokens=1024, length_penalty=2, unique_run=3)
_SUMMARY = Settings(beams=2, fewest_tokens=80, most_tokens=130, length_penalty=1, unique_run=4)
_POINT = Settings(beams=2, fewest_tokens=8, most_tokens=52, length_penalty=1, unique_run=3)


class Reviewer:
    def __init__(self, model: GraphBart, card: Card) -> None:
        self.model = model
        tokenizer = read_tokenizer(card.recipe.base)
        config = model.bart.config
        self.encoder = Encoder(
            card.recipe, tokenizer, config.max_position_embeddings, card.citation_size, card.common_stems
        )
        self.lexicon = read_lexicon(tokenizer, config.vocab_size, model.device)
        self.openings = card.openings

    @classmethod
    def load(cls, folder: Path | None = None) -> Reviewer:
        """The model in `folder`; by default the one that the user trained, or else the one that ships."""
        folder = folder or paths.active_model("reviewer")
        card = read_card(folder)
        model = trained_model(folder, card)
        if torch.cuda.is_available():
            model.cuda()
        else:
            model.quantize()
        return cls(model, card)

    def write(self, subgraph: Subgraph, keep: Keep = keep_all) -> Sections:
        """The sentences of the summary, and the points under "strengths", "weaknesses" and "questions".

        What `keep` refuses gives way to something else that the model wrote.
        """
        return select(*self.offer(subgraph), keep)

    def offer(self, subgraph: Subgraph) -> tuple[list[Candidate], Wording]:
        """More than a draft holds, and the wording of what the model read."""
        text = extract(blind(subgraph.document), self.encoder.recipe)
        wording = self.encoder.wording(text)
        readings = moved(collate([self.encoder.reading(subgraph, text)]), self.model.device)
        with torch.inference_mode():
            contexts = self.model.encode(readings)
        if self.encoder.recipe.whole_reviews:
            return self._whole_review(contexts), wording
        steering = partial(Steering, self.lexicon, readings.sources[0])
        points = point_prompts(text, wording, self.openings)
        return [
            *self._candidates(contexts, SUMMARY_PROMPTS, _SUMMARY, steering(0.4, splice_penalty=2.0)),
            *self._candidates(contexts, points, _POINT, steering(2.5)),
        ], wording

    def _whole_review(self, contexts: Sequence[Context]) -> list[Candidate]:
        [[found]] = beam_search(self.model, contexts, [[[START]]], PUBLISHED)
        return [
            Candidate(Prompt(section, topic_of(line)), line, found.fluency)
            for section, text in review_sections(self.encoder.tokenizer.decode(found.tokens)).items()
            for line in text.splitlines()
        ]

    def _candidates(
        self, contexts: Sequence[Context], prompts: Sequence[Prompt], settings: Settings, steering: Steering
    ) -> list[Candidate]:
        tokens = [self.encoder.tokens(str(prompt))[:-1] for prompt in prompts]
        [found] = beam_search(self.model, contexts, [tokens], settings, steering)
        return [
            Candidate(prompt, (prompt.opening + self.encoder.tokenizer.decode(written)).strip(), fluency)
            for prompt, (written, fluency) in zip(prompts, found, strict=True)
        ]
