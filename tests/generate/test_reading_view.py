import shutil

import pytest

from kgplatform.generate import reading_view as module
from kgplatform.generate.draft import Evidence, Finding
from kgplatform.generate.evidence import entry
from kgplatform.generate.reading_view import original_pdf, reading_view
from kgplatform.ingest.reading import parse
from tests.drafting import EXAMPLES, SUBMISSION, draft_of


@pytest.fixture(scope="module")
def document():
    return parse(SUBMISSION)


@pytest.fixture(scope="module")
def draft(document):
    evidence = (entry(document, len(document.references) - 1), Evidence("Another work", paper_id="other"))
    return draft_of(document, findings=(Finding("uncited_reference", "Never cited.", evidence),))


def test_past_the_limit_only_pages_with_evidence_are_drawn(document, draft, monkeypatch):
    monkeypatch.setattr(module, "MOST_PAGES", 0)
    view = reading_view(draft, document, SUBMISSION.read_bytes())
    marked = {place.page for places in view.places for place in places if place}
    assert {page.number for page in view.pages} == marked
    assert len(marked) < view.page_count


def test_without_the_pdf_each_quotation_is_found_in_the_text(document, draft):
    view = reading_view(draft, document, None)
    *inside, elsewhere = (place for places in view.places for place in places)
    assert elsewhere is None
    assert all(place.quote in view.passages[place.passage].text for place in inside)
    assert {view.passages[place.passage].kind for place in inside} == {"abstract", "paragraph", "reference"}


def test_a_stored_papers_file_is_shown_only_while_it_is_that_paper(tmp_path):
    path = tmp_path / "paper.pdf"
    shutil.copy(SUBMISSION, path)
    document = parse(path)
    assert original_pdf(document) == SUBMISSION.read_bytes()
    shutil.copy(EXAMPLES / "library" / "random-splits.pdf", path)
    assert original_pdf(document) is None
    path.unlink()
    assert original_pdf(document) is None
