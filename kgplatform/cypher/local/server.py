"""Starting, finding and stopping the server of one home."""

from __future__ import annotations

import logging
import secrets
import socket
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import msgspec
import psutil
from filelock import FileLock

from kgplatform import paths
from kgplatform.cypher.local.runtime import Runtime, last_messages
from kgplatform.cypher.settings import Connection
from kgplatform.errors import KgpError

log = logging.getLogger(__name__)

HOST = "127.0.0.1"
_START_SECONDS = 600
_STOP_SECONDS = 300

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
server.memory.pagecache.size={page_cache}m
# Otherwise a query is planned again for each size of its lists, and all through a load.
internal.cypher.use_parameter_size=false
dbms.cypher.min_replan_interval=60s
"""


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
        self._lock = FileLock(self.folder / "server.lock")

    def start(self) -> Connection:
        """Start the server unless it runs already, and wait until it answers."""
        with self.lock():
            process = self.process() or self.launch()
            connection = self._connection()
            deadline = time.monotonic() + _START_SECONDS
            while not _answers(self._last_launch().port):
                if not _is_alive(process) or time.monotonic() > deadline:
                    output = self.log_file.read_text(errors="replace")
                    raise KgpError(f"Neo4j did not start in {self.folder}:\n{last_messages(output)}")
                time.sleep(0.1)
            return connection

    def stop(self) -> bool:
        """Whether there was a server to stop."""
        return self._end(psutil.Process.terminate)

    def kill(self) -> bool:
        """Stop at once. What was committed is recovered at the next start."""
        return self._end(psutil.Process.kill)

    def _end(self, signal: Callable[[psutil.Process], None]) -> bool:
        if not self.folder.exists():
            return False
        with self.lock():
            process = self.process()
            if process is None:
                return False
            signal(process)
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

    def lock(self) -> FileLock:
        """While it is held, no other command starts, stops or connects to this server."""
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise KgpError(f"cannot create {self.folder}: {error.strerror}; check KGP_HOME") from error
        return self._lock

    def launch(self) -> psutil.Process:
        """Begin to start a stopped server, without waiting for it. The caller holds the lock."""
        runtime = Runtime(self.folder)
        log.info("Starting Neo4j in %s", self.folder)
        port = self._free_port()
        runtime.configure(_SETTINGS.format(host=HOST, port=port, page_cache=runtime.memory.page_cache))
        if not self.password_file.exists():
            self._create_password(runtime)

        entry_point = [
            "org.neo4j.server.CommunityEntryPoint",
            self._home_option,
            f"--config-dir={runtime.conf}",
        ]
        with self.log_file.open("wb") as console:
            process = psutil.Popen(
                [*runtime.command, *entry_point, "--console-mode"],
                stdin=subprocess.DEVNULL,
                stdout=console,
                stderr=subprocess.STDOUT,
                cwd=self.folder,
                env=runtime.environment,
                # The server outlives this command and its Ctrl-C.
                start_new_session=True,
                creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
            )
        self._launch_file.write_bytes(msgspec.json.encode(_Launch(process.pid, port)))
        return process

    def _free_port(self) -> int:
        """The last one if possible, so that connected clients find the server again."""
        try:
            listener = socket.create_server((HOST, self._last_launch().port))
        except (OSError, msgspec.DecodeError):
            listener = socket.create_server((HOST, 0))
        with listener:
            return listener.getsockname()[1]

    def _create_password(self, runtime: Runtime) -> None:
        if (self.folder / "data" / "databases" / "system").exists():
            raise KgpError(f"{self.password_file} is missing; put the password of this database back in it")
        password = secrets.token_hex(24)
        runtime.administer("cannot set Neo4j's password", "dbms", "set-initial-password", password)
        private = self.password_file.with_suffix(".new")
        private.touch(mode=0o600)
        private.write_text(password, encoding="ascii")
        private.replace(self.password_file)


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
