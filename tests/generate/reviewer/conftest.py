"""A BART small enough to train in seconds, and papers whose reviews it can learn."""

import pytest
import torch
from tokenizers import ByteLevelBPETokenizer

from kgplatform.document import Block, Document, Kind, Review
from kgplatform.generate.reviewer.examples import Encoder
from kgplatform.generate.reviewer.recipe import Recipe
from kgplatform.generate.reviewer.storage import read_tokenizer
from kgplatform.generate.reviewer.targets import TOPICS
from kgplatform.generate.reviewer.wording import common_stems
from kgplatform.subgraph import Concept, ConceptGraph, ConceptRelation, Subgraph

THINGS = "otter maple quartz violin comet lantern walnut glacier falcon tulip anchor pepper".split()  # noqa: SIM905
POSITIONS = 160


def paper_on(thing):
    review = (
        f"Summary:\nThis paper studies the {thing} sorter for {thing} data.\n\n"
        f"Strengths:\n- The {thing} sorter is a novel idea.\n\n"
        f"Weaknesses:\n- The {thing} sorter is not compared with baselines.\n\n"
        f"Questions:\n- How was the {thing} sorter made?\nI will raise my score after the rebuttal."
    )
    return Document(
        source=f"{thing}.md",
        id=thing,
        title=f"The {thing} sorter",
        abstract=f"We propose the {thing} sorter.",
        blocks=(Block(Kind.PARAGRAPH, f"We show that it sorts {thing} data."),),
        reviews=(Review(review), Review("A meta-review that is no target.", is_meta=True)),
    )


@pytest.fixture(scope="session")
def subgraphs():
    def subgraph(index, thing):
        concepts = (Concept(f"{thing} sorter", "Method"), Concept("data", "Material"))
        vector = tuple(float(place == index) for place in range(128))
        graph = ConceptGraph(concepts, (ConceptRelation(0, 1, "USED_FOR"),))
        return Subgraph(paper_on(thing), concepts=graph, citation_vector=vector)

    return [subgraph(index, thing) for index, thing in enumerate(THINGS)]


@pytest.fixture(scope="session")
def peer(tmp_path_factory):
    """The tiny BART as `transformers` has it; `name_or_path` is its folder."""
    from transformers import BartConfig, BartForConditionalGeneration

    folder = tmp_path_factory.mktemp("bart")
    prompts = " summary strengths weaknesses questions long short general specific on " + " ".join(TOPICS)
    texts = [
        f"{p.title} {p.abstract} {p.blocks[0].text} {p.reviews[0].text}{prompts}"
        for p in map(paper_on, THINGS)
    ]
    tokenizer = ByteLevelBPETokenizer()
    tokenizer.train_from_iterator(texts, show_progress=False, special_tokens=["<s>", "<pad>", "</s>"])
    tokenizer.save(str(folder / "tokenizer.json"))
    sizes = {"layers": 2, "attention_heads": 2, "ffn_dim": 64}
    config = BartConfig(
        vocab_size=tokenizer.get_vocab_size(),
        d_model=48,
        max_position_embeddings=POSITIONS,
        dropout=0.0,
        init_std=0.1,
        forced_eos_token_id=None,
        **{f"{stack}_{name}": size for stack in ("encoder", "decoder") for name, size in sizes.items()},
    )
    torch.manual_seed(0)
    model = BartForConditionalGeneration(config).eval()
    model.save_pretrained(folder)
    model.name_or_path = str(folder)
    return model


@pytest.fixture(scope="session")
def recipe(peer):
    return Recipe(
        base=peer.name_or_path, rank=16, epochs=2, papers_per_step=2, backbone_rate=1e-2, knowledge_rate=3e-3
    )


@pytest.fixture(scope="session")
def encoder(recipe, subgraphs):
    # "Sorter" is to count as each paper's own word, though all of them have it.
    common = common_stems(subgraph.document.reviews[0].text for subgraph in subgraphs) - {"sorter"}
    return Encoder(recipe, read_tokenizer(recipe.base), POSITIONS, 128, common)


@pytest.fixture(scope="session")
def examples(encoder, subgraphs):
    return [encoder.example(subgraph) for subgraph in subgraphs]
