"""A hop that is marked as wrong: how it is named, how long it lasts, and what it leaves alone."""

import pytest

import clew
from clew.index import indexes
from tests.documents import REPORTS, write_folder

EDGES = "source,target\nAda,Bob\nBob,Cy\nAda,Dee\nDee,Eve\nEve,Cy\n"
TRIPLES = "@prefix : <urn:x:> . :Ada :knows :Bob, :Dee . :Bob :knows :Cy . :Dee :knows :Eve . "
PAGES = {
    "Ada": "[[Bob]], [[Dee]].",
    "Bob": "[[Cy]].",
    "Dee": "[[Eve]].",
    "Eve": "[[Cy]].",
    "Cy": ".",
}
SHORT, LONG = ["Ada", "Bob", "Cy"], ["Ada", "Dee", "Eve", "Cy"]


@pytest.fixture
def load(graph, load_pages, tmp_path):
    """Load the same five people as a source of some kind."""
    pairs = [line.split(",") for line in EDGES.split()[1:]]
    files = {
        "edges.csv": EDGES,
        "triples.ttl": f"{TRIPLES} :Eve :knows :Cy .",
        "terms.csv": "\n".join(["name", *PAGES]),
        **{f"notes/{a}{b}.txt": f"It was {a} and {b}." for a, b in pairs},
    }
    write_folder(tmp_path, files)

    def load_(kind, name="people", **options):
        options |= {"name": name, "align": False}
        if kind == "wiki":
            return load_pages(PAGES, **options)
        if kind == "text":
            terms = tmp_path / "terms.csv"
            return graph.load_text(tmp_path / "notes", terms=terms, language="en", **options)
        if kind == "rdf":
            return graph.load_rdf(tmp_path / "triples.ttl", **options)
        return graph.load_network(tmp_path / "edges.csv", **options)

    return load_


def chains(graph, *topics, **options):
    found = graph.chains(*(topics or ("Ada", "Cy")), **options).chains
    return sorted(chain.outline for chain in found)


@pytest.mark.parametrize("kind", ["network", "rdf", "wiki", "text"])
def test_a_mark_lasts_through_loads_until_it_is_taken_back(graph, load, kind, run):
    load(kind)
    graph.mark_wrong("Bob", "Ada")
    graph.mark_wrong("Ada", "Bob")
    assert run("MATCH ()-[r:WRONG_HOP]->() RETURN count(r)") == [(1,)]
    for options in ({}, {"replace": True}):
        load(kind, **options)
        assert chains(graph) == [LONG]
    graph.refresh()
    assert chains(graph, "Cy", "Ada") == [LONG[::-1]]
    assert graph.unmark("Ada", "Bob").kept == 0
    assert (chains(graph), graph.wrong_hops()) == ([SHORT, LONG], [])


def test_trees_batches_and_filters_obey(graph, load):
    load("network")
    graph.mark_wrong("Ada", "Bob")
    tree = graph.chains("Ada", "Bob", "Cy").chains
    assert {"Ada", "Bob"} not in [{hop.start, hop.end} for chain in tree for hop in chain.hops]
    (answer,) = graph.chains_of_pairs([("Ada", "Cy")], directed=True, relations="linked to")
    assert [chain.names for chain in answer.chains] == [LONG]


def test_a_mark_holds_at_once_and_changes_no_index(graph, load, run, monkeypatch):
    load("rdf")
    triples, stamp = sorted(graph.triples()), graph.index("people").stamp
    monkeypatch.setattr(indexes, "FOREGROUND_SECONDS", -1)
    graph.mark_wrong("Ada", "Bob")
    answer = graph.chains("Ada", "Cy")
    assert ([chain.names for chain in answer.chains], answer.stale) == ([LONG], False)
    monkeypatch.undo()
    run("MATCH (a {name: 'Ada'}), (b {name: 'Dee'}) CREATE (b)-[:WRONG_HOP]->(a)")
    assert chains(graph) == []
    assert (sorted(graph.triples()), graph.index("people").stamp) == (triples, stamp)
    assert "WRONG_HOP" not in graph.label_origins("people")


def test_saved_arcs_follow_the_marks(graph, load, driver, monkeypatch):
    monkeypatch.setattr("clew.index.snapshot._STORED_FROM", 0)
    load("network")
    assert chains(graph) == [SHORT, LONG]
    graph.mark_wrong("Ada", "Bob")
    with clew.open(graph.home, driver=driver) as other:
        assert chains(other) == [LONG]


def test_a_networks_own_edge_of_that_type_is_a_hop(graph, tmp_path, run):
    edges = write_folder(tmp_path, {"own.csv": "source,target,type\nAda,Bob,WRONG_HOP\n"})
    graph.load_network(edges / "own.csv")
    assert (chains(graph, "Ada", "Bob"), graph.wrong_hops()) == ([["Ada", "Bob"]], [])
    graph.mark_wrong("Ada", "Bob")
    assert chains(graph, "Ada", "Bob") == []
    graph.unmark("Ada", "Bob")
    assert chains(graph, "Ada", "Bob") == [["Ada", "Bob"]]
    assert graph.load_network(edges / "own.csv").relationships.added == 0


def test_a_mark_raises_the_stores_format(graph, load, run):
    load("network")
    run("MATCH (s:Store) SET s.format = 1")
    graph.mark_wrong("Ada", "Bob")
    assert run("MATCH (s:Store) RETURN s.format") == [(2,)]


def test_names_in_several_sources_mark_the_hop_where_it_is(graph, load, tmp_path):
    def marked():
        return [hop.sources for hop in graph.wrong_hops()]

    load("network", "north")
    load("wiki", "south")
    other = write_folder(tmp_path, {"west.csv": "source,target\nAda,Cy\nBob,Cy\n"})
    graph.load_network(other / "west.csv", align=False)
    graph.mark_wrong("Ada", "Bob")
    assert marked() == ["north", "south"]
    graph.correct(forget=["Bob", "Ada"], source="north")
    assert marked() == ["south"]
    graph.unmark("Ada", "Bob")
    assert graph.correct(wrong=["Ada", "Bob"], source="north").wrong == graph.wrong_hops()
    assert (marked(), graph.wrong_hops("south")) == (["north"], [])
    with pytest.raises(clew.AmbiguousTopicError, match=r"No fact joins.*north:Ada.*south:Ada"):
        graph.mark_wrong("Ada", "Eve")


def test_what_is_no_hop_is_refused(graph, load, cli):
    load("text")
    graph.mark_same("Dee", "Eve")
    for names, message in (
        (["Ada", "ada"], "are the same concept"),
        (["Dee", "Eve"], "are the same concept"),
        (["Ada", '"Bob"'], "is a phrase of the text"),
        (["Ada", "Zed"], "No concept is named 'Zed'"),
        (["Ada"], "give two names, not 1"),
        (["Ada", "Bob", "Cy"], "give two names, not 3"),
    ):
        assert message in cli("correct", "wrong", *names, status=2).stderr
    assert graph.wrong_hops() == []


def test_the_command_needs_no_documents(load, cli):
    load("network")
    assert cli("correct").stdout == "No hop is marked as wrong.\n"
    assert cli("correct", "wrong", "Ada", "Bob").stdout == "wrong: Ada – Bob [people]\n"
    assert "No fact joins" in cli("correct", "wrong", "Ada", "Cy").stderr
    cli("correct", "wrong", "Bob", "Cy")
    assert "marked as wrong: Bob – Cy" in cli("concept", "Cy").stdout
    left = cli("correct", "forget", "bob", "ada", "--json").data["wrong"]
    assert [(hop["a"]["name"], hop["b"]["name"]) for hop in left] == [("Ada", "Cy"), ("Bob", "Cy")]
    assert cli("correct", "forget", "Cy").stdout == "No hop is marked as wrong.\n"
    assert "No correction names 'Cy'" in cli("correct", "forget", "Cy", status=2).stderr


def test_marks_and_corrections_of_terms_are_forgotten_together_or_apart(graph, tmp_path):
    graph.load_text(write_folder(tmp_path / "reports", REPORTS))
    graph.correct(different=["Carl Dahl", "Edith Falk"])
    revision = graph.index("reports").source.revision
    graph.correct(wrong=["Carl Dahl", "Oslo"])
    graph.correct(wrong=["Carl Dahl", "Anna Berg"])
    report = graph.correct(forget=["Oslo", "Carl Dahl"])
    assert (len(report.different), len(report.wrong)) == (1, 1)
    assert graph.index("reports").source.revision == revision
    report = graph.correct(forget="Carl Dahl")
    assert (report.different, report.wrong) == ([], [])


def test_a_mark_keeps_a_users_property_and_outlasts_its_ends(graph, load, run, tmp_path):
    load("network")
    graph.mark_wrong("Ada", "Bob")
    run("MATCH ()-[r:WRONG_HOP]->() SET r.note = 'mine'")
    assert (graph.unmark("Ada", "Bob").kept, chains(graph)) == (1, [SHORT, LONG])
    graph.mark_wrong("Ada", "Bob")
    assert run("MATCH ()-[r:WRONG_HOP]->() RETURN r.note, r._retired") == [("mine", None)]
    write_folder(tmp_path, {"edges.csv": EDGES.replace("Ada,Bob\nBob,Cy\n", "")})
    load("network")
    assert list(map(str, graph.wrong_hops())) == ["Ada – Bob"]
    write_folder(tmp_path, {"edges.csv": EDGES})
    load("network")
    assert chains(graph) == [LONG]


def test_a_wrong_category_is_no_parent(graph, load_pages):
    load_pages({"Tea": "A drink. [[Category:Fish]] [[Category:Drinks]]"})
    graph.mark_wrong("Tea", "Fish")
    assert [parent.name for parent in graph.concept("Tea").parents] == ["Drinks"]


def test_a_mark_leaves_the_other_hops_of_its_sentence(graph):
    graph.load_text(["Ida Marsh paid Acme Steel, and Acme Steel paid Owen Pike."], name="notes")
    graph.mark_wrong("Ida Marsh", "Owen Pike")
    assert chains(graph, "Ida Marsh", "Owen Pike") == [["Ida Marsh", "Acme Steel", "Owen Pike"]]
    graph.mark_wrong("Acme Steel", "Owen Pike")
    assert chains(graph, "Ida Marsh", "Owen Pike") == []


def test_forgetting_a_hop_names_no_other_source(graph, load, cli):
    load("wiki")
    graph.load_text(["Ida Marsh paid Owen Pike."], name="notes")
    assert graph.correct(wrong=["Ada", "Bob"]).source is None
    assert cli("correct", "forget", "Ada", "Bob").stdout == "No hop is marked as wrong.\n"
