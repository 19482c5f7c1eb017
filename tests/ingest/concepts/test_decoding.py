import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from kgplatform.ingest.concepts.annotation import ENTITY_TYPES, RELATION_TYPES, Annotation, Mention
from kgplatform.ingest.concepts.beliefs import certain_beliefs
from kgplatform.ingest.concepts.decoding import decode
from kgplatform.ingest.concepts.evaluation import LookUp
from kgplatform.ingest.concepts.scoring import Score, score
from tests.ingest.concepts.marked import example


@given(
    st.lists(st.sampled_from(ENTITY_TYPES), min_size=4, max_size=4),
    st.permutations(range(4)),
    st.sampled_from(RELATION_TYPES),
)
def test_an_annotation_survives_the_round_trip(types, order, relation):
    text = " and ".join(f"«{kind}:some name»" for kind in types)
    gold = example(text, [(order[0], relation, order[1])], [order[1:]])
    scores = score([decode(certain_beliefs(gold))], [gold.annotation])
    assert [result.f1 for result in scores.values()] == [100] * 4


def test_of_overlapping_doubtful_spans_the_likelier_wins():
    spans = Annotation([Mention((0, 1), "Task"), Mention((1, 1), "Task")])
    beliefs = certain_beliefs(example("word alignment")._replace(annotation=spans))
    beliefs.entities[:, :2] = np.array([[0.4, 0.6], [0.45, 0.55]])
    assert [mention.span for mention in decode(beliefs).mentions] == [(0, 1)]


def test_scores_need_the_exact_span_type_and_direction():
    gold = example("«Method:A b» aids «Task:c» and «Task:d»", [(0, "USED_FOR", 1), (0, "USED_FOR", 2)])
    found = example("«Task:A b» aids «Task:c» «Task:and d»", [(0, "USED_FOR", 1)])
    scores = score([found.annotation], [gold.annotation])
    assert scores["entities"] == Score(100 / 3, 100 / 3, 100 / 3)
    assert scores["relations"] == Score(100, 50, 200 / 3)
    assert scores["typed relations"].f1 == 0
    backward = example("«Method:A b» aids «Task:c» and d", [(1, "USED_FOR", 0)])
    assert score([backward.annotation], [gold.annotation])["relations"].f1 == 0


def test_the_look_up_repeats_what_it_saw():
    seen = example("«Task:Parsing» with «Method:beam search» works.", [(1, "USED_FOR", 0)])
    new = example("We try «Task:parsing» with «Method:beam search» and pruning.", [(1, "USED_FOR", 0)])
    scores = score([LookUp([seen]).annotate(new.passage)], [new.annotation])
    assert scores["entities"].f1 == scores["relations"].f1 == 100
