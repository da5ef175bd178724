"""Loading, listing and dropping through the public API, and answers that follow the database."""

import shutil
import sqlite3
from functools import partial

import pytest

import clew
from clew.index import indexes
from tests.dumps import write_dump

PAGES = {"Kelp": "Kelp feeds the [[Urchin]].", "Urchin": "An [[Otter]] eats it.", "Otter": "Furry."}


def names(answer):
    return [chain.names for chain in answer.chains]


def test_l1_two_files_with_one_name(graph, tmp_path):
    graph.load_wiki(write_dump(tmp_path / "a" / "data.xml", PAGES))
    other = write_dump(tmp_path / "b" / "data.xml", {"Seal": "Near the [[Otter]]."})
    with pytest.raises(clew.ConflictError, match=r"`add`.*`replace`.*`name`"):
        graph.load_wiki(other)
    assert graph.sources().sources[0].nodes == {"Article": 3}
    added = graph.load_wiki(other, add=True)
    assert (added.added, added.removed, len(added.source.origin)) == (1, 0, 2)
    assert names(graph.chains("Seal", "Kelp")) == [["Seal", "Otter", "Urchin", "Kelp"]]
    assert graph.load_wiki(other, replace=True).source.nodes == {"Article": 1}


def test_adding_a_part_gives_the_graph_of_loading_both(graph, run, tmp_path):
    first = write_dump(
        tmp_path / "1.xml",
        {"Kelp": "An [[Otter]] and a [[Lutra]].", "Lutra": "#REDIRECT [[Otter]]"},
    )
    second = write_dump(tmp_path / "2.xml", {"Otter": "Among [[Kelp]]."})
    graph.load_wiki(first, second, name="both")
    graph.load_wiki(first, name="parts")
    graph.load_wiki(second, name="parts", add=True)
    links = (
        "MATCH (a {source: $s})-[r:LINKS_TO]->(b) "
        "RETURN a.name, a.aliases, r.count, r.offset, b.name ORDER BY a.name"
    )
    assert run(links, s="parts") == run(links, s="both") != []


def test_l2_someone_elses_data_stays_untouched(graph, load_pages, run):
    run("UNWIND [1, 2] AS _ CREATE (:Article:Concept {name: 'Kelp', key: 'k', source: 'w'})")
    theirs = "MATCH (n) WHERE NOT n:Clew RETURN elementId(n), labels(n), properties(n)"
    before = run(theirs)
    with pytest.raises(clew.ConsentError, match=r"127\.0\.0\.1.*`yes`"):
        load_pages(PAGES)
    assert run("MATCH (n) RETURN count(n)") == [(2,)]
    load_pages(PAGES, yes=True)
    assert [concept.key for concept in graph.find("Kelp").concepts] == ["w:Kelp"]
    assert graph.drop("w").removed == 3
    assert run(theirs) == before


def swap_links(run):
    run("MATCH ({name: 'Kelp'})-[r]->() DELETE r")
    run("MATCH (a {name: 'Kelp'}), (b {name: 'Otter'}) CREATE (a)-[:LINKS_TO]->(b)")


def test_l3_an_edit_shows_in_the_next_answer(graph, load_pages, run):
    load_pages(PAGES)
    assert names(graph.chains("Kelp", "Otter")) == [["Kelp", "Urchin", "Otter"]]
    swap_links(run)
    answer = graph.chains("Kelp", "Otter")
    assert (names(answer), answer.stale) == ([["Kelp", "Otter"]], False)
    assert answer.chains[0].hops[0].added
    assert answer.chains[0].hops[0].evidence[0].origin == "added by hand"


def test_a_slow_pull_runs_in_the_background(graph, load_pages, run, monkeypatch):
    load_pages(PAGES)
    monkeypatch.setattr(indexes, "FOREGROUND_SECONDS", -1)
    swap_links(run)
    meanwhile = graph.chains("Kelp", "Otter")
    assert (names(meanwhile), meanwhile.stale) == ([], True)
    graph.close()
    after = graph.chains("Kelp", "Otter")
    assert (names(after), after.stale) == ([["Kelp", "Otter"]], False)


def test_during_an_update_answers_are_stale_and_hold_only_stored_facts(graph, load_pages, run):
    load_pages({**PAGES, "Kelp": "The [[Otter]] and the [[Urchin]]."})
    run("MATCH (s:Source) SET s.state = 'updating'")
    run("MATCH ({name: 'Kelp'})-[r]->({name: 'Otter'}) DELETE r")
    answer = graph.chains("Kelp", "Otter", k=1)
    assert (names(answer), answer.stale) == ([["Kelp", "Urchin", "Otter"]], True)


def test_a_first_load_is_left_out_with_a_notice(graph, load_pages, run, caplog):
    load_pages(PAGES)
    load_pages(PAGES, name="new")
    run("MATCH (s:Source {name: 'new'}) SET s.state = 'loading'")
    assert [concept.key for concept in graph.find("Kelp").concepts] == ["w:Kelp"]
    assert "new is left out" in caplog.text


def test_a_kept_node_is_out_of_answers(graph, load_pages, run):
    load_pages(PAGES)
    run("MATCH (a {name: 'Kelp'}), (b {name: 'Urchin'}) CREATE (a)-[:FEEDS]->(b)")
    assert load_pages({"Kelp": "Brown.", "Otter": "Furry."}).kept.keys == ("w:Urchin",)
    assert graph.find("Urchin").concepts == ()


def test_a_link_made_by_hand_joins_two_sources(graph, load_pages, run):
    load_pages(PAGES)
    load_pages({"Fur": "Sold for a [[Coat]].", "Coat": "Warm."}, name="trade")
    run("MATCH (a {name: 'Otter'}), (b {name: 'Fur'}) CREATE (a)-[:HUNTED_FOR]->(b)")
    (chain,) = graph.chains("Urchin", "Coat").chains
    assert [hop.relation for hop in chain.hops] == ["links to", "hunted for", "links to"]
    assert names(graph.chains("Kelp", "Otter", sources="w")) == [["Kelp", "Urchin", "Otter"]]


@pytest.mark.parametrize("damage", ["delete", "truncate", "scramble"])
def test_indexes_are_only_caches(graph, load_pages, driver, damage):
    load_pages(PAGES)
    expected = graph.chains("Kelp", "Otter")
    copy = shutil.copytree(graph.home, graph.home.with_name("copy"))
    for file in copy.rglob("*.npy"):
        data = file.read_bytes()
        file.unlink()
        if damage != "delete":
            file.write_bytes(data[:20] if damage == "truncate" else data[:-4] + b"\x7f" * 4)
    with clew.open(copy, driver=driver) as reopened:
        assert reopened.chains("Kelp", "Otter") == expected


def test_text_models_change_with_refresh_alone(graph, load_pages, run):
    load_pages(
        {
            "A": "[[B]] and [[C]].",
            "B": "Plain. [[Goal]]",
            "C": "Plain. [[Goal]]",
            "Goal": "Zebra stripes.",
        }
    )
    assert names(graph.chains("A", "Goal", k=1)) == [["A", "B", "Goal"]]
    run("MATCH (n {name: 'C'}) SET n.text = n.text + ' Zebra stripes.'")
    assert names(graph.chains("A", "Goal", k=1)) == [["A", "B", "Goal"]]
    graph.refresh()
    assert names(graph.chains("A", "Goal", k=1)) == [["A", "C", "Goal"]]


def test_a_newer_store_is_refused_untouched(graph, load_pages, run):
    load_pages(PAGES)
    run("MATCH (s:Store) SET s.format = 999")
    for call in (graph.sources, lambda: graph.drop("w"), lambda: load_pages({"Kelp": "x"})):
        with pytest.raises(clew.ServerError, match="format 999"):
            call()
    assert run("MATCH (a:Article) RETURN count(a)") == [(3,)]


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("simplewiki-20240101-pages-articles-multistream.xml.bz2", "simplewiki"),
        ("notes-multistream.xml.gz", "notes"),
        ("my wiki (old).XML", "my wiki _old_"),
    ],
)
def test_the_name_comes_from_the_file(graph, tmp_path, file, name):
    assert graph.load_wiki(write_dump(tmp_path / file, PAGES)).source.name == name


def test_the_same_origin_finds_its_source_again(graph, tmp_path):
    dump = write_dump(tmp_path / "dump.xml", PAGES)
    graph.load_wiki(dump, name="sea")
    assert graph.load_wiki(dump).source.name == "sea"


@pytest.mark.parametrize("full_from", range(5))
def test_a_load_works_again_once_the_disk_has_room(graph, tmp_path, monkeypatch, full_from):
    """SQLite fails as on a full disk, from one of the load's statements that need room on."""
    file = tmp_path / "edges.csv"
    file.write_text("source,target\na,b\n")
    graph.load_network(file)
    file.write_text("source,target\na,b\n" + "".join(f"a,{n}\n" for n in range(2_000)))
    statements = ["INTO links", "INTO staged", "INTO manifest", "INTO stored", "INTO edges"]

    class Filling(sqlite3.Connection):
        def execute(self, statement, *values):
            return self.run(super().execute, statement, *values)

        def executemany(self, statement, *values):
            return self.run(super().executemany, statement, *values)

        def run(self, execute, statement, *values):
            cursor = execute(statement, *values)
            if statements[full_from] in statement:
                raise sqlite3.OperationalError("database or disk is full")
            return cursor

    with monkeypatch.context() as patch, pytest.raises(clew.ClewError, match="full") as failure:
        patch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Filling))
        graph.load_network(file)
    # The failure is still held here, with its frames and their cursors, as in a notebook.
    assert graph.load_network(file).source.relationships == {"LINKED_TO": 2_001}, failure
    assert list((graph.home / "staging").iterdir()) == []


def test_so_does_a_load_that_neo4j_had_no_room_for(graph, tmp_path, monkeypatch):
    """The staged tables are still being read when the first batch fails."""
    file = tmp_path / "vertices.csv"
    file.write_text("id\n" + "\n".join(map(str, range(16_000))))

    def fail(*_):
        raise clew.ServerError("The disk is full.")

    with monkeypatch.context() as patch, pytest.raises(clew.ServerError) as failure:
        patch.setattr("clew.cypher.writer.Writer._send_nodes", fail)
        graph.load_network(file)
    assert graph.load_network(file).added == 16_000, failure
