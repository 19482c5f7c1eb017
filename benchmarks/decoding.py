"""The reviewer's decoder beside `transformers` and CTranslate2, and what int8 costs it.

    python -m benchmarks.decoding DATA_FOLDER           # times
    python -m benchmarks.decoding DATA_FOLDER --loss N  # losses on N dev papers

Each decoder reads 1,024 tokens and writes 200 with 4 beams and no repeated trigram, over the whole
vocabulary. `transformers` runs the same model, knowledge included; CTranslate2 runs the plain backbone.
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import torch

from kgplatform import paths
from kgplatform.cli.output import print_rows
from kgplatform.context import file_subgraphs
from kgplatform.cypher.graph import connect
from kgplatform.generate.metrics.intervals import mean_estimate
from kgplatform.generate.reviewer.bart import END, START
from kgplatform.generate.reviewer.batches import Readings, collate
from kgplatform.generate.reviewer.card import read_card
from kgplatform.generate.reviewer.drafting import Reviewer
from kgplatform.generate.reviewer.model import GraphBart
from kgplatform.generate.reviewer.search import Settings, beam_search
from kgplatform.generate.reviewer.storage import trained_model
from kgplatform.generate.reviewer.training import mean_loss
from kgplatform.hub import model_folder
from kgplatform.ingest.reading import ReadReport, read_papers
from kgplatform.library import Library
from kgplatform.subgraph import Subgraph

SETTINGS = Settings(beams=4, fewest_tokens=200, most_tokens=200, length_penalty=2.0, unique_run=3)
ROUNDS = 2

Decode = Callable[[], list[int]]


def ours(model: GraphBart, readings: Readings) -> Decode:
    return lambda: beam_search(model, model.encode(readings), [[[START]]], SETTINGS)[0][0].tokens


def with_transformers(model: GraphBart, base: str, readings: Readings) -> Decode:
    from transformers import BartForConditionalGeneration, GenerationConfig
    from transformers.modeling_outputs import BaseModelOutput

    peer = BartForConditionalGeneration.from_pretrained(model_folder(base)).eval()
    peer.model.load_state_dict(model.bart.state_dict(), strict=False)
    peer.generation_config = GenerationConfig(
        num_beams=SETTINGS.beams,
        min_new_tokens=SETTINGS.fewest_tokens,
        max_new_tokens=SETTINGS.most_tokens,
        length_penalty=SETTINGS.length_penalty,
        no_repeat_ngram_size=SETTINGS.unique_run,
        early_stopping=True,
        decoder_start_token_id=END,
        eos_token_id=END,
    )

    def decode() -> list[int]:
        text, bias = model.encode_text(readings)
        hooks = []
        for index, (layer, entities) in enumerate(
            zip(peer.model.decoder.layers, model.encode_entities(readings), strict=True)
        ):
            hooks.append(
                layer.encoder_attn.register_forward_pre_hook(
                    lambda _, given, named: (given, named | {"attention_mask": bias}), with_kwargs=True
                )
            )
            if model.concepts:
                attend = partial(model.concepts.attentions[index], memory=entities)
                hooks.append(
                    layer.encoder_attn_layer_norm.register_forward_hook(lambda _, __, out, f=attend: f(out))
                )
        [written] = peer.generate(
            encoder_outputs=BaseModelOutput(last_hidden_state=text),
            decoder_input_ids=torch.tensor([[END, START]]),
        )
        for hook in hooks:
            hook.remove()
        return written[2:].tolist()

    return decode


def with_ctranslate2(base: str, source: list[str]) -> Decode:
    import ctranslate2

    folder = paths.cache() / "benchmarks" / f"{Path(base).name}-ctranslate2"
    if not (folder / "model.bin").exists():
        ctranslate2.converters.TransformersConverter(str(model_folder(base))).convert(
            str(folder), quantization="int8", force=True
        )
    translator = ctranslate2.Translator(
        str(folder), compute_type="int8", intra_threads=torch.get_num_threads()
    )
    return lambda: translator.translate_batch(
        [source],
        beam_size=SETTINGS.beams,
        min_decoding_length=SETTINGS.fewest_tokens,
        max_decoding_length=SETTINGS.most_tokens,
        length_penalty=SETTINGS.length_penalty,
        no_repeat_ngram_size=SETTINGS.unique_run,
    )[0].hypotheses[0]


def timed(work: Callable[[], object]) -> tuple[float, object]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def compare_times(folder: Path, subgraphs: list[Subgraph]) -> None:
    loading, reviewer = timed(partial(Reviewer.load, folder))
    card = read_card(folder)
    exact = trained_model(folder, card)
    text = " ".join(block.text for block in subgraphs[0].document.blocks)
    reading = reviewer.encoder.reading(subgraphs[0], text)
    readings, pieces = collate([reading]), list(map(reviewer.encoder.tokenizer.id_to_token, reading.source))
    decoders = {
        "kgplatform, int8": ours(reviewer.model, readings),
        "CTranslate2, int8, plain backbone": with_ctranslate2(card.recipe.base, pieces),
        "transformers, float32": with_transformers(exact, card.recipe.base, readings),
    }
    runs = [[timed(decode) for decode in decoders.values()] for _ in range(ROUNDS)]
    seconds = [median(time for time, _ in column) for column in zip(*runs, strict=True)]
    rows = [
        {"decoder": name, "in": len(pieces), "out": len(tokens), "seconds": time, "ratio": time / seconds[0]}
        for name, time, (_, tokens) in zip(decoders, seconds, runs[0], strict=True)
    ]
    print_rows(rows, as_json=False)
    print("In float32, the same tokens as transformers:", ours(exact, readings)() == runs[0][-1][1])
    print(f"Loading the model: {loading:.1f} s")


def time_drafts(pdfs: list[Path]) -> None:
    with Library() as library:
        # The first loads the models.
        _, *seconds = (timed(partial(library.review, pdf))[0] for pdf in pdfs)
    print(f"PDF to finished draft: median {median(seconds):.1f} s, at most {max(seconds):.1f} s")


def compare_losses(folder: Path, subgraphs: list[Subgraph]) -> None:
    reviewer, card = Reviewer.load(folder), read_card(folder)
    examples = [example for subgraph in subgraphs if (example := reviewer.encoder.example(subgraph)).targets]

    def losses(model: GraphBart, *borrowed: str) -> np.ndarray:
        """By paper, with the `borrowed` fields of what it reads taken from another paper."""
        others = [{name: getattr(e.reading, name) for name in borrowed} for e in examples[1:] + examples[:1]]
        mixed = [e._replace(reading=e.reading._replace(**o)) for e, o in zip(examples, others, strict=True)]
        return np.array([mean_loss(model, [example], card.recipe) for example in mixed])

    systems = {
        "int8": (own := losses(reviewer.model)),
        "float32": losses(trained_model(folder, card)),
        "int8, another paper's citations": losses(reviewer.model, "citation_vector"),
        "int8, another paper's concepts": losses(reviewer.model, "nodes", "entities", "edges"),
    }
    rows = [
        {
            "model": name,
            "loss": found.mean(),
            "per mille above int8": str(mean_estimate(1000 * (found / own - 1), 0)),
        }
        for name, found in systems.items()
    ]
    print_rows(rows, as_json=False)


@torch.inference_mode()
def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("--loss", type=int, metavar="N")
    arguments = parser.parse_args()
    files = sorted(arguments.data.glob("neurips/dev/*.md"))[: arguments.loss or 1]
    reviews = [file.with_suffix(".json") for file in files]
    with connect() as graph:
        subgraphs = list(file_subgraphs(graph, list(read_papers([*files, *reviews], ReadReport()))))
    if arguments.loss:
        compare_losses(paths.active_model("reviewer"), subgraphs)
    else:
        compare_times(paths.active_model("reviewer"), subgraphs)
        time_drafts(sorted(arguments.data.glob("pdfs/*.pdf"))[::16])


if __name__ == "__main__":
    main()
