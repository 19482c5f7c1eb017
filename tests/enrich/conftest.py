import threading

import pytest

from tests.enrich.mock_openalex import KEY, MockOpenAlex


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """Every test here talks to this mock, and none to OpenAlex."""
    with MockOpenAlex() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("OPENALEX_URL", server.address)
        monkeypatch.setenv("OPENALEX_API_KEY", KEY)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr("kgplatform.enrich.openalex._FIRST_WAIT_SECONDS", 0.001)
        yield server
        server.shutdown()
