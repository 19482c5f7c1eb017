import pytest
from starlette.datastructures import Headers
from typer.testing import CliRunner

from kgplatform.cli.main import app
from kgplatform.errors import KgpError
from kgplatform.service.access import Access
from tests.service.serving import serving

TOKEN = "a-token-for-these-tests"


def status(access, path="/api/search", **headers):
    refusal = access.refusal(
        path, Headers({name.replace("_", "-"): value for name, value in headers.items()})
    )
    return refusal.status_code if refusal else 200


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:8000", "127.0.0.1:1", "[::1]:8000"])
def test_loopback_is_served_under_its_usual_names(host):
    assert status(Access(), host=host, origin=f"http://{host}") == 200


@pytest.mark.parametrize("host", ["", "other.example", "localhost.other.example", "192.0.2.1", "[::1"])
@pytest.mark.parametrize("path", ["/", "/api/health"])
def test_another_host_name_is_refused(host, path):
    assert status(Access(), path, host=host) == 400


@pytest.mark.parametrize(
    "header",
    [
        {"origin": "http://other.example"},
        {"origin": "null"},
        {"origin": "http://localhost:3000"},
        {"sec_fetch_site": "cross-site"},
        {"sec_fetch_site": "same-site"},
    ],
)
def test_another_site_may_link_to_the_page_but_not_call_the_api(header):
    assert status(Access(), host="localhost:8000", **header) == 403
    assert status(Access(), "/", host="localhost:8000", **header) == 200


def test_with_a_token_addresses_and_listed_names_are_served():
    access = Access("0.0.0.0", TOKEN, ("Papers.example",))
    login = {"authorization": f"Bearer {TOKEN}"}
    assert status(access, host="192.0.2.1:8000", **login) == 200
    assert status(access, host="papers.example", origin="https://papers.example", **login) == 200
    assert status(access, host="other.example", **login) == 400


@pytest.mark.parametrize(
    "settings",
    [
        {"host": "0.0.0.0"},
        {"host": "::"},
        {"host": ""},
        {"names": ("papers.example",)},
        {"token": "short"},
        {"token": "long enough, but with spaces"},
    ],
)
def test_it_does_not_start_open_to_others_without_a_good_token(settings):
    with pytest.raises(KgpError, match="KGP_TOKEN"):
        Access(**settings)


def test_the_command_says_why_it_does_not_start(service):
    open_to_all = CliRunner().invoke(app, ["serve", "--host", "0.0.0.0"], env={"KGP_TOKEN": ""})
    assert "set KGP_TOKEN" in str(open_to_all.exception)
    taken = CliRunner().invoke(app, ["serve", "--port", str(service.base_url.port)], env={"KGP_TOKEN": ""})
    assert "already in use" in str(taken.exception)


def test_every_operation_but_health_needs_the_token(library):
    with serving(token=TOKEN) as client:
        for path, methods in client.get("/openapi.json").json()["paths"].items():
            for method in methods:
                assert client.request(method, path).status_code == (200 if path == "/api/health" else 401)
        for given, expected in {
            f"Bearer {TOKEN}": 200,
            f"Bearer {TOKEN}x": 401,
            TOKEN: 401,
            "é": 401,
        }.items():
            answer = client.get("/api/papers", headers={"Authorization": given.encode()})
            assert answer.status_code == expected


def test_the_running_service_applies_the_checks_and_sets_its_policy(service):
    assert service.get("/api/health", headers={"Host": "other.example"}).status_code == 400
    assert service.post("/api/drafts", headers={"Origin": "http://other.example"}).status_code == 403
    assert "default-src 'none'" in service.get("/").headers["Content-Security-Policy"]
    assert service.get("/api/health").headers["Cache-Control"] == "no-store"
