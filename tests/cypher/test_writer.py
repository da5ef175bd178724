"""The one writer."""

import json
import socket
import subprocess
import sys
import threading

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from clew.cypher import lease as leases
from clew.cypher.database import Database
from clew.cypher.lease import Lease, leased
from clew.cypher.prune import drop
from clew.cypher.store import read_sources
from clew.cypher.stored import StoredSource
from clew.cypher.writes import Writes
from clew.errors import BusyError, ConflictError, InputError
from clew.ingest.loading import Load
from clew.records import Edge
from tests.cypher.records import Given, thing


@pytest.fixture
def database(driver):
    return Database(driver)


@pytest.fixture
def load(database, tmp_path):
    def run(*records, name="s", files=(), **options):
        loader = Given(list(records), list(files))
        return Load(Writes(database), loader, name, tmp_path / "staging", **options).run()

    return run


def drop_source(database, name="s"):
    with leased(Writes(database)) as lease:
        return drop(lease, read_sources(database)[name])


def canonical(records):
    return sorted(
        (
            r.id,
            r.labels,
            sorted(r.properties.items()),
            sorted((e.type, e.target, sorted(e.properties.items())) for e in r.edges),
        )
        for r in records
    )


def counts(outcome):
    nodes = outcome.comparison.nodes
    return nodes.added, nodes.changed, nodes.removed


@st.composite
def graphs(draw):
    ids = draw(
        st.lists(st.sampled_from(["a", "b", "c", "d:e", "語" * 4000]), unique=True, min_size=1)
    )
    properties = st.dictionaries(st.sampled_from(["p", "q"]), st.integers(0, 2))
    edge = st.builds(Edge, st.sampled_from(["TO", "part-of"]), st.sampled_from(ids), properties)
    label = st.sampled_from(["Thing", "Spare Part"])
    return [
        thing(id_, *draw(st.lists(edge, max_size=4)), label=draw(label), **draw(properties))
        for id_ in ids
    ]


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(records=graphs())
def test_any_graph_replaces_any_other(load, database, run, records):
    source = load(*records, replace=True).source
    assert canonical(StoredSource(database, source).records()) == canonical(records)
    stored = run("MATCH (n:Concept) RETURN n.name, labels(n), n.p, n.q, COUNT { (n)-->() }")
    assert {(name, frozenset(labels), *rest) for name, labels, *rest in stored} == {
        (r.id, frozenset({"Clew", *r.labels}), *map(r.properties.get, "pq"), len(r.edges))
        for r in records
    }
    assert counts(load(*records)) == (0, 0, 0)


def test_an_unchanged_load_writes_nothing(load, database):
    records = [thing("a", "b"), thing("b")]
    assert counts(load(*records)) == (2, 0, 0)
    before = database.bookmark()
    assert counts(load(*records)) == (0, 0, 0)
    assert database.bookmark() == before


def test_the_three_counts(load):
    load(thing("a", "b"), thing("b"), thing("c"), thing("d"))
    assert counts(load(thing("a", "e"), thing("c"), thing("d", size=1), thing("e"))) == (1, 2, 1)


def test_bad_input_leaves_the_store_untouched(load, database):
    load(thing("a"))
    before = database.bookmark()
    with pytest.raises(InputError, match="line 2"):
        load(thing("b"), InputError("line 2"))
    assert database.bookmark() == before


def test_removing_most_of_a_source_needs_replace(load):
    load(thing("a"), thing("b"), thing("c"))
    with pytest.raises(ConflictError, match=r"2 of the 3.*`add`.*`replace`.*`name`"):
        load(thing("a"))
    assert counts(load(thing("a"), replace=True)) == (0, 0, 2)


def test_loading_again_restores_what_was_deleted_by_hand(load, run):
    records = [thing("a", "b", "c"), thing("b"), thing("c")]
    load(*records)
    run("MATCH (n {name: 'b'}) DETACH DELETE n")
    assert counts(load(*records)) == (1, 1, 0)
    assert run("MATCH ()-[r:TO]->() RETURN count(r)") == [(2,)]


def test_what_users_attached_survives_updates(load, run):
    load(thing("a", Edge("TO", "b", {"old": 1}), colour="red"), thing("b"))
    run("MATCH (a {name: 'a'})-[r]->(b) SET a:Mine, b.colour = 'mine', r.note = 'x'")
    run("MATCH (a)-[:TO]->(b) CREATE (a)-[:TO]->(b)")
    load(thing("a", Edge("TO", "b", {"new": 2}), label="Other"), thing("b", size=2))
    assert run("MATCH (a:Mine:Other) RETURN a:Thing, a.colour") == [(False, None)]
    assert run("MATCH (b {name: 'b'}) RETURN b.colour, b.size") == [("mine", 2)]
    stored = run("MATCH ()-[r:TO]->() RETURN r.old, r.new, r.note ORDER BY r.note")
    assert stored == [(None, 2, "x"), (None, None, None)]


@pytest.mark.parametrize(
    "addition", ["SET n.note = 'x'", "SET n:Mine", "CREATE (n)-[:SEE]->()", "CREATE ()-[:SEE]->(n)"]
)
def test_a_removed_node_with_a_users_addition_is_kept_and_can_return(load, database, run, addition):
    everything = [thing("a", "b"), thing("b", "a"), thing("c")]
    load(*everything)
    run(f"MATCH (n {{name: 'b'}}) {addition}")
    assert load(thing("a"), thing("c"), replace=True).pruned.kept_keys == ["s:b"]
    assert run("MATCH (n:Retired) RETURN n.name, n:Concept, COUNT { (n)-[:TO]-() }") == [
        ("b", False, 0)
    ]
    assert counts(load(thing("a"), thing("c"))) == (0, 0, 0)
    assert counts(load(*everything)) == (1, 1, 0)
    assert run("MATCH (n {name: 'b'}) RETURN n:Concept, n:Retired") == [(True, False)]
    assert drop_source(database).kept_keys == ["s:b"]
    assert run("MATCH (n:Clew) WHERE NOT n:Store RETURN n.name") == [("b",)]


def test_a_removed_relationship_with_a_users_property_is_kept_and_can_return(load, run):
    load(thing("a", "b"), thing("b"))
    run("MATCH ()-[r:TO]->() SET r.note = 'x'")
    assert load(thing("a"), thing("b"), replace=True).pruned.kept_edges == 1
    assert run("MATCH ()-[r:TO]->() RETURN r.note, r._retired") == [("x", True)]
    load(thing("a", "b"), thing("b"))
    assert run("MATCH ()-[r:TO]->() RETURN r.note, r._retired") == [("x", None)]


def test_a_source_is_no_part_of_one_whose_name_it_starts(load, database, run):
    load(thing("a"), name="s")
    load(thing("a"), name="s2")
    drop_source(database)
    assert run("MATCH (n:Concept) RETURN n.key") == [("s2:a",)]


@pytest.mark.parametrize(
    ("state", "survived"), [("loading", 1), ("loading", 2), *(("updating", n) for n in range(1, 6))]
)
def test_the_same_command_finishes_an_interrupted_load(
    load, database, tmp_path, monkeypatch, state, survived
):
    (file := tmp_path / "input").write_text("old")
    if state == "updating":
        load(thing("a", "b"), thing("b", "c"), thing("c", "a"), thing("x"), files=[file])
    file.write_text("newer")
    records = [thing("a", "c", "d"), thing("c", "a", size=1), thing("d", "a"), thing("x")]
    write, writes = Lease.write, iter(range(survived))

    def failing_write(lease, statements):
        if next(writes, None) is None:
            raise KeyboardInterrupt
        return write(lease, statements)

    with monkeypatch.context() as patch:
        patch.setattr(Lease, "write", failing_write)
        with pytest.raises(KeyboardInterrupt):
            load(*records, files=[file])
    assert read_sources(database)["s"].state == state
    source = load(*records, files=[file]).source
    assert source.state == "ready"
    assert canonical(StoredSource(database, source).records()) == canonical(records)
    assert not (tmp_path / "staging").exists()


def test_a_hub_fits_in_small_transactions(load, database, run):
    """The test server allows a transaction 64 MB, which 100,000 relationships would exceed."""
    leaves = [str(number) for number in range(100_000)]
    source = load(thing("hub", *leaves), *map(thing, leaves)).source
    assert max(len(record.edges) for record in StoredSource(database, source).records()) == len(
        leaves
    )
    assert run("MATCH ()-[r:TO]->() RETURN count(r)") == [(len(leaves),)]
    drop_source(database)
    assert run("MATCH (n) RETURN labels(n)") == [(["Clew", "Store"],)]


def test_a_second_writer_waits_for_the_lease(load, database, monkeypatch):
    waiting = threading.Event()
    monkeypatch.setattr(leases, "notice", lambda message: waiting.set())
    with leased(Writes(database)):
        second = threading.Thread(target=load, args=[thing("a")])
        second.start()
        assert waiting.wait(60)
        assert read_sources(database) == {}
    second.join()
    assert read_sources(database)["s"].state == "ready"


def test_the_lease_of_a_dead_process_is_taken_over(load, run, monkeypatch):
    load(thing("a"))
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        holder = json.dumps([socket.gethostname(), ended.pid, 0, "token"])
    run("MATCH (s:Store) SET s._holder = $holder, s._expires = timestamp() + 1e6", holder=holder)
    monkeypatch.setattr(leases, "notice", pytest.fail)
    assert counts(load(thing("a"), thing("b"))) == (1, 0, 0)


def test_a_writer_that_lost_its_lease_writes_nothing(database, run):
    with leased(Writes(database)) as lease:
        run("MATCH (s:Store) SET s._holder = 'another'")
        with pytest.raises(BusyError):
            lease.write([("CREATE (:Late)", {})])
    assert run("MATCH (n:Late) RETURN n") == []


@pytest.mark.parametrize("dropped", [True, False])
def test_what_returns_keeps_only_the_users_part_of_its_past(load, database, run, dropped):
    load(thing("a", Edge("TO", "b", {"old": 1})), thing("b", old=1), thing("c"))
    run("MATCH (s:Source), ()-[r:TO]->(b) SET r.note = 'x', b.note = 'x', s.note = 'x'")
    drop_source(database) if dropped else load(thing("a"), thing("c"), replace=True)
    load(thing("a", "b"), thing("b"), thing("c"))
    ((labels, *names),) = run("MATCH ()-[r:TO]->(b) RETURN labels(b), keys(b), keys(r)")
    assert set(labels) == {"Clew", "Thing", "Concept"}
    assert [{"note", "old", "_own"} & set(each) for each in names] == [{"note"}, {"note"}]
    assert run("MATCH (n:Retired) RETURN n") == []
