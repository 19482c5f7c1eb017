from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from kgplatform.document import Block, Document, Kind
from kgplatform.structure import PAPER, primitive_edges


@given(st.lists(st.integers(0, 4), max_size=30))
def test_any_run_of_headings_and_paragraphs_gives_a_tree_with_chains_of_siblings(levels):
    blocks = tuple(Block(Kind.HEADING if level else Kind.PARAGRAPH, "text", level) for level in levels)
    edges = primitive_edges(Document("paper", blocks=blocks))
    parents = {tail: head for head, relation, tail in edges if relation == "PARENT_OF"}
    assert sorted(parents) == list(range(len(blocks)))
    for child, parent in parents.items():
        above = [i for i in range(child) if levels[i] and (not levels[child] or levels[i] < levels[child])]
        assert parent == (above[-1] if above else PAPER)
    leads = [(head, tail) for head, relation, tail in edges if relation == "LEADS"]
    assert all(parents[head] == parents[tail] and head < tail for head, tail in leads)
    assert len(leads) == sum(children - 1 for children in Counter(parents.values()).values())
