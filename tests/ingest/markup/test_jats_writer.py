import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from kgplatform.document import Block, Citation, CrossReference, Document, Kind, Reference
from kgplatform.ingest.markup.jats_writer import to_jats
from tests.ingest.inputs import read_clean, write


@pytest.fixture(scope="module")
def round_trip(tmp_path_factory):
    path = tmp_path_factory.mktemp("jats") / "a.xml"
    return lambda document: replace(*read_clean(write(path, to_jats(document))), source=document.source)


def test_every_field_of_the_structure_survives(round_trip):
    document = Document(
        "a.pdf",
        external_ids=("pmid:5",),
        title="A <b> & c",
        authors=("First van der Author Jr.", "Group"),
        abstract="Text.",
        year=2020,
        venue="Journal",
        doi="10.1000/a",
        arxiv_id="2001.00001",
        blocks=(
            Block(Kind.HEADING, "II. Method", 1, "II"),
            Block(Kind.HEADING, "A Number Not Printed", 2, "2.1"),
            Block(
                Kind.PARAGRAPH,
                "By (3), 1-2.",
                citations=(Citation(8, 11, 0), Citation(8, 11, 1)),
                cross_references=(CrossReference(3, 6, Kind.FORMULA, "3", 3),),
            ),
            Block(Kind.FORMULA, r"a < \beta", label="3"),
            Block(Kind.HEADING, "Appendix A: More", 1, "A"),
            Block(Kind.TABLE, "a | b\nc | 2", label="S1", citations=(Citation(10, 11, 1),)),
            Block(Kind.CAPTION, "Table S1. Sizes.", caption_of=5),
            Block(Kind.FIGURE, "axis", label="4"),
            Block(Kind.CAPTION, "No number.", caption_of=7),
        ),
        references=(
            Reference(
                "As printed.",
                "One",
                ("A. Author",),
                1999,
                "Venue",
                "10.1000/b",
                url="http://example.org",
                label="1",
            ),
            Reference("Only a journal.", venue="Journal", arxiv_id="hep-th/9901001", label="2"),
        ),
    )
    assert round_trip(document) == document


@st.composite
def paragraphs(draw):
    words = draw(st.lists(st.text("xyé<&>\"'", min_size=1, max_size=4), min_size=1, max_size=6))
    citations, start = [], 0
    for word in words:
        citations += [Citation(start, start + len(word), n) for n in sorted(draw(st.sets(st.integers(0, 2))))]
        start += len(word) + 1
    return Block(Kind.PARAGRAPH, " ".join(words), citations=tuple(citations))


@given(st.lists(paragraphs(), max_size=4))
def test_citations_keep_their_offsets(round_trip, blocks):
    references = tuple(Reference(f"Entry {letter}.", letter) for letter in "abc")
    document = Document("a.md", blocks=tuple(blocks), references=references)
    assert round_trip(document) == document


def test_characters_that_xml_forbids_are_replaced(round_trip):
    assert round_trip(Document("a.pdf", title="a\x02b")).title == "a\ufffdb"
