"""What every reader promises, whatever its format."""

import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgplatform.document import Kind
from kgplatform.ingest.markup.jats_writer import to_jats
from tests.ingest import one_paper as paper
from tests.ingest.inputs import marked, read, read_clean, write


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats")
    return {name: write(folder / name, content()) for name, content in paper.EVERY_FORMAT.items()}


def assert_well_formed(document):
    assert pickle.loads(pickle.dumps(document)) == document
    hash(document)  # Fails on any mutable part.
    for text in (document.id, document.title, document.abstract, document.venue, *document.authors):
        assert text is None or text == text.strip() != ""
    for work in (document, *document.references):
        assert work.doi is None or (work.doi.startswith("10.") and work.doi == work.doi.lower())
        assert work.year is None or 1500 <= work.year < 2100
    assert document.decision in (None, "accept", "reject", "workshop")
    assert all(review.text.strip() for review in document.reviews)
    for block in document.blocks:
        assert block.text.strip() or block.kind in (Kind.FIGURE, Kind.TABLE, Kind.FORMULA)
        assert (block.level > 0) == (block.kind is Kind.HEADING)
        if block.caption_of is not None:
            assert document.blocks[block.caption_of].kind in (Kind.FIGURE, Kind.TABLE, Kind.FORMULA)
        for marker in (*block.citations, *block.cross_references):
            assert 0 <= marker.start < marker.end <= len(block.text)
        assert all(0 <= index < len(document.references) for index in block.cites)
        for mention in block.cross_references:
            assert mention.target is None or document.blocks[mention.target].kind is mention.kind


def assert_whole_text(document):
    assert [(block.kind, block.text, block.label) for block in document.blocks] == [
        (Kind.HEADING, "1 Introduction", "1"),
        (Kind.PARAGRAPH, paper.OPENING, None),
        (Kind.HEADING, "2 Results", "2"),
        (Kind.PARAGRAPH, paper.RESULT, None),
        (Kind.FIGURE, "", "1"),
        (Kind.CAPTION, paper.CAPTION, None),
    ]
    _, opening, _, result, _, caption = document.blocks
    assert tuple(reference.title for reference in document.references) == paper.CITED
    assert opening.cites == [0, 1]
    assert [text.strip("[]") for text in marked(opening, opening.citations)] == ["1", "2"]
    assert marked(result, result.cross_references) == ["Figure 1"]
    assert result.cross_references[0].target == caption.caption_of == 4


@pytest.mark.parametrize("name", paper.EVERY_FORMAT)
def test_a_file_gives_one_well_formed_document_every_time(files, name):
    [document] = read_clean(files[name])
    assert_well_formed(document)
    assert document.source == str(files[name])
    assert read_clean(files[name]) == [document]


@pytest.mark.parametrize("name", paper.FULL_TEXT | paper.DETAILS)
def test_every_format_gives_the_same_details(files, name):
    [document] = read_clean(files[name])
    assert (document.title, document.authors, document.abstract) == (
        paper.TITLE,
        paper.AUTHORS,
        paper.ABSTRACT,
    )


@pytest.mark.parametrize("name", paper.FULL_TEXT)
def test_every_full_text_gives_the_same_structure_and_keeps_it_as_jats(files, name, tmp_path):
    [document] = read_clean(files[name])
    assert_whole_text(document)
    assert_whole_text(*read_clean(write(tmp_path / "again.xml", to_jats(document))))


@pytest.mark.parametrize("name", paper.EVERY_FORMAT)
@pytest.mark.parametrize("content", [b"", b" \n", bytes(range(256))], ids=["empty", "blank", "binary"])
def test_a_file_without_a_paper_is_an_error_that_names_it(name, content, tmp_path):
    path = write(tmp_path / name, content)
    documents, [error] = read(path)
    assert not documents
    assert error.source == str(path)


@pytest.mark.parametrize("name", paper.EVERY_FORMAT)
@settings(max_examples=25)
@given(start=st.floats(0, 1), length=st.integers(0, 200), patch=st.text('{}[]<>",\n\\@#0a é', max_size=4))
def test_a_damaged_file_gives_errors_or_well_formed_documents(files, name, start, length, patch):
    data = files[name].read_bytes()
    cut = int(start * len(data))
    damaged = data[:cut] + patch.encode() + data[cut + length :]
    documents, _ = read(write(files[name].parent / "damaged" / name, damaged))
    for document in documents:
        assert_well_formed(document)


@pytest.mark.parametrize(
    ("pattern", "papers"),
    [
        ("formats/bibtex", 337),
        ("formats/grobid-tei/[0-9i]*", 8),
        ("formats/jats", 6),
        ("formats/openalex", 7),
        ("formats/s2orc", 8),
        ("formats/semanticscholar", 1258),
        ("asap-iclr2017/*/ICLR_2017_10[034]_*", 3),
        ("iclr2020-abstracts/B1e-kxSKDH.json", 1),
        ("neurips/dev/0*", 2),
        ("pdfs/jose.00143.pdf", 1),
        ("citation-graphs/cora/edges.txt", 1565),
    ],
)
def test_published_files_keep_the_contract(test_data, pattern, papers):
    documents = read_clean(*sorted(test_data.glob(pattern)))
    assert len(documents) == papers
    for document in documents:
        assert_well_formed(document)
