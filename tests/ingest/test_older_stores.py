"""A store of format 1 is read as it is, and updated by today's rules."""

import json
from pathlib import Path

import pytest

import clew
from clew.cypher.store import FORMAT
from clew.webapp.uploads import UPLOAD_KINDS, Upload
from tests.documents import write_folder
from tests.dumps import write_dump
from tests.stores import parts
from tests.stores.parts import FILES, load_parts, load_structured_parts

STORE = Path(parts.__file__).with_name("format-1-parts.jsonl")
NOTED = """
MATCH (n {note: 1}) WHERE NOT n:Retired RETURN n.key AS key
UNION ALL MATCH (n)-[r {note: 1}]->() WHERE r._retired IS NULL RETURN n.key + ' ' + r.weight AS key
"""


@pytest.fixture
def folder(graph, run, tmp_path):
    """Holds the files of the stored sources, as if they had been uploaded."""
    folder = graph.uploads_folder / "earlier"
    parts.write_files(folder)
    parts.restore(run, folder, STORE)
    return folder


def test_loading_the_unchanged_files_writes_nothing(graph, run, folder):
    before = graph._workspace.database.bookmark()
    reports = load_structured_parts(graph, folder, align=False)
    assert [(r.added, r.changed, r.removed) for r in reports] == [(0, 0, 0)] * 4
    assert graph._workspace.database.bookmark() == before
    assert graph.chains("Ulf Falk", "Kelp").chains
    assert run("MATCH (s:Store) RETURN s.format") == [(1,)]


def test_documents_keep_corrections_and_attachments_when_extracted_again(graph, run, folder):
    corrections = {"same": [["Ida Lund", "Eva Dahl"]], "ignore": ["Otter"]}
    run(
        """MATCH (s:Source {key: 'notes'}), (t {key: 'notes:Berg'}), (paper {key: 'lib:2'})
        SET s._details = left(s._details, size(s._details) - 1) + $more, t.mine = 1
        CREATE (t)-[:READ]->(paper)""",
        more=f', "corrections": {json.dumps(corrections)}}}',
    )
    graph.refresh("notes")
    terms = run("MATCH (t:Term) WHERE t.types = ['Person'] RETURN t.key, t.name, t.mine")
    assert sorted(terms) == [
        ("notes:Berg", "Per Berg", 1),
        ("notes:Ida Lund", "Ida Lund", None),
        ("notes:Nils Holm", "Nils Holm", None),
        ("notes:Ulf Falk", "Ulf Falk", None),
    ]
    assert graph.correct().ignore == ["Otter"]
    assert graph.chains("Per Berg", "lib:2", hops=1).chains
    assert run("MATCH (d:Document {note: 1}) RETURN d.key") == [("notes:document/2",)]


def test_documents_that_were_found_unchanged_can_then_be_added_to(graph, run, folder):
    graph.load_text(folder / "notes", align=False)
    run("MATCH (s {key: 'notes'}) SET s._counts = split(s._counts, $at)[0] + '}'", at=', "values"')
    assert graph.load_text(folder / "notes", align=False).changed == 0
    rows = FILES["notes/rows.csv"].replace("Ulf Falk met", "Ulf Falk saw")
    write_folder(folder, {"notes/rows.csv": rows})
    updated = graph.load_text(folder / "notes", align=False).source
    graph.refresh("notes")
    assert graph.load_text(folder / "notes", align=False).source == updated


def test_changed_files_keep_every_key_and_attachment(graph, run, folder):
    noted, keys = sorted(run(NOTED)), set(run("MATCH (n:Concept|Document|Blank) RETURN n.key"))
    changes = {
        "lib/authors.csv": FILES["lib/authors.csv"] + "3,Cy\n",
        "lib/wrote.csv": FILES["lib/wrote.csv"].replace("2001", "2000"),
        "pay/jan.csv": FILES["pay/jan.csv"] + "A,B,5\n",
        "one.ttl": FILES["one.ttl"].replace(":den", ":den [ :depth 1 ], ", 1),
        "notes/more.csv": "id,story\n2,Liv Ek met Ulf Falk.\n",
        "notes/rows.csv": FILES["notes/rows.csv"].replace("Ulf Falk met", "Ulf Falk saw"),
    }
    write_folder(folder, changes)
    reports = load_parts(graph, folder)
    assert [r.relationships.removed for r in reports[:4]] == [0] * 4
    assert (len(noted), sorted(run(NOTED))) == (5, noted)
    # That term is now "Per Berg", and nothing was attached to it.
    assert keys - {("notes:Berg",)} < set(run("MATCH (n:Concept|Document|Blank) RETURN n.key"))
    assert run("MATCH (s:Store) RETURN s.format") == [(FORMAT,)]
    assert [(r.added, r.changed, r.removed) for r in load_parts(graph, folder)] == [(0, 0, 0)] * 5


def test_adding_keeps_all_that_was_stored(graph, run, folder, tmp_path):
    noted = sorted(run(NOTED))
    more = {"mar.csv": "from,to,weight\nA,B,9\n", "three.nt": "<urn:a> <urn:b> _:c ."}
    write_folder(tmp_path, more)
    reports = [
        graph.load_network(tmp_path / "mar.csv", name="pay", add=True),
        graph.load_rdf(tmp_path / "three.nt", name="one", add=True),
        graph.load_network(folder / "pay", name="pay"),
        graph.load_rdf(folder / "one.ttl", folder / "two.ttl", name="one"),
    ]
    changes = [(r.relationships.added, r.relationships.removed) for r in reports]
    assert (changes, sorted(run(NOTED))) == ([(1, 0), (1, 0), (0, 0), (0, 0)], noted)


def test_one_of_several_files_needs_the_others_once(graph, folder):
    changed = FILES["two.ttl"] + " :Vole :eats :grass ."
    with pytest.raises(clew.ConflictError, match=r"together this once.*one\.ttl"):
        graph.load_rdf(write_folder(folder, {"two.ttl": changed}) / "two.ttl", name="one")
    upload = Upload(graph, "0")
    write_folder(upload.folder, {"two.ttl": changed})
    assert upload.update(UPLOAD_KINDS["rdf"], "one").relationships.added == 1
    assert graph.load_rdf(folder / "two.ttl", name="one").added == 0


def test_so_does_it_after_an_addition(graph, folder, tmp_path):
    more = write_folder(tmp_path, {"mar.csv": "from,to,weight\nA,B,9\n"}) / "mar.csv"
    graph.load_network(more, name="pay", add=True)
    with pytest.raises(clew.ConflictError, match="together this once"):
        graph.load_network(folder / "pay" / "jan.csv", name="pay")


def test_what_format_1_retired_returns(graph, run, folder):
    graph.drop("pay")
    run("MATCH (n:Retired) REMOVE n._from")
    graph.load_network(folder / "pay")
    assert ("pay:A 200.0",) in run(NOTED)


def test_links_follow_a_redirect_after_one_whole_load(graph, run, folder, tmp_path, caplog):
    newer = write_dump(tmp_path / "newer.xml", {"Lutra": "#REDIRECT [[Seal]]"})
    graph.load_wiki(newer, name="sea0", add=True)
    assert "load the whole wiki once with `replace`" in caplog.text
    graph.load_wiki(folder / "sea0.xml", folder / "sea1.xml", replace=True)
    graph.load_wiki(newer, name="sea0", add=True)
    assert run("MATCH ()-[:LINKS_TO {anchor: 'beast'}]->(n) RETURN n.name") == [("Seal",)]
