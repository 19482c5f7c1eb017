"""The Java command that runs Neo4j's server and its admin tool in one folder."""

from __future__ import annotations

import os
import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from kgplatform.errors import KgpError

_MEGABYTE = 2**20
_JAVA_OPTIONS = [
    *(
        f"--add-opens=java.base/{package}=ALL-UNNAMED"
        for package in ("java.nio", "java.io", "sun.nio.ch", "java.util.concurrent")
    ),
    "-Dio.netty.tryReflectionSetAccessible=true",
    "-Dfile.encoding=UTF-8",
    # Lets the vector indexes use the processor's SIMD instructions.
    "--add-modules=jdk.incubator.vector",
    "-XX:+UseG1GC",
    # An idle server gives its heap back to the machine.
    "-XX:G1PeriodicGCInterval=120000",
    # Left alone, the optimising compiler takes more CPU than the queries do for the first minutes.
    "-XX:MaxInlineLevel=4",
    "-XX:FreqInlineSize=100",
    "-XX:InlineSmallCode=500",
    "-XX:Tier4InvocationThreshold=30000",
    "-XX:Tier4MinInvocationThreshold=3000",
    "-XX:Tier4CompileThreshold=60000",
]


class Memory(NamedTuple):
    """Ceilings in megabytes. Both are taken only as they are needed."""

    heap: int
    page_cache: int

    @classmethod
    def share_of(cls, total: int) -> Memory:
        """Most of the machine is left to the models. Above 31 GB a heap's pointers double in size."""
        return cls(heap=min(max(total // 8, 1024), 31 * 1024), page_cache=max(total // 4, 256))


class Runtime:
    """Creating one downloads whatever of Neo4j and Java is missing."""

    def __init__(self, folder: Path) -> None:
        from kgplatform.cypher.local.jars import class_path
        from kgplatform.cypher.local.java import find_java

        self.folder = folder
        self.conf = folder / "conf"
        self.environment = {**os.environ, "NEO4J_HOME": str(folder), "NEO4J_CONF": str(self.conf)}
        jars, java = os.pathsep.join(map(str, class_path())), str(find_java())
        self.memory = Memory.share_of(_usable_megabytes(java))
        # A file, because the class path is longer than some systems allow a command to be.
        options = folder / "java.options"
        _write_arguments(options, [*_JAVA_OPTIONS, f"-Xmx{self.memory.heap}m", "-cp", jars])
        self.command = [java, f"@{options}"]

    def configure(self, settings: str) -> None:
        self.conf.mkdir(exist_ok=True)
        (self.conf / "neo4j.conf").write_text(settings, encoding="ascii")

    def administer(self, failure: str, *arguments: str) -> None:
        """Run `neo4j-admin ARGUMENTS`."""
        with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
            # Arguments in a file stay out of the process list.
            file = Path(scratch, "arguments")
            _write_arguments(file, ["org.neo4j.cli.AdminTool", *arguments])
            result = subprocess.run(
                [*self.command, f"@{file}"],
                env=self.environment,
                capture_output=True,
                text=True,
                errors="replace",
            )
        if result.returncode:
            raise KgpError(f"{failure}:\n{last_messages(result.stdout + result.stderr)}")


def last_messages(output: str) -> str:
    """The end of what Java printed, without stack frames."""
    return "\n".join([line for line in output.splitlines() if not line.startswith("\t")][-8:])


def _usable_megabytes(java: str) -> int:
    """Java knows a container's limit, where the system reports the whole host."""
    command = [java, "-XX:MaxRAMPercentage=100", "-XX:+PrintFlagsFinal", "-version"]
    flags = subprocess.run(command, capture_output=True, text=True, errors="replace").stdout
    found = re.search(r"\bMaxHeapSize\s+= (\d+)", flags)
    return int(found[1]) // _MEGABYTE if found else 0


def _write_arguments(file: Path, arguments: list[str]) -> None:
    quoted = ('"' + argument.replace("\\", "\\\\").replace('"', '\\"') + '"' for argument in arguments)
    file.write_text("\n".join(quoted), encoding="locale")
