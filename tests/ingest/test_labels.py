import pytest

from kgplatform.document import Kind
from kgplatform.ingest.labels import caption_label, entry_label, heading_label, label_key


@pytest.mark.parametrize(
    ("text", "label", "rest", "depth"),
    [
        ("3.1 Setup", "3.1", "Setup", 2),
        ("1.Introduction", "1", "Introduction", 1),
        ("2 | METHODS", "2", "METHODS", 1),
        ("IV. RESULTS", "IV", "RESULTS", 1),
        ("Appendix A: Proofs", "A", "Proofs", 1),
        ("B.2.1 Data", "B.2.1", "Data", 3),
    ],
)
def test_headings(text, label, rest, depth):
    found = heading_label(text)
    assert (found.label, found.rest, found.depth) == (label, rest, depth)


@pytest.mark.parametrize("text", ["Introduction", "A new bound", "3D shapes", "2019 in review", "Appendix"])
def test_headings_without_a_number(text):
    assert heading_label(text) is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Fig. S2. Loss", (Kind.FIGURE, "S2", "Loss", True)),
        ("TABLE IV Results", (Kind.TABLE, "IV", "Results", False)),
        ("Table -1: Counts", (Kind.TABLE, "1", "Counts", True)),
        ("Supplementary Figure 3 | Maps", (Kind.FIGURE, "S3", "Maps", True)),
        ("Scheme 1: Route", (Kind.FIGURE, "Scheme 1", "Route", True)),
        ("Figure 7A-B show", (Kind.FIGURE, "7", "show", False)),
        ("Tablets of stone", None),
    ],
)
def test_captions(text, expected):
    assert caption_label(text) == expected


@pytest.mark.parametrize(
    ("text", "label"),
    [("[12] Entry", "12"), ("12. Entry", "12"), ("(3) Entry", "3"), ("[KB15]Entry", "KB15")],
)
def test_entries(text, label):
    assert entry_label(text) == (label, "Entry")


def test_an_entry_may_open_with_a_number():
    assert entry_label("3GPP. A standard") == (None, "3GPP. A standard")


def test_spellings_of_one_label_meet():
    assert [label_key(label) for label in ("IV", "XIX", "III-B", "A1")] == [
        "4",
        "19",
        "3.2",
        label_key("A.1"),
    ]
    assert label_key("1.1") != label_key("11")
