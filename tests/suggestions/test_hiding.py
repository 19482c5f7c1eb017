from hypothesis import given, settings
from hypothesis import strategies as st

from kgplatform.subgraph import Subgraph
from kgplatform.suggestions.hiding import FOLDS, hide_references
from tests.suggestions.fields import submission, works


@settings(max_examples=25)
@given(st.integers(1, 30), st.integers(0, 99))
def test_the_folds_hide_each_entry_once_and_leave_no_marker(count, seed):
    document = submission(works("graphs", range(count)))
    whole = Subgraph(document, None, tuple(map(str, range(count))))
    all_hidden = []
    for fold in range(FOLDS):
        rest, hidden = hide_references(whole, fold, seed)
        all_hidden += hidden
        assert abs(len(hidden) - count / FOLDS) < 1
        assert rest.document.references == tuple(document.references[int(id)] for id in rest.cited_ids)
        block = rest.document.blocks[1]
        assert not any(f"[{int(id) + 1}]" in block.text for id in hidden)
        assert [block.text[c.start : c.end] for c in block.citations] == [
            f"[{int(rest.cited_ids[c.reference]) + 1}]" for c in block.citations
        ]
    assert sorted(all_hidden) == sorted(whole.cited_ids)
