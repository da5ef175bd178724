"""A write of clew's own leaves other indexes current, and never hides another client's write."""

import base64
import random
import shutil
import uuid

import pytest

import clew
from clew.api.demo import load_samples
from clew.cypher.bookmarks import transactions_between
from clew.cypher.pulling import Puller
from clew.cypher.writer import Writer

PAGES = {"Kelp": "The [[Urchin]].", "Urchin": "The [[Otter]].", "Otter": "It swims."}
SHORTCUT = "MATCH (a {key: 'w:Kelp'}), (b {key: 'w:Otter'}) CREATE (a)-[:LINKS_TO]->(b)"


@pytest.fixture
def pulled(monkeypatch):
    """The names of the sources that were pulled."""
    names, concepts = [], Puller.concepts

    def spy(reader, *arguments, **options):
        names.append(reader.source.name)
        return concepts(reader, *arguments, **options)

    monkeypatch.setattr(Puller, "concepts", spy)
    return names


@pytest.fixture
def load_edges(graph, tmp_path):
    """Load rows as the network `n`, with a relation and a column that no store has seen."""
    new = uuid.uuid4().hex[:8]

    def load(*rows, **options):
        lines = [f"source,target,relation,p{new},q{new}", *(f"{a},{b},r{new},1,2" for a, b in rows)]
        (tmp_path / "n.csv").write_text("\n".join(lines))
        return graph.load_network(tmp_path / "n.csv", **options)

    return load


def route(graph):
    return graph.chains("w:Kelp", "w:Otter", k=1, method="shortest", sources="w").chains[0].names


def test_writes_to_one_source_leave_another_current(graph, load_pages, load_edges, pulled):
    load_pages(PAGES)
    for write in (
        lambda: load_edges("ab", "bc", "cd"),
        lambda: load_edges("ab", "bc", "cd", "de"),
        lambda: load_edges("ab", "bc", "de"),
        lambda: graph.mark_same("n:a", "n:b"),
        lambda: graph.ignore("n:c"),
        lambda: graph.unmark("n:c"),
        lambda: graph.refresh("n"),
        lambda: graph.drop("n"),
    ):
        pulled.clear()
        write()
        assert route(graph) == ["Kelp", "Urchin", "Otter"]
        assert "w" not in pulled


def test_another_process_finds_the_index_current(graph, driver, load_pages, load_edges, pulled):
    load_pages(PAGES)
    load_edges("ab")
    pulled.clear()
    with clew.open(graph.home, driver=driver) as other:
        assert (route(other), pulled) == (["Kelp", "Urchin", "Otter"], [])


@pytest.mark.parametrize("when", ["before", "during", "after"])
def test_a_write_of_another_client_shows(graph, load_pages, load_edges, run, monkeypatch, when):
    load_pages(PAGES)
    write = Writer.write
    if when == "before":
        run(SHORTCUT)
    elif when == "during":
        monkeypatch.setattr(Writer, "write", lambda writer: (run(SHORTCUT), write(writer)))
    load_edges("ab")
    if when == "after":
        run(SHORTCUT)
    assert route(graph) == ["Kelp", "Otter"]


def test_a_write_that_commits_nothing_does_not_stand_in_for_another(graph, load_pages, run):
    load_pages(PAGES)
    graph.ignore("w:Urchin")
    route_before = graph.chains("w:Kelp", "w:Otter").chains
    with graph._workspace.writes() as writes:
        writes.run([("MATCH (n {key: 'w:Urchin'}) SET n:Ignored, n.name = 'Urchin'", {})])
        run(SHORTCUT)
    assert (route_before, route(graph)) == ((), ["Kelp", "Otter"])


def test_an_edge_from_another_source_counts_once_its_head_is_a_concept(
    graph, load_pages, run, tmp_path
):
    load_pages(PAGES)
    file, fact = tmp_path / "o.ttl", "<urn:x> <urn:r> <urn:y> . <urn:a> <urn:r> <urn:b> ."
    file.write_text(f"{fact} <urn:a> <http://www.w3.org/2008/05/skos-xl#prefLabel> <urn:x> .")
    graph.load_rdf(file)
    run("MATCH (a {key: 'w:Kelp'}), (b {key: 'o:urn:x'}) CREATE (a)-[:LIKES]->(b)")
    assert not graph.chains("w:Kelp", "o:urn:y").chains
    file.write_text(fact)
    graph.load_rdf(file)
    assert graph.chains("w:Kelp", "o:urn:y").chains


def test_a_verdict_on_a_concept_made_in_cypher_counts(graph, load_pages, load_edges, run):
    load_pages(PAGES)
    load_edges("ab")
    run("CREATE (:Clew:Concept {key: 'n:mine', name: 'Mine'})")
    graph.mark_same("n:mine", "w:Kelp")
    assert graph.chains("n:mine", "w:Urchin").chains[0].names == ["Mine", "Kelp", "Urchin"]
    graph.ignore("w:Kelp")
    assert graph.index("n").reader.ignored_keys() == ["n:mine"]


def test_every_index_equals_a_fresh_pull_after_any_write(graph, driver, run, tmp_path):
    list(load_samples(graph))
    samples, draw = graph.home / "samples", random.Random(7)
    keys = [
        "sample:Malaria",
        "sample:Coffee",
        "sample:Isaac Newton",
        "people:newton",
        "people:london",
    ]
    keys += ["remedies:https://example.org/remedies#Malaria", "letters:Tobias Quill"]
    link = "MATCH (a:Concept {key: $a}), (b:Concept {key: $b}) CREATE (a)-[:INSPIRED]->(b)"
    writes = [
        lambda a, b: graph.mark_same(a, b),
        lambda a, b: graph.mark_different(a, b),
        lambda a, b: graph.unmark(a, b),
        lambda a, b: graph.ignore(a),
        lambda a, b: graph.unmark(a),
        lambda a, b: run(link, a=a, b=b),
        lambda a, b: graph.drop("people"),
        lambda a, b: graph.load_network(samples / "people"),
        lambda a, b: graph.drop("remedies"),
        lambda a, b: graph.load_rdf(samples / "remedies.ttl"),
        lambda a, b: graph.annotate(a, classes="Drug"),
    ]
    done = 0
    for _ in range(40):
        try:
            draw.choice(writes)(*draw.sample(keys, 2))
        except clew.InputError:
            continue
        done += 1
        with clew.open(tmp_path / "fresh", driver=driver) as fresh:
            for source in graph.sources().sources:
                assert graph.index(source.name).stamp == fresh.index(source.name).stamp
        shutil.rmtree(tmp_path / "fresh")
    assert done > 20


def bookmark(number, database=b"0123456789abcdef"):
    return "run|FB:" + base64.b64encode(b"\x91\xcc\x10" + database + number + b"\x90").decode()


@pytest.mark.parametrize(
    ("later", "count"),
    [
        (bookmark(b"\x7f"), 1),
        (bookmark(b"\xc9\x00\x80"), 2),
        (bookmark(b"\xca\x00\x01\x00\x00"), 65_410),
        (bookmark(b"\x7f", database=b"another database"), None),
        (bookmark(b"\x7f").replace("run", "restart"), None),
        (bookmark(b"\x7f\x00"), None),
        ("run|something new", None),
    ],
)
def test_only_a_known_layout_of_bookmarks_is_counted(later, count):
    assert transactions_between(bookmark(b"\x7e"), later) == count
