"""The life of a real private server. A start takes seconds, so the tests share one home."""

import json
import os
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import neo4j
import psutil
import pytest
from typer.testing import CliRunner

from clew.cli import db
from clew.cypher.server import BoltAddress, PrivateServer, bolt, java, processes
from clew.errors import ServerError
from tests.waiting import eventually

CLIENT = """
import sys
from pathlib import Path
from clew.cypher.server import PrivateServer
print(PrivateServer(Path(sys.argv[1])).ensure().uri)
print(*{"jgo", "pooch", "requests", "numpy"} & set(sys.modules))
"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server") / "Zoë's home"
    yield folder
    PrivateServer(folder).stop()


@pytest.fixture
def private(home):
    return PrivateServer(home, {"db.memory.transaction.max": "64m"})


def connect(address):
    return neo4j.GraphDatabase.driver(address.uri, auth=(address.username, address.password))


def ask(address, query):
    with connect(address) as driver, driver.session() as session:
        return session.run(query).value()


def client_process(home):
    """Returns only if the server has kept none of the client's pipes open."""
    command = [sys.executable, "-c", CLIENT, home]
    done = subprocess.run(command, capture_output=True, text=True, check=True, timeout=900)
    return done.stdout.splitlines()


def jvms(private):
    return processes.find(processes.jvm_mark(private.files.folder))


def supervisors(private):
    return processes.find(processes.supervisor_mark(private.files.folder))


def kill(found):
    for process in found:
        processes.end(process, timeout=0)


def test_clients_that_arrive_together_share_one_server(home, private, monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:+NoSuchOption")
    monkeypatch.setenv("NEO4J_CONF", str(home / "elsewhere"))
    with ThreadPoolExecutor(5) as pool:
        threads = [pool.submit(private.ensure) for _ in range(3)]
        others = [pool.submit(client_process, home) for _ in range(2)]
    (address,) = {thread.result() for thread in threads}
    assert [other.result()[0] for other in others] == [address.uri] * 2
    assert len(jvms(private)) == 1
    assert ask(address, "RETURN 1") == [1]


def test_a_running_server_is_found_without_heavy_imports(home, private):
    uri = private.ensure().uri
    assert client_process(home) == [uri, ""]


def test_only_the_owner_can_reach_it(home, private):
    address = private.ensure()
    (jvm,) = jvms(private)
    listening = [c.laddr for c in jvm.net_connections() if c.status == psutil.CONN_LISTEN]
    assert [(ip.removeprefix("::ffff:"), port) for ip, port in listening] == [
        ("127.0.0.1", urlsplit(address.uri).port)
    ]
    shown = [repr(address), *jvm.cmdline(), *supervisors(private)[0].cmdline()]
    assert address.password not in " ".join(shown)
    with pytest.raises(neo4j.exceptions.AuthError):
        ask(BoltAddress(address.uri, "neo4j", "neo4j"), "RETURN 1")
    if os.name == "posix":
        assert [path.stat().st_mode & 0o77 for path in (home, private.files.password)] == [0, 0]


def test_a_server_outlives_its_supervisor_and_damaged_records(private):
    address, before = private.ensure(), jvms(private)
    kill(supervisors(private))
    assert private.ensure() == address
    assert supervisors(private)
    private.files.pids.write_bytes(b"\xff\x00")
    assert private.ensure() == address
    assert jvms(private) == before


def test_a_killed_server_returns_with_its_data_though_its_port_is_snatched(private, monkeypatch):
    old = private.ensure()
    ask(old, "CREATE (:Note {text: 'kept'})")
    kill(jvms(private))
    launch, squatters = java.launch_server, []

    def launch_too_late(files, jars):
        if not squatters:
            squatters.append(socket.create_server(("127.0.0.1", urlsplit(old.uri).port)))
        return launch(files, jars)

    monkeypatch.setattr(java, "launch_server", launch_too_late)
    new = private.ensure()
    squatters[0].close()
    assert new.uri != old.uri
    assert new.password == old.password
    assert ask(new, "MATCH (n:Note) RETURN n.text") == ["kept"]
    limit = "SHOW SETTINGS YIELD name, value WHERE name = 'db.memory.transaction.max' RETURN value"
    assert ask(new, limit) == ["64.00MiB"]


def test_it_stops_once_its_last_client_has_left(private, monkeypatch):
    address = private.ensure()
    with connect(address) as driver:
        driver.verify_connectivity()
        kill(supervisors(private))
        monkeypatch.setenv("CLEW_IDLE_MINUTES", "0.005")
        private.ensure()
        used = private.files.last_use.stat().st_mtime
        assert eventually(lambda: private.files.last_use.stat().st_mtime > used + 1)
        assert private.status().running
    assert eventually(lambda: not jvms(private) and not supervisors(private))
    assert not bolt.is_open(urlsplit(address.uri).port)


def test_a_failed_start_names_its_cause(home, private):
    private.stop()
    with pytest.raises(ServerError, match=r"did not start.*'plenty' is not a valid size"):
        PrivateServer(home, {"db.memory.transaction.max": "plenty"}).ensure()
    assert not jvms(private) + supervisors(private)


def test_the_address_survives_a_stop(home, private):
    def command(*words):
        result = CliRunner().invoke(db.app, [*words, "--home", str(home)])
        assert result.exit_code == 0, result.output
        return result.stdout

    private.ensure()
    stopped, started = json.loads(command("stop", "--json")), json.loads(command("start", "--json"))
    assert not stopped["running"]
    assert started == {**stopped, "running": True, "pid": jvms(private)[0].pid}
    assert started["uri"] in command("status")


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot delete files that are open")
def test_it_stops_when_its_home_is_deleted(home, private):
    private.ensure()
    shutil.rmtree(home, ignore_errors=True)
    assert eventually(lambda: not jvms(private) and not supervisors(private))
