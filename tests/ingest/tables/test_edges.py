import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.ingest.inputs import read, read_clean, write


def edges(documents):
    return [(document.id, reference.id) for document in documents for reference in document.references]


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n3 007\n1 3\n1 2",
        "1\t2\n\n3\t007\n1\t3\n",
        "  1   2\n3\t007  \n1 3\n",
        "1,2,1.0\n3,007,0.5\n1,3,1\n",
        "1 2 {}\n3 007 {'weight': 2}\n1 3 {}\n",
        "1.0,2.0\n3.0,007\n1.0,3.0\n",
        "# Directed graph, 4 nodes\n# FromNodeId\tToNodeId\n1 2\n3 007\n1 3\n",
        "Our list of citations\n\n1;2\n3;007\n1;3\n",
        "citing cited\n1 2\n3 007\n1 3\n",
        "Year;Cited;Citing\n2000;2;1\n;;\n2001;007;3\nYear;Cited;Citing\n;3;1\n",
        '"Source","Target"\r\n"1","2"\r\n"3","007"\r\n"1","3"\r\n',
        "id,cites\n1,2\n3,007\n1,3\n",
    ],
)
def test_one_graph_in_many_spellings(tmp_path, text):
    assert edges(read_clean(write(tmp_path / "a.txt", text))) == [("1", "2"), ("1", "3"), ("3", "007")]


IDS = st.from_regex(r"[a-z]{0,3}[/._-]?[0-9]{2,4}", fullmatch=True)


@given(st.lists(st.tuples(IDS, IDS), min_size=1, max_size=12), st.sampled_from(" \t,;"), st.booleans())
def test_every_edge_is_read_once(tmp_path_factory, pairs, separator, has_header):
    rows = [("citing", "cited")] * has_header + pairs
    path = write(tmp_path_factory.getbasetemp() / "edges.csv", "\n".join(map(separator.join, rows)))
    assert sorted(edges(read_clean(path))) == sorted(set(pairs))


def test_linqs_files_name_the_cited_paper_first(tmp_path):
    assert edges(read_clean(write(tmp_path / "cora.cites", "1\t2\n"))) == [("2", "1")]


def test_bad_lines_are_named_and_the_rest_is_read(tmp_path):
    documents, errors = read(write(tmp_path / "a.csv", "NaN,9\n1,2\n3,\n4,5\n6,7,eight\n1,4\n2,4\n"))
    assert len(edges(documents)) == 4
    assert [error.cause[:6] for error in errors] == ["line 1", "line 3", "line 5"]


def test_unknown_headings_are_not_guessed_at(tmp_path):
    documents, [error] = read(write(tmp_path / "a.csv", "older,newer\n1,2\n3,4\n"))
    assert not documents
    assert "call the columns citing and cited" in error.cause


def test_public_ids_are_recognised(tmp_path):
    [document] = read_clean(write(tmp_path / "a.txt", "hep-th/9901001 10.1000/A\n"))
    assert document.arxiv_id == "hep-th/9901001"
    assert (document.references[0].id, document.references[0].doi) == ("10.1000/A", "10.1000/a")
