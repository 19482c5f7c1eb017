import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from kgplatform.embed.relations.elements import Elements, join
from kgplatform.embed.relations.sampling import Corruption, corrupt, is_stated


@st.composite
def papers(draw):
    kinds = draw(st.lists(st.integers(0, 3), min_size=2, max_size=8))
    node = st.integers(0, len(kinds) - 1)
    triples = draw(st.lists(st.tuples(node, st.integers(0, 3), node), min_size=1, max_size=12))
    return Elements(
        np.zeros((len(kinds), 1)),
        np.array(kinds),
        np.array(triples),
        np.zeros(len(kinds), int),
        np.zeros((1, 1)),
    )


@given(st.lists(papers(), min_size=1, max_size=3), st.sampled_from(Corruption), st.integers(0, 99))
def test_usable_false_triples_are_false_and_as_near_as_promised(several, how, seed):
    elements = join(several)
    true = elements.triples
    false, usable = corrupt(elements, true, how, np.random.default_rng(seed))

    stated = {*map(tuple, true)}
    assert is_stated(elements, true).all()
    assert usable.tolist() == [(h, r, t) not in stated and h != t for h, r, t in false]
    assert (false[:, 1] == true[:, 1]).all()
    if how is not Corruption.RANDOM:
        assert ((false != true).sum(axis=1) <= 1).all()
    if how in (Corruption.SAME_PAPER, Corruption.SAME_PAPER_AND_KIND):
        assert (elements.papers[false[:, ::2]] == elements.papers[true[:, ::2]]).all()
    if how is Corruption.SAME_PAPER_AND_KIND:
        assert (elements.kinds[false[:, ::2]] == elements.kinds[true[:, ::2]]).all()
