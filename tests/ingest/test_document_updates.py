"""A load that works only on what has changed must give what a first load gives."""

import json
import random
from dataclasses import replace

import numpy as np
import pytest

import clew
from clew.analytics.arrays import Bundle
from clew.analytics.extraction.entities.corrections import Corrections
from clew.analytics.extraction.known import KnownTerm
from clew.cypher.pulling import Puller
from clew.cypher.stored import StoredSource
from clew.cypher.writer import Writer
from clew.index.extractions import ExtractionFile
from clew.index.passages import _passage_table
from clew.ingest.documents import reading_jobs, resolving
from clew.ingest.documents.saved import SavedExtraction
from clew.ingest.documents.terms import all_records
from clew.reading import Stored
from tests.extraction import extract, titled

GIVEN = ["Anna", "Anna Beth", "Robert", "Bob", "Mohammed", "Muhammad", "Edith", "A."]
SURNAMES = ["Berg", "Dahl", "Falk", "Lorn", "Atef", "Venn", "Holm"]
BODIES = [
    *("Acme Steel", "Acme Steel Group Ltd", "the Norland Trade Council (NTC)", "the NTC"),
    *("the United States", "the U.S.", "Portland, Maine", "Portland", "Mad about Music", "Rice"),
]
NOUNS = ["rice", "blood pressure", "blood", "coffee", "copper wire", "steel"]
SENTENCES = [
    "{person} met {other} in {body}.",
    "Later {surname} sold {noun} to {body}.",
    "Mr {surname} said that {given} had never liked {noun}.",
    "{person}, also known as {other}, wrote about {body}.",
    "She studied {noun} with {person}.",
]


def made_up(rng):
    def person():
        return f"{rng.choice(GIVEN)} {rng.choice(SURNAMES)}"

    def sentence():
        words = {"given": GIVEN, "surname": SURNAMES, "body": BODIES, "noun": NOUNS}
        chosen = {name: rng.choice(own) for name, own in words.items()}
        return rng.choice(SENTENCES).format(person=person(), other=person(), **chosen)

    title = rng.choice([None, None, person(), "Mad about Music", "Portland (ship)"])
    return titled(title, *(sentence() for _ in range(rng.randint(1, 3))))


def change(rng, documents, corrections):
    """Add, change or remove one document, or correct something. Returns the corrections."""
    names = [f"{rng.choice(GIVEN)} {rng.choice(SURNAMES)}", rng.choice(SURNAMES + BODIES)]
    match rng.randrange(8):
        case 0:
            del documents[rng.choice(sorted(documents))]
        case 1:
            documents[rng.choice(sorted(documents))] = made_up(rng)
        case 2:
            return replace(corrections, **{rng.choice(["same", "different"]): [names]})
        case 3:
            return replace(corrections, ignore=[rng.choice(names + NOUNS)])
        case _:
            documents[f"d/{rng.random()}"] = made_up(rng)
    return corrections


@pytest.fixture
def joins_few_names(monkeypatch):
    """As in a large source."""
    monkeypatch.setattr(resolving, "FEW_REFERENTS", 0)
    monkeypatch.setattr(resolving, "LARGEST_SHARE", 1)


@pytest.mark.parametrize("seed", range(4))
def test_each_change_gives_the_records_of_a_first_extraction(seed, joins_few_names):
    rng, corrections = random.Random(seed), Corrections()
    documents = {f"d/{rng.random()}": made_up(rng) for _ in range(10 + 15 * seed)}
    saved = SavedExtraction(":memory:")
    extract(saved, documents)
    for _ in range(25):
        corrections = change(rng, documents, corrections)
        assert_as_first_extraction(saved, documents, corrections=corrections)


def assert_as_first_extraction(saved, documents, **options):
    assert extract(saved, documents, **options).names is not None
    extract(fresh := SavedExtraction(":memory:"), documents, **options)
    assert list(all_records(saved, Stored())) == list(all_records(fresh, Stored()))


ASPIRIN = KnownTerm("Acetylsalicylic acid", ["aspirin", "ASA"])
ATTACK = KnownTerm("myocardial infarction", ["heart attack"], key="terms:mi", is_proper=False)
METAL, PLANET = (KnownTerm(f"Mercury {kind}", ["Quicksilver"]) for kind in ("metal", "planet"))


@pytest.mark.parametrize(
    "change",
    [
        {"corrections": Corrections(ignore=["Acetylsalicylic acid"])},
        {"corrections": Corrections(ignore=["ASA"])},
        {"corrections": Corrections(ignore=["myocardial infarction"])},
        {"listed": [ASPIRIN, PLANET, METAL]},
    ],
)
def test_a_change_to_what_no_text_spells_takes_effect(change, joins_few_names):
    rng, saved = random.Random(0), SavedExtraction(":memory:")
    documents = {f"d/{number}": made_up(rng) for number in range(9)}
    documents["d/x"] = ["Ida Roos took aspirin after a heart attack.", "She saw Quicksilver."]
    options = {"listed": [ASPIRIN, METAL, PLANET], "background": lambda _: [ATTACK]}
    extract(saved, documents, **options)
    before = list(all_records(saved, Stored()))
    assert_as_first_extraction(saved, documents, **options | change)
    assert list(all_records(saved, Stored())) != before


def test_two_corrections_that_give_one_name_stay_two_terms(joins_few_names):
    same = Corrections(same=[["Una Voss", "Ida Roos"], ["Una Voss", "Kai Oren"]])
    documents = {"d/1": ["Ida Roos slept.", "Ida Roos woke."], "d/2": ["Kai Oren slept."]}
    documents |= {f"d/x{number}": ["Gus Holm slept."] for number in range(3)}
    extract(saved := SavedExtraction(":memory:"), documents, corrections=same)
    documents["d/3"] = ["Kai Oren ran.", "Kai Oren swam."]
    assert_as_first_extraction(saved, documents, corrections=same)


def write(path, documents):
    documents = documents | {"lasting": titled(None, "Ida Roos met Kai Oren.")}
    rows = (
        {"id": id_, "title": d.title, "text": " ".join(d.sentences)} for id_, d in documents.items()
    )
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def assert_alike(ours, theirs):
    if isinstance(ours, np.ndarray):
        np.testing.assert_allclose(ours, theirs, rtol=1e-5)
    elif isinstance(ours, dict):
        assert ours.keys() == theirs.keys()
        assert_alike(list(ours.values()), [theirs[name] for name in ours])
    elif isinstance(ours, list):
        for pair in zip(ours, theirs, strict=True):
            assert_alike(*pair)
    else:
        assert ours == theirs


def models(graph):
    index = graph.index("notes")
    return Bundle.of([index.structure, _passage_table(index)]).flat


@pytest.fixture
def notes(graph, tmp_path):
    rng = random.Random(7)
    documents = {f"n{number}": made_up(rng) for number in range(20)}
    graph.load_text(write(tmp_path / "notes.jsonl", documents))
    return rng, documents, tmp_path / "notes.jsonl"


def forbid_reading_all(patch):
    pages = Puller.pages

    def only_for_others(puller, *arguments, **values):
        assert puller.source.name != "notes"
        return pages(puller, *arguments, **values)

    patch.setattr(Puller, "pages", only_for_others)
    patch.delattr(StoredSource, "documents")


def test_an_update_reads_little_and_gives_the_store_and_the_index_of_a_first_load(
    graph, notes, driver, tmp_path, monkeypatch, joins_few_names
):
    rng, documents, path = notes
    graph.mark_same("notes:Ida Roos", "notes:Kai Oren")
    graph.load_text(["Edith Falk knows Gus Holm."], name="other", align=False)
    graph.load_text(path, align=False)
    models(graph)
    for number in range(8):
        with monkeypatch.context() as patch:
            forbid_reading_all(patch)
            change(rng, documents, Corrections())
            graph.load_text(write(path, documents), align=False)
            graph.correct(source="notes", ignore=NOUNS[number % 2])
            updated = models(graph)
        with clew.open(tmp_path / f"home{number}", driver=driver) as other:
            assert_alike(updated, models(other))
            before = other.sources().sources[0]
            report = other.load_text(path, align=False)
            assert (report.added, report.changed, report.removed) == (0, 0, 0)
            assert report.source == before
    assert graph.load_text(path, dry_run=True).source.nodes == before.nodes


def test_only_the_changed_document_is_read_for_mentions(graph, notes, monkeypatch):
    _, documents, path = notes
    read, original = [], reading_jobs.MentionReader.read
    monkeypatch.setattr(
        reading_jobs.MentionReader, "read", lambda own, d: read.append(d.title) or original(own, d)
    )
    documents["n3"] = titled("Gus Quist", "Gus Quist sold tea.")
    graph.load_text(write(path, documents))
    assert read == ["Gus Quist"]


def test_a_write_of_another_client_is_noticed(graph, notes, run):
    _, documents, path = notes
    count = "MATCH ()-[r:MENTIONS]->() RETURN count(r)"
    ((before,),) = run(count)
    run("MATCH ()-[r:MENTIONS]->() WITH r LIMIT 3 DELETE r")
    graph.load_text(write(path, documents | {"new": titled(None, "Gus Quist slept.")}))
    assert run(count) == [(before + 1,)]


def test_a_damaged_extraction_is_made_again(graph, notes):
    _, documents, path = notes
    file = ExtractionFile(graph.home, "notes").path
    file.write_bytes(file.read_bytes()[::-1])
    report = graph.load_text(write(path, documents | {"new": titled(None, "Gus Quist slept.")}))
    assert (report.added, report.changed, report.removed) == (3, 0, 0)


def test_an_interrupted_update_is_finished(graph, notes, monkeypatch, run):
    rng, documents, path = notes
    write(path, documents | {"n2": made_up(rng), "new": made_up(rng)})
    with monkeypatch.context() as patch, pytest.raises(AttributeError):
        patch.delattr(Writer, "_send_steps")
        graph.load_text(path)
    source = graph.load_text(path).source
    assert run("MATCH (n {source: 'notes'}) WHERE NOT n:Bookkeeping RETURN count(n)") == [
        (sum(source.nodes.values()),)
    ]
    assert run("MATCH ()-[r]->() RETURN count(r)") == [(sum(source.relationships.values()),)]
    assert graph.load_text(path).source == source


def test_it_is_finished_even_if_a_term_was_deleted_meanwhile(graph, notes, monkeypatch, run):
    _, documents, path = notes
    write(path, documents | {"new": titled(None, "Ida Roos met Gus Quist.")})
    with monkeypatch.context() as patch, pytest.raises(AttributeError):
        patch.delattr(Writer, "_send_steps")
        graph.load_text(path)
    run("MATCH (t:Term {name: 'Ida Roos'}) DETACH DELETE t")
    graph.load_text(path)
    assert graph.chains("Kai Oren", "Gus Quist").chains[0].names[1] == "Ida Roos"


def test_another_language_holds_for_the_documents_that_stay(graph, notes, tmp_path):
    (added := tmp_path / "de.txt").write_text("Der Hund und die Katze wohnen in Berlin.")
    graph.load_text(added, name="notes", add=True, language="de")
    assert graph.load_text(added, name="notes", add=True, dry_run=True).changed == 0


def test_a_paragraph_that_a_user_has_edited_stops_no_load(graph, notes, run):
    run("MATCH ()-[r:HAS_SENTENCE]->() SET r.paragraph = 1.5")
    assert graph.load_text(["Gus Quist slept."], name="notes", add=True).added == 3


def test_no_text_is_left_in_the_home_after_a_drop_or_a_failure(graph, notes, monkeypatch):
    graph.drop("notes")
    graph.load_text(notes[2], name="replaced")
    (edges := notes[2].with_name("edges.csv")).write_text("source,target\na,b\n")
    graph.load_network(edges, name="replaced", replace=True)
    with monkeypatch.context() as patch, pytest.raises(AttributeError):
        patch.delattr(Writer, "write")
        graph.load_text(notes[2], name="second")
    assert list((graph.home / "indexes").rglob("*.db")) == []
