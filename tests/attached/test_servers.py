"""Attached graphs on Neo4j 5.26 and on the newest release, and on a server of their own."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

import clew
from clew.cli.mcp_tools import _answer
from clew.index.attached import indexes as attached_indexes
from clew.webapp import create_app
from tests.conftest import empty_database
from tests.movies import LETTERS, agents, create_movies, last_transaction, runner
from tests.servers import NEWEST

ODD_VALUES = """
MATCH (a {uid: 'u-Ida'})-[r]->({title: 'Salt Road'})
SET r += {on: date('+20001-02-03'), at: point({x: 1, y: 2}), took: duration('P1D'), paid: true,
          when: datetime('2001-02-03T04:05[Europe/Lisbon]'), days: [date('2001-02-03')], none: [],
          nan: 0.0 / 0.0, raw: $raw, embedding: [i IN range(1, 99) | i / 7.0]}
SET a += properties(r)
"""


def ask_everything(graph, source):
    pair, labels = ("Ida Marsh", "Enid Roe"), {"labels_from": "genre"}
    answer = graph.chains(*pair)
    results = [
        answer,
        graph.chains(*pair, method="shortest", avoid="Low Tide"),
        graph.find("marsh"),
        graph.concept("Salt Road"),
        graph.ask("Which genre has the movie that Ida Marsh acted in?"),
        graph.between("Ida Marsh", "Cleo Hart"),
        graph.discover("Ida Marsh"),
        graph.related("Ida Marsh"),
        graph.relatedness(*pair),
        graph.overview(),
        graph.classify(source, **labels),
        graph.evaluate(source, folds=2, **labels),
        graph.cluster(source, k=2, **labels),
        graph.map(source, **labels),
        graph.meta_paths(source, **labels),
        graph.refresh(),
    ]
    assert all(result.table()[1] and _answer(result) for result in results)
    assert graph.report(*pair).to_html() and len(list(graph.chains_of_pairs([pair, pair]))) == 2
    assert graph.schema(source).labels and graph.align().added == 0
    assert graph.wrong_hops() == graph.correct().wrong == []
    graph.warm_up()
    client = create_app(graph).test_client()
    for page in (
        "/?topic=Ida+Marsh&topic=Enid+Roe",
        "/concept?topic=Ida+Marsh",
        "/ask?question=Who+is+Ida+Marsh",
        "/overview",
        "/links?topic=Ida+Marsh&topic=Cleo+Hart",
        "/labels?labels_from=genre",
        "/ontology",
        "/cypher",
        "/sources",
    ):
        assert client.get(page, follow_redirects=True).status_code == 200, page
    return answer


@pytest.fixture(params=["5.26", NEWEST])
def own_driver(request):
    if request.param == NEWEST:
        return request.getfixturevalue("newest")[1]
    return request.getfixturevalue("driver")


def test_no_question_changes_the_last_transaction(own_driver, tmp_path):
    run = runner(own_driver)
    create_movies(run)
    earlier = last_transaction(own_driver)
    run(ODD_VALUES, raw=b"ab")
    before = last_transaction(own_driver)
    assert before != earlier
    with clew.open(tmp_path, driver=own_driver) as graph:
        graph.attach(name="movies")
        cited = ask_everything(graph, "movies")[0].hops[0].evidence[0].text
        assert len(graph.query(*graph.as_cypher(graph.chains("Dov Ames", "Enid Roe", k=1)))) == 2
        graph.drop("movies")
    assert last_transaction(own_driver) == before
    for value in ("on: +20001-02-03", "days: 2001-02-03", "paid: true", "took: P1D", "raw: 97, 98"):
        assert value in cited
    assert "embedding" not in cited


@pytest.fixture
def remote(newest, graph, monkeypatch):
    """The movies on the newest server, attached to a store on the other. It runs Cypher there."""
    server, driver = newest
    create_movies(run := runner(driver))
    monkeypatch.setenv("NEO4J_PASSWORD", server.address.password)
    graph.attach(name="movies", uri=server.address.uri)
    return run


def test_chains_cross_to_another_server_that_gets_no_write(graph, newest, remote):
    server, driver = newest
    before = last_transaction(driver)
    assert graph.load_text(LETTERS, name="letters").alignment.added >= 2
    answer = graph.chains("Tobias Quill", "Dov Ames", k=1)
    hops = answer[0].hops
    assert {hop.source for hop in hops} == {"letters", "movies"}
    here, there = (graph.query(*graph.as_cypher(answer), source=s) for s in (None, "movies"))
    assert there[-1]["b"]["properties"]["uid"] == "u-Dov" and len(here + there) == len(hops)
    graph.drop("movies")
    assert graph.attach(name="movies", uri=server.address.uri).alignment.added >= 2
    assert graph.chains("Tobias Quill", "Dov Ames", k=1)[0].hops == hops
    assert last_transaction(driver) == before
    stored = (file.read_bytes() for file in graph.home.rglob("*") if file.is_file())
    assert not any(server.address.password.encode() in content for content in stored)


def test_verdicts_and_joins_go_by_key_and_outlast_the_nodes_ids(graph, newest, remote):
    graph.load_network(**agents(), align=False)
    assert graph.align(["movies", "agents"], by="name").join.joined == 2
    graph.mark_wrong("Dov Ames", "Far Orbit")
    graph.mark_same("Finn Oakes", "Gus Lark")
    graph.ignore("Red Comet")

    def answers():
        found = graph.chains("Dov Ames", "Enid Roe", max_hops=8, k=20)
        return [[concept.key for concept in chain.concepts] for chain in found]

    expected = answers()
    assert expected and all("agents:Quill Agency" in keys for keys in expected)
    assert not any("movies:Movie::Red Comet" in keys for keys in expected)
    empty_database(newest[1])
    remote("UNWIND range(1, 7) AS i CREATE (:Person {name: 'Extra ' + i, uid: 'x' + i})")
    create_movies(remote)
    remote("MATCH (p {uid: 'u-Han'}) SET p.name = 'Hana Weir-Roe'")
    assert answers() == expected
    assert graph.concept("Finn Oakes").same[0].concept.name == "Gus Lark"


def test_a_verdict_never_passes_to_another_node(graph, newest, remote):
    graph.ignore("Dov Ames")
    graph.ignore("Ida Marsh")
    assert len(graph.drop("movies").kept.keys) == 2
    remote("MATCH (p {uid: 'u-Ida'}) SET p.name = 'Someone Else'")
    graph.attach(name="movies", uri=newest[0].address.uri)
    assert graph.concept("Dov Ames").ignored and not graph.concept("Someone Else").ignored
    graph.mark_different("Someone Else", "Cleo Hart")
    assert not graph.concept("Someone Else").ignored
    remote("MATCH (p:Person) SET p.code = CASE p.uid WHEN 'u-Gus' THEN 'u-Dov' ELSE p.name END")
    graph.attach(name="movies", key_property="code")
    assert graph.concept("movies:Person::u-Dov").concept.name == "Gus Lark"
    assert not graph.concept("Gus Lark").ignored
    remote("CREATE (:Person {name: 'Kim'})")
    with pytest.raises(clew.InputError, match="cannot hold a verdict"):
        graph.ignore("Kim")


def test_a_password_goes_only_to_its_own_server(cli, newest, address, monkeypatch):
    server, driver = newest
    create_movies(runner(driver))
    monkeypatch.setenv("NEO4J_PASSWORD", address.password)
    arguments = "attach", "--name", "my films", "--uri", server.address.uri
    assert "NEO4J_PASSWORD_MY_FILMS" in cli(*arguments, status=1).stderr
    monkeypatch.setenv("NEO4J_PASSWORD_MY_FILMS", server.address.password)
    cli(*arguments)
    with clew.open() as graph, ProcessPoolExecutor(1, get_context("spawn")) as pool:
        first, second = graph.chains_of_pairs([("Ida Marsh", "Enid Roe")] * 2, executor=pool)
    assert first.chains and first == second


def test_a_load_goes_on_after_a_wrong_password_and_a_corrected_one_counts(
    graph, newest, remote, monkeypatch, caplog
):
    monkeypatch.setattr(attached_indexes, "_SECONDS_BETWEEN_TRIES", 1_000)
    monkeypatch.setenv("NEO4J_PASSWORD", "mistyped")
    graph.load_text(LETTERS, name="letters")
    assert caplog.text.count("No links to movies are looked for") == 1
    monkeypatch.setenv("NEO4J_PASSWORD", newest[0].address.password)
    assert graph.align().added >= 2


def test_a_server_that_goes_away_and_returns_read_only(
    graph, newest, remote, tmp_path, monkeypatch
):
    server, _ = newest
    server.stop()
    try:
        with pytest.raises(clew.ServerError, match=r"^Cannot reach .* source movies\.[^\n]*$"):
            graph.chains("Ida Marsh", "Enid Roe")
        graph.load_text(LETTERS, name="letters")
        assert graph.chains("Ida Marsh", "Nora Blythe", sources="letters")
        assert "Movie" in graph.concept("Low Tide", sources="letters").types
        shown = create_app(graph, read_only=True).test_client().get("/api/find?text=Ida").json
        assert shown["error"]["message"] == "Cannot reach Neo4j. It holds the source movies."
        graph.drop("letters")
    finally:
        server.start(**{"server.databases.default_to_read_only": "true"})
    with pytest.raises(Exception, match=r"read.only"):
        remote("CREATE ()")
    assert graph.chains("Ida Marsh", "Enid Roe")
    routed = server.address.uri.replace("bolt", "neo4j")
    with clew.open(tmp_path / "private") as private:
        private.attach(uri=routed)
        assert private.chains("Ida Marsh", "Enid Roe")
        assert not (private.home / "neo4j" / "data").exists()
    monkeypatch.setenv("NEO4J_URI", routed)
    monkeypatch.setenv("NEO4J_DATABASE", "neo4j")
    with clew.open(graph.home) as direct:
        assert direct.sources().sources == ()
        ask_everything(direct, direct.attach().source.name)
        with pytest.raises(clew.ServerError, match=r"read.only"):
            direct.classify("neo4j", labels_from="genre", write=True, yes=True)
