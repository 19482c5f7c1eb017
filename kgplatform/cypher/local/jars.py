"""Neo4j's own Maven artifacts, fetched in parallel and checked against the sums in jars.sha256."""

from __future__ import annotations

import hashlib
import logging
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from filelock import FileLock
from msgspec import Struct

from kgplatform import paths
from kgplatform.errors import KgpError
from kgplatform.progress import progress

log = logging.getLogger(__name__)

NEO4J_VERSION = "5.26.30"
JAR_LIST = Path(__file__).with_name("jars.sha256")
_PARALLEL_DOWNLOADS = 12


class Jar(Struct, frozen=True):
    sha256: str
    group: str
    artifact: str
    version: str
    classifier: str = ""

    @property
    def filename(self) -> str:
        return "-".join(filter(None, (self.group, self.artifact, self.version, self.classifier))) + ".jar"


def pinned_jars() -> list[Jar]:
    rows = (line.split() for line in JAR_LIST.read_text(encoding="ascii").splitlines())
    return [Jar(sha256, *coordinate.split(":")) for sha256, coordinate in rows]


def class_path() -> list[Path]:
    """The server's jars, downloading those that the cache lacks."""
    folder = paths.cache() / f"neo4j-{NEO4J_VERSION}"
    folder.mkdir(parents=True, exist_ok=True)
    jars = pinned_jars()
    with FileLock(folder / "download.lock"):
        if missing := [jar for jar in jars if not (folder / jar.filename).exists()]:
            log.info("Downloading Neo4j Community %s (135 MB, once) to %s", NEO4J_VERSION, folder)
            with ThreadPoolExecutor(_PARALLEL_DOWNLOADS) as pool:
                downloads = pool.map(partial(download, folder=folder), missing)
                list(progress(downloads, label="Neo4j", total=len(missing), unit="jar"))
    return [folder / jar.filename for jar in jars]


def download(jar: Jar, folder: Path) -> None:
    """The jar gets its final name only once checked, so an interrupted download is simply done again."""
    from jgo.maven import MavenContext

    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        project = MavenContext(repo_cache=Path(scratch), timeout=60).project(jar.group, jar.artifact)
        try:
            fetched = project.at_version(jar.version).artifact(jar.classifier).resolve()
        except (OSError, RuntimeError) as error:
            raise KgpError(
                f"cannot download {jar.filename}: {error}\n"
                "Check the connection and run the command again, or set NEO4J_URI to a server of your own."
            ) from error
        if hashlib.sha256(fetched.read_bytes()).hexdigest() != jar.sha256:
            raise KgpError(f"the download of {jar.filename} has the wrong checksum; run the command again")
        fetched.replace(folder / jar.filename)


def _pin() -> None:
    """Rewrite jars.sha256 after a change of NEO4J_VERSION: `python -m kgplatform.cypher.local.jars`."""
    import jgo

    lines = []
    for found in jgo.resolve(f"org.neo4j:neo4j:{NEO4J_VERSION}"):
        coordinate = ":".join(
            filter(None, (found.groupId, found.artifactId, found.version, found.classifier))
        )
        lines.append(f"{hashlib.sha256(found.resolve().read_bytes()).hexdigest()} {coordinate}\n")
    JAR_LIST.write_text("".join(lines), encoding="ascii")


if __name__ == "__main__":
    _pin()
