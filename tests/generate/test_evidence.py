from hypothesis import given
from hypothesis import strategies as st

from kgplatform.document import Block, Document, Kind, Region
from kgplatform.generate.draft import Evidence
from kgplatform.generate.evidence import entry, passage, sentence_at, shortened
from tests.papers import ADAM, paper

FOOT, HEAD = (72.0, 700.0, 300.0, 720.0), (72.0, 72.0, 300.0, 90.0)


def test_evidence_has_the_page_on_which_its_sentence_starts_and_the_heading_above():
    paragraph = Block(
        Kind.PARAGRAPH, "One starts.  Two\nfollows.", regions=(Region(3, FOOT), Region(4, HEAD, 13))
    )
    document = Document(
        "p", blocks=(Block(Kind.HEADING, "2 Method"), paragraph, Block(Kind.HEADING, "3 End"))
    )
    assert sentence_at(document, 1, 2) == Evidence("One starts.", "2 Method", 1, 3, FOOT)
    assert sentence_at(document, 1, 20) == Evidence("Two follows.", "2 Method", 1, 4, HEAD)


def test_the_abstract_and_the_bibliography_have_a_place_but_no_element():
    assert passage(paper(), None, 0, 7) == Evidence("A study", "Abstract")
    assert entry(paper(), 0) == Evidence(ADAM.raw, "References")


def test_the_quotation_of_a_very_long_sentence_holds_what_it_points_at():
    text = "filler " * 200 + "needle" + " filler" * 200
    assert "needle" in sentence_at(Document("p", abstract=text), None, text.index("needle")).quote


@given(st.text("ab \n"), st.integers(1, 20))
def test_a_shortened_quotation_can_be_searched_for(text, length):
    quote = shortened(text, length)
    assert len(quote) <= length
    assert " ".join(text.split()).startswith(quote)
    assert bool(quote) == bool(text.strip())
