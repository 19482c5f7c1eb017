from hypothesis import given, settings
from hypothesis import strategies as st

from kgplatform.document import Block, Document, Kind
from kgplatform.generate.checks.comments import QUOTING, Checker
from kgplatform.generate.draft import SECTIONS


def written(**sections):
    return dict.fromkeys(SECTIONS, ()) | sections


def test_opinions_are_marked_and_each_sentence_points_at_what_it_concerns(checker):
    strengths = [
        "The layer halves the memory of graph transformers.",
        "The experiments are thorough. Clipping the gradient norm is sound.",
        "The paper is well written.",
        "The paper is clear. Table 7 is impressive.",
    ]
    found = checker.comments(written(strengths=strengths))["strengths"]
    assert [(c.kind, [(e.place, e.quote[:10]) for e in c.evidence]) for c in found] == [
        ("fact", [("Abstract", "Our layer ")]),
        ("opinion", [("Abstract", "We evaluat"), ("1 Method", "We clip th")]),
        ("opinion", [("Abstract", "We propose")]),
    ]


def test_a_summary_follows_the_paper_and_quotes_it_where_too_little_passed(checker):
    sentences = ["We evaluate it on three datasets for link prediction.", "It cures every known disease."]
    first, second, third = (c.text for c in checker.comments(written(summary=sentences))["summary"])
    assert first.startswith(f"{QUOTING} “We propose Sparse")
    assert second == f"{QUOTING} “Our layer halves the memory of graph transformers.”"
    assert third == "They evaluate it on three datasets for link prediction."


def test_acknowledgements_are_no_evidence(checker_with):
    checker = checker_with("Acknowledgements. We thank the Acme Foundation for large machines.")
    assert not checker.keep("strengths", "The help of Acme is valuable.")


WORDS = (
    'We propose SEA not , . ? ( ) [ ] " 3.5 Table A-1 C++ é Σ 图 only one dataset such as no which \\ * _ -'
)
TEXTS = st.lists(st.sampled_from([*WORDS.split(), "graph", "edges", "prune", "\n\n"]), max_size=14).map(
    " ".join
)


@settings(max_examples=150)
@given(TEXTS, TEXTS, TEXTS)
def test_whatever_is_written_every_quotation_is_the_papers_own(abstract, body, remark):
    document = Document("p", abstract=abstract, blocks=(Block(Kind.PARAGRAPH, body),))
    for comments in Checker(document).comments(dict.fromkeys(SECTIONS, (remark, body))).values():
        for evidence in (evidence for comment in comments for evidence in comment.evidence):
            assert evidence.quote in " ".join((abstract if evidence.element is None else body).split())
