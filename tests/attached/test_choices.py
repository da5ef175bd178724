"""What attaching makes of a graph, and what it refuses."""

import numpy as np
import pytest

import clew
from clew.cypher.attached import graph as user_graph
from clew.questions import chains as chain_question
from tests.movies import create_movies
from tests.networks import pharmacy


def names_in(graph, source):
    return list(graph.index(source).structure.concepts.names)


def test_two_commands_give_a_chain_with_the_relationships_properties(cli, run):
    create_movies(run)
    printed = cli("attach").stdout
    assert "16 nodes" in printed and "23 relationships" in printed
    assert "Movie: name from title; text from plot; key from title" in printed
    assert "Person: name from name; key from uid" in printed
    chain = cli("chains", "Ida Marsh", "Enid Roe", "-k", 1, "--json").data["chains"][0]
    assert [c["name"] for c in chain["concepts"]][1:4] == ["Salt Road", "Dov Ames", "Far Orbit"]
    cited = chain["hops"][0]["evidence"][0]["text"]
    assert cited == "Ida Marsh acted in Salt Road (roles: I. of Salt Road)"
    assert "attached" in cli("sources").stdout
    assert "its graph is unchanged" in cli("drop", "neo4j").stdout
    assert cli("sources", "--json").data["sources"] == []


@pytest.mark.parametrize(
    ("properties", "name", "key"),
    [
        ("firstName: 'Al', lastName: 'Roe' + i, title: 'Dr'", "Al Roe1", ("firstName", "lastName")),
        ("name: 'Al', surname: 'Roe' + i, nhs_id: i", "Al Roe1", ("nhs_id",)),
        ("id: 'Marie ' + ['a', 'b'][i], born: 'in ' + i", "Marie b", ("id",)),
        ("id: 100 + i", "Thing 101", ("id",)),
        ("thingName: 'T' + i, ownerId: i", "T1", ("thingName",)),
        ("thingID: 7 + i, shipName: 'Acme'", "Thing 8", ("thingID",)),
        ("street: ['High St', 'Low St'][i], countryName: 'UK'", "Low St", ("street",)),
        ("accountNumber: 'AC100' + i, balance: i", "AC1001", ("accountNumber",)),
        ("uri: 'urn:' + i, skos__prefLabel: ['Cat@en', 'Dog@en'][i]", "Dog", ("uri",)),
        ("symbol: ['TP', 'BRCA'][i]", "BRCA", ("symbol",)),
        ("name: ['N' + i, 'other'], UUID: randomUUID()", "N1", ("UUID",)),
        ("name: date('2001-01-01') + duration({days: i})", "2001-01-02", ("name",)),
    ],
)
def test_names_and_keys_as_people_store_them(graph, run, properties, name, key):
    run(f"CREATE (:Owner) WITH 1 AS one UNWIND [0, 1] AS i CREATE (:Thing {{{properties}}})")
    chosen = graph.attach(name="g").types[0]
    assert (name in names_in(graph, "g"), chosen.key, chosen.unkeyed) == (True, key, 0)


def test_a_constraint_names_the_key_and_options_overrule_all(graph, run):
    run("CREATE CONSTRAINT by_plate FOR (c:Car) REQUIRE c.plate IS UNIQUE")
    try:
        run("UNWIND [1, 2] AS i CREATE (:Car {id: i, plate: 'P' + i, name: 'C' + i, note: 'Red'})")
        assert graph.attach(name="g").types[0].key == ("plate",)
    finally:
        run("DROP CONSTRAINT by_plate")
    assert graph.attach(name="g").types[0].key == ("plate",)
    graph.attach(name="g", key_property="id", name_property="plate", text_properties="note")
    graph.attach(name="g")
    about = graph.concept("P1")
    assert (about.concept.key, about.concept.id, about.summary) == ("g:Car::1", "1", "Red")
    assert graph.concept("2").concept.name == "P2"


def test_nodes_with_several_labels_or_none_and_with_one_name(graph, run):
    run("""
        CREATE (a:Entity:Person:Pilot {name: 'Kim', age: 1}), (b:Entity:Person {name: 'Kim'}),
               (c:Entity:Person {name: 'Lee'}), (d:Entity:`Odd ``one` {name: 'Odd'}), (e), (f),
               (a)-[:`FLEW ``TO`]->(d), (b)-[:SAME_AS]->(c), (d)-[:NEXT]->(e), (e)-[:NEXT]->(f),
               (f)-[:NEXT]->(c), (c)-[:NEXT]->(c)
    """)
    report = graph.attach(name="g")
    assert report.source.nodes == {"Node": 2, "Person": 2, "Odd `one": 1, "Pilot": 1}
    with pytest.raises(clew.AmbiguousTopicError) as raised:
        graph.chains("Kim", "Lee")
    keys = {each["type"]: each["key"] for each in raised.value.candidates}
    (chain,) = graph.chains(keys["Pilot"], keys["Person"])
    assert [c.type for c in chain.concepts][1:5] == ["Odd `one", "Node", "Node", "Person"]
    assert (chain.length, chain.hops[-1].relation) == (5, "same as")
    assert {c.name for c in graph.related("Odd", types="Person").concepts} == {"Kim", "Lee"}
    assert graph.concept(keys["Pilot"]).types == ("Entity", "Person", "Pilot")
    assert graph.attach(labels="Odd `one").source.nodes == {"Entity": 1}


def test_weights_decide_and_what_is_no_weight_is_left(graph, run):
    run("""
        CREATE (a {name: 'a'}), (b {name: 'b'}), (c {name: 'c'}), (z {name: 'z'}),
               (a)-[:TIE {strength: 1}]->(b), (b)-[:TIE {strength: 1}]->(z),
               (a)-[:TIE {strength: 9.5}]->(c), (c)-[:TIE {strength: '8'}]->(z),
               (a)-[:NOTE {value: 'red', score: -3}]->({name: 'y'})
    """)
    assert graph.attach().weights == {"TIE": "strength"}
    assert graph.chains("a", "z").chains[0].names == ["a", "c", "z"]


def test_sources_cover_different_labels_and_chains_pass_between_them(graph, run):
    create_movies(run)
    assert graph.attach(labels="Person").source.name == "person"
    assert not graph.chains("Ida Marsh", "Bruno Venn")
    assert graph.attach(labels="Movie").source.nodes == {"Movie": 8}
    assert graph.attach(labels="Movie").source.name == "movie"
    answer = graph.chains("Ida Marsh", "Dov Ames", k=1)
    assert [c.source for c in answer[0].concepts] == ["person", "movie", "person"]
    assert len(graph.query(*graph.as_cypher(answer))) == 2
    graph.drop("movie")
    assert not graph.chains("Ida Marsh", "Dov Ames")


def test_attaching_again_never_widens_a_source(graph, run, caplog):
    create_movies(run)
    graph.attach(labels="Person")
    assert graph.attach(name="person", name_property="uid").source.nodes == {"Person": 8}
    assert "same nodes" not in caplog.text
    graph.attach()
    assert "neo4j and person hold some of the same nodes" in caplog.text


def test_only_the_chosen_relationships_count(graph, run):
    create_movies(run)
    run("MATCH (a {uid: 'u-Ida'}), (b {uid: 'u-Gus'}) CREATE (a)-[:KNOWS]->(b)")
    assert graph.attach(relations="KNOWS").source.relationships == {"KNOWS": 1}
    assert graph.attach().source.name == "neo4j-2"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--label", "person"], "no label 'person'. Some that exist: Person"),
        (["--relation", "ACTS"], "no relationship type 'ACTS'. Some that exist: ACTED_IN"),
        (["--name-property", "nmae"], "no property 'nmae'"),
        (["--label", "Movie", "--relation", "ACTED_IN"], "no Movie nodes of yours that ACTED_IN"),
        (["--label", "Article"], "no Article nodes of yours"),
        (["--label", "Person", "--text-property", "plot"], "none of these nodes have 'plot'"),
        (["--database", "system"], "no graph"),
        (["--key-property", "genre"], "genre is not unique"),
        (["--name", "w"], "was loaded from files"),
        (["--name", "a:b"], "cannot name a source"),
        (["--uri", "http://localhost"], "takes a Neo4j address"),
        (["--uri", "bolt://me:secret@localhost"], "cannot hold a user name or password"),
    ],
)
def test_a_mistake_gets_one_line_and_attaches_nothing(cli, run, load_pages, options, cause):
    create_movies(run)
    load_pages({"Tea": "[[Cup]]", "Cup": "A cup."}, yes=True)
    error = " ".join(cli("attach", *options, status=2).stderr.rpartition("Error: ")[2].split())
    assert cause in error and "secret" not in error
    assert [each["name"] for each in cli("sources", "--json").data["sources"]] == ["w"]


def test_an_empty_database_and_a_taken_name_are_refused(graph, run, load_pages, tmp_path):
    with pytest.raises(clew.InputError, match="has no nodes of yours"):
        graph.attach()
    with clew.open(tmp_path / "new") as fresh, pytest.raises(clew.InputError, match="NEO4J_URI"):
        fresh.attach()
    create_movies(run)
    graph.attach(name="w")
    with pytest.raises(clew.ConflictError, match="belongs to an attached graph"):
        load_pages({"Tea": "A drink."}, yes=True, replace=True)


def test_g5_messages_point_to_attach(cli, run, load_pages):
    create_movies(run)
    assert "`clew attach`" in cli("chains", "Ida Marsh", "Dov Ames", status=2).stderr
    load_pages({"Tea": "[[Cup]]", "Cup": "A cup."}, yes=True)
    assert "clew attach" in " ".join(cli("chains", "Ida Marsh", "Tea", status=2).stderr.split())
    assert "clew attach" in " ".join(cli("find", "Ida Marsh").stderr.split())
    cli("attach")
    assert "attach" not in cli("chains", "Nobody", "Tea", status=2).stderr


def test_an_attached_graph_answers_as_the_same_network_does_when_loaded(graph, run, monkeypatch):
    data = pharmacy()
    data["edges"]["weight"] = np.random.default_rng(0).integers(1, 5, len(data["edges"]))
    graph.load_network(**data, name="loaded")
    for id_, type_ in data["vertices"].itertuples(index=False):
        run(f"CREATE (:My{type_}:Mine {{id: $id}})", id=id_)
    for a, b, type_, weight in data["edges"].sample(frac=1, random_state=0).itertuples(index=False):
        ends = "MATCH (a:Mine {id: $a}), (b:Mine {id: $b})"
        run(f"{ends} CREATE (a)-[:{type_} {{weight: $weight}}]->(b)", a=a, b=b, weight=weight)
    graph.attach(name="attached")

    def answers(source):
        pairs = [(f"drug {f}.0", f"disease {f * 3 % 8}.1") for f in range(8)]
        found = [graph.chains(*pair, sources=source) for pair in pairs]
        chains = [([(c.names, round(c.score, 6)) for c in a], a.percentile) for a in found]
        return chains, [c.name for c in graph.discover("drug 0.0", sources=source).concepts]

    expected = answers("loaded")
    # As in a large graph, where another thread works out the percentile.
    monkeypatch.setattr(chain_question, "_FACTS_FOR_A_THREAD", 0)
    assert answers("attached") == expected


def test_hubs_and_dense_batches_lose_no_edge(graph, run, monkeypatch):
    monkeypatch.setattr(user_graph, "_EDGES_PER_BATCH", 16)
    monkeypatch.setattr(user_graph, "_IDS_PER_PART", 10)
    edges = [(0, b) for b in range(40)] + np.random.default_rng(0).integers(
        30, size=(90, 2)
    ).tolist()
    run("UNWIND range(0, 39) AS i CREATE (:V {name: toString(i)})")
    run(
        "UNWIND $edges AS e MATCH (a:V {name: toString(e[0])}), (b:V {name: toString(e[1])}) "
        "CREATE (a)-[:TO {weight: 1 + e[0] + 100 * e[1]}]->(b)",
        edges=edges,
    )
    graph.attach(name="g")
    facts, names = graph.index("g").structure.facts, np.array(names_in(graph, "g"), int)
    pulled = zip(names[facts.tails], names[facts.heads], facts.columns["weight"], strict=True)
    assert sorted(pulled) == sorted((a, b, 1 + a + 100 * b) for a, b in edges)
