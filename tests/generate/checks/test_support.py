import pytest


@pytest.mark.parametrize(
    ("sentence", "sources"),
    [
        ("The authors propose a layer that scores each edge by its local degree.", ["We propose"]),
        ("They show that SEA halves the memory of graph transformers.", ["Our layer"]),
        ("SEA outperforms GraphSAGE on citation networks.", ["SEA outperforms"]),
        ("This paper introduces sparse attention for large graphs.", ["We propose"]),
        (
            "The paper proposes Sparse Edge Attention (SEA), which halves the memory of graph transformers.",
            ["We propose", "Our layer"],
        ),
    ],
)
def test_a_summary_sentence_is_tied_to_the_sentences_that_state_it(checker, sentence, sources):
    [comment] = [c for c in checker.comments(summary(sentence))["summary"] if c.text == sentence]
    assert comment.kind == "fact"
    assert [" ".join(evidence.quote.split()[:2]) for evidence in comment.evidence] == sources


@pytest.mark.parametrize(
    "sentence",
    [
        "The authors propose a layer that scores each edge by its global degree.",
        "GraphSAGE outperforms SEA on citation networks.",
        "SEA outperforms GraphSAGE on citation networks by 3.5% and does need node labels.",
        "Citation networks do not need node labels.",
        "Their layer halves the memory (of every node) of graph transformers.",
        "Their layer does not halve the memory of graph transformers.",
        "The proposed method stores the whole adjacency matrix in memory.",
        "The paper proposes Sparse Edge Attention (SEA), which stores the whole adjacency matrix in memory.",
        "SEA outperforms GraphSAGE on link prediction by 3.5%.",
        "The authors clip the memory of each edge.",
    ],
)
def test_the_papers_words_put_together_wrongly_are_refused(checker, sentence):
    assert checker.objection("summary", sentence).check == "unsupported"


@pytest.mark.parametrize(
    "remark",
    [
        "The authors claim that the layer {} the memory of graph transformers, but it may not.",
        "The idea of a layer that {} the memory of graph transformers is interesting.",
        "The method is weak because it {} the memory of graph transformers.",
    ],
)
def test_a_fact_inside_an_opinion_is_checked_too(checker, remark):
    assert checker.keep("weaknesses", remark.format("halves"))
    assert checker.objection("weaknesses", remark.format("doubles")).check == "unsupported"


def test_an_opinion_may_not_bring_together_what_the_paper_keeps_apart(checker):
    assert checker.keep("strengths", "The gradient norm during training is reasonable.")
    assert not checker.keep("strengths", "The gradient norm of the adjacency matrix is reasonable.")


def test_a_ranking_is_a_result_that_the_paper_must_report(checker_with):
    praise = "The method is more efficient."
    assert not checker_with().keep("strengths", praise)
    assert checker_with("Our layer is more efficient.").keep("strengths", praise)


def test_only_the_paper_can_say_what_it_is_limited_to(checker_with):
    complaint = "The method is limited to citation networks."
    assert checker_with().objection("weaknesses", complaint).check == "unsupported"
    assert checker_with("We consider only citation networks.").keep("weaknesses", complaint)


def summary(*sentences):
    return {"summary": sentences, "strengths": [], "weaknesses": [], "questions": []}
