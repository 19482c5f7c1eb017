import pytest

from kgplatform.document import Document
from kgplatform.generate.reviewer.drafting import Reviewer
from kgplatform.generate.reviewer.examples import Encoder
from kgplatform.generate.reviewer.fitting import train_on_examples
from kgplatform.subgraph import Subgraph

ABSTRACT = (
    "Cell images are hard to segment when nuclei overlap. We propose NucleoCut, a graph cut that separates "
    "overlapping nuclei by their curvature. Experiments on three microscopy datasets show that NucleoCut "
    "finds more nuclei than watershed segmentation and runs ten times faster."
)


def test_the_shipped_model_writes_on_a_paper_with_no_entities_and_no_known_references():
    document = Document("paper.md", title="NucleoCut: separating overlapping nuclei", abstract=ABSTRACT)
    draft = Reviewer.load().write(Subgraph(document))
    for section in ("summary", "strengths", "weaknesses", "questions"):
        assert "nucle" in " ".join(draft[section]).lower()
    assert all("?" in question for question in draft["questions"])


@pytest.mark.parametrize("whole_reviews", [False, True])
def test_a_small_model_learns_to_write_its_papers_reviews(
    whole_reviews, recipe, encoder, subgraphs, tmp_path
):
    recipe = recipe.but(whole_reviews=whole_reviews, rank=0, epochs=12, backbone_rate=5e-3)
    encoder = Encoder(recipe, encoder.tokenizer, encoder.longest, 128, encoder.common_stems)
    named = [(subgraph.document.id, encoder.example(subgraph)) for subgraph in subgraphs]
    train_on_examples(named, recipe, encoder.common_stems, tmp_path)
    candidates, _ = Reviewer.load(tmp_path).offer(subgraphs[0])
    assert any("not compared with" in c.text for c in candidates if c.prompt.section == "weaknesses")
