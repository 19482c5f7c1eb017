import pytest

from kgplatform.enrich.openalex import OpenAlex, Stopped
from tests.enrich.mock_openalex import KEY, work


def found(keys):
    return [record for _, records in OpenAlex().by_identifiers(keys) for record in records]


def test_many_identifiers_go_in_few_requests_within_the_limits(server):
    dois = [f"10.1000/{n}" for n in range(150)] + [f"10.1000/{'<long>' * 20}{n}" for n in range(50)]
    server.works = [work(n, "A title", "An Author", 2020, doi) for n, doi in enumerate(dois)]
    assert [record.doi for record in found([f"doi:{doi}" for doi in dois])] == dois
    assert len(server.requests) <= 6
    assert set(server.keys) == {KEY}
    assert KEY not in "".join(server.requests)


def test_further_pages_are_read_and_no_empty_one(server):
    server.works = [work(n, "A title", "An Author", 2020, f"10.1000/{n % 100}") for n in range(130)]
    assert len(found([f"doi:10.1000/{n}" for n in range(100)])) == 130
    assert len(server.requests) == 2


def test_punctuation_is_never_taken_for_syntax(server):
    server.works = [work(1, "Cats AND (NOT) dogs, really?", "An Author", 2020, "10.1000/a,b|c")]
    assert [record.doi for record in found(["doi:10.1000/a,b|c", "doi:10.1000/un,known"])] == [
        "10.1000/a,b|c"
    ]
    assert len(OpenAlex().by_title(server.works[0]["title"])) == 1
    assert OpenAlex().by_title("数据 " * 2000) == []


def test_passing_faults_are_waited_out(server):
    server.works = [work(1, "A title", "An Author", 2020)]
    server.faults = [429, 500, None, 403, 503]
    assert len(found(["openalex:W1"])) == 1


@pytest.mark.parametrize(
    ("state", "requests", "message"),
    [
        ({"credits": 9}, 1, "budget is spent; it is renewed in 12.0 hours"),
        ({"faults": [500] * 9}, 6, "answered 500"),
        ({"faults": [None] * 9}, 6, "cannot reach OpenAlex"),
        ({"faults": [400]}, 1, "answered 400"),
        ({"faults": [200]}, 1, "does not answer as OpenAlex does"),
    ],
)
def test_a_lasting_fault_is_named(server, state, requests, message):
    vars(server).update(state)
    with pytest.raises(Stopped, match=message):
        OpenAlex().by_title("A title")
    assert len(server.requests) == requests


def test_a_wrong_key_is_named_but_not_printed(server, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", "wrong-key")
    with pytest.raises(Stopped, match="refused the key") as raised:
        OpenAlex().by_title("A title")
    assert "wrong-key" not in str(raised.value)
