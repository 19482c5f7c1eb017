import json
import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from kgplatform.cypher.local import jars
from kgplatform.cypher.local.java import SUPPORTED_VERSIONS, find_java, major_version
from kgplatform.cypher.local.server import LocalServer
from kgplatform.errors import KgpError


def test_two_commands_at_once_share_one_private_server_that_keeps_its_graph(kgp, tmp_path, monkeypatch):
    home = tmp_path / "a home with ümlauts"
    monkeypatch.setenv("KGP_HOME", str(home))
    server = LocalServer(home)
    assert json.loads(kgp("db", "status", "--json").stdout)["running"] is False
    try:
        with ThreadPoolExecutor(2) as pool:
            results = list(pool.map(lambda _: kgp("query", "--write", "CREATE (:Note)"), range(2)))
        assert [result.returncode for result in results] == [0, 0], results
        assert sum("Starting Neo4j" in result.stderr for result in results) == 1

        status = json.loads(kgp("db", "status", "--json").stdout)
        sockets = server.process().net_connections()
        listening = [s.laddr for s in sockets if s.status == psutil.CONN_LISTEN]
        assert [f"bolt://{a.ip.removeprefix('::ffff:')}:{a.port}" for a in listening] == [status["uri"]]
        assert status["uri"].startswith("bolt://127.0.0.1:")
        assert status["password"] not in " ".join(server.process().cmdline())
        if os.name == "posix":
            assert stat.S_IMODE(server.password_file.stat().st_mode) == 0o600
        reporting = kgp(
            "query", "--json", "SHOW SETTINGS YIELD name, value WHERE name =~ '.*(telemetry|usage_report).*'"
        )
        assert {row["value"] for row in json.loads(reporting.stdout)} == {"false"}

        assert kgp("db", "stop").stdout == "Neo4j stopped.\n"
        assert server.process() is None
        assert json.loads(kgp("query", "--json", "MATCH (n:Note) RETURN count(n) AS n").stdout) == [{"n": 2}]
    finally:
        server.stop()


def test_stop_leaves_alone_a_process_that_took_over_the_number(tmp_path):
    server = LocalServer(tmp_path)
    server.folder.mkdir()
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        (server.folder / "launch.json").write_text(json.dumps({"pid": bystander.pid, "port": 1}))
        assert server.stop() is False
        assert bystander.poll() is None
        bystander.kill()


def test_a_jar_with_the_wrong_checksum_is_not_kept(tmp_path, monkeypatch):
    def fetch(artifact):
        artifact.cached_path.parent.mkdir(parents=True)
        artifact.cached_path.write_bytes(b"cut short")
        return artifact.cached_path

    monkeypatch.setattr("jgo.maven.Artifact.resolve", fetch)
    with pytest.raises(KgpError, match="wrong checksum"):
        jars.download(jars.pinned_jars()[0], tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_the_java_found_is_one_that_neo4j_supports():
    assert major_version(str(find_java())) in SUPPORTED_VERSIONS
