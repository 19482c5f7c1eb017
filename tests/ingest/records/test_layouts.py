import pytest

from kgplatform.document import Kind, Review
from tests.ingest.inputs import marked, read_clean, write


@pytest.fixture
def documents_of(tmp_path):
    return lambda record: read_clean(write(tmp_path / "x1.json", record))


def test_openalex(documents_of):
    work = {
        "id": "https://openalex.org/W1",
        "doi": "https://doi.org/10.1000/A",
        "display_name": "<i>One</i>",
        "publication_year": 2020,
        "primary_location": {"source": {"display_name": "Journal"}},
        "locations": [{"landing_page_url": "http://arxiv.org/abs/2001.00001"}],
        "referenced_works": ["https://openalex.org/W2"],
        "cited_by_count": 0,
    }
    [document] = documents_of({"meta": {}, "results": [work]})
    assert (document.id, document.external_ids, document.title) == (None, ("openalex:W1",), "One")
    assert (document.doi, document.arxiv_id) == ("10.1000/a", "2001.00001")
    assert (document.year, document.venue, document.citation_count) == (2020, "Journal", 0)
    assert document.references[0].external_ids == ("openalex:W2",)


def test_semantic_scholar_gives_edges_in_both_directions(documents_of):
    paper, citing = documents_of(
        {
            "paperId": "a",
            "externalIds": {"DOI": "10.1000/A", "CorpusId": 7},
            "references": [{"paperId": None, "title": "Older"}, {"paperId": None}],
            "citations": [{"paperId": "c", "title": "Newer"}],
        }
    )
    assert (paper.external_ids, paper.doi) == (("s2:a", "s2corpus:7"), "10.1000/a")
    assert [reference.title for reference in paper.references] == ["Older"]
    assert (citing.title, citing.references[0].external_ids) == ("Newer", paper.external_ids)


PARSE = {
    "body_text": [
        {
            "section": "Results",
            "text": "See (Table 2) and [1].",
            "cite_spans": [
                {"start": 18, "end": 21, "ref_id": "BIBREF0"},
                {"start": 5, "end": 99, "ref_id": "BIBREF0"},
            ],
            "ref_spans": [{"start": 4, "end": 13, "ref_id": "TABREF0"}],
        },
        {"section": "Results", "text": "EQUATION", "eq_spans": [{"raw_str": "a = b", "eq_num": "(3)"}]},
    ],
    "bib_entries": {"BIBREF0": {"title": "Cited", "links": "9", "other_ids": {"DOI": ["10.1000/B"]}}},
    "ref_entries": {"TABREF0": {"type": "table", "text": "Sizes."}},
}


@pytest.mark.parametrize(
    "layout", [PARSE, {"grobid_parse": PARSE, "latex_parse": None}, {"pdf_parse": PARSE}]
)
def test_s2orc_releases(documents_of, layout):
    [document] = documents_of({"paper_id": "12", **layout})
    _, paragraph, table, caption, formula = document.blocks
    assert document.external_ids == ("s2corpus:12",)
    assert marked(paragraph, paragraph.citations) == ["[1]"]
    assert (paragraph.cross_references[0].target, table.label, caption.text) == (2, "2", "Sizes.")
    assert (formula.kind, formula.text, formula.label) == (Kind.FORMULA, "a = b", "3")
    assert (document.references[0].doi, document.references[0].external_ids) == ("10.1000/b", ("s2corpus:9",))


def test_s2orc_metadata_cites_by_id(documents_of):
    [document] = documents_of(
        {"paper_id": "12", "title": "One", "abstract": "Text.", "outbound_citations": ["9"]}
    )
    assert (document.abstract, document.references[0].external_ids) == ("Text.", ("s2corpus:9",))


def test_science_parse_text_is_mended(documents_of):
    text = (
        "As Author (2016) has shown, a page may break a\nUnder review as a conference paper at ICLR 2017\n"
        "sentence in two. See Equation 1.\na = b + c (1)"
    )
    sections = [{"heading": None, "text": "The abstract."}, {"heading": "2.1 SETUP", "text": text}]
    references = [{"title": "Cited", "author": ["A. Author"], "year": 2016, "venue": "arXiv:1601.00001,"}]
    paper = {"abstractText": "The abstract.", "sections": sections, "references": references}
    [document] = documents_of({"metadata": paper})
    heading, paragraph, _ = document.blocks
    assert (document.id, heading.level, heading.label) == ("x1", 2, "2.1")
    assert paragraph.text == "As Author (2016) has shown, a page may break a sentence in two. See Equation 1."
    assert (paragraph.cites, paragraph.cross_references[0].target) == ([0], 2)
    assert document.references[0].arxiv_id == "1601.00001"


def test_peerread_with_a_meta_review(documents_of):
    reviews = [
        {"comments": "Weak.", "RECOMMENDATION": "3", "IS_META_REVIEW": False},
        {"comments": "No.", "RECOMMENDATION": "Reject", "IS_META_REVIEW": True},
    ]
    [document] = documents_of({"id": "p", "conference": "NeurIPS 2023", "reviews": reviews})
    assert (document.id, document.venue, document.year, document.decision) == ("p", "NeurIPS", 2023, "reject")
    assert document.reviews == (Review("Weak.", 3), Review("No.", None, True))


def test_peerread_discussions_keep_only_their_reviews(documents_of):
    posts = [
        {"comments": "Good.", "IS_META_REVIEW": True},
        {"comments": "Accepted.", "TITLE": "Committee final decision", "OTHER_KEYS": "chairs"},
        {"comments": "A question.", "OTHER_KEYS": "(anonymous)"},
        {"comments": "Good.", "RECOMMENDATION": 8, "OTHER_KEYS": "Reviewer1"},
    ]
    [document] = documents_of({"accepted": True, "reviews": posts * 2})
    assert document.reviews == (Review("Accepted.", None, True), Review("Good.", 8))


def test_a_record_without_id_or_title_is_named_after_its_file(documents_of):
    reviews = [{"recommendation": 1, "comments": "Official Blind Review #2\nPoor."}, {"comments": ""}]
    [document] = documents_of({"abstract": "Text.", "verdict": "Accept", "year": 2020, "reviews": reviews})
    assert (document.id, document.decision, document.reviews) == ("x1", "accept", (Review("Poor.", 1),))
