"""A Neo4j of the newest release, as a user's own server. `tools.list_jars` lists its jars."""

import re
import subprocess
from pathlib import Path

import neo4j

from clew.cypher.server import bolt, java, settings
from clew.cypher.server.files import Files
from clew.cypher.server.jars import ensure_jars
from tests.waiting import eventually

LISTING = Path(__file__).with_name("newest-jars.txt")
NEWEST = re.search(r"org/neo4j/neo4j/([\d.]+)/", LISTING.read_text())[1]
# Unless it is told not to, it announces itself on the local network.
QUIET = {"server.fleet_discovery.enabled": "false", "dbms.fleet_manager.enabled": "false"}


class NewestServer:
    def __init__(self, folder):
        self._files, self._jars, self._jvm = Files(folder), ensure_jars(NEWEST, LISTING), None
        self._port = bolt.choose_port(None)
        self.address = bolt.BoltAddress(f"bolt://127.0.0.1:{self._port}", "neo4j", "a-password-2")
        self._files.conf.parent.mkdir(parents=True)
        self._configure({})
        java.run_admin(self._files, self._jars, "dbms", "set-initial-password", "a-password-2")

    def _configure(self, extra):
        self._files.conf.write_text(settings.configuration(self._port, QUIET | extra))

    def start(self, **extra):
        self._configure(extra)
        self.is_as_installed = not extra
        folders = f"--home-dir={self._files.folder}", f"--config-dir={self._files.conf.parent}"
        self._jvm = subprocess.Popen(
            [
                java.find_java(),
                *java.OPTIONS,
                "-Xmx1g",
                "org.neo4j.server.Neo4jCommunity",
                *folders,
            ],
            env=java.environment(self._files, self._jars),
            stdout=subprocess.DEVNULL,
        )
        assert eventually(
            lambda: self._jvm.poll() is not None or bolt.answers_queries(self.address)
        )
        assert self._jvm.poll() is None, self._files.debug_log.read_text()[-2000:]

    def stop(self):
        self._jvm.terminate()
        self._jvm.wait()

    def driver(self):
        auth = self.address.username, self.address.password
        return neo4j.GraphDatabase.driver(self.address.uri, auth=auth)
