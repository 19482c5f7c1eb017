import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgplatform.document import Kind
from kgplatform.errors import InputError
from kgplatform.ingest.markdown import read_markdown
from kgplatform.text import squash

NOUGAT = r"""# Sorting Pebbles with

Shallow Streams

 Jane Doe\({}^{1}\)

Example University

jane@example.org

&Richard Roe

Example Institute

###### Abstract

We sort pebbles.

## 1 Introduction

Streams sort _small_ pebbles [1] into

Figure 1: A stream.

piles, as Figure 1 and Table 1 show. See Section 2.1 and Eq. (1).

## 2 Method

### Piles

\[a=b\] (1)

\begin{table}
\begin{tabular}{l|c} \hline Size & Count \\ \hline Small & **3** \\ \hline \end{tabular}
\end{table}
Table 1: Counts [2].

## References

* [1] Jane Doe. Pebbles in slow water. In _Proceedings of Rivers

* 2019_, pages 1-9, 2019.
* [2] Richard Roe. Counting small stones. _Journal of Rivers_, 4(2):1-9, 2020.

## Appendix A Proofs

All is proved.
"""

DOCLING = """## Sorting Pebbles with Shallow Streams

Jane Doe 1 and Richard Roe 2

1 Example University

Abstract. We sort pebbles.

Keywords: pebbles

## 1 Introduction

Streams sort small pebbles [1] into

Figure 1: A stream.

<!-- image -->

piles, as Figure 1 and Table 1 show. See Section 2.1 and Eq. (1).

## 2 Method

## 2.1 Piles

$$a=b$$

(1)

Table 1: Counts [2].

| Size  | Count |
|-------|-------|
| Small | 3     |

## References

1. Doe, J.: Pebbles in slow water. In: Proceedings of Rivers &amp; Lakes. pp. 1-9 (2019)
2. Roe, R.: Counting small stones. Journal of Rivers 4 (2), 1-9 (2020)

## A Proofs

All is proved.
"""

MARKER = r"""# **Sorting Pebbles with Shallow Streams**

Jane Doe Example University jane@example.org

### Richard Roe<sup>2</sup>

# Abstract

*We sort pebbles.*

### <span id="page-0-0"></span>1. Introduction

Streams sort *small* pebbles [\[1\]](#page-2-0) into

![](_page_0_Figure_1.jpeg)

<span id="page-0-1"></span>Figure 1: A stream.

piles, as Figure [1](#page-0-1) and Table [1](#page-1-0) show. See Section 2.1 and Eq. [\(1\)](#page-1-1).

# 2. Method

# 2.1. Piles

$$
a=b\tag{1}
$$

| Size | Count |
| --- | --- |
| Small | 3 |

Table 1: Counts [2].

# References

- <span id="page-2-0"></span>[1] J. Doe. Pebbles in slow

water. In *Proceedings of Rivers*, 2019.

- [2] R. Roe. Counting small stones. *Journal of Rivers*, 4(2):1–9, 2020.

# A. Proofs

All is proved.
"""


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("markdown") / "paper.md"

    def read_text(text):
        path.write_text(text, encoding="utf-8")
        return read_markdown(path)

    return read_text


def paragraphs(document):
    return [block.text for block in document.blocks if block.kind is Kind.PARAGRAPH]


@pytest.mark.parametrize("text", [NOUGAT, DOCLING, MARKER], ids=["nougat", "docling", "marker"])
def test_each_converter_gives_the_same_paper(read, text):
    paper = read(text)
    assert paper.title == "Sorting Pebbles with Shallow Streams"
    assert paper.authors == ("Jane Doe", "Richard Roe")
    assert paper.abstract == "We sort pebbles."
    assert [(b.kind, b.level, b.label, b.caption_of) for b in paper.blocks] == [
        ("heading", 1, "1", None),
        ("paragraph", 0, None, None),
        ("figure", 0, "1", None),
        ("caption", 0, None, 2),
        ("heading", 1, "2", None),
        ("heading", 2, "2.1", None),
        ("formula", 0, "1", None),
        ("table", 0, "1", None),
        ("caption", 0, None, 7),
        ("heading", 1, "A", None),
        ("paragraph", 0, None, None),
    ]
    first = paper.blocks[1]
    assert first.text.startswith("Streams sort small pebbles [1] into piles, as Figure 1 and Table 1 show.")
    assert [mention.target for mention in first.cross_references] == [2, 7, 5, 6]
    assert (first.cites, paper.blocks[8].cites) == ([0], [1])
    assert paper.blocks[7].text == "Size | Count\nSmall | 3"
    assert [(r.label, r.title, r.year) for r in paper.references] == [
        ("1", "Pebbles in slow water", 2019),
        ("2", "Counting small stones", 2020),
    ]


def test_an_anonymous_block_gives_no_authors_and_no_paragraphs(read):
    paper = read(
        "Pebbles\n\nAnonymous Author(s)\n\nAffiliation\n\nAddress\n\nemail\n\n## 1 Introduction\n\nText."
    )
    assert (paper.title, paper.authors, paragraphs(paper)) == ("Pebbles", (), ["Text."])


def test_notes_about_authors_stay_out_of_the_body(read):
    paper = read(
        "# T\n\n## 1 Introduction\n\nText.\n\nFootnote 1: Corresponding author.\n\n"
        "Footnote 2: The corresponding Hits@5."
    )
    assert paragraphs(paper) == ["Text.", "Footnote 2: The corresponding Hits@5."]


@pytest.mark.parametrize(
    "text", ["Pebbles in slow water\nsort.\n\nSand does not.", "# T\n\nSand does not.\n\n## More\n\nText."]
)
def test_a_file_with_little_structure_keeps_its_text(read, text):
    assert "Sand does not." in paragraphs(read(text))


def test_a_closing_summary_is_not_the_abstract(read):
    prose = "The stream carried the pebbles past the mill. " * 6
    paper = read(f"---\ntitle: Pebbles\n---\n## Sand\n\n{prose}\n\n{prose}\n\n## Summary\n\nIt did.")
    assert (paper.title, paper.abstract, len(paper.blocks)) == ("Pebbles", None, 5)


def test_a_fence_closed_on_a_line_of_code_does_not_swallow_the_paper(read):
    paper = read("# T\n\n## 1 Introduction\n\n```\n1: a\n\n2: b ```\n\nAfter.\n\n```\nnever closed\n\nLast.")
    assert paragraphs(paper) == ["1: a 2: b", "After.", "never closed", "Last."]


def test_a_caption_run_into_a_paragraph_and_a_paragraph_that_opens_like_one(read):
    paper = read("# T\n\n## 1 Introduction\n\nFigure 1 shows sand.Figure 1: Sand.")
    assert [block.kind for block in paper.blocks] == ["heading", "paragraph", "figure", "caption"]


def test_natbib_keys_are_labels_and_the_text_may_still_cite_by_number(read):
    paper = read(
        "# T\n\n## 1 Introduction\n\nSee [2].\n\n## References\n\n"
        "* Doe et al. (2019a) J. Doe, P. Poe, and R. Roe. Pebbles in slow water. In _Rivers_, 2019a.\n"
        "* Roe [2020] R. Roe. Counting small stones. In _Rivers_, 2020.\n\nProofs\n\nAll is proved."
    )
    assert [(r.label, r.raw[:6]) for r in paper.references] == [
        ("Doe et al. 2019a", "J. Doe"),
        ("Roe 2020", "R. Roe"),
    ]
    assert paper.blocks[1].cites == [1]
    assert paragraphs(paper)[-1] == "All is proved."


def test_a_page_that_the_converter_lost_is_reported(read):
    (warning,) = read("# T\n\n## 1 Introduction\n\nText.\n\n[MISSING_PAGE_FAIL:3]\n").warnings
    assert "MISSING_PAGE_FAIL:3" in warning


def test_a_file_of_markup_alone_is_refused(read):
    with pytest.raises(InputError, match="no text"):
        read("<!-- nothing -->\n\n---\n")


LINES = [line for text in (NOUGAT, DOCLING, MARKER) for line in text.split("\n")] + [
    "```",
    "$$",
    "\\[",
    "<table>",
    "#",
    "* ",
]


@given(st.lists(st.sampled_from(LINES), max_size=20))
def test_any_order_of_lines_gives_a_consistent_document(read, lines):
    paper = read("\n".join(["# Title", *lines]))
    for block in paper.blocks:
        assert (block.level >= 1) == (block.kind is Kind.HEADING)
        assert block.caption_of is None or paper.blocks[block.caption_of].kind in (Kind.FIGURE, Kind.TABLE)
        assert all(mention.end <= len(block.text) for mention in block.citations + block.cross_references)


def test_real_nougat_papers_agree_with_their_records(test_data):
    files = sorted((test_data / "neurips" / "dev").glob("*.md"))[:40]
    papers = [read_markdown(file) for file in files]
    titles = [json.loads(file.with_suffix(".json").read_text())["title"] for file in files]
    assert sum(squash(p.title or "") == squash(title) for p, title in zip(papers, titles, strict=True)) >= 34
    assert not any("name@example.org" in block.text for paper in papers for block in paper.blocks[:3])
    references = [reference for paper in papers for reference in paper.references]
    assert sum(reference.title is not None for reference in references) > 0.98 * len(references) > 1000
