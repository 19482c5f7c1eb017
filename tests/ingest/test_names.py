import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgplatform.ingest.names import given_first, split_authors, surname


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("A.Author, B.C.Writer and D.-E. Scribe", ("A. Author", "B. C. Writer", "D.-E. Scribe")),
        ("Author AB, van der Writer C, et al.", ("A. B. Author", "C. van der Writer")),
        ("Double Author, First Middle; Writer, Second", ("First Middle Double Author", "Second Writer")),
        (
            "One Author, Two Writer and Three Scribe, Four Clerk",
            ("One Author", "Two Writer", "Three Scribe", "Four Clerk"),
        ),
        ("A. Author (Some Place, Some Land) B. Writer (Lab)", ("A. Author", "B. Writer")),
        ("A. Author, Jr., and B. Writer III", ("A. Author Jr.", "B. Writer III")),
        ("First Author*, Second Writer†.", ("First Author", "Second Writer")),
        ("Mononym, A. Author", ("Mononym", "A. Author")),
        ("Anonymous Author(s)", ()),
    ],
)
def test_split_authors(text, names):
    assert split_authors(text) == names


PEOPLE = st.tuples(
    st.sampled_from("ABÉ"), st.sampled_from(["Author", "O'Writer", "van der Scribe", "Clerk-Pen"])
)


@given(
    st.lists(PEOPLE, min_size=1, max_size=5),
    st.sampled_from(["{0}. {1}", "{1}, {0}.", "{1} {0}"]),
    st.sampled_from([", ", "; ", " and ", ", & "]),
)
def test_every_style_gives_the_same_names(people, style, separator):
    names = split_authors(separator.join(style.format(*person) for person in people))
    assert names == tuple(f"{initial}. {family}" for initial, family in people)
    assert [surname(name) for name in names] == [family for _, family in people]


def test_one_name_is_turned_round():
    assert given_first("Author, Jr., First") == "First Author Jr."
    assert given_first("FIRST WU") == "FIRST WU"


def test_a_first_word_is_a_particle_only_in_lower_case():
    assert [surname(name) for name in ("Di Author", "de Author", "A. Author Jr.")] == [
        "Author",
        "de Author",
        "Author",
    ]
