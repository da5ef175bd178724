"""The bulk importer must give the graph that the ordinary writer gives."""

import pytest

from clew.cypher import bulk
from clew.cypher.bulk import write_tables
from clew.cypher.bulk_rows import UnsuitableError
from clew.cypher.database import Database
from clew.cypher.server import PrivateServer
from clew.cypher.staging import StagedRecords, write_staged
from clew.cypher.store import Source
from clew.cypher.writes import Writes
from clew.ingest.loading import Load
from clew.records import Edge
from tests.cypher.records import Given, thing

VALUES = [
    *("", " padded ", 'a "b", c', "one\ntwo\r\nthree\r", "back\\slash\\", "\ufeff語🫘\t", "007"),
    *(0, -(2**63), 0.1, -1e300, True, False, b"\x00\x7f\x80\xff"),
    *([], ["a;b", 'c,"d"', "e\nf"], [1, -2], [0.5, 1e-9], [True, False]),
]
NOT_IN_CSV = ["\x00", "a\uffffb", float("inf"), b"", [""], [" a"], ["a\x1fb"]]
EVERYTHING = """
MATCH (n:Clew) WHERE n.key STARTS WITH 's:'
RETURN n.key, labels(n), properties(n), [(n)-[r]->(m) | [type(r), m.key, properties(r)]]
"""


def stored(database):
    def ordered(value):
        return sorted(value.items()) if isinstance(value, dict) else value

    return sorted(
        repr((key, sorted(labels), ordered(own), sorted(repr([*map(ordered, e)]) for e in edges)))
        for key, labels, own, edges in database.read(EVERYTHING)
    )


def test_the_importer_gives_the_same_graph(driver, tmp_path, monkeypatch):
    records = [
        thing(f"n{n}", Edge("part-of", "語" * 2000, {"v": value or 0}), "n0", label="A B", v=value)
        for n, value in enumerate(VALUES)
    ]
    records += [thing(f"odd{n}", "n0", v=value) for n, value in enumerate(NOT_IN_CSV)]
    records.append(thing("long", v="]\n[" * 400_000))
    records.append(thing("語" * 2000, Edge("TO", "n1", {"rank": 1, "section": ""}, "0a1b")))
    ordinary = Database(driver)
    Load(Writes(ordinary), Given(records), "s", tmp_path / "staging").run()

    server = PrivateServer(tmp_path / "home, with spaces")
    private = Database.private(server)
    monkeypatch.setattr(bulk, "BULK_FROM", 1)
    monkeypatch.setattr(bulk, "_ROWS_PER_JOB", 10)
    monkeypatch.setattr("clew.ingest.loading.Writer", None)
    try:
        writes = Writes(private, private.bookmark())
        load = Load(writes, Given(records), "s", server.files.folder.parent / "staging" / "s")
        assert load.run().source.state == "ready"
        writes.finish()
        assert writes.end == private.bookmark()
        assert stored(private) == stored(ordinary)
        assert private.read("SHOW CONSTRAINTS YIELD name")[0][0] == "clew_key"
        before = private.bookmark()
        load.run()
        assert private.bookmark() == before
        assert not bulk.is_empty(private)
    finally:
        private.close()
        server.stop()


@pytest.mark.parametrize(
    "properties",
    [
        {"v": "\x00"},
        {"v": float("nan")},
        {"v": [""]},
        {"v": ["a\x1fb"]},
        {"v": [1, 2.5]},
        {"a:b": 1},
    ],
)
def test_edges_that_csv_cannot_carry_are_left_to_the_writer(tmp_path, properties):
    path = tmp_path / "stage.db"
    write_staged(path, [thing("a", Edge("TO", "a", properties))], Given.identity, dict)
    staged = StagedRecords(path)
    staged.set_stored([])
    source = Source("s", "test", (), counts=staged.manifest["counts"], shapes=staged.shapes)
    with pytest.raises(UnsuitableError):
        write_tables(staged, source, tmp_path)
    staged.close()
