import pytest
from msgspec.structs import replace

from kgplatform.context import stored_subgraphs
from kgplatform.cypher.store import store_documents
from kgplatform.document import Document, Reference, Review
from kgplatform.embed.line.pipeline import embed_citations
from kgplatform.embed.line.settings import LineSettings
from kgplatform.errors import KgpError
from kgplatform.generate.reviewer.drafting import Reviewer
from kgplatform.generate.reviewer.library import train_reviewer
from kgplatform.generate.reviewer.recipe import Knowledge
from kgplatform.generate.reviewer.training import mean_loss
from tests.citation_graphs import store_fields

PRAISE = ["otter", "maple"]


def reviewed(number):
    """Only its references tell what its reviewer says."""
    field = number % 2
    return Document(
        source="reviews.json",
        id=f"r{number}",
        title=f"Study {number // 2}",
        abstract="We propose a sorter.",
        references=tuple(Reference(id=f"p{row}") for row in range(field, 40, 4)),
        reviews=(Review(f"Summary:\nThis{f' {PRAISE[field]}' * 6}."),),
    )


def test_another_run_of_line_barely_changes_the_loss(graph, recipe, tmp_path):
    store_fields(graph)
    store_documents(graph, list(map(reviewed, range(12))))
    embed_citations(graph, LineSettings(seed=1))
    recipe = recipe.but(knowledge=Knowledge.CITATIONS, epochs=25, backbone_rate=3e-3, knowledge_rate=0.1)
    train_reviewer(graph, recipe, tmp_path)
    reviewer = Reviewer.load(tmp_path)

    def loss(subgraphs):
        return mean_loss(reviewer.model, list(map(reviewer.encoder.example, subgraphs)), recipe)

    one, other = before = stored_subgraphs(graph, ["r0", "r1"])
    swapped = [replace(one, document=other.document), replace(other, document=one.document)]
    embed_citations(graph, LineSettings(seed=2))
    after = stored_subgraphs(graph, ["r0", "r1"])
    assert after != before
    assert loss(swapped) > 1.05 * loss(before)
    assert loss(after) == pytest.approx(loss(before), rel=0.005)


def test_a_library_without_reviews_says_what_is_missing(graph, recipe, tmp_path):
    with pytest.raises(KgpError, match="kgp ingest"):
        train_reviewer(graph, recipe, tmp_path)
