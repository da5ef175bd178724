import pytest

import clew
from tests.dumps import write_dump
from tests.mirror import serving_dumps

PAGES = {"Tea": "[[Coffee]] [[Category:Hot]]", "Coffee": "[[Category:Hot]]", "Milk": "[[Tea]]"}


@pytest.fixture
def dumps(address, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with serving_dumps(tmp_path) as dumps:
        dumps.publish("20240101", PAGES)
        yield dumps


def test_a_newer_dump_updates_the_source(graph, dumps):
    assert graph.load_wiki("testwiki", name="drinks", limit=2).added == 3
    dumps.publish("20240201", PAGES | {"Sugar": "[[Milk]]"})
    report = graph.load_wiki("testwiki")
    assert (report.source.name, report.source.origin) == ("drinks", ("testwiki",))
    assert (report.added, report.source.details["dump"]) == (2, "2024-02-01")
    assert graph.chains("Sugar", "Tea").chains[0].names == ["Sugar", "Milk", "Tea"]


def test_the_command_loads_a_category_of_a_named_wiki(cli, dumps):
    report = cli("load", "wiki", "testwiki", "--category", "hot", "--depth", 0, "--json").data
    assert (report["source"]["name"], report["added"]) == ("testwiki", 3)


def test_a_file_wins_over_a_wiki_of_its_name(graph, dumps, tmp_path):
    write_dump(tmp_path / "testwiki", {"Local": "x"})
    assert graph.load_wiki("testwiki").added == 1
    assert dumps.requests == []


def test_a_conflict_is_found_before_the_download(graph, dumps, load_pages):
    load_pages(PAGES, name="testwiki")
    with pytest.raises(clew.ConflictError):
        graph.load_wiki("testwiki")
    assert dumps.downloads() == []


@pytest.mark.parametrize(
    ("names", "options", "message"),
    [
        (["testwiki.xml"], {}, "no such file"),
        (["./testwiki"], {}, "no such file"),
        (["testwiki", "dewiki"], {}, "name it alone"),
        (["testwiki"], {"limit": 0}, "limit"),
        (["testwiki"], {"depth": 1}, "Name a category"),
        (["testwiki"], {"categories": "Hot", "depth": -1}, "depth must"),
    ],
)
def test_a_mistake_sends_no_request(graph, dumps, names, options, message):
    with pytest.raises(clew.InputError, match=message):
        graph.load_wiki(*names, **options)
    assert dumps.requests == []


def test_two_wikis_never_become_one_source(graph, run, tmp_path):
    english = write_dump(tmp_path / "en.xml", {"Gift": "A present."}, dbname="enwiki")
    site = {"dbname": "dewiki", "base": "https://de.example/wiki/Start"}
    german = write_dump(tmp_path / "de.xml", {"Gift": "Ein Schadstoff."}, **site)
    with pytest.raises(clew.InputError, match=r"de\.xml is from dewiki, not enwiki"):
        graph.load_wiki(english, german)
    graph.load_wiki(english, name="words")
    with pytest.raises(clew.InputError, match=r"is from de\.example, not wiki\.example"):
        graph.load_wiki(german, name="words", add=True)
    assert [text for (text,) in run("MATCH (a:Article) RETURN a.text")] == ["A present."]
    graph.load_wiki(german, name="words", replace=True)
    assert [text for (text,) in run("MATCH (a:Article) RETURN a.text")] == ["Ein Schadstoff."]


def test_templates_nested_past_the_limit_keep_their_links(load_pages, run):
    nested = "".join(f"{{{{box|[[P{n}]] " for n in range(50)) + "}}" * 50
    load_pages({"Nest": nested} | {f"P{n}": "x" for n in range(50)})
    assert len(run("MATCH (:Article {name: 'Nest'})-[:LINKS_TO]->(b) RETURN b.name")) == 50
