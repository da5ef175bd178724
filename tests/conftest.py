"""One real Neo4j for each worker, emptied before each test that uses it."""

import json
import os
import shutil
from pathlib import Path

import neo4j
import pytest
from hypothesis import settings
from typer.testing import CliRunner

import clew
from clew import mapped
from clew.analytics import matrices
from clew.api.demo import load_samples
from clew.cli.app import app
from clew.cypher.server import PrivateServer
from tests.dumps import write_dump

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _no_outside_settings(tmp_path_factory):
    """The developer's own server and home, and Wikimedia, must stay out of reach."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("NEO4J_")]:
            patch.delenv(name)
        patch.setenv("CLEW_HOME", str(tmp_path_factory.mktemp("default-home")))
        patch.setenv("CLEW_DUMPS", "no mirror")
        yield


@pytest.fixture(scope="session")
def address(tmp_path_factory, worker_id):
    """The test server. With CLEW_TEST_SERVER=FOLDER it lives there and outlasts the run."""
    kept = os.environ.get("CLEW_TEST_SERVER")
    folder = Path(kept) / f"throwaway-{worker_id}" if kept else tmp_path_factory.mktemp("server")
    # A test of a wrong password must not lock the next one out.
    limits = {"db.memory.transaction.max": "64m", "dbms.security.auth_max_failed_attempts": "0"}
    server = PrivateServer(folder, limits)
    yield server.ensure()
    if not kept:
        server.stop()
        shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture(scope="session")
def shared_driver(address):
    auth = (address.username, address.password)
    with neo4j.GraphDatabase.driver(address.uri, auth=auth) as driver:
        yield driver


def empty_database(driver):
    with driver.session() as session:
        session.run("MATCH ()-[r]->() CALL (r) { DELETE r } IN TRANSACTIONS").consume()
        session.run("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS").consume()


@pytest.fixture
def driver(shared_driver):
    """Another client of the empty test database."""
    empty_database(shared_driver)
    return shared_driver


@pytest.fixture
def run(driver):
    """Run Cypher behind clew's back, and get the rows as tuples."""
    return lambda query, **values: [tuple(r) for r in driver.execute_query(query, values).records]


@pytest.fixture
def graph(driver, tmp_path):
    with clew.open(tmp_path / "home", driver=driver) as graph:
        yield graph


@pytest.fixture(scope="module")
def samples(shared_driver, tmp_path_factory):
    """A graph with the demo's samples, for a module whose tests neither empty nor change it."""
    empty_database(shared_driver)
    with clew.open(tmp_path_factory.mktemp("samples"), driver=shared_driver) as graph:
        assert all(report.added for report in load_samples(graph))
        yield graph


@pytest.fixture
def tiny_blocks(monkeypatch):
    """Arrays are made as those of a large source are."""
    monkeypatch.setattr(mapped, "BLOCK", 7)
    monkeypatch.setattr(matrices, "BLOCK", 7)
    monkeypatch.setattr(mapped, "_MOST_BYTES_IN_MEMORY", 64)


@pytest.fixture
def load_pages(graph, tmp_path):
    """Load a dict of title to wikitext as the wiki `w`."""

    def load(pages, name="w", **options):
        return graph.load_wiki(write_dump(tmp_path / f"{name}.xml", pages), **options)

    return load


@pytest.fixture
def server_environment(driver, address, tmp_path, monkeypatch):
    """Point NEO4J_URI at the test server, with the same home as `graph`."""
    monkeypatch.setenv("NEO4J_URI", address.uri)
    monkeypatch.setenv("NEO4J_USERNAME", address.username)
    monkeypatch.setenv("NEO4J_PASSWORD", address.password)
    monkeypatch.setenv("CLEW_HOME", str(tmp_path / "home"))


@pytest.fixture
def cli(server_environment):
    """Run a command and check its exit status. With --json, `.data` is the first line, parsed."""

    def invoke(*arguments, status=0, **options):
        result = CliRunner().invoke(app, [str(argument) for argument in arguments], **options)
        assert result.exit_code == status, result.output or repr(result.exception)
        if "--json" in arguments:
            result.data = json.loads(result.stdout.splitlines()[0])
        return result

    return invoke
