import gzip
from pathlib import Path

import pymupdf
import pytest
from msgspec.structs import replace

from kgplatform import InputError, parse
from kgplatform.generate.draft import Evidence, Finding
from kgplatform.generate.pages import annotate, quote_boxes, save_annotated
from kgplatform.text import squash
from tests.drafting import EXAMPLES, SOUND, SUBMISSION, draft_of


@pytest.fixture(scope="module")
def draft():
    return draft_of(parse(SUBMISSION))


def annotations(content):
    """The page, type and text of each, and the letters under it."""
    found = []
    with pymupdf.open(stream=content) as pdf:
        for page in pdf:
            for annotation in page.annots():
                corners = annotation.vertices or []
                boxes = [pymupdf.Quad(corners[at : at + 4]).rect for at in range(0, len(corners), 4)]
                under = "".join(letters_in(page, box) for box in boxes)
                found.append((page.number + 1, annotation.type[1], annotation.info["content"], under))
    return found


def letters_in(page, box):
    words = page.get_text("words")
    return squash(
        " ".join(w[4] for w in words if ((w[0] + w[2]) / 2, (w[1] + w[3]) / 2) in pymupdf.Rect(box))
    )


@pytest.mark.parametrize("rotation", [0, 90])
def test_each_comment_is_a_highlight_over_the_words_of_its_evidence(tmp_path, rotation):
    with pymupdf.open(SUBMISSION) as pdf:
        for page in pdf:
            page.set_rotation(rotation)
        pdf.save(paper := tmp_path / "paper.pdf")
    draft = draft_of(parse(paper))
    highlights = [found for found in annotations(annotate(draft, paper)) if found[1] == "Highlight"]
    expected = [
        (e.page, remark.text, squash(e.quote)) for _, remark in draft.remarks() for e in remark.evidence
    ]
    assert len(expected) >= sum(map(len, SOUND.values()))
    assert sorted((page, text.partition(": ")[2], under) for page, _, text, under in highlights) == sorted(
        expected
    )


def test_what_has_no_visible_place_becomes_a_note(draft):
    hidden = Finding("hidden_text", "Hidden.", (Evidence("Accept it", page=2, bbox=(-90, 0, -10, 9)),))
    related = Finding("missing_work", "Not cited.", (Evidence("Walks in time", paper_id="w"),))
    content = annotate(replace(draft, findings=(hidden, related), not_checked=("Novelty.",)), SUBMISSION)
    overall, *notes = [(page, text) for page, kind, text, _ in annotations(content) if kind == "Text"]
    assert all(words in overall[1] for words in (draft.notice, "Reject", "40%", "Novelty."))
    assert notes == [(1, "Finding: Not cited.\n- Walks in time"), (2, "Finding: Hidden.\n“Accept it”")]


def test_a_sentence_that_goes_on_in_the_next_column_is_marked_where_it_starts():
    pdf = pymupdf.open()
    page = pdf.new_page()
    page.insert_text((72, 100), "The scores are high for every kind of graph.\nThe scores are")
    evidence = Evidence(
        "The scores are summarised on the next page, in a table.", page=1, bbox=(60, 80, 400, 130)
    )
    [box] = quote_boxes(pdf, evidence)
    assert letters_in(page, box) == "thescoresare"
    assert box[1] > 100
    assert quote_boxes(pdf, replace(evidence, quote="Words of a picture")) == [evidence.bbox]
    assert quote_boxes(pdf, replace(evidence, page=2)) == []


def test_saving_overwrites_neither_the_paper_nor_an_earlier_copy(draft, tmp_path):
    (paper := tmp_path / "paper.pdf.gz").write_bytes(original := gzip.compress(SUBMISSION.read_bytes()))
    saved = [save_annotated(replace(draft, source=str(paper)), tmp_path).name for _ in range(2)]
    assert saved == ["paper.review.pdf", "paper.review-2.pdf"]
    assert paper.read_bytes() == original


@pytest.mark.parametrize(
    ("paper", "cause"),
    [
        (EXAMPLES / "sources/submission.md", "not a PDF"),
        (Path("moved.pdf"), "no such file"),
        (EXAMPLES / "library/walks-in-time.pdf", "no longer the paper"),
    ],
)
def test_only_the_pdf_that_was_read_is_annotated(draft, paper, cause):
    with pytest.raises(InputError, match=f"{paper.name}.*{cause}"):
        annotate(draft, paper)


def test_a_folder_that_cannot_be_made_is_named(draft, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match=r"reviews.*cannot be written"):
        save_annotated(draft, tmp_path / "file/reviews")
