from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from msgspec.structs import replace

from kgplatform.generate.draft import Comment, Draft, Evidence, Finding
from kgplatform.generate.evidence import shortened
from kgplatform.generate.markdown import to_markdown
from kgplatform.generate.recommendation import Recommendation

DRAFT = Draft(
    source="paper.pdf",
    title="Pruning",
    paper_id=None,
    summary=(
        Comment("It prunes.", "fact", (Evidence("We prune.", "Abstract", page=1),)),
        Comment("It is fast.", "fact", (Evidence("It takes 9 ms [3].", "4. Results", 7, 2),)),
    ),
    strengths=(Comment("It is neat.", "opinion", (Evidence("word " * 60 + "end"),)),),
    weaknesses=(),
    questions=(Comment("Why?", "question", ()),),
    findings=(Finding("missing_work", "Not cited.", (Evidence("Walks", paper_id="w1"),)),),
    recommendation=Recommendation("reject", 0.314, ("It rests on little.",)),
    not_checked=("Novelty.",),
)


def test_a_draft_reads_as_a_review_with_evidence_under_each_remark():
    assert [line for line in to_markdown(DRAFT).splitlines() if line] == [
        "# Review of Pruning",
        f"*{DRAFT.notice}*",
        "## Summary",
        "It prunes. It is fast.",
        "- Sentence 1: Abstract, p. 1: “We prune.”",
        "- Sentence 2: 4. Results, p. 2: “It takes 9 ms [3].”",
        "## Strengths",
        "- *Opinion:* It is neat.",
        f"  - “{'word ' * 40}…”",
        "## Weaknesses",
        "The model wrote nothing here that passed the checks.",
        "## Questions",
        "- Why?",
        "## Findings",
        "- Not cited.",
        "  - In the library: “Walks” (w1)",
        "## Recommendation",
        "Reject (estimated probability of acceptance: 31%). It rests on little.",
        "## Not checked",
        "- Novelty.",
    ]


PIECES = [*"\\`*_~$<>[]()!#+-&;:.|= \na1", "12", "<b>", "&amp;", "[x]: y", "](u)", "---", "<a@b.cc>"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).filter(str.strip))
def test_the_words_of_a_paper_stay_text(text):
    fact = Comment(text, "fact", ())
    draft = replace(
        DRAFT, title=text, summary=(fact,), findings=(Finding("k", text, (Evidence(shortened(text)),)),)
    )
    tokens = MarkdownIt().enable(["strikethrough", "table"]).parse(to_markdown(draft))
    plain = [t.children[0].content for t in tokens if [c.type for c in t.children or ()] == ["text"]]
    text = " ".join(text.split())
    assert plain.count(text) == 2
    assert {f"Review of {text}", f"“{text}”"} <= set(plain)
