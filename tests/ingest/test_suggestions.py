"""Doubtful merges are proposed, and a term keeps what a user attached while its name changes."""

import shlex

import pytest

from tests.documents import write_folder

NOTES = {
    "a.txt": "Lambert said that Tours had fallen. Lambert told Bertha Vell.",
    "b.txt": "Mira Lambert sang in Nashville. Mira Lambert won.",
    "c.txt": "Lambert said no to Acme Records.",
    "d.txt": "Karl Lund, also known as Otto Krell, left.",
}


@pytest.fixture
def notes(graph, tmp_path):
    folder = write_folder(tmp_path / "notes", NOTES)
    graph.load_text(folder)
    return folder


def pairs(graph):
    return [suggestion.names for suggestion in graph.suggestions().suggestions]


def test_the_most_consequential_come_first_with_a_sentence_for_each_side(graph, notes):
    assert pairs(graph) == [
        ["Mira Lambert", "Lambert (a.txt)"],
        ["Mira Lambert", "Lambert (c.txt)"],
        ["Karl Lund", "Otto Krell"],
    ]
    found = graph.suggestions(k=1)
    assert [side.evidence.origin for side in found.suggestions[0].sides] == ["b.txt", "a.txt"]
    assert (found.total, found.to_csv().count("\n")) == (3, 2)


def test_a_verdict_settles_that_pair_alone_and_lasts(graph, notes, cli):
    lines = cli("correct", "suggest").output.splitlines()
    commands = [shlex.split(line)[1:] for line in lines if line.strip().startswith("clew correct")]
    cli(*commands[1])
    graph.correct(different=pairs(graph)[0])
    graph.load_text(notes, replace=True)
    assert pairs(graph) == [["Karl Lund", "Otto Krell"]]
    assert graph.chains("Nashville", "Acme Records").chains
    assert not graph.chains("Nashville", "Bertha Vell").chains


def test_a_term_with_an_attachment_keeps_its_key_when_its_name_changes(graph, run, tmp_path):
    folder = write_folder(tmp_path / "notes", {"a.txt": "Berg told Owen Pike of Karl Lund."})
    graph.load_text(folder)
    run("MATCH (t:Term {name: 'Berg'}) SET t.note = 'mine'")
    noted = "MATCH (t:Concept {note: 'mine'}) RETURN t.key, t.name"
    more = {"b.txt": "Anna Berg paid Owen Pike.", "c.txt": "Berg said that Tours had fallen."}
    for _ in range(2):
        graph.load_text(write_folder(folder, more))
        assert run(noted) == [("notes:Berg", "Anna Berg")]
    assert not graph.chains("Karl Lund", "Tours").chains
