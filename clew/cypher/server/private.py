"""One Neo4j for each home, started on demand and shared by every process that uses the home."""

import secrets
import shutil
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from clew.cypher.server import bolt, java, processes, settings, supervisor
from clew.cypher.server.bolt import BoltAddress
from clew.cypher.server.files import Files, read_numbers, write_private
from clew.cypher.server.jars import ensure_jars
from clew.errors import ServerError
from clew.progress import notice, stage

# Generous, because recovery after a crash replays the transaction log.
START_SECONDS = 600
PORT_ATTEMPTS = 3
_SPARE_BYTES = 100 << 20


@dataclass(frozen=True)
class Status:
    running: bool
    address: BoltAddress | None  # None before the first start
    pid: int | None
    logs: Path


class PrivateServer:
    """`extra_settings` are added to neo4j.conf whenever this object starts the server."""

    def __init__(self, home: Path, extra_settings: Mapping[str, str] | None = None) -> None:
        self.files = Files(home.resolve() / "neo4j")
        self._extra_settings = dict(extra_settings or {})
        self._jvm_mark = processes.jvm_mark(self.files.folder)
        self._supervisor_mark = processes.supervisor_mark(self.files.folder)

    def ensure(self) -> BoltAddress:
        """Fetch, start or repair the server as needed. Returns once it answers queries."""
        with self._locked():
            self.files.last_use.touch()
            if not self._is_healthy():
                if not self._take_over():
                    self._start()
                self.files.last_use.touch()
            address = self._address()
            assert address
            return address

    def stop(self) -> bool:
        """Stop the server, and say whether it was running."""
        if not self.files.folder.is_dir():
            return self._end_processes()
        with self._locked():
            return self._end_processes()

    def kill(self) -> None:
        """For a server whose write has failed. An orderly stop would then damage its log."""
        processes.kill_all(self._jvm_mark)

    def check_room(self) -> None:
        """Neo4j survives a kill far better than a full disk, so never let it fill one."""
        if shutil.disk_usage(self.files.folder).free < _SPARE_BYTES:
            raise ServerError(
                f"The disk of {self.files.folder} is full. Make room, and run the command again."
            )

    def status(self) -> Status:
        """Changes nothing, and does not count as a use."""
        jvms = processes.find(self._jvm_mark)
        with self._explaining_errors():
            address = self._address()
        return Status(bool(jvms), address, jvms[0].pid if jvms else None, self.files.log.parent)

    def has_store(self) -> bool:
        if not self.files.data.parent.exists():  # The lock would make the folder.
            return False
        with self._locked():
            return self.files.data.exists()

    def history(self) -> str:
        """A word that changes whenever the store is replaced, and outlasts a restart."""
        with self._explaining_errors(), suppress(FileNotFoundError):
            # This file is written once, and every copy of the data folder gives it a new ctime.
            return str(self.files.initial_password.stat().st_ctime_ns)
        return ""

    def dump(self, folder: Path) -> Path:
        """Stop the server and write its graph to a file in `folder`. Clients wait meanwhile."""
        command = ("database", "dump", "neo4j", f"--to-path={folder}")
        with self._locked():
            self._end_processes()
            jars = ensure_jars()
            self._configure(jars)
            try:
                java.run_admin(self.files, jars, *command)
            except ServerError as error:
                # The server was killed, as it is by every stop on Windows.
                if "Active logical log" not in str(error):
                    raise
                java.recover(self.files, jars)
                java.run_admin(self.files, jars, *command)
        return folder / "neo4j.dump"

    def build_store(self, folder: Path, command: Sequence[str]) -> Path:
        """Make a data folder in `folder` by `neo4j-admin database COMMAND`, beside the server's."""
        # In a file, because the options together may be too long for Windows.
        (folder / "options").write_text("\n".join(command), encoding="utf-8")
        elsewhere = Files(folder)
        elsewhere.conf.parent.mkdir()
        elsewhere.conf.write_text("db.tx_log.preallocate=false\n", encoding="utf-8")
        java.run_admin(elsewhere, ensure_jars(), "database", "@options")
        return elsewhere.data

    def adopt_store(self, data: Path) -> None:
        """Stop the server and replace its graph with the one in `data`. Users stay."""
        with self._locked():
            self._end_processes()
            own, old = self.files.data, self.files.old_data
            own.mkdir(exist_ok=True)
            shutil.copytree(own, data, ignore=shutil.ignore_patterns("neo4j"), dirs_exist_ok=True)
            own.rename(old)
            data.rename(own)
            shutil.rmtree(old)

    def _recover_adoption(self) -> None:
        """Finish or undo an `adopt_store` that was killed."""
        if self.files.old_data.exists():
            if self.files.data.exists():
                shutil.rmtree(self.files.old_data)
            else:
                self.files.old_data.rename(self.files.data)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with self._explaining_errors():
            self.files.create()
            lock = self.files.lock()
            try:
                acquired = lock.acquire(timeout=1, poll_interval=0.002)
            except TimeoutError:
                with stage("Waiting for Neo4j"):
                    acquired = lock.acquire()
            with acquired:
                self._recover_adoption()
                yield

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise ServerError(f"Cannot run Neo4j in {self.files.folder}: {error}") from error

    def _port(self) -> int | None:
        return next((port for port in read_numbers(self.files.port) if 0 < port < 65536), None)

    def _address(self) -> BoltAddress | None:
        port = self._port()
        if port is None or not self.files.password.exists():
            return None
        password = self.files.password.read_text(encoding="utf-8").strip()
        return BoltAddress(f"bolt://{settings.HOST}:{port}", "neo4j", password)

    def _is_healthy(self) -> bool:
        pids, port = read_numbers(self.files.pids), self._port()
        return (
            len(pids) == 2
            and all(map(processes.marked, pids, (self._jvm_mark, self._supervisor_mark)))
            and self.files.password.exists()
            and port is not None
            and bolt.is_open(port)
        )

    def _take_over(self) -> bool:
        """Keep a JVM that lost its supervisor or its starter: others may be in mid-query."""
        jvms, port = processes.find(self._jvm_mark), self._port()
        if len(jvms) != 1 or port is None or self._address() is None:
            return False
        if processes.marked(jvms[0].pid, java.WITHOUT_BOLT):  # It was only to recover the store.
            return False
        if jvms[0].pid in read_numbers(self.files.pids) and not bolt.is_open(port):
            return False
        return self._await_start(jvms[0], port)

    def _start(self) -> None:
        settings.check_variables()
        self._end_processes()
        jars = ensure_jars()
        last_port = self._port()
        with stage("Starting Neo4j"):
            for _ in range(PORT_ATTEMPTS):
                port = self._configure(jars)
                self.files.log.write_bytes(b"")
                if self._await_start(java.launch_server(self.files, jars), port):
                    if last_port not in (None, port):
                        notice(f"Port {last_port} is taken, so Neo4j now listens on {port}.")
                    return
                self._end_processes()
                output = _text(self.files.log)
                if "already in use" not in output:
                    break
        raise self._failure(java.cause_in(output))

    def _configure(self, jars: Path) -> int:
        """Write what the server reads at its start, and return its port."""
        files = self.files
        files.folder.chmod(0o700)
        files.conf.parent.mkdir(exist_ok=True)
        files.log.parent.mkdir(exist_ok=True)
        port = bolt.choose_port(self._port())
        write_private(files.port, f"{port}\n")
        write_private(files.conf, settings.configuration(port, self._extra_settings))
        if not files.password.exists():
            write_private(files.password, secrets.token_hex(16))
        if not files.initial_password.exists():
            files.initial_password.parent.mkdir(parents=True, exist_ok=True)
            password = files.password.read_text(encoding="utf-8").strip()
            write_private(files.initial_password, settings.initial_user(password))
        return port

    def _await_start(self, jvm: psutil.Process, port: int) -> bool:
        """Give the JVM a supervisor and wait until it answers. False if it dies first."""
        supervisors = processes.find(self._supervisor_mark)
        if not supervisors:
            supervisors = [supervisor.launch(self.files, jvm, port, settings.idle_seconds())]
        address = self._address()
        assert address
        deadline = time.monotonic() + START_SECONDS
        try:
            # The password goes only to a port that this very process listens on.
            while not (
                psutil.CONN_LISTEN in processes.tcp_states(jvm, port)
                and bolt.answers_queries(address)
            ):
                if not processes.is_alive(jvm):
                    return False
                if time.monotonic() > deadline:
                    raise ServerError(f"it gave no answer in {START_SECONDS} seconds")
                time.sleep(0.1)
        except ServerError as error:
            self._end_processes()
            cause = str(error)
            if isinstance(error, bolt.StoreError):
                cause = f"cannot open its store: {java.cause_in(_text(self.files.debug_log))}"
            raise self._failure(cause) from error
        write_private(self.files.pids, f"{jvm.pid} {supervisors[0].pid}\n")
        return True

    def _end_processes(self) -> bool:
        jvms = processes.find(self._jvm_mark)
        for jvm in jvms:
            processes.end(jvm, timeout=120 if self.files.conf.exists() else 0)
        processes.kill_all(self._supervisor_mark)
        self.files.pids.unlink(missing_ok=True)
        return bool(jvms)

    def _failure(self, cause: str) -> ServerError:
        return ServerError(
            f"Neo4j did not start: {cause.rstrip('.')}. Its logs are in {self.files.log.parent}."
        )


def _text(log: Path) -> str:
    return log.read_text(encoding="utf-8", errors="replace")
