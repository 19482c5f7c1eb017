import pytest

from kgplatform.document import Block, Document, Kind, Reference
from kgplatform.ingest.linking import link

BODY = (
    Block(Kind.HEADING, "1 Introduction", 1, "1"),
    Block(Kind.HEADING, "2 Materials and Methods", 1, "2"),
    *(Block(Kind.HEADING, f"2.{n} Part", 2, f"2.{n}") for n in (1, 2, 3)),
    *(Block(Kind.FIGURE, "", label=label) for label in ("1", "2", "3", "4", "Scheme 1")),
    *(Block(Kind.TABLE, "", label=label) for label in ("I", "II")),
    *(Block(Kind.FORMULA, "x", label=label) for label in ("1", "2", "3a")),
)
APPENDIX = (Block(Kind.HEADING, "A Proofs", 1, "A"), Block(Kind.HEADING, "A.1 Lemmas", 2, "A.1"))


def named(text, others=BODY, kind=Kind.PARAGRAPH):
    """The kind and label of each target, with "?" after a label that has none."""
    references = (Reference("Doe, J. (2020).", authors=("J. Doe",), year=2020, label="1"),)
    blocks = link(Document("test", blocks=(*others, Block(kind, text)), references=references)).blocks
    return ", ".join(
        f"{m.kind} {m.label}?" if m.target is None else f"{m.kind} {blocks[m.target].label}"
        for m in blocks[-1].cross_references
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Fig. 1 and Table II", "figure 1, table II"),
        ("(Figs. 1a, b and 3C–E)", "figure 1, figure 3"),
        ("Figures 2–4", "figure 2, figure 3, figure 4"),
        ("Figure 1(a) and (b), figure2", "figure 1, figure 2"),
        ("Tables 1 and 2", "table I, table II"),
        ("Scheme 1 but not graph 2", "figure Scheme 1"),
        ("Sections 2.1-2.3 and §1.", "heading 2.1, heading 2.2, heading 2.3, heading 1"),
        ("Eqs. (1) and (3)", "formula 1, formula 3a"),
        ("Substituting (1) into (2) gives it.", "formula 1, formula 2"),
        ("Two reasons: (1) speed and (2) cost.", ""),
        ("(see Materials and Methods)", "heading 2"),
        ("In Figure 1, 3 models fail, as in Figure 2 and 4% of runs.", "figure 1, figure 2"),
        ("We configure 2 stable 1 runs.", ""),
        ("Figure 9 and Section 7", "figure 9?, heading 7?"),
    ],
)
def test_mentions(text, expected):
    assert named(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "as in [1, Table 2]",
        "Figure 2 of [1]",
        "Figure 9 in Doe (2020)",
        "(Doe, 2020, Fig. 3)",
        "their Fig. 3",
        "the heat equation [1]",
        "Supplementary Fig. 2",
        "Table S1",
        "Figure 2 in the Supplementary Material",
        "Appendix B",
    ],
)
def test_other_works_and_separate_supplements_are_left_out(text):
    assert named(text) == ""


def test_a_paper_with_an_appendix_is_held_to_it():
    assert named("Appendix A.1 and App. B", BODY + APPENDIX) == "heading A.1, heading B?"


def test_numbering_goes_on_in_an_appendix_that_was_cut_off():
    assert named("Appendix B has Figure 9.") == ""


def test_lettered_subsections_of_roman_sections():
    headings = (Block(Kind.HEADING, "II. METHOD", 1, "II"), Block(Kind.HEADING, "A. Data", 2, "A"))
    assert named("Section II-A of Section II", headings) == "heading A, heading II"


def test_a_caption_does_not_refer_to_itself():
    assert named("Figure 1: As Figure 2, but smaller.", kind=Kind.CAPTION) == "figure 2"


def test_a_raised_citation_is_not_part_of_a_label():
    blocks = (Block(Kind.TABLE, "", label="1"), Block(Kind.PARAGRAPH, "It is in Table 1.1 Next."))
    document = link(Document("test", blocks=blocks, references=(Reference(label="1"),)), {1: [(17, 18)]})
    assert [m.target for m in document.blocks[1].cross_references] == [0]
