"""Folders of RDF files and of wiki dumps."""

import pytest

from clew.errors import InputError
from tests.dumps import NAMESPACES, write_dump


def test_a_folder_of_rdf(graph, tmp_path):
    folder = tmp_path / "salts"
    for part, value in (("a", 1), ("b", 2), ("c", 3)):
        (folder / part).mkdir(parents=True)
        (folder / part / "d.ttl").write_text(f"_:x <urn:p> {value} . <urn:{part}> <urn:q> _:x .")
    (folder / "README.md").write_text("# Salts")
    report = graph.load_rdf(folder)
    assert {file.file for file in report.files} == {"salts/", "a/d.ttl", "b/d.ttl", "c/d.ttl"}
    assert "README.md: it is not RDF" in str(report.to_dict())
    before = set(graph.triples())
    assert len({triple.subject for triple in before}) == 6
    graph.load_rdf(folder / "b" / "d.ttl", name="salts")
    assert set(graph.triples()) == before
    (folder / "a" / "d.ttl").unlink()
    assert graph.load_rdf(folder).removed == 2
    assert len(before & set(graph.triples())) == 4


def test_a_folder_of_dumps(graph, run, tmp_path):
    folder, site = tmp_path / "port", {"language": "zh", "namespaces": NAMESPACES | {130: "Lore"}}
    write_dump(folder / "1.xml.gz", {"港口": "[[燈塔]] [[Lore:Orla]]", "Lore:Orla": ""}, **site)
    write_dump(folder / "2.xml", {"灯塔": "", "User:Ida": ""}, **site)
    write_dump(folder / "3.xml", {"船": ""}, **site)
    (folder / "index.txt").write_text("1:2:港口")
    graph.load_wiki(folder, namespaces="User")
    assert graph.chains("Orla", "燈塔").chains[0].names == ["Lore:Orla", "港口", "灯塔"]
    (folder / "3.xml").unlink()
    assert graph.load_wiki(folder).removed == 1
    assert run("MATCH (a:Article {namespace: 'User'}) RETURN a.name") == [("User:Ida",)]
    with pytest.raises(InputError, match=r"No file in .*port is RDF"):
        graph.load_rdf(folder, name="other")
