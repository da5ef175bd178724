"""Backups, and the stores of every format so far."""

from pathlib import Path

import pytest
from rdflib.compare import isomorphic

import clew
from clew.api.backups import backup_database, restore_database
from clew.api.database import stop_database
from clew.cypher.store import FORMAT
from tests.stores.inputs import TURTLE, load_inputs
from tests.turtle import parsed

STORES = Path(__file__).parent.parent / "stores"


@pytest.fixture
def home(tmp_path):
    yield tmp_path / "my home"
    stop_database(tmp_path / "my home")


def assert_whole(graph):
    assert graph.chains("market", "urchin").chains[0].names == [
        *("market", "harbour", "Kelp", "Otter", "otter", "urchin")
    ]
    assert graph.chains("Kelp", "Lutra").chains[0].hops[0].evidence[0].text == "It hides the Otter."
    assert graph.chains("Ida Lund", "Eva Dahl").chains[0].names[1] == "Nils Holm"
    assert graph.correct().ignore == ["Monday"]
    assert isomorphic(graph.to_rdflib("zoo"), parsed(TURTLE))
    assert graph.query("MATCH (n:Concept) RETURN collect(n.note) AS notes") == [{"notes": ["mine"]}]


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_kept_store_opens_whole_and_survives_a_backup(home, tmp_path, version):
    restore_database(STORES / f"format-{version}.dump", home)
    with clew.open(home) as graph:
        assert_whole(graph)
        assert [report.removed for report in load_inputs(graph, tmp_path)] == [0] * 4
        backup_database(file := tmp_path / "graph.dump", home)
        with pytest.raises(clew.ConflictError, match="exists"):
            backup_database(file, home)
        graph.drop("sea")
        with pytest.raises(clew.ConflictError, match="`replace`"):
            restore_database(file, home)
        (cut := tmp_path / "cut.dump").write_bytes(file.read_bytes()[:-2000])
        with pytest.raises(clew.InputError, match="nothing changed"):
            restore_database(cut, home, replace=True)
        restore_database(file, home, replace=True)
        assert_whole(graph)
