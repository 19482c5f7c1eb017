"""Starting, finding and stopping the server of one home."""

from __future__ import annotations

import logging
import os
import secrets
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import msgspec
import psutil
from filelock import FileLock

from kgplatform import paths
from kgplatform.cypher.settings import Connection
from kgplatform.errors import KgpError

log = logging.getLogger(__name__)

HOST = "127.0.0.1"
_START_SECONDS = 600
_STOP_SECONDS = 300
_MEGABYTE = 2**20

_SETTINGS = """\
# Written at every start.
server.default_listen_address={host}
server.bolt.listen_address={host}:{port}
server.bolt.advertised_address={host}:{port}
server.http.enabled=false
server.https.enabled=false
dbms.usage_report.enabled=false
client.allow_telemetry=false
server.bolt.telemetry.enabled=false
dbms.security.allow_csv_import_from_file_urls=false
db.tx_log.preallocate=false
db.tx_log.rotation.retention_policy=keep_none
server.memory.pagecache.size={memory}m
"""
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
]


class _Launch(msgspec.Struct):
    pid: int
    port: int


class LocalServer:
    def __init__(self, home: Path | None = None) -> None:
        self.folder = (home or paths.home()).resolve() / "neo4j"
        self.password_file = self.folder / "password"
        self.log_file = self.folder / "console.log"
        self._launch_file = self.folder / "launch.json"
        self._home_option = f"--home-dir={self.folder}"

    def start(self) -> Connection:
        """Start the server unless it runs already, and wait until it answers."""
        with self._lock():
            process = self.process() or self._launch()
            connection = self._connection()
            deadline = time.monotonic() + _START_SECONDS
            while not _answers(self._last_launch().port):
                if not _is_alive(process) or time.monotonic() > deadline:
                    raise self._failure("Neo4j did not start", self.log_file.read_text(errors="replace"))
                time.sleep(0.1)
            return connection

    def stop(self) -> bool:
        """Whether there was a server to stop."""
        if not self.folder.exists():
            return False
        with self._lock():
            process = self.process()
            if process is None:
                return False
            process.terminate()
            deadline = time.monotonic() + _STOP_SECONDS
            while _is_alive(process):
                if time.monotonic() > deadline:
                    raise KgpError(f"Neo4j (process {process.pid}) is still stopping; see {self.log_file}")
                time.sleep(0.1)
            return True

    def process(self) -> psutil.Process | None:
        try:
            process = psutil.Process(self._last_launch().pid)
            # After a reboot the number may belong to something else.
            return process if self._home_option in process.cmdline() else None
        except (FileNotFoundError, msgspec.DecodeError, psutil.Error):
            return None

    def connection(self) -> Connection | None:
        """How to reach the server, or None when it is not running."""
        return self._connection() if self.process() else None

    def _connection(self) -> Connection:
        password = self.password_file.read_text(encoding="ascii").strip()
        return Connection(f"bolt://{HOST}:{self._last_launch().port}", password=password, database="neo4j")

    def _last_launch(self) -> _Launch:
        return msgspec.json.decode(self._launch_file.read_bytes(), type=_Launch)

    def _lock(self) -> FileLock:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return FileLock(self.folder / "server.lock")

    def _launch(self) -> psutil.Process:
        from kgplatform.cypher.local.jars import class_path
        from kgplatform.cypher.local.java import find_java

        # A file, because the class path is longer than some systems allow a command to be.
        java_options = self.folder / "java.options"
        jars = os.pathsep.join(map(str, class_path()))
        memory = max(512, psutil.virtual_memory().total // 8 // _MEGABYTE)
        _write_arguments(java_options, [*_JAVA_OPTIONS, f"-Xmx{memory}m", "-cp", jars])
        java = [str(find_java()), f"@{java_options}"]

        log.info("Starting Neo4j in %s", self.folder)
        port = _free_port()
        conf = self.folder / "conf"
        conf.mkdir(exist_ok=True)
        (conf / "neo4j.conf").write_text(_SETTINGS.format(host=HOST, port=port, memory=memory))
        environment = {**os.environ, "NEO4J_HOME": str(self.folder), "NEO4J_CONF": str(conf)}
        if not self.password_file.exists():
            self._create_password(java, environment)

        entry_point = ["org.neo4j.server.CommunityEntryPoint", self._home_option, f"--config-dir={conf}"]
        with self.log_file.open("wb") as console:
            process = psutil.Popen(
                [*java, *entry_point, "--console-mode"],
                stdin=subprocess.DEVNULL,
                stdout=console,
                stderr=subprocess.STDOUT,
                cwd=self.folder,
                env=environment,
                # The server outlives this command and its Ctrl-C.
                start_new_session=True,
                creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
            )
        self._launch_file.write_bytes(msgspec.json.encode(_Launch(process.pid, port)))
        return process

    def _create_password(self, java: list[str], environment: dict[str, str]) -> None:
        if (self.folder / "data" / "databases").exists():
            raise KgpError(f"{self.password_file} is missing; put the password of this database back in it")
        password = secrets.token_hex(24)
        with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
            # Arguments in a file stay out of the process list.
            arguments = Path(scratch, "arguments")
            _write_arguments(arguments, ["org.neo4j.cli.AdminTool", "dbms", "set-initial-password", password])
            result = subprocess.run(
                [*java, f"@{arguments}"], env=environment, capture_output=True, text=True, errors="replace"
            )
            if result.returncode:
                raise self._failure("cannot set Neo4j's password", result.stdout + result.stderr)
            private = Path(scratch, "password")
            private.touch(mode=0o600)
            private.write_text(password, encoding="ascii")
            private.replace(self.password_file)

    def _failure(self, what: str, output: str) -> KgpError:
        messages = [line for line in output.splitlines() if not line.startswith("\t")]
        return KgpError("\n".join([f"{what} in {self.folder}:", *messages[-8:]]))


def _write_arguments(file: Path, arguments: list[str]) -> None:
    quoted = ('"' + argument.replace("\\", "\\\\").replace('"', '\\"') + '"' for argument in arguments)
    file.write_text("\n".join(quoted), encoding="locale")


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
