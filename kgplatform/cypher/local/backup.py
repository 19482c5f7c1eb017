"""A home in one zip file: Neo4j's own dump of the graph, and the models trained on it."""

from __future__ import annotations

import shutil
import tempfile
import zipfile
import zlib
from pathlib import Path

import msgspec

from kgplatform import paths
from kgplatform.cypher.graph import connect
from kgplatform.cypher.local.runtime import Runtime
from kgplatform.cypher.local.server import LocalServer
from kgplatform.cypher.migrations import SCHEMA_VERSION, refuse_newer
from kgplatform.cypher.settings import own_server
from kgplatform.errors import InputError, KgpError

_MANIFEST = "kgplatform.json"
_DUMP = "neo4j.dump"
_MODELS = "models"


class _Manifest(msgspec.Struct):
    schema_version: int


def back_up(file: Path) -> None:
    """The server stops for the dump, and starts again if it was running."""
    server = _local_server()
    was_running = server.process() is not None
    if not has_library():
        raise KgpError(f"there is no graph in {paths.home()} to back up")
    try:
        # Beside the file, which then appears whole or not at all.
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".kgp-backup-") as scratch:
            archive = Path(scratch, "backup.zip").resolve()
            archive.touch(mode=0o600)
            # Starting recovers from a crash, after which Neo4j would refuse to dump.
            connect().close()
            with server.lock():
                server.stop()
                try:
                    Runtime(server.folder).administer(
                        "cannot dump the graph", "database", "dump", "neo4j", f"--to-path={archive.parent}"
                    )
                finally:
                    if was_running:
                        server.launch()
            _pack(archive)
            archive.replace(file)
    except OSError as error:
        raise KgpError(f"cannot write {file}: {error.strerror}") from error


def restore(file: Path) -> None:
    """Replace the home's graph and models. The file is unpacked and checked before anything is touched."""
    server = _local_server()
    with server.lock(), tempfile.TemporaryDirectory(dir=server.folder) as scratch:
        _unpack(file, Path(scratch))
        runtime = Runtime(server.folder)
        was_running = server.stop()
        load = ("database", "load", "neo4j", f"--from-path={scratch}", "--overwrite-destination=true")
        runtime.administer(f"cannot load the graph of {file}", *load)
        shutil.rmtree(paths.home() / _MODELS, ignore_errors=True)
        if (models := Path(scratch, _MODELS)).exists():
            shutil.move(models, paths.home() / _MODELS)
        if was_running:
            server.launch()


def has_library() -> bool:
    return (LocalServer().folder / "data" / "databases").exists() or (paths.home() / _MODELS).exists()


def _local_server() -> LocalServer:
    if own_server():
        raise KgpError("this works on the local server only; for the one at NEO4J_URI, use its neo4j-admin")
    return LocalServer()


def _pack(archive: Path) -> None:
    # The dump is compressed already, and weights hardly shrink.
    with zipfile.ZipFile(archive, "w", strict_timestamps=False) as zipped:
        zipped.writestr(_MANIFEST, msgspec.json.encode(_Manifest(SCHEMA_VERSION)))
        zipped.write(archive.with_name(_DUMP), _DUMP)
        for path in sorted((paths.home() / _MODELS).rglob("*")):
            zipped.write(path, path.relative_to(paths.home()))


def _unpack(file: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(file) as zipped:
            manifest = msgspec.json.decode(zipped.read(_MANIFEST), type=_Manifest)
            refuse_newer(f"the graph in {file}", manifest.schema_version)
            zipped.getinfo(_DUMP)
            zipped.extractall(folder)
    except OSError as error:
        raise InputError(file, str(error.strerror or error).lower()) from error
    except (zipfile.BadZipFile, zlib.error, KeyError, msgspec.DecodeError) as error:
        raise InputError(file, f"it is damaged, or was not made by `kgp db backup` ({error})") from error
