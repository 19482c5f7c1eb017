import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from kgplatform.cypher.graph import connect
from kgplatform.cypher.local.server import LocalServer

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """Keeps every test away from the user's own library and server.

    KGP_TEST_HOME names a scratch home whose server stays up between runs.
    """
    kept = os.environ.get("KGP_TEST_HOME")
    folder = Path(kept) if kept else tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for name in ("NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE"):
            patch.delenv(name, raising=False)
        patch.setenv("KGP_HOME", str(folder))
        yield folder
    if not kept:
        LocalServer(folder).stop()


@pytest.fixture
def graph(home):
    """An empty graph in the real Neo4j of the test home, with no trained models."""
    shutil.rmtree(home / "models", ignore_errors=True)
    with connect(home) as graph:
        graph.write("MATCH (n) WHERE NOT n:KgpSchema DETACH DELETE n")
        yield graph


@pytest.fixture(scope="session")
def kgp():
    """Runs the command as a user would, and returns the finished process."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "kgplatform", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, encoding="utf-8", **options)

    return run


@pytest.fixture(scope="session")
def test_data():
    if not (folder := os.environ.get("KGP_TEST_DATA")):
        pytest.skip("KGP_TEST_DATA names no folder of public data")
    return Path(folder)
