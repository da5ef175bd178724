"""Answers follow an attached graph, and never show one node for another."""

import json

import pytest

import clew
from clew.cypher.attached.graph import UserGraph
from clew.index import indexes
from clew.index.attached import indexes as attached_indexes
from tests.movies import LETTERS, agents, create_movies, last_transaction


def route(graph, a="Ida Marsh", b="Enid Roe"):
    return [chain.names[1:-1] for chain in graph.chains(a, b, k=1, method="shortest")]


@pytest.fixture
def stale(monkeypatch):
    """As for a large graph whose pull in the background has not ended."""
    monkeypatch.setattr(indexes, "FOREGROUND_SECONDS", -1)
    monkeypatch.setattr(indexes.Indexes, "_pull_in_background", lambda *_: None)


def test_new_nodes_labels_and_values_are_in_the_next_answer(movies, run):
    run("""
        MATCH (a {uid: 'u-Ida'}), (b {uid: 'u-Eni'})
        CREATE (a)-[:LIVES_IN {since: 1999}]->(:City {cityName: 'Porto'})<-[:LIVES_IN]-(b)
    """)
    assert route(movies) == [["Porto"]]
    assert movies.sources().sources[0].nodes["City"] == 1
    run("MATCH ()-[r {since: 1999}]->(c) SET r.since = 2004, c.cityName = 'Oporto'")
    hop = movies.chains("Ida Marsh", "Oporto").chains[0].hops[0]
    assert hop.evidence[0].text == "Ida Marsh lives in Oporto (since: 2004)"
    run("MATCH (n) DETACH DELETE n")
    assert not movies.find("Ida").concepts


def test_a_stale_answer_leaves_out_what_is_gone(movies, run, stale):
    run("MATCH ({uid: 'u-Ida'})-[r]->({title: 'Salt Road'}) DELETE r")
    answer = movies.chains("Ida Marsh", "Dov Ames")
    assert answer.stale and answer.chains
    assert all(chain.names[1] != "Salt Road" for chain in answer)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("name: 'Bob', bio: 'Of Bob'", "name: 'Eve', bio: 'Of Eve'"),
        ("amount: 5, bio: 'Of Bob'", "amount: 7, bio: 'Of Eve'"),
        ("", "bio: 'Of Eve'"),
    ],
)
def test_a_node_that_has_anothers_id_is_never_shown_for_it(graph, run, stale, before, after):
    run(f"CREATE (:End {{name: 'a'}})-[:TO]->(:Mid {{{before}}})-[:TO]->(:End {{name: 'z'}})")
    graph.attach(name="g")
    answer = graph.chains("a", "z")
    key, (query, parameters) = answer[0].concepts[1].key, graph.as_cypher(answer)
    assert len(run(query, **parameters)) == 2
    # What a client sees once Neo4j has given the id to a new node.
    run(f"MATCH (n:Mid) SET n = {{{after}}}")
    assert not graph.chains("a", "z")
    about = graph.concept(key)
    assert (about.is_stored, about.summary, about.neighbours) == (False, "", ())
    assert run(query, **parameters) == graph.query(*graph.as_cypher(answer)) == []
    graph.refresh()
    assert graph.chains("a", "z")[0].concepts[1].key != key
    with pytest.raises(clew.UnknownTopicError):
        graph.concept(key)


def test_a_pull_leaves_out_a_node_that_took_an_id_meanwhile(graph, run, monkeypatch):
    run("CREATE (:P {name: 'a'})-[:TO]->(:P {name: 'b'})")
    values = UserGraph.values

    def after_a_change(*arguments, **options):
        run("MATCH (n:P {name: 'b'}) REMOVE n:P SET n:Secret, n.name = 'payroll'")
        return values(*arguments, **options)

    monkeypatch.setattr(UserGraph, "values", after_a_change)
    assert graph.attach(labels="P").source.nodes == {"P": 1}


def test_a_node_that_has_left_the_selection_is_in_no_stale_chain(graph, run, stale):
    run("CREATE (:P:Open {name: 'a'})-[:TO]->(:P:Open {name: 'b'})-[:TO]->(:P:Open {name: 'z'})")
    graph.attach(labels="P")
    run("MATCH (n {name: 'b'}) REMOVE n:P")
    assert not graph.chains("a", "z")


def test_a_relationship_to_a_new_type_of_another_source_is_a_hop(graph, run):
    run("CREATE (:Chunk {name: 'c'})-[:HAS]->(:Entity:Person {name: 'Ann'}), (:Entity:Org)")
    graph.attach(labels="Chunk")
    graph.attach(labels="Entity")
    run("MATCH (c:Chunk) CREATE (c)-[:HAS]->(:Entity:Place {name: 'Paris'})")
    assert route(graph, "Ann", "Paris") == [["c"]]


def test_as_cypher_leaves_out_a_hop_that_has_gone_since(movies, run):
    answer = movies.chains("Ida Marsh", "Dov Ames", k=1)
    run("MATCH (n {uid: 'u-Dov'}) DETACH DELETE n")
    movies.find("Ida")
    assert len(movies.query(*movies.as_cypher(answer))) == 1


def test_verdicts_in_the_same_database_return_with_align(movies, caplog):
    movies.ignore("Salt Road", yes=True)
    movies.drop("movies")
    movies.attach(name="movies")
    assert "To bring back your earlier verdicts" in caplog.text
    movies.align()
    assert movies.concept("Salt Road").ignored


def test_as_cypher_tells_namesakes_apart(graph, run):
    run("""
        CREATE (a:P {name: 'a'})-[:TO]->(:P {name: 'Kim', born: 1})-[:TO]->(:P {name: 'z'}),
               (a)-[:TO]->(:P {name: 'Kim', born: 2})
    """)
    graph.attach()
    rows = graph.query(*graph.as_cypher(graph.chains("a", "z")))
    assert [row["b"]["properties"] for row in rows] == [{"name": "Kim", "born": 1}, {"name": "z"}]


def test_labels_are_saved_only_after_a_yes(movies, driver, run, cli):
    before = last_transaction(driver)
    arguments = "classify", "movies", "--labels-from", "genre", "--write"
    assert "To agree, use --yes" in " ".join(cli(*arguments, status=2).stderr.split())
    assert last_transaction(driver) == before
    cli(*arguments, "--yes")
    movies.attach(name="movies")
    cli(*arguments, "--yes")
    saved = "MATCH (m) WHERE m.predicted_labels IS NOT NULL RETURN m.title, m.predicted_labels"
    assert sorted(run(saved)) == [("Grey Harbour", ["sea"]), ("Last Star", ["space"])]
    assert run("MATCH (n:Clew) RETURN n") == []
    with pytest.raises(clew.InputError, match="'plot' is taken"):
        movies.classify("movies", labels_from="genre", write="plot", yes=True)


def test_verdicts_ask_first_and_then_leave_the_users_nodes_alone(movies, driver, run):
    own = "MATCH (n) WHERE NOT n:Clew RETURN labels(n), properties(n), COUNT { (n)--() }"
    nodes, before = run(own), last_transaction(driver)
    for write in (movies.mark_wrong, movies.mark_same, lambda a, _: movies.ignore(a)):
        with pytest.raises(clew.ConsentError, match=r"With `uri`, `graph\.attach`"):
            write("Ida Marsh", "Salt Road")
    movies.unmark("Ida Marsh")
    movies.unmark("Ida Marsh", "Salt Road")
    assert last_transaction(driver) == before
    movies.mark_wrong("Ida Marsh", "Salt Road", yes=True)
    assert "Salt Road" not in route(movies, b="Dov Ames")[0][:1]
    movies.unmark("Ida Marsh", "Salt Road")
    assert route(movies, b="Dov Ames") == [["Salt Road"]]
    assert run(own) == nodes
    assert run("MATCH (n:Clew) RETURN n.key") == [(":store",)]


def test_beside_loaded_sources_attach_writes_nothing_and_align_joins(graph, run, driver, caplog):
    create_movies(run)
    graph.load_text(LETTERS, name="letters", yes=True)
    before = last_transaction(driver)
    graph.attach(name="movies")
    assert last_transaction(driver) == before and "use `graph.align`" in caplog.text
    assert not graph.chains("Tobias Quill", "Dov Ames")
    graph.align()
    answer = graph.chains("Tobias Quill", "Dov Ames", k=1)
    assert {hop.source for hop in answer[0].hops} == {"letters", "movies"}
    assert len(graph.query(*graph.as_cypher(answer))) == len(answer[0].hops)
    graph.drop("letters")
    assert run("MATCH (n:Clew) RETURN n.key") == [(":store",)]


def test_a_relationship_to_a_loaded_concept_is_a_hop(movies, run):
    movies.load_network(**agents(), yes=True, align=False)
    run("MATCH (p {uid: 'u-Dov'}), (a {key: 'agents:Quill Agency'}) CREATE (p)-[:LEFT]->(a)")
    answer = movies.chains("Far Orbit", "Quill Agency", k=1)
    assert answer[0].names == ["Far Orbit", "Dov Ames", "Quill Agency"]
    assert len(movies.query(*movies.as_cypher(answer))) == 2


def test_clews_own_writes_cost_no_pull(movies, monkeypatch):
    movies.load_network(**agents(), yes=True)
    movies.find("Ida")
    monkeypatch.setattr(attached_indexes, "pull", None)
    movies.ignore("Salt Road")
    movies.mark_same("movies:Person::u-Ida", "agents:Ida Marsh")
    assert route(movies, "Quill Agency", "Dov Ames")[0][-1] == "Deep Water"


def test_a_damaged_or_newer_definition_is_named(movies):
    file = movies.home / "attached.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"format": 99}))
    with pytest.raises(clew.ClewError, match="newer clew"):
        movies.sources()
    file.write_text("{")
    with pytest.raises(clew.ClewError, match=r"attached\.json is damaged"):
        movies.sources()


def test_a_definition_of_format_1_opens(graph, run):
    create_movies(run)
    ((database_id,),) = run("CALL db.info() YIELD id RETURN id")
    rule = {"names": [["uid"]], "aliases": [], "texts": [], "properties": ["name", "uid"]}
    kept = {
        "name": "cast",
        "attached": "2027-01-04T09:00:00Z",
        "revision": "1",
        "database_id": database_id,
        "labels": ["Person"],
        "keys": {"Person": ["name"]},
        "rules": {"Person": rule},
        "counts": {"nodes": {"Person": 8}, "relationships": {}},
    }
    graph.home.mkdir(exist_ok=True)
    content = {"format": 1, "scopes": {database_id: {"cast": kept}}}
    (graph.home / "attached.json").write_text(json.dumps(content))
    assert graph.concept("u-Ida").concept.key == "cast:Person::Ida Marsh"
