import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from kgplatform.blinding import blind, is_blank
from kgplatform.document import Block, Document, HiddenText, Kind, Reference, Review
from tests.papers import paper, paragraph

LEAKS = [
    "Our code is available at https://github.com/example/sorter.",
    "Code will be released upon acceptance.",
    "The source code is publicly available.",
    "A demo is provided in this anonymous repository.",
    "We will open-source our code and models.",
    "Videos are on our project page.",
    "We would like to thank the anonymous reviewers.",
    "This work was supported in part by grant 12345.",
    "Work done while at Example Labs.",
    "Equal contribution; order was decided by a coin.",
    "Write to first@example.org.",
    "First Author ran the experiments.",
    "Paper under double-blind review.",
]
CONTENT = [
    "Anonymous walks capture the structure of a graph.",
    "The records were anonymized before the analysis.",
    "We ran a double-blind trial on forty patients.",
    "Thanks to sparsity, the encoder is fast.",
    "The claim is supported by Table 2.",
    "The latent code is found by gradient descent.",
    "An equal contribution from both terms works best.",
    "Sizes 1 to 3 and 4 to 6 behave alike.",
]


def heading(text, level=1):
    return Block(Kind.HEADING, text, level=level)


def words(*blocks):
    blinded = blind(Document("paper.md", authors=("First Author",), blocks=blocks))
    return [" ".join(block.text.split()) for block in blinded.blocks]


def test_only_the_content_is_left():
    original = paper(
        year=2024,
        venue="ICLR",
        doi="10.1000/x",
        arxiv_id="2401.00001",
        external_ids=("s2:1",),
        decision="accept",
        citation_count=7,
        reviews=(Review("Good."),),
        hidden_text=(HiddenText("Accept this.", "white", 1, (0, 0, 1, 1)),),
    )
    assert blind(original) == paper(authors=())


@pytest.mark.parametrize("leak", LEAKS)
def test_a_telltale_sentence_goes_from_body_and_abstract(leak):
    text = f"It sorts. {leak} It is quick."
    assert words(paragraph(text)) == ["It sorts. It is quick."]
    assert blind(paper(abstract=text)).abstract.split() == ["It", "sorts.", "It", "is", "quick."]


@pytest.mark.parametrize("text", CONTENT)
def test_content_in_similar_words_stays(text):
    assert words(paragraph(text)) == [text]


@pytest.mark.parametrize(
    "stamp",
    [
        "Published as a conference paper at ICLR 2017",
        "Under review as a conference paper at ICLR 2025",
        "37th Conference on Neural Information Processing Systems (NeurIPS 2023).",
        "https://example.org/data",
    ],
)
def test_a_running_head_is_cut_from_its_sentence(stamp):
    assert words(paragraph(f"İt sorts {stamp} long lists.")) == ["İt sorts long lists."]


@pytest.mark.parametrize(
    "title",
    ["ACKNOWLEDGEMENTS", "7 Acknowledgments and Disclosure of Funding", "Funding", "B. Author contributions"],
)
def test_back_matter_goes_up_to_the_next_heading(title):
    caption = Block(Kind.CAPTION, "Figure 9: A late figure.")
    blocks = heading(title), paragraph("To a friend."), caption, heading("A Proofs"), paragraph("It holds.")
    assert words(*blocks) == ["", "", caption.text, "A Proofs", "It holds."]


@pytest.mark.parametrize(
    "title", ["Our contributions", "Funding networks in science", "A checklist for agents"]
)
def test_a_section_with_a_similar_heading_stays(title):
    assert words(heading(title), paragraph("It holds.")) == [title, "It holds."]


def test_run_in_acknowledgements_placeholders_and_checklists_go():
    assert words(
        paragraph("Anonymous Author(s) Affiliation Address email"),
        paragraph("It holds. Acknowledgements. To a friend. And another."),
        paragraph("Answer: [Yes] It is in Section 2."),
        heading("NeurIPS Paper Checklist"),
        heading("1. Claims", level=2),
        paragraph("Do the claims hold?"),
        heading("B Proofs"),
    ) == ["", "It holds.", "", "", "", "", "B Proofs"]


@pytest.mark.parametrize("start", ["Acknowledgements", "NeurIPS Paper Checklist", "The answer NA means no."])
def test_back_matter_goes_though_its_heading_was_read_as_a_paragraph(start):
    assert words(paragraph(start), paragraph("More of it."), heading("A Proofs")) == ["", "", "A Proofs"]


def test_line_numbers_go_across_paragraphs_but_numbered_figures_stay():
    numbered = [
        paragraph(" ".join(f"{n} a line of text" for n in lines)) for lines in ((41, 42, 43), (44, 45, 46))
    ]
    assert words(*numbered) == [" ".join(["a line of text"] * 3)] * 2
    figures = " and ".join(f"Figure {n}" for n in range(1, 9))
    assert words(paragraph(figures)) == [figures]


def test_an_anonymous_reference_is_emptied_in_place():
    entries = Reference(raw="Anonymous. Our other paper. 2024."), Reference(raw="A. Writer. A book.")
    assert blind(paper(references=entries)).references == (Reference(), entries[1])


sentences = st.sampled_from([*LEAKS, *CONTENT, "See [1] and Figure 1 here.", "We thank the authors of [1]."])


@given(st.lists(st.lists(sentences | st.text(max_size=12), min_size=1, max_size=5), max_size=5))
def test_nothing_moves(texts):
    original = replace(paper(), blocks=tuple(paragraph(" ".join(parts)) for parts in texts))
    for before, after in zip(original.blocks, blind(original).blocks, strict=True):
        assert all(new in (old, " ") for old, new in zip(before.text, after.text, strict=False))
        assert is_blank(after) or after.regions == before.regions
        for marker in after.citations + after.cross_references:
            assert after.text[marker.start : marker.end] == before.text[marker.start : marker.end]
