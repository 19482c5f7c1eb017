import pytest

from kgplatform.document import Kind, Review
from tests.ingest.inputs import marked, read, read_clean, write

ENTRIES = "".join(
    f'<ref id="r{n}"><label>{n}.</label><element-citation><source>Book {n}</source></element-citation></ref>'
    for n in range(1, 6)
)


def article(body="", meta="", entries=ENTRIES, rest=""):
    front = f"<front><article-meta>{meta}</article-meta></front>"
    return f"<article>{front}<body>{body}</body><back><ref-list>{entries}</ref-list></back>{rest}</article>"


@pytest.fixture
def document_of(tmp_path):
    return lambda **parts: read_clean(write(tmp_path / "a.xml", article(**parts)))[0]


def test_front_matter(document_of):
    document = document_of(
        meta="""<article-id pub-id-type="doi">10.1000/A</article-id>
        <article-id pub-id-type="pmid">5</article-id>
        <title-group><article-title>On <italic>x</italic><xref ref-type="fn">*</xref></article-title>
        </title-group>
        <contrib-group>
        <contrib><name><surname>Author</surname><given-names>AB</given-names></name></contrib>
        <contrib contrib-type="editor"><name><surname>Editor</surname></name></contrib>
        <contrib><collab>The Group<contrib-group><contrib><name><surname>Member</surname></name></contrib>
        </contrib-group></collab></contrib></contrib-group>
        <pub-date><year>2021</year></pub-date><pub-date><year>2020</year></pub-date>
        <abstract abstract-type="teaser"><p>Teaser.</p></abstract>
        <abstract><sec><title>Aim</title><p>To count.</p></sec></abstract>"""
    )
    assert (document.title, document.authors) == ("On x", ("A. B. Author", "The Group"))
    assert (document.abstract, document.year) == ("Aim: To count.", 2020)
    assert (document.doi, document.external_ids) == ("10.1000/a", ("pmid:5",))


@pytest.mark.parametrize(
    ("markers", "cites"),
    [
        ('[<xref rid="r2">2</xref>–<xref rid="r4">4</xref>]', [1, 2, 3]),
        ('[<xref rid="r2">2</xref>]–[<xref rid="r4">4</xref>]', [1, 2, 3]),
        ('<sup><xref rid="r2">2-4</xref></sup>', [1, 2, 3]),
        ('<xref rid="r2 r4">2,4</xref>', [1, 3]),
        ('<xref rid="r2">2</xref>, <xref rid="r4">4</xref>', [1, 3]),
        ('<xref rid="r2">Author 2001</xref> - <xref rid="r4">Writer 2002</xref>', [1, 3]),
    ],
)
def test_ranges_cite_every_entry(document_of, markers, cites):
    assert document_of(body=f"<p>As in {markers}.</p>").blocks[0].cites == cites


def test_brackets_that_the_publisher_did_not_mark_cite_nothing(document_of):
    document = document_of(body='<p>See <xref rid="r1">[1]</xref>.</p><p>Values in [2, 3].</p>')
    assert [block.cites for block in document.blocks] == [[0], []]


def test_blocks_inside_a_paragraph(document_of):
    document = document_of(
        body=r"""<sec><title>A Simple Bound</title><sec><title>Proof</title>
        <p>By <xref rid="e"> (1)</xref> and <table-wrap id="t"><label>Table 2.</label>
        <caption><p>Sizes.</p></caption>
        <table><tr><td>a</td><td><xref rid="r1">1</xref></td></tr>
        <tr><td>b</td><td>c</td></tr></table></table-wrap>
        <xref rid="t">the table</xref><fn><p>Note.</p></fn>,
        <disp-formula id="e"><label>(1)</label><tex-math>\documentclass{minimal}
        \begin{document}$$a = b$$\end{document}</tex-math></disp-formula> holds.</p></sec></sec>"""
    )
    assert [(block.kind, block.text, block.level, block.label) for block in document.blocks] == [
        (Kind.HEADING, "A Simple Bound", 1, None),
        (Kind.HEADING, "Proof", 2, None),
        (Kind.PARAGRAPH, "By (1) and the table,", 0, None),
        (Kind.FORMULA, "a = b", 0, "1"),
        (Kind.PARAGRAPH, "holds.", 0, None),
        (Kind.TABLE, "a | 1\nb | c", 0, "2"),
        (Kind.CAPTION, "Table 2. Sizes.", 0, None),
    ]
    paragraph = document.blocks[2]
    assert marked(paragraph, paragraph.cross_references) == ["(1)", "the table"]
    assert [mention.target for mention in paragraph.cross_references] == [3, 5]
    assert document.blocks[5].cites == [0]


def test_a_float_kept_apart_follows_its_first_mention(document_of):
    document = document_of(
        body='<p>See <xref rid="g">Fig. 2</xref>.</p><p>More.</p>',
        rest='<floats-group><fig id="f"><label>Fig. 1</label></fig>'
        '<fig id="g"><label>Fig. 2</label></fig></floats-group>',
    )
    assert [block.label for block in document.blocks] == [None, "2", None, "1"]


def test_tagged_and_untagged_entries(document_of):
    tagged, untagged = document_of(
        entries="""<ref><mixed-citation><person-group><name><surname>Author</surname><given-names>A</given-names>
        </name></person-group><person-group person-group-type="editor"><name><surname>Editor</surname></name>
        </person-group> (<year>2001a</year>) <article-title>One</article-title>.
        <source>Journal</source></mixed-citation></ref>
        <ref><mixed-citation>B. Writer. Counting paths in graphs.
        Journal of Graphs, 3:1-9, 2002.</mixed-citation></ref>"""
    ).references
    assert (tagged.authors, tagged.year, tagged.title, tagged.venue) == (
        ("A. Author",),
        2001,
        "One",
        "Journal",
    )
    assert tagged.raw == "Author A Editor (2001a) One. Journal"
    assert (untagged.title, untagged.year) == ("Counting paths in graphs", 2002)


def test_reports_are_reviews_and_not_text(document_of):
    part = '<sub-article article-type="{}"><body><p>{}</p></body></sub-article>'
    document = document_of(rest=part.format("reviewer-report", "Sound.") + part.format("reply", "Thanks."))
    assert (document.reviews, document.blocks) == ((Review("Sound."),), ())


def test_a_set_of_articles(tmp_path):
    assert len(read_clean(write(tmp_path / "a.xml", f'<set xmlns="urn:x">{article() * 2}</set>'))) == 2


def test_no_entity_of_the_file_is_expanded(tmp_path):
    other = write(tmp_path / "other.txt", "private")
    dtd = write(tmp_path / "a.dtd", '<!ENTITY loaded "private">')
    entities = f'<!ENTITY file SYSTEM "{other.as_uri()}"><!ENTITY own "private">'
    text = f'<!DOCTYPE article SYSTEM "{dtd.as_uri()}" [{entities}]>' + article(
        "<p>&file; &own; &loaded; 1&ndash;2</p>"
    )
    [document] = read_clean(write(tmp_path / "a.xml", text))
    assert document.blocks[0].text == "&file; &own; &loaded; 1–2"


@pytest.mark.parametrize("tag", ["sec", "list", "bold"])
def test_nesting_is_read_up_to_the_limit_and_refused_past_it(tmp_path, tag):
    def nested(depth):
        opening, closing = f"<{tag}>" * depth, f"</{tag}>" * depth
        body = f"<p>{opening}Text.{closing}</p>" if tag == "bold" else f"{opening}<p>Text.</p>{closing}"
        return read(write(tmp_path / "a.xml", article(body)))

    assert nested(250)[0][0].blocks[0].text == "Text."
    assert "depth" in nested(300)[1][0].cause
