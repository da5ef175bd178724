"""Backups and restores, among open graphs and when killed. Starts are slow, so one home serves."""

import subprocess
import sys
from contextlib import ExitStack

import neo4j
import psutil
import pytest

import clew
from clew.api.backups import backup_database, restore_database
from clew.cypher import database
from clew.cypher.database import Topology
from clew.cypher.server import PrivateServer, processes
from clew.index import indexes
from clew.questions import batch
from tests.dumps import write_dump
from tests.waiting import eventually

PAGES = {"Kelp": "[[Urchin]]", "Urchin": "[[Otter]]", "Otter": "Furry.", "Seal": "Sleek."}
LINK = "MATCH (a {name: $a}), (b {name: $b}) CREATE (a)-[:LINKS_TO]->(b)"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("restoring") / "home"


@pytest.fixture(scope="module")
def server(home):
    server = PrivateServer(home, {"db.transaction.bookmark_ready_timeout": "1s"})
    yield server
    server.stop()


@pytest.fixture(scope="module")
def backup(home, server):
    """Taken where `terminate` kills, as on Windows, just after a load."""
    with clew.open(home) as graph, pytest.MonkeyPatch.context() as patch:
        graph.load_wiki(write_dump(home.parent / "w.xml", PAGES))
        patch.setattr(psutil.Process, "terminate", psutil.Process.kill)
        return backup_database(home.parent / "graph.dump", home)


def route(graph, end):
    answer = graph.chains("Kelp", end, k=1)
    assert not answer.stale
    return answer.chains[0].names if answer.chains else None


def link(driver, a, b):
    """Returns Neo4j's bookmark."""
    with driver.session() as session:
        session.run(LINK, a=a, b=b).consume()
        return session.last_bookmarks().raw_values


def test_open_graphs_answer_from_an_older_copy_that_is_put_back(
    home, server, backup, tmp_path, monkeypatch
):
    address = server.ensure()
    with ExitStack() as stack:

        def connect(scheme):
            uri, auth = address.uri.replace("bolt", scheme), (address.username, address.password)
            return stack.enter_context(neo4j.GraphDatabase.driver(uri, auth=auth))

        early = clew.open(tmp_path / "early", driver=connect("bolt"))
        late = clew.open(tmp_path / "late", driver=connect("neo4j"))
        cluster = clew.open(tmp_path / "cluster", driver=connect("neo4j"))
        closed = clew.open(tmp_path / "closed", driver=connect("bolt"))
        private = stack.enter_context(clew.open(home))
        with monkeypatch.context() as patch:
            patch.setattr(database, "read_topology", lambda *_: Topology(True, False))
            assert cluster.sources().sources

        bookmark = link(connect("bolt"), "Kelp", "Otter")
        for graph in (early, closed, private):
            assert route(graph, "Otter") == ["Kelp", "Otter"]
        link(connect("bolt"), "Otter", "Seal")
        for graph in (late, cluster):
            assert route(graph, "Seal") == ["Kelp", "Otter", "Seal"]

        restore_database(backup, home, replace=True)
        server.ensure()
        monkeypatch.setattr(indexes, "FOREGROUND_SECONDS", -1)
        assert (route(late, "Otter"), route(late, "Seal")) == (["Kelp", "Urchin", "Otter"], None)
        with pytest.raises(clew.ServerError, match="not up to the requested version"):
            cluster.sources()
        assert cluster.sources().sources

        assert link(connect("bolt"), "Kelp", "Seal") == bookmark
        for graph in (early, clew.open(tmp_path / "closed", driver=connect("bolt")), private):
            assert route(graph, "Seal") == ["Kelp", "Seal"]
            assert route(graph, "Otter") == ["Kelp", "Urchin", "Otter"]


def test_private_indexes_serve_batch_workers_and_outlast_a_restart(home, server, backup):
    with clew.open(home) as graph:
        assert route(graph, "Urchin") == ["Kelp", "Urchin"]
        built = set((home / "indexes").rglob("manifest"))
        server.stop()
        assert route(graph, "Urchin") == ["Kelp", "Urchin"]
        with clew.Graph(batch._Store.of(graph._workspace).open()) as worker:
            assert route(worker, "Urchin") == ["Kelp", "Urchin"]
    assert set((home / "indexes").rglob("manifest")) == built


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_killed_command_leaves_no_java_and_no_files(home, server, backup, command):
    def files():
        return {*home.parent.iterdir(), *home.iterdir(), *server.files.folder.iterdir()}

    def java():
        return [child for child in clew_db.children() if child.name().startswith("java")]

    server.stop()
    before = files()
    arguments = [home.parent / "new.dump"] if command == "backup" else [backup, "--replace"]
    clew_db = psutil.Popen(
        [sys.executable, "-m", "clew", "db", command, *arguments, "--home", home],
        stderr=subprocess.DEVNULL,
    )
    (jvm,) = eventually(lambda: [child for child in java() if "database" in child.cmdline()])
    jvm.suspend()  # Otherwise it would soon end by itself.
    try:
        assert files() > before
        clew_db.kill()
        clew_db.wait()
        assert eventually(lambda: not processes.is_alive(jvm) and files() == before)
    finally:
        processes.end(jvm, timeout=0)


def test_what_a_power_cut_left_of_a_backup_goes_with_the_next(home, backup, tmp_path):
    (tmp_path / "[1].dump.clew-0a0a0a0a.partial").mkdir()
    (tmp_path / "1.dump.clew-0a0a0a0a.partial").mkdir()
    backup_database(tmp_path / "[1].dump", home)
    assert {path.name for path in tmp_path.iterdir()} == {
        "[1].dump",
        "1.dump.clew-0a0a0a0a.partial",
    }
