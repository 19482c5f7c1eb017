import pytest

from kgplatform.ingest import values


@pytest.mark.parametrize(
    ("decision", "spellings"),
    [
        ("accept", ["Accept (Poster)", "ORAL", "Spotlight", True, "yes", 1]),
        ("reject", ["Reject", "Desk rejected", "Not accepted", False, "0"]),
        ("workshop", ["Invite to Workshop Track"]),
        (None, ["Withdrawn", "", None]),
    ],
)
def test_decision(decision, spellings):
    assert set(map(values.decision, spellings)) == {decision}


def test_rating():
    assert list(map(values.rating, ["8: Top 50%", 6, "3,5", "Accept", None])) == [8, 6, 3.5, None, None]


def test_count():
    assert set(map(values.count, ["1234", "1,234", "1.234", "1 234", "1234.0", "1.234E+03"])) == {1234}
    assert set(map(values.count, ["12.5", "-1", "many"])) == {None}


def test_only_a_publishers_tags_are_markup():
    assert values.without_markup("<i>In vivo</i> R&amp;D for a<b and c>d") == "In vivo R&D for a<b and c>d"
