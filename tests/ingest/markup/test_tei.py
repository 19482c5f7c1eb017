from tests.ingest.inputs import marked, read, read_clean, write


def tei(tmp_path, body="", back=""):
    return write(
        tmp_path / "a.tei.xml", f"<TEI><teiHeader/><text><body>{body}</body><back>{back}</back></text></TEI>"
    )


def test_levels_come_from_numbers_or_names(tmp_path):
    heads = {
        "Methods": "",
        "A Simple Bound": "",
        "Results": "2.",
        "Sizes": "2.1.",
        "Run-in": "",
        "Funding": "",
    }
    body = "".join(f'<div><head n="{number}">{title}</head></div>' for title, number in heads.items())
    [document] = read_clean(tei(tmp_path, body))
    assert [block.level for block in document.blocks] == [1, 2, 1, 2, 3, 1]
    assert [block.label for block in document.blocks] == [None, None, "2", "2.1", None, None]


def test_a_printed_number_beats_grobids_guess(tmp_path):
    figure = '<figure type="table" xml:id="t{0}"><head>Table {0}:</head><figDesc>Sizes.</figDesc></figure>'
    text = '<div><p><s>One.</s><s>See Table <ref target="#t1">2</ref>.</s></p></div>'
    [document] = read_clean(tei(tmp_path, text + figure.format(1) + figure.format(2)))
    paragraph = document.blocks[0]
    assert paragraph.text == "One. See Table 2."
    assert marked(paragraph, paragraph.cross_references) == ["Table 2"]
    assert document.blocks[paragraph.cross_references[0].target].label == "2"


def test_bibliography(tmp_path):
    back = """<div type="references"><listBibl><biblStruct><analytic><title>Chapter</title>
    <idno type="DOI">10.1000/A</idno></analytic><monogr><title level="m">Proceedings</title>
    <imprint><date when="2001-02-03"/></imprint></monogr></biblStruct>
    <biblStruct><monogr><title level="m">Report</title><idno type="arXiv">arXiv:1701.00001v1[cs.LG]</idno>
    <author><persName><forename>A</forename><surname>Author</surname></persName></author></monogr>
    <note type="raw_reference">[7] As printed.</note></biblStruct></listBibl></div>"""
    chapter, report = read_clean(tei(tmp_path, back=back))[0].references
    assert (chapter.raw, chapter.doi) == ("Chapter. Proceedings. 2001.", "10.1000/a")
    assert (report.title, report.authors, report.arxiv_id) == ("Report", ("A. Author",), "1701.00001")
    assert (report.label, report.raw) == ("7", "As printed.")


def test_a_failed_conversion_is_an_error(tmp_path):
    documents, [error] = read(tei(tmp_path))
    assert not documents
    assert "no title, text or references" in error.cause
