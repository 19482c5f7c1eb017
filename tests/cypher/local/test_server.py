import json
import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from kgplatform.cypher.graph import connect
from kgplatform.cypher.local import jars
from kgplatform.cypher.local.java import SUPPORTED_VERSIONS, find_java, major_version
from kgplatform.cypher.local.runtime import Memory
from kgplatform.cypher.local.server import LocalServer
from kgplatform.errors import KgpError


def test_two_commands_at_once_share_one_private_server_whose_backup_restores(kgp, tmp_path, monkeypatch):
    """One test, since each start of a server takes ten seconds."""
    first, second = tmp_path / "a home with ümlauts", tmp_path / "another home"
    monkeypatch.setenv("KGP_HOME", str(first))
    server, backup = LocalServer(first), tmp_path / "my backup.zip"
    assert json.loads(kgp("db", "status", "--json").stdout)["running"] is False
    try:
        with ThreadPoolExecutor(2) as pool:
            results = list(pool.map(lambda _: kgp("query", "--write", "CREATE (:Note)"), range(2)))
        assert [result.returncode for result in results] == [0, 0], results
        assert sum("Starting Neo4j" in result.stderr for result in results) == 1
        assert_private(server, json.loads(kgp("db", "status", "--json").stdout))

        with connect() as graph:
            graph.write("CREATE (p:Paper) WITH p CALL db.create.setNodeVectorProperty(p, 'v', [0.5, 2])")
            graph.write("CREATE VECTOR INDEX v FOR (p:Paper) ON p.v")
        (first / "models" / "impact").mkdir(parents=True)
        (first / "models" / "impact" / "weights").write_bytes(b"\0trained")
        uri = server.connection().uri
        assert kgp("db", "backup", backup).returncode == 0
        assert server.connection().uri == uri
        assert kgp("db", "stop").stdout == "Neo4j stopped.\n"
        assert server.process() is None

        monkeypatch.setenv("KGP_HOME", str(second))
        (second / "models" / "other").mkdir(parents=True)
        assert kgp("db", "restore", backup, input="n\n").returncode == 1
        assert (second / "models" / "other").exists()
        assert kgp("db", "restore", backup, "--yes").returncode == 0
        assert [path.name for path in sorted((second / "models").rglob("*"))] == ["impact", "weights"]
        assert (second / "models" / "impact" / "weights").read_bytes() == b"\0trained"
        with connect() as graph:
            graph.run("CALL db.awaitIndexes()")
            assert graph.read(
                "CALL db.index.vector.queryNodes('v', 1, [1.0, 1.0]) YIELD node "
                "RETURN node.v AS vector, COUNT { (:Note) } AS notes"
            ) == [{"vector": [0.5, 2.0], "notes": 2}]
    finally:
        server.kill()
        LocalServer(second).kill()


def assert_private(server, status):
    listening = [s.laddr for s in server.process().net_connections() if s.status == psutil.CONN_LISTEN]
    assert [f"bolt://{a.ip.removeprefix('::ffff:')}:{a.port}" for a in listening] == [status["uri"]]
    assert status["uri"].startswith("bolt://127.0.0.1:")
    assert status["password"] not in " ".join(server.process().cmdline())
    if os.name == "posix":
        assert stat.S_IMODE(server.password_file.stat().st_mode) == 0o600
    with connect() as graph:
        reporting = graph.read("SHOW SETTINGS YIELD name, value WHERE name =~ '.*(telemetry|usage_report).*'")
    assert {row["value"] for row in reporting} == {"false"}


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


@pytest.mark.parametrize(
    ("total", "heap", "page_cache"), [(0, 1024, 256), (16_384, 2048, 4096), (2**20, 31_744, 262_144)]
)
def test_memory_follows_the_machine_within_bounds(total, heap, page_cache):
    assert Memory.share_of(total) == (heap, page_cache)
