"""An index of documents that a load has patched, against a fresh pull."""

import pytest

import clew
from clew.index.kinds import text
from tests.documents import write_folder

NOTES = {
    "stays.txt": "Ida Roos met Kai Oren. Edith Falk met Ida Roos. Kai Oren met Carl Dahl.",
    "goes.txt": "Gus Quist met Kai Oren.",
}
LINK = "MATCH (a:Clew {key: $a}), (b:Clew {key: $b}) CREATE (a)-[:$($type)]->(b)"


@pytest.mark.parametrize("head", ["notes:Ida Roos", "w:Kelp"])
def test_a_users_edge_that_goes_with_its_term_leaves_no_trace(
    graph, driver, run, load_pages, tmp_path, monkeypatch, head
):
    load_pages({"Kelp": "A seaweed.", "Otter": "It swims."})
    folder = write_folder(tmp_path / "notes", NOTES)
    graph.load_text(folder, align=False)
    run(LINK, a="notes:Gus Quist", b=head, type="INSPIRED")
    run(LINK, a="notes:Ida Roos", b="w:Otter", type="SAW")
    graph.load_text(write_folder(folder, {"new.txt": "Carl Dahl slept."}), align=False)

    (folder / "goes.txt").unlink()
    with monkeypatch.context() as patch:
        patch.delattr(text, "pull_all")
        graph.load_text(folder, align=False)
        patched = graph.index("notes")
    facts = patched.structure.facts
    assert [relation.type for relation in facts.relation_table[2:]] == ["SAW"]
    assert facts.outside_keys == ["w:Otter"]
    with clew.open(tmp_path / "fresh", driver=driver) as fresh:
        assert patched.stamp == fresh.index("notes").stamp
