import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.ingest.inputs import read, read_clean, write


@pytest.mark.parametrize(
    "text",
    [
        'id,title,authors,year,citation_count\np1,"One, two","A. Author, B. Writer",2017,1234\n',
        "Paper ID;Title;Author(s);Date;Cited by\np1;One, two;Author, A., Writer, B.;04.03.2017;1.234\n",
        "Title\tID\tAuthors\tYear\tCites\tNotes\n One, two \tp1\tAuthor A|Writer B\t2017.0\t1,234\n",
        "sep=;\nOur papers, by year\n;;\n;id;title;authors;year;citations\n;;\n"
        "0;p1;One, two;['A. Author', 'B. Writer'];2017;1234\n",
        "id, title, authors, year, citations\n"
        'p1, "One,\ntwo", A. Author and B. Writer, 2017, 1234\nTotal,,,,1234\n',
    ],
)
def test_one_table_in_many_spellings(tmp_path, text):
    [document] = read_clean(write(tmp_path / "a.csv", text))
    assert (document.id, document.title, document.authors) == ("p1", "One, two", ("A. Author", "B. Writer"))
    assert (document.year, document.citation_count, document.warnings) == (2017, 1234, ())


TITLES = st.text('ab é,;"\t\n#|', max_size=12).map("T{}x".format)


@given(st.lists(TITLES, min_size=1, max_size=5), st.sampled_from(",;\t|"))
def test_whatever_a_csv_writer_wrote_is_read_back(tmp_path_factory, titles, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("id", "title"), *enumerate(titles)])
    documents = read_clean(write(tmp_path_factory.getbasetemp() / "papers.csv", text.getvalue()))
    assert [document.title for document in documents] == [" ".join(title.split()) for title in titles]


def test_bad_rows_are_named_and_the_rest_is_read(tmp_path):
    rows = [
        '1,"Two\nlines",2000',
        '2,"Open,2000',
        "3,Next,2000",
        '4,"Quoted",2000',
        "5,One, two,2000",
        ",,2000",
    ]
    documents, errors = read(
        write(tmp_path / "a.csv", "\n".join(["id,title,year", *rows, '6,"Q" and A,2000']))
    )
    assert [document.title for document in documents] == ["Two lines", "Next", "Quoted", "Q and A"]
    assert [error.cause[:18] for error in errors] == [
        "line 4: a quoted c",
        "line 7: 4 cells un",
        "line 8: the row ha",
    ]


def test_an_unreadable_cell_is_a_warning_and_a_missing_one_is_not(tmp_path):
    [document] = read_clean(write(tmp_path / "a.csv", "title,year,doi\nOne,01/02/03,n/a\n"))
    assert document.year is None
    assert document.warnings == ("line 2: cannot read '01/02/03' as the year; left out",)


def test_ids_decisions_and_references(tmp_path):
    text = "id,authors,decision,references\nhep-th/9901001,A. Auth\\'{o}r,Accept (Oral),a1; a2\n"
    [document] = read_clean(write(tmp_path / "a.csv", text))
    assert (document.arxiv_id, document.authors, document.decision) == (
        "hep-th/9901001",
        ("A. Authór",),
        "accept",
    )
    assert [reference.id for reference in document.references] == ["a1", "a2"]


def test_authors_as_a_json_list(tmp_path):
    [document] = read_clean(
        write(tmp_path / "a.tsv", 'title\tauthors\nOne\t["\\u00c9crivain, A.", "B. Writer"]\n')
    )
    assert document.authors == ("A. Écrivain", "B. Writer")
