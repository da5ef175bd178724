import json

import pandas
import pytest

import clew


@pytest.fixture
def films(tmp_path):
    (folder := tmp_path / "films").mkdir()
    (folder / "vertices.csv").write_text(
        "id,type,name,text\nm1,movie,Tide,sea storm\nm2,movie,Reef,sea fish\n"
        "d1,director,Ada,\na1,actor,Bo,\n"
    )
    (folder / "edges.csv").write_text(
        "source,target,type,weight\nm1,d1,directed_by,5\nm2,d1,directed_by,5\n"
        "m1,a1,has_actor,\nm2,a1,has_actor,\nm2,a1,has_actor,\n"
    )
    return folder


def test_chains_and_related_on_a_network(cli, graph, films):
    assert cli("load", "network", films, "--json").data["added"] == 4
    first, second = graph.chains("Tide", "m2").chains
    assert [hop.phrase for hop in first.hops] == ["directed by", "directed"]
    assert first.hops[0].evidence[0].place == "weight 5.0"
    assert [hop.phrase for hop in second.hops] == ["has actor", "is an actor of"]
    assert graph.related("Tide", types="movie").concepts[0].name == "Reef"
    again = graph.load_network(films)
    assert (again.added, again.changed, again.removed) == (0, 0, 0)


def test_adding_keeps_what_is_there(graph, run, films, tmp_path):
    graph.load_network(films)
    (more := tmp_path / "more.csv").write_text(
        "source,target,type\nm1,a1,has_actor\nm1,m2,sequel\n"
    )
    for changed in (1, 0):
        assert graph.load_network(more, name="films", add=True).changed == changed
    assert run("MATCH (:movie)-[r]->() RETURN count(r)") == [(6,)]
    assert run("MATCH (n:Vertex {id: 'm1'}) RETURN n.text") == [("sea storm",)]


def test_an_id_of_two_types_is_ambiguous(graph):
    one = pandas.DataFrame({"id": [1], "name": ["x"]})
    graph.load_network(vertices={"paper": one, "author": one}, name="n")
    with pytest.raises(clew.AmbiguousTopicError, match="n:paper::1"):
        graph.related("1")


def test_n1_values_that_a_property_cannot_hold(graph, run, tmp_path):
    odd = {"size": {"h": 2}, "tags": [1, "hot", None], "serial": 2**64}
    (file := tmp_path / "v.json").write_text(json.dumps([{"id": "v1", **odd}, {"id": "v2"}]))
    assert graph.load_network(file).added == 2
    (stored,) = run("MATCH (n:Vertex {id: 'v1'}) RETURN n.size, n.tags, n.serial")
    assert [json.loads(text) for text in stored] == list(odd.values())


def test_n2_a_value_too_long_for_an_index(graph, run, films, tmp_path):
    long = "語" * 4000
    (file := tmp_path / "v.csv").write_text(f"id,name\nv1,{long}\n{long},b\n", encoding="utf-8")
    graph.load_network(file)
    assert set(run("MATCH (n:Vertex) RETURN n.id, n.name")) == {("v1", long), (long, "b")}
    assert set(run("SHOW INDEXES YIELD state")) == {("ONLINE",)}
    assert graph.load_network(films).added == 4


def test_id_spaces_hold_when_edges_are_added_later(graph, run, tmp_path):
    files = {
        "people.csv": ":ID(P),name,:LABEL\n1,Ida,Person\n",
        "films.csv": ":ID(F),name,:LABEL\n1,Low Tide,Film\n",
        "roles.csv": ":START_ID(P),:END_ID(F),:TYPE\n1,1,ACTED_IN\n",
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content)
        graph.load_network(tmp_path / name, name="films", add=name != "people.csv")
    assert run("MATCH (a)-[:ACTED_IN]->(b) RETURN a.name, b.name") == [("Ida", "Low Tide")]
