"""The overview of each kind of source, in each format."""

import shlex
from itertools import combinations

import pytest

import clew
from clew.cli.terminal import shell_line
from tests.documents import write_folder

NORTH = ["Ann", "Abe", "Al O'Neil", "-Ava", "$(Axel)"]
SOUTH = ["Bea", "Ben", "Bo", "Bill", "<b>Bud</b>"]
EDGES = [
    *combinations(NORTH, 2),
    *combinations(SOUTH, 2),
    *(("Max", other) for other in ("Ann", "Abe", "Bea", "Ben")),
]


@pytest.fixture
def load_edges(graph, tmp_path):
    def load(edges, name="clubs"):
        lines = ["source,target", *(",".join(edge) for edge in edges)]
        folder = write_folder(tmp_path, {f"{name}.csv": "\n".join(lines)})
        graph.load_network(folder / f"{name}.csv", align=False)

    return load


def names(concepts):
    return [concept.name for concept in concepts]


def main_of(graph, source=None):
    return {each.type: names(each.concepts) for each in graph.overview(source).sources[0].main}


def test_a_network_has_its_groups_and_their_broker(graph, load_edges):
    load_edges(EDGES)
    (found,) = graph.overview(k=4).sources
    assert sorted(names(found.main[0].concepts)) == ["Abe", "Ann", "Bea", "Ben"]
    members = sorted(sorted(names(group.members)) for group in found.groups)
    assert members == [sorted(NORTH), sorted(SOUTH)]
    assert (found.brokers[0].name, sorted(found.brokers[0].groups)) == ("Max", [1, 2])
    assert found.questions
    for question in found.questions:
        assert len(graph.chains(*question.topics).chains[0].hops) > 1


def test_it_obeys_wrong_hops_and_ignored_concepts(graph, load_edges):
    load_edges(EDGES)
    before = graph.overview()
    graph.mark_wrong("Max", "Bea")
    graph.mark_wrong("Ben", "Max")
    assert graph.overview().sources[0].brokers == ()
    graph.correct(forget="Max")
    assert graph.overview() == before
    graph.ignore("Max")
    assert "Max" not in graph.overview(k=50).to_json()


def test_each_suggested_command_runs_as_printed(load_edges, cli, tmp_path, monkeypatch):
    load_edges([*combinations(NORTH[2:], 2), *combinations(SOUTH[2:], 2), ("-Ava", "Bo")])
    load_edges(EDGES, "other")
    monkeypatch.setenv("CLEW_HOME", str(tmp_path / "unused"))
    text = cli("overview", "--home", tmp_path / "home").stdout
    commands = [shlex.split(line) for line in text.splitlines() if line.startswith("    clew ")]
    assert {"$(Axel)", "<b>Bud</b>", "other"} <= {word for words in commands for word in words}
    for words in commands:
        assert words[-2:] == ["--home", str(tmp_path / "home")]
        assert cli(*words[1:], "--json").data["reason"] is None


def test_a_command_for_windows_expands_nothing(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("os.name", "nt")
        line = shell_line(["clew", "R&B", 'a" $(b) %c%', r"C:\home"])
    assert line == r'clew "R&B" "a? ?(b) ?c?" C:\home'


def test_every_format_holds_the_same(graph, load_edges, cli):
    load_edges(EDGES)
    found = graph.overview("clubs")
    assert cli("overview", "clubs", "--json").data == found.to_dict()
    assert cli("overview", "--source", "clubs", "--csv").stdout == found.to_csv()
    assert set(found.to_pandas().section) == {"main", "group", "broker", "question"}
    assert "&lt;b&gt;Bud" in found._repr_html_()
    assert "Max joins group" in cli("overview").stdout
    assert "There is no source named 'none'" in cli("overview", "none", status=2).stderr


def test_documents_list_people_first_and_nothing_that_is_ignored(graph, tmp_path):
    files = {
        "terms.csv": "name,type\nAnna Berg,Person\nCarl Dahl,Person\nRiga,Place\nAcme,Organisation",
        "notes/a.txt": "Anna Berg met Carl Dahl in Riga. Acme paid Anna Berg for smuggling.",
        "notes/b.txt": "The smuggling ended. Anna Berg left.",
    }
    write_folder(tmp_path, files)
    graph.load_text(tmp_path / "notes", terms=tmp_path / "terms.csv")
    assert list(main_of(graph).items())[:3] == [
        ("Person", ["Anna Berg", "Carl Dahl"]),
        ("Organisation", ["Acme"]),
        ("Place", ["Riga"]),
    ]
    graph.ignore("Riga")
    assert "Place" not in main_of(graph)


def test_types_with_one_heading_are_listed_together(graph, tmp_path):
    terms = write_folder(tmp_path, {"terms.csv": "name,type\nRiga,Place\nZorn,Places"})
    graph.load_text(["Riga is far from Zorn."], name="notes", terms=terms / "terms.csv")
    (main,) = graph.overview().sources[0].main
    assert (main.title, main.total, len(main.concepts)) == ("Places", 2, 2)


def test_rdf_lists_individuals_by_their_narrowest_class(graph, tmp_path):
    turtle = """@prefix : <urn:x:> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        :Ada a :Human, :Poet ; :wrote :Ode . :Bob a :Human ; :knows :Ada . :Ode a :Work .
        :Sonnet a rdfs:Class ; rdfs:subClassOf :Work . :wrote rdfs:label "wrote" ."""
    graph.load_rdf(write_folder(tmp_path, {"poets.ttl": turtle}) / "poets.ttl")
    expected = {"Poet": ["Ada"], "Human": ["Bob"], "Work": ["Ode"], "Class": ["Sonnet"]}
    assert main_of(graph) == expected


def test_a_wiki_lists_articles_and_no_categories_or_lists(graph, load_pages):
    pages = {"Tea": "[[Milk]], [[sugar]]. [[Category:Food]]", "Milk": "White.", "Sugar": "Sweet."}
    load_pages({**pages, "List of foods": "* [[Tea]]\n* [[Milk]]\n* [[Sugar]]"})
    assert main_of(graph) == {"Article": ["Tea", "Milk", "Sugar"]}


def test_tiny_sources_and_those_without_edges(graph, load_edges, tmp_path, cli):
    with pytest.raises(clew.InputError, match="Nothing is loaded"):
        graph.overview()
    files = {"lone.csv": "id,name\n1,Ada\n2,Bob\n", "bare.nt": '_:a <urn:x:p> "text" .'}
    write_folder(tmp_path, files | {"short/a.txt": "It is so."})
    graph.load_network(tmp_path / "lone.csv")
    graph.load_rdf(tmp_path / "bare.nt")
    graph.load_text(tmp_path / "short")
    load_edges([("Cy", "Dee")], "pair")
    found = {each.source: each for each in graph.overview().sources}
    assert [len(each.groups) for each in found.values()] == [0, 0, 1, 0]
    assert not any(each.brokers or each.questions for each in found.values())
    assert names(found["lone"].main[0].concepts) == ["Ada", "Bob"]
    assert "2 concepts, with no hop between them" in cli("overview", "lone").stdout


def test_a_large_source_is_cut_to_its_strongest_part_and_saved(
    graph, load_edges, driver, monkeypatch
):
    monkeypatch.setattr("clew.index.overview._MOST_CONCEPTS", 11)
    monkeypatch.setattr("clew.index.snapshot._STORED_FROM", 0)
    load_edges([*EDGES, ("Ann", "Leaf")])
    found = graph.overview(k=50)
    assert (found.sources[0].considered, "Leaf" in found.to_json()) == (11, False)
    monkeypatch.delattr("clew.index.overview._outline")
    with clew.open(graph.home, driver=driver) as other:
        assert other.overview(k=50) == found
