"""Joins that a user asks for: by name, by a column, or from a table."""

import pandas
import pytest

import clew

BOTH = ["a", "b"]
A = """id,name,type,code
1,Alder,tree,11
2,Birch,tree,12
3,Cedar,tree,13
4,Cedar,tree,
5,Alder,street,
"""
B = """id,name,type,Old code
11,ALDER,tree,x
12,birch,tree,y
14,Cedar,tree,z
5,Elm,tree,z
"""


@pytest.fixture
def load(graph, tmp_path):
    def load(name, text, **options):
        (tmp_path / f"{name}.csv").write_text(text)
        return graph.load_network(tmp_path / f"{name}.csv", **options)

    load("a", A, align=False)
    load("b", B, align=False)
    return load


@pytest.fixture
def links(load, run):
    query = "MATCH (a {source: 'a'})-[r:SAME_AS]-(b) WHERE r._retired IS NULL RETURN a.id, b.id"
    return lambda: sorted(run(query))


def values(unjoined):
    return [(each.source, each.value, *each.keys) for each in unjoined]


def test_by_name_lasts_and_reports_the_rest(graph, load, links):
    alignment = graph.align(BOTH, by="name")
    assert (alignment.join.joined, alignment.added) == (2, 2)
    assert values(alignment.join.unknown) == [("a", "Elm")]
    assert ("a", "Cedar", "a:3", "a:4") in values(alignment.join.ambiguous)
    load("a", A + "6,Fir,tree,\n", replace=True)
    assert graph.align().shared[0].concepts == graph.align(BOTH, by="name").join.already_joined == 2
    assert links() == [("1", "11"), ("2", "12")]
    (hop,) = graph.chains("a:2", "b:12").chains[0].hops
    assert hop.evidence[0].text == "joined by hand: name in a and name in b are “Birch” and “birch”"


def test_values_are_quoted_as_written_and_the_class_is_not_missed(graph, load, tmp_path):
    load("stock", "id,type,wood\n1,Plank,Oak\n2,Plank,Ash\n3,Plank,Ash\n", align=False)
    turtle = "@prefix : <urn:x:> . :Oak a :Tree . :Ash a :Tree . :Yew a :Tree ."
    (tmp_path / "trees.ttl").write_text(turtle)
    graph.load_rdf(tmp_path / "trees.ttl", align=False)
    join = graph.align(["stock", "trees"], by=["wood", "name"], types=["Plank", "Tree"]).join
    assert values(join.unknown) == [("stock", "Yew")]
    assert {each.value for each in join.ambiguous} == {"Ash"}
    (hop,) = graph.chains("stock:1", "Oak").chains[0].hops
    assert hop.evidence[0].text.endswith("are both “Oak”")


def test_by_a_column_of_each_follows_a_corrected_value_when_run_again(graph, load, links):
    assert graph.align(BOTH, by="id").join.joined == 0  # A street and a tree have the id 5.
    graph.align(BOTH, by=["Code", "id"])
    load("a", A.replace("Birch,tree,12", "Birch,tree,14"))
    assert links() == [("1", "11"), ("2", "12")]
    assert graph.align(BOTH[::-1], by=["id", "code"]).join.taken_back == 1
    assert links() == [("1", "11"), ("2", "14")]


def test_a_table_is_a_file_a_list_or_a_frame(graph, links, cli, tmp_path):
    (file := tmp_path / "same.tsv").write_text("ours\ttheirs\n1\talder\nCedar\t14\nBirch\tOak\n")
    assert cli("align", "--source", "a", "--source", "b", "--pairs", file).stdout.splitlines() == [
        "1 pair joined, 0 joined before, 0 taken back.",
        "Not found in b: 'Oak'.",
        "Ambiguous in a: 'Cedar' (a:3, a:4).",
    ]
    graph.align(BOTH, pairs=[("a:3", 14)])
    graph.align(BOTH, pairs=pandas.DataFrame([[12.0, "y"]]), by=["code", "old_code"])
    assert links() == [("1", "11"), ("2", "12"), ("3", "14")]
    assert graph.align(BOTH, pairs=file, undo=True).join.taken_back == 1
    assert links() == [("2", "12"), ("3", "14")]


def test_a_join_obeys_verdicts(graph, links):
    graph.align(BOTH, by="name", types="tree")
    graph.mark_different("a:1", "b:11")
    report = graph.align(BOTH, pairs=[(1, 11), (3, 11), (3, 14), (1, 14)]).join
    assert report.different == (("b:11", "a:1"), ("b:14", "a:1"))
    graph.unmark("a:3", "b:11")
    assert links() == [("2", "12"), ("3", "14")]


def test_undo_takes_back_its_own_and_keeps_what_a_user_added(graph, links, run, caplog):
    graph.align(BOTH, by=["code", "id"])
    graph.align(BOTH, pairs=[(3, 14), (4, 5)])
    graph.mark_same("a:4", "b:5")
    run("MATCH ({key: 'a:1'})-[r:SAME_AS]-() SET r.note = 'checked'")
    assert graph.align(BOTH, by="name", undo=True).join.taken_back == 0
    assert "code in a and id in b" in caplog.text
    graph.align(BOTH, by=["code", "id"], undo=True)
    assert links() == [("3", "14"), ("4", "5")]
    graph.align(BOTH, pairs=[(1, 11)])
    ((note, reason),) = run("MATCH ({key: 'a:1'})-[r:SAME_AS]-() RETURN r.note, r.reason")
    assert (note, reason) == ("checked", "joined by hand: a table pairs “1” with “11”")
    graph.drop("b")
    assert graph.align(BOTH, undo=True).join.taken_back == 2
    assert links() == [("4", "5")]


def test_a_reason_that_a_user_wrote_outlasts_an_undo_and_a_new_join(graph, links, run):
    graph.align(BOTH, by="name")
    run("MATCH ({key: 'a:1'})-[r:SAME_AS]-() SET r.reason = r.reason + ', checked'")
    graph.align(BOTH, undo=True)
    assert (links(), run("MATCH ()-[r:SAME_AS]->() RETURN count(r)")) == ([], [(1,)])
    graph.align(BOTH, pairs=[(1, 11)])
    ((reason,),) = run("MATCH ()-[r:SAME_AS]->() RETURN r.reason")
    assert (links(), reason[-9:]) == ([("1", "11")], ", checked")


def test_bad_input_is_named_and_writes_nothing(graph, links, tmp_path):
    (file := tmp_path / "same.csv").write_text("1,11\n2,\n")
    for options, message in [
        ({"sources": "a", "by": "name"}, "two sources"),
        ({"sources": BOTH, "pairs": [(11, 1), (12, 2)]}, "first column of a table fits b"),
        ({"sources": ["a", "c"], "undo": True}, "no source named 'c'"),
        ({"by": ["id"] * 3}, "one for each"),
        ({"by": "code"}, "No concept of b has a value for 'code'. Choose from .*Old code"),
        ({"by": "name", "types": "street"}, "b has no concept of the type street"),
        ({"types": "tree"}, "needs `by` or `pairs`"),
        ({"pairs": file}, "same.csv, line 2"),
        ({"pairs": tmp_path / "none.csv"}, "none.csv"),
        ({"pairs": [(1, 11), 2]}, "Pair 2"),
        ({"pairs": pandas.DataFrame([(1, 11), (2, None)])}, "Pair 2"),
        ({"pairs": 7}, "a file, a data frame or a list"),
    ]:
        with pytest.raises(clew.InputError, match=message):
            graph.align(**{"sources": BOTH} | options)
    assert links() == []
