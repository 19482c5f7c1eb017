import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgplatform.ingest.identifiers import find_arxiv_id, find_doi, find_year, public_ids


@pytest.mark.parametrize(
    ("text", "doi"),
    [
        ("https://doi.org/10.1000/XYZ.", "10.1000/xyz"),
        ("(doi:10.1000/S01(05)1-X).", "10.1000/s01(05)1-x"),
        ("doi.org/10.1000%2Fa", "10.1000/a"),
        (r"10.1000/a\_b", "10.1000/a_b"),
        ("[10.1000/a](https://doi.org/10.1000/a)", "10.1000/a"),
        ("10.1000/.", None),
        ("page 110.1000/2", None),
    ],
)
def test_doi(text, doi):
    assert find_doi(text) == doi


@given(st.text("aB1./()[]<>;- ", max_size=12))
def test_a_found_doi_is_already_normal(tail):
    doi = find_doi(f"10.1000/{tail}")
    assert find_doi(doi) == doi


@pytest.mark.parametrize(
    ("text", "arxiv_id"),
    [
        ("arXiv preprint arXiv:1701.00001v3, 2017", "1701.00001"),
        ("CoRR, abs/1701.00001", "1701.00001"),
        ("https://arxiv.org/pdf/1701.00001.pdf", "1701.00001"),
        ("10.48550/arXiv.1701.00001", "1701.00001"),
        ("1701.00001v2", "1701.00001"),
        ("math.AG/0101001", "math/0101001"),
        ("[hep-th/9901001]", "hep-th/9901001"),
        ("10.1109/CVPR.2011.59953", None),
    ],
)
def test_arxiv_id(text, arxiv_id):
    assert find_arxiv_id(text) == arxiv_id


@pytest.mark.parametrize(
    ("text", "year"),
    [
        (2017, 2017),
        ("2017.0", 2017),
        ("4.3.2017", 2017),
        ("Conf_2017", 2017),
        ("1701.00001", None),
        (None, None),
    ],
)
def test_year(text, year):
    assert find_year(text) == year


def test_an_own_id_may_spell_out_a_public_one():
    assert public_ids("hep-th/9901001") == (None, "hep-th/9901001", ())
    assert public_ids("https://openalex.org/W123456") == (None, None, ("openalex:W123456",))
    assert public_ids("W1") == public_ids("12") == (None, None, ())
