from hypothesis import given
from hypothesis import strategies as st

from kgplatform.generate.reviewer.openings import common_openings
from kgplatform.generate.reviewer.prompts import point_prompts
from kgplatform.generate.reviewer.selection import Candidate, select
from kgplatform.generate.reviewer.targets import Prompt
from kgplatform.generate.reviewer.wording import Wording, stems

TEXT = "The otter sorter sorts otters. Experiments show that the sorter is fast."
WORDING = Wording(TEXT, frozenset(stems("the is that")))


def chosen(section, *texts, **options):
    return select([Candidate(Prompt(section), text, -1.0) for text in texts], WORDING, **options)[section]


def test_a_refused_sentence_gives_way_to_another():
    texts = ["It sorts beavers in parallel. It needs little memory", "The sorter orders otters by weight."]
    assert chosen("summary", *texts) == ["It sorts beavers in parallel.", texts[1]]
    assert chosen("summary", *texts, keep=lambda section, text: "beaver" not in text) == [texts[1]]


def test_points_in_the_papers_words_come_first_and_stock_endings_go():
    stock, own = "The novelty is limited.", "The sorter is not compared with quicksort."
    assert chosen("weaknesses", stock, f"{own} It is not clear why.") == [own, stock]


def test_what_does_not_suit_a_section_or_a_machine_is_left_out():
    unfit = ["The sorter is fast.", "I do not like the sorter.", "The authors are not aware of sorting."]
    assert chosen("weaknesses", *unfit) == chosen("questions", *unfit) == []


def test_what_is_praised_is_not_also_faulted():
    texts = ["The sorter is a novel idea.", "The novelty is limited.", "The motivation is not clear."]
    sections = ["strengths", "weaknesses", "weaknesses"]
    candidates = [Candidate(Prompt(s), text, -1.0) for s, text in zip(sections, texts, strict=True)]
    assert select(candidates, WORDING)["weaknesses"] == [texts[2]]


@given(st.lists(st.lists(st.sampled_from(TEXT.lower().replace(".", "").split()), min_size=3, max_size=9)))
def test_nothing_is_said_twice(sentences):
    texts = [" ".join(words).capitalize() + "." for words in sentences] * 2
    draft = select([Candidate(Prompt(s), t, -1.0) for t in texts for s in ("summary", "strengths")], WORDING)
    said = draft["summary"] + draft["strengths"]
    assert len(said) == len(set(said))


def test_openings_are_those_that_several_papers_share_and_that_name_their_topic():
    cost = " weaknesses cost long specific: "
    papers = [
        [f"{cost}The paper hides the runtime of {thing}.", f"{cost}The otter overhead is high."]
        for thing in ("otters", "maples")
    ]
    papers[0] += [f"{cost}The runtime is high."] * 2
    common = frozenset(stems("the paper hides runtime overhead is high"))
    assert common_openings(papers, common) == {"weaknesses cost": ("The paper hides the runtime",)}


def test_a_paper_is_asked_only_about_what_it_has():
    prompts = point_prompts(TEXT, WORDING, {"questions cost": ("The cost is", "What is the cost")})
    topics = {prompt.topic for prompt in prompts}
    assert "experiments" in topics
    assert not {"theory", "assumptions"} & topics
    assert {prompt.opening for prompt in prompts} == {"", "What is the cost"}
