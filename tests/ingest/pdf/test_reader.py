"""One paper in many layouts gives one Document."""

import pymupdf
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from kgplatform.document import Kind
from kgplatform.ingest.pdf import read_pdf
from tests.ingest.inputs import marked
from tests.ingest.pdf.press import ABSTRACT, AUTHORS, PLACE, TITLE, WORKS, Press, prose, texts
from tests.ingest.test_contract import assert_well_formed

SECTIONS = ("Introduction", "Sampling the walks", "Results", "Conclusion")
CAPTIONS = ["Figure 1: The number of walks that reach each node.", "Table 1: Error of each estimator."]
LAYOUTS = {
    "one column": {},
    "two columns": {"columns": 2},
    "block paragraphs": {"indent": 0, "justified": False, "size": 11},
    "running head": {"columns": 2, "head": "Journal of Graphs 12 (2024), Author and others"},
    "line numbers": {"rulers": (45,), "indent": 0, "head": "Under review as a conference paper"},
    "line numbers in both margins": {"rulers": (40, 560)},
    "line numbers beside two columns": {"columns": 2, "rulers": (40, 560)},
    "typescript": {"size": 12, "spacing": 2.2, "justified": False, "indent": 36, "rulers": (40,)},
}


def write_paper(press, numbers=("1 ", "2 ", "3 ", "4 "), lengths=(9, 6, 12)):
    """Returns the paragraphs."""
    press.front()
    paragraphs = []
    for number, section in zip(numbers, SECTIONS, strict=True):
        press.heading(number + section)
        for length in lengths:
            paragraphs.append(f"{prose(len(paragraphs), length)} It ends here.")
            press.paragraph(paragraphs[-1])
        if section == "Introduction":
            press.y += 10
            press.figure(CAPTIONS[0])
        elif section == "Results":
            press.table(
                CAPTIONS[1], [("Model", "Error", "Time"), ("Walks", "0.12", "31"), ("Exact", "0", "970")]
            )
    press.references()
    return paragraphs


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_paper(layout, tmp_path):
    press = Press(**LAYOUTS[layout])
    paragraphs = write_paper(press)
    paper = press.read(tmp_path)
    assert_well_formed(paper)
    assert (paper.title, paper.authors, paper.abstract) == (TITLE, AUTHORS, ABSTRACT)
    assert texts(paper, Kind.HEADING) == [f"{n} {title}" for n, title in enumerate(SECTIONS, 1)]
    assert texts(paper) == paragraphs
    assert texts(paper, Kind.CAPTION) == CAPTIONS
    assert texts(paper, Kind.TABLE) == ["Model | Error | Time\nWalks | 0.12 | 31\nExact | 0 | 970"]
    assert [(entry.title, entry.year) for entry in paper.references] == [work[1:] for work in WORKS]
    assert not paper.hidden_text and not paper.warnings


@settings(max_examples=8, phases=[Phase.generate])
@given(columns=st.integers(1, 2), lengths=st.lists(st.integers(2, 16), min_size=1, max_size=3))
def test_paragraphs_are_whole_wherever_columns_and_pages_break(tmp_path_factory, columns, lengths):
    press = Press(columns=columns)
    paragraphs = write_paper(press, lengths=lengths)
    assert texts(press.read(tmp_path_factory.mktemp("breaks"))) == paragraphs


def test_a_paragraph_goes_on_past_a_figure_and_knows_its_pages(tmp_path):
    press = Press().front()
    press.heading("1 Introduction")
    press.paragraph(prose(1))
    text = prose(2, 9)
    press.y = 700
    press.float_next = CAPTIONS[0]
    press.paragraph(text)
    paper = press.read(tmp_path)
    block = next(block for block in paper.blocks if block.text == text)
    assert (block.page_at(0), block.page_at(len(text) - 1)) == (1, 2)
    assert texts(paper, Kind.CAPTION) == CAPTIONS[:1]


def test_boxes_hold_the_text_that_they_stand_for(tmp_path):
    press = Press(columns=2)
    write_paper(press)
    paper = press.read(tmp_path)

    def printed(regions):
        return " ".join(
            word[4] for r in regions for word in press.pdf[r.page - 1].get_text("words", clip=r.bbox)
        )

    assert printed(paper.abstract_regions) == ABSTRACT
    for block in paper.blocks:
        if block.kind in (Kind.HEADING, Kind.PARAGRAPH, Kind.CAPTION):
            assert printed(block.regions) == block.text
    assert [printed(entry.regions) for entry in paper.references] == [
        f"[{entry.label}] {entry.raw}" for entry in paper.references
    ]


def test_the_text_refers_to_sections_floats_and_formulas(tmp_path):
    press = Press().front()
    press.heading("1 Introduction")
    press.paragraph(f"{prose(1, 3)} Section 2 explains Figure 1 by Eq. (1), and Table 4 is missing.")
    press.y += 10
    press.figure(CAPTIONS[0])
    press.heading("2 Method")
    press.paragraph(f"{prose(2, 3)} The count is")
    press.formula("n = p + q", 1)
    press.text(f"where both terms are small. {prose(3, 2)}")
    paper = press.read(tmp_path)
    block = paper.blocks[1]
    assert marked(block, block.cross_references) == ["Section 2", "Figure 1", "Eq. (1)", "Table 4"]
    targets = [paper.blocks[mention.target] for mention in block.cross_references[:3]]
    assert [(t.kind, t.label) for t in targets] == [
        (Kind.HEADING, "2"),
        (Kind.FIGURE, "1"),
        (Kind.FORMULA, "1"),
    ]
    assert block.cross_references[3].target is None


@pytest.mark.parametrize(
    ("label", "markers"),
    [
        ("[{}] ", (" [1]", " [2, 3]", " [3–5]")),
        ("{}. ", (" (1)", " (2, 3)", " (3-5)")),
        ("{}. ", ("^{1}", "^{2,3}", "^{3–5}")),
        (
            "",
            (
                " (Smith et al., 2015)",
                " (Jones et al. 2017; Garcia et al. 2019)",
                " (Garcia et al., 2019; Okafor et al., 2020; Tanaka et al., 2021)",
            ),
        ),
    ],
    ids=["brackets", "parentheses", "superscripts", "author and year"],
)
def test_every_style_of_citation_finds_its_entries(label, markers, tmp_path):
    press = Press().front()
    press.heading("Introduction")
    for seed, marker in enumerate(markers):
        press.paragraph(f"{prose(seed, 3)} Others have seen this before{marker}. {prose(seed, 2)}")
    press.references(label)
    assert [block.cites for block in press.read(tmp_path).blocks[1:]] == [[0], [1, 2], [2, 3, 4]]


def test_an_appendix_after_the_references_is_text_again(tmp_path):
    press = Press(columns=2)
    paragraphs = write_paper(press)
    for heading in "A Proofs", "A.1 The first bound", "B Further results":
        press.heading(heading)
        press.paragraph(prose(heading[:3].strip()))
    paper = press.read(tmp_path)
    headings = [(block.label, block.level) for block in paper.blocks if block.kind is Kind.HEADING]
    assert headings[-3:] == [("A", 1), ("A.1", 2), ("B", 1)]
    assert len(texts(paper)) == len(paragraphs) + 3
    assert len(paper.references) == len(WORKS)


@pytest.mark.parametrize("label", ["[{}] ", ""])
def test_short_web_references_are_entries_of_their_own(label, tmp_path):
    press = Press().front()
    press.heading("1 Introduction")
    press.paragraph(prose(1))
    press.references(label, more=["Keras. https://keras.io", "Graph tools. www.example.org/graphs"])
    urls = [entry.url for entry in press.read(tmp_path).references]
    assert urls == [None] * len(WORKS) + ["https://keras.io", "www.example.org/graphs"]


@pytest.mark.parametrize(
    ("printed", "authors"),
    [
        ("Anonymous Author(s)", ()),
        ("Anonymous authors", ()),
        ("Anonymous CVPR submission", ()),
        ("Ada Author^{1,*}, Ben Writer^{2} and Cy Third^{1}", AUTHORS),
        ("Ada Author, Senior Member, IEEE, Ben Writer, and Cy Third, Fellow, IEEE", AUTHORS),
        ("Ada Author, PhD; Ben Writer, MD; Cy Third, MSc", AUTHORS),
        ("ADA AUTHOR · BEN WRITER · CY THIRD", AUTHORS),
        ("J¨urgen M¨uller and Ren´e van der Berg", ("Jürgen Müller", "René van der Berg")),
    ],
)
def test_authors_are_names_and_nothing_else(printed, authors, tmp_path):
    press = Press().front(printed)
    press.heading("1 Introduction")
    press.paragraph(prose(1))
    assert press.read(tmp_path).authors == authors


def test_ligatures_and_line_end_hyphens_are_undone(tmp_path):
    press = Press().front()
    press.heading("1 Introduction")
    start = "A well-known and efﬁcient count of all the paths in a graph is given by the ﬁrst and simplest"
    press.paragraph(f"{start} esti-\nmator. {start} well-\nknown one. {prose(1, 4)}")
    plain = start.replace("ﬁ", "fi")
    assert texts(press.read(tmp_path)) == [f"{plain} estimator. {plain} well-known one. {prose(1, 4)}"]


def test_a_watermark_is_left_out(tmp_path):
    press = Press()
    paragraphs = write_paper(press)
    with pymupdf.open(press.save(tmp_path / "plain.pdf")) as pdf:
        for page in pdf:
            slant = (pymupdf.Point(150, 500), pymupdf.Matrix(45))
            page.insert_text((150, 500), "For Peer Review", fontsize=50, color=(0.8,) * 3, morph=slant)
            page.insert_text((150, 300), "DRAFT", fontsize=90, color=(0.85,) * 3)
        pdf.save(tmp_path / "marked.pdf")
    paper = read_pdf(tmp_path / "marked.pdf")
    assert (paper.title, texts(paper), paper.hidden_text) == (TITLE, paragraphs, ())


def test_a_thesis_has_its_abstract_late_and_a_new_running_head_in_each_chapter(tmp_path):
    press = Press(size=12, spacing=1.5)
    press.text(TITLE, "tibo", 20, centred=True, before=120)
    press.text("Ada Author", size=14, centred=True, before=40)
    press.text("A thesis submitted for the degree of Doctor of Philosophy", centred=True, before=60)
    for heading, text in ("Declaration", prose(70, 2)), ("Thanks", prose(71, 2)), ("Abstract", ABSTRACT):
        press.new_page()
        press.heading(heading, size=20)
        press.paragraph(text)
    chapters = {1: "Introduction", 2: "Sampling", 3: "Counting"}
    for number, title in chapters.items():
        press.head = None
        press.new_page()
        press.heading(f"{number} {title}", size=20)
        press.head = f"CHAPTER {number}. {title.upper()}{' ' * 20}{len(press.pdf) + 1}"
        press.y = 640
        press.paragraph(prose(number, 12))
    paper = press.read(tmp_path)
    assert (paper.title, paper.authors, paper.abstract) == (TITLE, ("Ada Author",), ABSTRACT)
    assert texts(paper) == [prose(number, 12) for number in chapters]


def test_a_cover_sheet_is_not_the_title_page(tmp_path):
    press = Press()
    press.text("Northfield Research Online", "hebo", 18)
    press.text("This is the accepted manuscript of an article. It may be read for private study.", before=20)
    press.new_page()
    paragraphs = write_paper(press)
    paper = press.read(tmp_path)
    assert (paper.title, paper.authors, paper.abstract, texts(paper)) == (
        TITLE,
        AUTHORS,
        ABSTRACT,
        paragraphs,
    )


def test_a_letter_needs_no_headings(tmp_path):
    press = Press(columns=2).front()
    press.y += 12
    for seed in range(4):
        press.paragraph(f"{prose(seed, 8)} This was known [{seed + 1}].")
    press.y += 20
    press.references(heading=None)
    paper = press.read(tmp_path)
    assert paper.abstract == ABSTRACT
    assert [block.cites for block in paper.blocks] == [[0], [1], [2], [3]]
    assert len(paper.references) == len(WORKS)


def test_a_figure_and_its_caption_may_stand_on_two_pages(tmp_path):
    press = Press().front()
    press.heading("1 Introduction")
    press.paragraph(prose(1, 12))
    press.y += 10
    press.figure("Fig. 1 (See legend on next page.)")
    press.new_page()
    press.text(CAPTIONS[0], size=9)
    press.y += 20
    press.paragraph(prose(2, 12))
    paper = press.read(tmp_path)
    assert (len(texts(paper, Kind.FIGURE)), texts(paper, Kind.CAPTION)) == (1, CAPTIONS[:1])


def test_what_belongs_to_no_block_is_kept_as_loose_text(tmp_path):
    press = Press().front()
    press.text("**Keywords:** walks, counting", size=9, before=6)
    press.heading("1 Introduction")
    press.paragraph(prose(1))
    assert press.read(tmp_path).loose_text.splitlines() == [PLACE, "Keywords: walks, counting"]


def test_a_sentence_goes_on_past_a_note_at_the_foot_of_the_page(tmp_path):
    press = Press().front()
    press.heading("1 Introduction")
    press.paragraph(prose(1, 20))
    press.paragraph(first := f"{prose(2, 4)} The rest of this sentence stands on")
    press.text(prose(3, 4), size=8, before=20)
    press.new_page()
    press.text(second := f"the next page. {prose(4)}")
    assert f"{first} {second}" in texts(press.read(tmp_path))
