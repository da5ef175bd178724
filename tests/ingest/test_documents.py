import pytest

from clew.errors import InputError, UnknownTopicError
from clew.ingest.documents import files
from tests.documents import REPORTS, pdf, write_folder

CHAIN = ["Anna Berg", "Carl Dahl", "Baltic Trade Bank", "Edith Falk"]


@pytest.fixture
def folder(tmp_path):
    return write_folder(tmp_path / "reports", REPORTS)


def changes(report):
    return report.added, report.changed, report.removed


def test_a_chain_crosses_documents_and_cites_them(graph, folder):
    pages = [["It rained."], ["Carl Dahl visited Anna Berg."]]
    graph.load_text(write_folder(folder, {"visit.pdf": pdf(pages, "Diary")}))
    chain = graph.chains("Berg", "Edith Falk").chains[0]
    assert chain.names == CHAIN
    assert [hop.documents for hop in chain.hops] == [2, 1, 1]
    assert {(e.text, e.citation) for e in chain.hops[0].evidence} == {
        ("Later, Berg paid Carl Dahl in cash.", "harbour.txt"),
        ("Carl Dahl visited Anna Berg.", "Diary, page 2"),
    }
    assert graph.chains("Edith Falk", "Berg", directed=True).chains[0].names == CHAIN[::-1]
    evidence = chain.hops[2].evidence[0]
    assert "BTB" in evidence.spellings
    document = graph.document(evidence.sentence)
    assert " ".join(s.text for s in document.sentences) == REPORTS["audit.txt"].strip()


def test_any_phrase_is_a_topic(graph, folder):
    graph.load_text(folder)
    chain = graph.chains("forged invoice", "Oslo").chains[0]
    assert chain.names == ["forged invoice", *CHAIN[:0:-1], "Oslo"]
    assert graph.chains(chain.concepts[0].key, "Oslo").chains[0] == chain
    assert [graph.chains(t, "Oslo").chains[0].names[0] for t in ("Falk", '"Falk"')] == [
        "Edith Falk",
        "Falk",
    ]
    with pytest.raises(UnknownTopicError):
        graph.chains("invoices forged", "Oslo")


def test_a_title_may_lead_a_name_and_a_list_is_a_weak_hop(graph, tmp_path):
    text = (
        "They saw Dr Anna Berg, Aalborg, Bergen, Lund and Turku. They saw Anna Berg in Oslo. "
        "They saw Carl Dahl in Oslo. They saw Carl Dahl, Aalborg, Kiel, Riga and Visby."
    )
    graph.load_text(write_folder(tmp_path / "notes", {"a.txt": text}))
    first, second = graph.chains("Dr Anna Berg", "Carl Dahl", hops=2).chains
    assert (first.names, second.names[1]) == (["Anna Berg", "Oslo", "Carl Dahl"], "Aalborg")


def test_only_changed_files_are_read_and_little_is_written(graph, folder, monkeypatch):
    graph.load_text(folder)
    read, original = [], files.read_documents

    def spy(file, *options):
        read.append(file.name)
        return original(file, *options)

    monkeypatch.setattr(files, "read_documents", spy)
    assert (changes(graph.load_text(folder)), read) == ((0, 0, 0), [])
    write_folder(folder, {"new.txt": "Edith Falk knows Gus Holm."})
    assert (changes(graph.load_text(folder)), read) == ((3, 0, 0), ["new.txt"])
    (folder / "new.txt").unlink()
    assert changes(graph.load_text(folder)) == (0, 0, 3)


def test_an_unreadable_file_is_listed_and_keeps_its_version(graph, folder, cli):
    graph.load_text(folder)
    write_folder(folder, {"bank.txt": "", "scan.pdf": pdf([[]])})
    assert changes(graph.load_text(folder)) == (0, 0, 0)
    assert graph.chains("Berg", "Falk").chains[0].names == CHAIN
    listed = cli("sources").stdout
    assert "bank.txt has no text" in listed
    assert "scan.pdf has no text" in listed
    with pytest.raises(InputError, match="OCR"):
        graph.load_text(folder / "scan.pdf")


def test_duplicates_are_stored_once_and_outlive_their_twin(graph, folder, run):
    rows = "id,text,topic\n1,Old words.,a\n1,New words.,a\n2,Same words.,a\n3,Same  words.,b\n"
    graph.load_text(write_folder(folder, {"copy.txt": REPORTS["bank.txt"], "rows.csv": rows}))
    stored = run(
        "MATCH (d:Document) WHERE d.id IS NOT NULL RETURN d.title, d.topic ORDER BY d.title"
    )
    assert stored == [("New words.", "a"), ("Old words.", "a"), ("Same words.", ["a", "b"])]
    (folder / "bank.txt").unlink()
    assert graph.load_text(folder).source.nodes["Document"] == 6
    assert graph.chains("Dahl", "Oslo").chains[0].hops[0].evidence[0].origin == "copy.txt"


def test_adding_keeps_a_file_of_the_same_name(graph, folder, tmp_path):
    graph.load_text(folder)
    more = write_folder(tmp_path / "more", {"bank.txt": "Edith Falk knows Gus Holm."})
    graph.load_text(more, name="reports", add=True)
    assert graph.chains("Berg", "Gus Holm").chains[0].names == [*CHAIN, "Gus Holm"]


def test_types_come_from_the_list_a_wiki_and_an_ontology(graph, folder, tmp_path, load_pages):
    turtle = """@prefix : <urn:demo:> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        :b a :Lender ; rdfs:label "Baltic Trade Bank" . :Lender rdfs:subClassOf :Firm ."""
    write_folder(tmp_path, {"terms.csv": "Carl Dahl,Person > Clerk\n", "o.ttl": turtle})
    graph.load_text(folder, terms=tmp_path / "terms.csv")
    pages = {"Oslo": "The city of Oslo. [[Category:Capitals]]"}
    load_pages(pages | {"Category:Capitals": "[[Category:Places]]"})
    graph.load_rdf(tmp_path / "o.ttl")
    for path in (*folder.iterdir(), tmp_path / "terms.csv"):
        path.unlink()
    assert graph.refresh("reports").sources[0].details["vocabularies"] == ["o", "w"]

    def related(type_):
        found = graph.related("Anna Berg", types=type_, sources="reports").concepts
        return [(concept.name, concept.type) for concept in found]

    assert related("person") == [("Carl Dahl", "Clerk"), ("Edith Falk", "Person")]
    assert related("Places") == [("Oslo", "Place")]
    assert related("Firm") == [("Baltic Trade Bank", "Organisation")]


def test_corrections_outlast_every_load(graph, folder, cli):
    cli("load", "text", folder)
    cli("correct", "same", "Edith Falk", "Anna Berg")
    graph.correct(ignore="Oslo")
    graph.load_text(folder, replace=True)
    assert graph.chains("Riga", "BTB").chains[0].names == ["Riga", "Edith Falk", CHAIN[2]]
    assert "Oslo" not in [concept.name for concept in graph.find("Oslo").concepts]
    cli("correct", "forget", "anna berg")
    assert cli("correct").stdout == "ignore: Oslo\n"
    assert graph.chains("Berg", "Falk").chains[0].names == CHAIN
    cli("correct", "same", "Riga", status=2)


def test_edits_in_cypher_count(graph, folder, run):
    graph.load_text(folder)
    run("MATCH (s:Sentence)-[m]->({name: 'Edith Falk'}) WHERE s.text CONTAINS 'audit' DELETE m")
    assert not graph.chains("Berg", "Edith Falk").chains
    run("MATCH (a:Term {name: 'Oslo'}), (b:Term {name: 'Edith Falk'}) CREATE (b)-[:BORN_IN]->(a)")
    assert [hop.added for hop in graph.chains("Berg", "Edith Falk").chains[0].hops] == [0, 0, 1]
    run("MATCH (s:Sentence {text: 'Dahl lives in Oslo.'}) SET s.text = 'Dahl lives in Bergen.'")
    graph.refresh()
    assert graph.chains("Berg", "Bergen").chains[0].names == [*CHAIN[:2], "Bergen"]


def test_mesh_headings_are_terms(graph, tmp_path):
    records = "PMID- 1\nTI  - One.\nMH  - Zinc\nMH  - Muscle, Smooth\n\nPMID- 2\nTI  - Two.\n"
    records += "MH  - *Muscle, Smooth/drug effects\nMH  - Asthma\n"
    graph.load_text(write_folder(tmp_path / "pubmed", {"a.nbib": records}))
    chain = graph.chains("zinc", "asthma", types="MeSH heading").chains[0]
    assert chain.names == ["Zinc", "Muscle, Smooth", "Asthma"]
    assert [hop.evidence[0].id for hop in chain.hops] == ["1", "2"]
