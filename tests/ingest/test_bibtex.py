import pytest

from kgplatform.ingest.latex import latex_to_text
from tests.ingest.inputs import read, read_clean, write


def test_fields_macros_and_names(tmp_path):
    text = r"""
    Free text, with someone@example.org in it.
    @string{jg = "Journal of "}
    % @article{old, title = {Commented out}}
    @ARTICLE{key,
      TITLE = {{SAT} on Erd{\H{o}}s graphs: 50\% \& more},
      author = {van der Author, First and {Pen, Ink and Co} and B. \"{U}ber and others},
      journal = jg # "Graphs", month = undefinedmacro, year = 2001,
      doi = {https://doi.org/10.1000/A\_B}, eprint = {1701.00001v2},
    }"""
    [document] = read_clean(write(tmp_path / "a.bib", text))
    assert document.id is None
    assert document.title == "SAT on Erdős graphs: 50% & more"
    assert document.authors == ("First van der Author", "Pen, Ink and Co", "B. Über")
    assert (document.venue, document.year) == ("Journal of Graphs", 2001)
    assert (document.doi, document.arxiv_id) == ("10.1000/a_b", "1701.00001")


def test_a_broken_entry_costs_no_other(tmp_path):
    text = "@misc{a, title={One}}\n\n@misc{b,\n title={Open\n@misc{a, title={Two}}\n@misc{c, year=2000}\n"
    documents, errors = read(write(tmp_path / "a.bib", text))
    assert [document.title for document in documents] == ["One", "Two"]
    assert [error.cause[:17] for error in errors] == ["line 3: the entry", "line 6: entry c h"]


@pytest.mark.parametrize(
    "text",
    [
        "@inproceedings{a, title={One}, crossref={V}}\n@proceedings{v, title={Volume}, year=2020}",
        "@proceedings{v, booktitle={Volume}, year=2020}\n@inproceedings{a, title={One}}",
    ],
)
def test_a_paper_takes_its_year_and_venue_from_its_volume(tmp_path, text):
    document = read_clean(write(tmp_path / "a.bib", text))[0]
    assert (document.title, document.venue, document.year) == ("One", "Volume", 2020)


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"{\'E}t\'e~1--2", "Été 1–2"),
        (r"\emph{The} $\alpha$ of 5% & more", "The α of 5% & more"),
        (r"Gro{\ss} \url{http://example.org}", "Groß http://example.org"),
    ],
)
def test_latex(latex, text):
    assert latex_to_text(latex) == text
