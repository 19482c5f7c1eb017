import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgplatform.ingest.names import surname
from kgplatform.ingest.references import parse_reference
from kgplatform.ingest.references.features import tokens_of

TITLE = "Sorting pebbles by colour in shallow streams"


@pytest.mark.parametrize(
    "style",
    [
        "Jane Doe and Richard Roe. {}. In Proceedings of the Conference on Rivers, pages 1-9, 2019.",
        "Jane Doe and Richard Roe. 2019. {}. Journal of Rivers, 4(2):1–9.",
        "Doe, J., & Roe, R. (2019). {}. Journal of Rivers, 4(2), 1–9.",
        "Doe J, Roe R. {}. J River Res. 2019;4(2):1-9.",
        "Doe J, Roe R (2019) {}. J River Res 4:1–9",
        "Doe J, Roe R. 2019 {}. J. River Res. 4, 1–9.",
        "J. Doe and R. Roe, “{},” IEEE Trans. Rivers, vol. 4, no. 2, pp. 1–9, 2019.",
        "J. Doe, R. Roe, {}, J. River Res. 4 (2019) 1–9.",
        "Doe, J., Roe, R.: {}. In: Advances in Rivers. pp. 1–9. Springer (2019)",
        "Doe, J.; Roe, R. {}. J. River Res. 2019, 4, 1–9.",
        "J. Doe and R. Roe (2019){}. In ICML, pp. 1-9.",
        "Jane Doe and Richard Roe. {}, 2019.",
    ],
)
def test_common_styles(style):
    reference = parse_reference(style.format(TITLE), "7")
    assert reference.title == TITLE
    assert [surname(name) for name in reference.authors] == ["Doe", "Roe"]
    assert (reference.year, reference.label, reference.raw) == (2019, "7", style.format(TITLE))


def test_an_entry_without_a_title_is_given_none():
    reference = parse_reference("J. Doe and R. Roe, Phys. Rev. Lett. 12, 345 (1999).")
    assert (reference.title, reference.venue, reference.year) == (None, "Phys. Rev. Lett", 1999)


def test_a_question_keeps_its_mark_and_a_year_in_the_title_is_not_the_date():
    reference = parse_reference(
        "Jane Doe. Did the flood of 1953 move pebbles? arXiv preprint arXiv:2101.00001v2, 2021."
    )
    assert reference.title == "Did the flood of 1953 move pebbles?"
    assert (reference.year, reference.arxiv_id) == (2021, "2101.00001")


@pytest.mark.parametrize(
    ("raw", "title"),
    [
        ("Jane Doe. Pebblesort. https://example.org/ pebbles/sort, 2020.", "Pebblesort"),
        (
            "Pebble sorting toolkit. https://example. org/pebbles/sort. Accessed: 2020-05-01.",
            "Pebble sorting toolkit",
        ),
        ("https://example.org/pebbles/sort", None),
    ],
)
def test_web_references(raw, title):
    reference = parse_reference(raw)
    assert (reference.title, reference.url) == (title, "https://example.org/pebbles/sort")


@pytest.mark.parametrize(
    "printed", ["doi: 10.1000/abc.123", "https: //doi.org/10. 1000/abc. 123", "doi:10.1000/ abc.123. 2020."]
)
def test_a_doi_cut_by_a_line_break(printed):
    assert parse_reference(f"Doe J. {TITLE}. J River Res. 2019;4:1-9. {printed}").doi == "10.1000/abc.123"


@given(st.text(max_size=80))
def test_any_text_is_read_and_the_title_comes_from_it(raw):
    reference = parse_reference(raw)
    assert reference.raw == " ".join(raw.split())
    assert "".join((reference.title or "").split()) in "".join(raw.split())


@given(st.text("aB1.,;:()?”[]", min_size=1, max_size=20))
def test_tokens_lose_nothing(word):
    assert "".join(token.text for token in tokens_of(word)) == word


def test_a_count_of_further_authors_is_not_the_title():
    authors = "Jane Doe, Richard Roe, Mary Major, John Stiles, " * 5
    reference = parse_reference(f"{authors}and 49 others. 2023b. {TITLE}. Preprint, arXiv:2307.00001.")
    assert (reference.title, reference.year) == (TITLE, 2023)
