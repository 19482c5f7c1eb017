"""A Java that Neo4j supports: the user's, or else conda-forge's, installed into the cache."""

from __future__ import annotations

import asyncio
import logging
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from kgplatform import paths
from kgplatform.errors import KgpError

log = logging.getLogger(__name__)

SUPPORTED_VERSIONS = (17, 21)


def find_java() -> Path:
    java_home = os.environ.get("JAVA_HOME")
    candidates = [
        shutil.which("java", path=Path(java_home, "bin")) if java_home else None,
        shutil.which("java"),
    ]
    for java in filter(None, candidates):
        if major_version(java) in SUPPORTED_VERSIONS:
            return Path(java)
    return _cached_java()


def major_version(java: str) -> int | None:
    """None for a launcher with no Java behind it, as macOS ships."""
    banner = subprocess.run([java, "-version"], capture_output=True, text=True, errors="replace").stderr
    version = re.search(r'version "(\d+)', banner)
    return int(version[1]) if version else None


def _cached_java() -> Path:
    prefix = paths.cache() / f"openjdk-{SUPPORTED_VERSIONS[-1]}"
    prefix.parent.mkdir(parents=True, exist_ok=True)
    complete = prefix / "complete"
    with FileLock(prefix.with_suffix(".lock")):
        if not complete.exists():
            log.info("No Java 17 or 21 found; downloading one (240 MB, once) to %s", prefix)
            try:
                asyncio.run(_install(prefix))
            except Exception as error:  # rattler's errors share no base class.
                raise KgpError(
                    f"cannot download Java: {error}\nCheck the connection, or install Java 17 or 21."
                ) from error
            complete.touch()
    return prefix / ("Library/lib/jvm/bin/java.exe" if sys.platform == "win32" else "lib/jvm/bin/java")


async def _install(prefix: Path) -> None:
    import rattler

    downloads = paths.cache() / "conda"
    records = await rattler.solve(
        ["conda-forge"],
        [f"openjdk {SUPPORTED_VERSIONS[-1]}.*"],
        gateway=rattler.Gateway(cache_dir=downloads / "repodata"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(
        records, prefix, cache_dir=downloads / "packages", show_progress=sys.stderr.isatty()
    )
    shutil.rmtree(downloads, ignore_errors=True)
