import pytest

from kgplatform.document import Block, Document, Kind, Reference
from kgplatform.generate.checks.comments import Checker

ABSTRACT = (
    "Older methods store the whole adjacency matrix in memory. "
    "We propose Sparse Edge Attention (SEA), a layer that scores each edge by its local degree. "
    "Our layer halves the memory of graph transformers. "
    "SEA outperforms GraphSAGE on citation networks by 3.5% and does not need node labels. "
    "We evaluate it on three datasets for link prediction."
)
BODY = (
    Block(Kind.HEADING, "1 Method", 1, "1"),
    Block(
        Kind.PARAGRAPH, "We clip the gradient norm at 5 during training. GPT-3.5 and DeepWalk are related."
    ),
    Block(Kind.HEADING, "2 Experiments", 1, "2"),
    Block(
        Kind.PARAGRAPH, "We conduct experiments on Cora, PubMed and CIFAR-10. We compare with two baselines."
    ),
    Block(Kind.TABLE, "Method | Cora\nGAT | 81.0\nSEA | 84.5", label="1"),
    Block(Kind.CAPTION, "Table 1: Accuracy.", caption_of=4),
)


@pytest.fixture
def checker_with():
    """Checks against a small paper, with any further paragraphs."""

    def make(*paragraphs):
        return Checker(
            Document(
                "sea.md",
                title="Sparse attention for large graphs",
                abstract=ABSTRACT,
                blocks=(*BODY, *(Block(Kind.PARAGRAPH, text) for text in paragraphs)),
                references=(Reference("B. Perozzi et al. DeepWalk. In KDD, 2014, pages 701-710."),),
            )
        )

    return make


@pytest.fixture
def checker(checker_with):
    return checker_with()
