import zipfile

import pytest

from kgplatform.cypher.local.backup import back_up, restore
from kgplatform.cypher.migrations import SCHEMA_VERSION
from kgplatform.errors import KgpError


def archive(file, version=SCHEMA_VERSION):
    with zipfile.ZipFile(file, "w") as zipped:
        zipped.writestr("kgplatform.json", f'{{"schema_version": {version}}}')
        zipped.writestr("neo4j.dump", "the graph")
    return file.read_bytes()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: archive(file)[:-30], "damaged"),
        (lambda file: archive(file).replace(b"the graph", b"one flaw!"), "damaged"),
        (lambda file: b"PK\x05\x06" + bytes(18), "not made by"),
        (lambda file: archive(file, SCHEMA_VERSION + 1), "upgrade kgplatform"),
    ],
)
def test_a_bad_backup_is_refused_before_anything_is_touched(graph, home, tmp_path, spoil, cause):
    graph.write("CREATE (:Paper {id: 'p'})")
    (home / "models").mkdir()
    file = tmp_path / "backup.zip"
    file.write_bytes(spoil(file))
    with pytest.raises(KgpError, match=f"backup.zip.*{cause}"):
        restore(file)
    assert graph.run("MATCH (p:Paper) RETURN p.id AS id") == [{"id": "p"}]
    assert (home / "models").exists()


def test_a_backup_that_cannot_be_made_says_why(graph, tmp_path, monkeypatch):
    with pytest.raises(KgpError, match=r"cannot write .*missing"):
        back_up(tmp_path / "missing" / "backup.zip")
    monkeypatch.setenv("KGP_HOME", str(tmp_path))
    with pytest.raises(KgpError, match="no graph"):
        back_up(tmp_path / "backup.zip")
    monkeypatch.setenv("NEO4J_URI", graph.connection.uri)
    with pytest.raises(KgpError, match="local server only"):
        back_up(tmp_path / "backup.zip")
    assert list(tmp_path.iterdir()) == []
