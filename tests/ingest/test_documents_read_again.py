"""Layouts and dates in the store, and documents that an older clew read by other rules."""

import pytest

from clew.ingest.documents import files, new
from clew.ingest.documents.rereading import same_texts
from clew.loaders.text.layout import paragraphs
from tests.documents import pdf, write_folder


def test_a_sentence_has_a_layout_only_if_it_is_no_prose(graph, run, tmp_path):
    graph.load_text(
        write_folder(tmp_path / "a", {"a.md": "# Ships\nBerg left.[^1]\n\n[^1]: Ibid."})
    )
    stored = run("MATCH (s:Sentence) RETURN s.text, s.layout")
    assert dict(stored) == {"Ships": "heading", "Berg left.": None, "Ibid.": "note"}


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("Berg,12 a clerk, left in 2017.13", "Berg, a clerk, left in 2017.", True),
        ("12 Berg took B12.[3]", "Berg took B12.", True),
        ("Berg( a clerk) left.", "Berg (a clerk) left.", True),
        ("Berg took B12.", "Berg took B6.", False),
        ("Berg paid 100 euros.", "Berg paid euros.", False),
        ("Berg paid 3.5 euros.", "Berg paid 3.6 euros.", False),
    ],
)
def test_texts_are_the_same_but_for_note_numbers_and_spacing(old, new, is_same):
    assert bool(same_texts({"old": old}, {"new": new})) == is_same


@pytest.mark.parametrize(
    ("name", "start"), [("a.txt", ""), ("a.csv", "text\n")], ids=["file", "row"]
)
def test_a_sentence_keeps_its_key_when_its_note_number_goes(
    graph, run, tmp_path, monkeypatch, name, start
):
    folder = write_folder(tmp_path / "a", {name: f"{start}Anna Berg met the clerk.12"})
    with monkeypatch.context() as older:
        older.setattr(paragraphs, "without_note_numbers", lambda passages, *_: passages)
        graph.load_text(folder)
    run("MATCH (s:Sentence) WHERE s.text CONTAINS 'Berg' SET s.checked = true")
    checked = "MATCH (s:Sentence {checked: true}) WHERE NOT s:Retired RETURN s.key, s.text"
    ((key, _),) = run(checked)
    graph.load_text(folder, replace=True)
    assert run(checked) == [(key, "Anna Berg met the clerk.")]
    run("MATCH (s:Sentence {checked: true}) SET s.text = 'Anna Berg met Carl Dahl.'")
    graph.load_text(folder, replace=True)
    assert run(checked) == [(key, "Anna Berg met Carl Dahl.")]


@pytest.mark.parametrize("is_gone", [False, True])
def test_a_stored_creation_date_stops_being_the_date(graph, run, tmp_path, monkeypatch, is_gone):
    folder = write_folder(tmp_path / "a", {"old.pdf": pdf([["Berg left."]], "Old")})
    properties = new._properties

    def with_creation_date(*arguments):
        found = properties(*arguments)
        return {"date" if name == "created" else name: value for name, value in found.items()}

    with monkeypatch.context() as older:
        older.setattr(new, "_properties", with_creation_date)
        graph.load_text(folder)
    write_folder(folder, {"new.pdf": pdf([["May 2019", "Dahl left."]], "New")})
    expected = [("New", "2019-05", "2021-03-04"), ("Old", None, "2021-03-04")]
    if is_gone:
        (folder / "old.pdf").unlink()
        del expected[0]
    else:
        graph.load_text(folder)
    monkeypatch.delattr(files, "read_documents")
    graph.refresh()
    assert run("MATCH (d:Document) RETURN d.title, d.date, d.created ORDER BY d.title") == expected


def test_messages_without_an_id_are_told_apart_by_their_headers(graph, run, tmp_path):
    rows = [("a@x", "b@x", ""), ("a@x", "b@x", ""), ("b@x", "c@x", ""), ("c@x", "d@x", "Hi.")]
    rows += [("d@x", "e@x", "Hi.")]
    box = "".join(f"From x\nFrom: {a}\nTo: {b}\n\n{body}\n\n" for a, b, body in rows)
    graph.load_text(write_folder(tmp_path / "a", {"a.mbox": box}))
    stored = run("MATCH (d:Document) RETURN d.from, d.to ORDER BY d.from")
    assert stored == [row[:2] for row in rows[1:]]
    assert graph.refresh().sources[0].nodes["Document"] == 4
