import pytest

from kgplatform.resolve.work import Work
from kgplatform.suggestions.exclusions import may_be_same

TITLE = "Semi-supervised classification with graph convolutional networks"
KNOWN = Work(None, TITLE, ("Thomas N. Kipf", "Max Welling"), 2017, arxiv_id="1609.02907")


@pytest.mark.parametrize(
    ("other", "is_same"),
    [
        (Work(None, "Semisupervised classi cation with graph convolutional network", ("Anon",)), True),
        (
            Work(
                None, "Graph convolutional networks for semi-supervised learning", ("T. Kipf", "M. Welling")
            ),
            True,
        ),
        (Work(None, "Another title", arxiv_id="1609.02907"), True),
        (Work(None, "Graph convolutional networks for semi-supervised learning", ("Q. Li",)), False),
        (Work(None, "Variational graph auto-encoders", ("T. Kipf", "M. Welling")), False),
        (Work(), False),
    ],
)
def test_spellings_and_versions_are_one_work(other, is_same):
    assert may_be_same(KNOWN, other) is may_be_same(other, KNOWN) is is_same
