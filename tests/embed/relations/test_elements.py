from kgplatform.document import Block, CrossReference, Document, Kind
from kgplatform.embed.relations.elements import element_texts


def test_texts_have_captions_and_neither_labels_nor_markers():
    marker = CrossReference(7, 15, Kind.TABLE, "S2", 2)
    document = Document(
        "paper.md",
        title="Title",
        abstract="Abstract.",
        blocks=(
            Block(Kind.HEADING, "A.1 More results", level=1, label="A.1"),
            Block(Kind.PARAGRAPH, "As per Table S2 it works.", cross_references=(marker,)),
            Block(Kind.TABLE, "cell", label="S2"),
            Block(Kind.CAPTION, "Table S2: Scores.", caption_of=2),
        ),
    )
    assert [" ".join(text.split()) for text in element_texts(document)] == [
        "Title Abstract.",
        "More results",
        "As per it works.",
        "Table Scores. cell",
        "Table Scores.",
    ]
