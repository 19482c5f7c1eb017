import csv
import json

import networkx
import pybtex.database
import pytest
from lxml import etree
from typer.testing import CliRunner

from kgplatform.cli.main import app
from kgplatform.cypher.store import store_documents
from kgplatform.document import Document
from kgplatform.errors import KgpError
from kgplatform.export.choices import TableName
from tests.ingest.inputs import read
from tests.papers import ADAM
from tests.small_library import TITLES

ODD = Document(
    "odd.json",
    id="odd\x01",
    title='=HYPERLINK("x") <b>&amp; 50% of \\input{secret} }{ $a_b^2$ #1 ~ Müller \x0b BERT',
    authors=("@Research and Development", "Ünal Çelik"),
    venue="Proceedings of X",
    year=2020,
    doi="10.1000/a_b",
)


@pytest.fixture(scope="module")
def export(small, tmp_path_factory):
    store_documents(small, [ODD])
    folder = tmp_path_factory.mktemp("export")

    def run(kind, name, *options):
        arguments = ["export", kind, str(folder / name), "--json", *options]
        return folder / name, json.loads(CliRunner().invoke(app, arguments, catch_exceptions=False).stdout)

    return run


def test_graphml_reads_back_whatever_the_titles_hold(export):
    file, counts = export("graphml", "citations.graphml")
    network = networkx.read_graphml(file)
    assert (len(network), network.number_of_edges()) == (counts["nodes"], counts["edges"]) == (8, 8)
    assert network.nodes["a"].items() >= {"year": 2022, "has_text": True, "label": TITLES["a"]}.items()
    assert network.nodes["odd�"]["title"] == ODD.title.replace("\x0b", "�")


def test_parallel_edges_have_ids_of_their_own(export):
    file, counts = export("graphml", "concepts.graphml", "--network", "concepts")
    assert len({edge.get("id") for edge in etree.parse(file).iter("{*}edge")}) == counts["edges"] == 19


@pytest.mark.parametrize("table", TableName)
def test_every_table_has_rows_and_no_formula(export, table):
    file, counts = export("csv", f"{table}.csv", "--table", table)
    with file.open(encoding="utf-8-sig", newline="") as stream:
        _, *rows = csv.reader(stream)
    assert len(rows) == counts["rows"] > 0
    assert not any(cell.startswith(("=", "@")) for row in rows for cell in row)


def test_the_papers_and_citations_tables_can_be_ingested_again(export):
    papers = {document.id: document for document in read(export("csv", "papers.csv")[0])[0]}
    assert (papers["d"].title, papers["d"].doi) == (TITLES["d"], "10.1000/d")
    assert papers["d"].authors == ("First Author", "Second Writer")
    lists, _ = read(export("csv", "citations.csv", "--table", "citations", "--no-cited")[0])
    assert {(d.id, r.id) for d in lists for r in d.references} == {("b", "a"), ("c", "b")}


def test_bibtex_holds_text_and_never_commands(export):
    file, counts = export("bibtex", "library.bib")
    entries = pybtex.database.parse_file(file).entries
    assert len(entries) == counts["entries"] == 8
    assert entries["kingma2015adam"].fields["title"] == ADAM.title
    assert entries["tang2015line"].fields["title"].startswith("{LINE:} Large")
    escaped = r"50\% of {\textbackslash}input{\textbraceleft}secret{\textbraceright} {\textbraceright}"
    assert escaped in file.read_text(encoding="utf-8")
    [odd] = [document for document in read(file)[0] if document.doi == ODD.doi]
    assert (odd.authors, odd.venue, odd.year) == (ODD.authors, ODD.venue, ODD.year)
    assert odd.title.startswith('=HYPERLINK("x") <b>&amp; 50% of \\input')


def test_a_failure_leaves_the_old_file(export):
    file, _ = export("bibtex", "one.bib", "--paper", "a")
    before = file.read_text()
    with pytest.raises(KgpError, match="no stored paper"):
        export("bibtex", "one.bib", "--paper", "nothing like it")
    assert file.read_text() == before
    with pytest.raises(KgpError, match=r"cannot write .*No such file"):
        export("csv", "missing/papers.csv")
