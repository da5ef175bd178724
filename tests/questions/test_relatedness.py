import csv
import json
import sys

import pytest

import clew
from clew.analytics.text import pretrained

SEA = "Cold waves and salt tides wash the reef, and the tides bring waves to the reef. " * 4
MILL = "Looms weave wool into cloth, and the cloth leaves the looms as woven wool. " * 4
PAGES = {
    "Kelp": f"{SEA} Kelp feeds the [[Urchin]]. [[Category:Sea]]",
    "Otter": f"{SEA} An otter sleeps in kelp and eats the [[Urchin]]. [[Category:Sea]]",
    "Urchin": f"{SEA} Urchins graze on [[Kelp]] and hide from otters. [[Category:Sea]]",
    "Shuttle": f"{MILL} It carries [[Yarn]]. [[Category:Weaving]]",
    "Yarn": f"{MILL} It is spun. [[Category:Weaving]]",
    "Seal (animal)": f"{SEA} It swims past the [[Urchin]].",
    "Seal (stamp)": f"{MILL} It marks each bale of [[Yarn]].",
    "Sea oak": "#REDIRECT [[Kelp]]",
}


def names(answer):
    return [concept.name for concept in answer.concepts]


def test_every_method_tells_near_from_far(graph, load_pages):
    load_pages(PAGES)
    sea = {"Kelp", "Otter", "Urchin", "Seal (animal)"}
    for method, (a, near, far), telling in [
        ("best", ("tide", "reefs", "wool"), sea),
        ("esa", ("tide", "reefs", "wool"), sea),
        ("category", ("tide", "reefs", "wool"), {"Sea"}),
        ("combined", ("tide", "reefs", "wool"), {"Sea", *sea}),
        ("links", ("kelp", "Otter", "Shuttle"), {"Urchin"}),
    ]:
        answer = graph.relatedness(a, near, method=method)
        assert 1 >= answer.score > 0.3 > graph.relatedness(a, far, method=method).score >= 0
        assert (set(names(answer)), answer.source) == (telling, "w")
        assert graph.relatedness(near, a, method=method).score == pytest.approx(answer.score)
        unknown = graph.relatedness(a, "zzyzx", method=method)
        assert (unknown.score, unknown.concepts) == (None, ())
        assert "'zzyzx'" in unknown.reason
    assert graph.relatedness("otter", "kelp", method="esa").score < 0.01
    assert graph.relatedness("otter", "kelp", method="esa", clean=False).score > 0.5


def test_names_aliases_and_keys_stand_for_their_articles(graph, load_pages):
    load_pages(PAGES)
    key = graph.find("Kelp").concepts[0].key
    assert graph.relatedness("sea oak", key).score == 1
    assert graph.relatedness(key, "Otter").score == graph.relatedness("Kelp", "Otter").score
    # No text uses the word "shuttle".
    assert graph.relatedness("Shuttle", "wool").score > graph.relatedness("Shuttle", "reef").score
    for other in ("Otter", "Shuttle"):
        assert graph.relatedness("seal", other, method="links").score == pytest.approx(1)
    for odd in ("", "the", "?!"):
        assert graph.relatedness(odd, "Kelp").score is None


def test_the_first_source_that_knows_both_answers(graph, load_pages):
    load_pages(PAGES)
    load_pages({"Kelp": "Kelp gives iodine.", "Iodine": "Iodine is violet."}, name="small")
    assert graph.relatedness("kelp", "Kelp").source == "w"
    assert graph.relatedness("kelp", "Kelp", sources="small").source == "small"
    assert graph.relatedness("kelp", "iodine").source == "small"
    key = graph.find("Kelp", sources="small").concepts[0].key
    assert graph.relatedness(key, "Otter").score == graph.relatedness("Kelp", "Otter").score
    assert "knows both" in graph.relatedness("wool", "iodine").reason
    assert "categories" in graph.relatedness("kelp", "iodine", method="category").reason


def test_answers_follow_a_load_and_an_edit(graph, load_pages, run):
    load_pages(PAGES)
    assert graph.relatedness("lichen", "reef").score is None
    load_pages(PAGES | {"Rock": f"Lichen grows here. {SEA}"})
    assert graph.relatedness("lichen", "reef").score > graph.relatedness("lichen", "wool").score
    assert graph.relatedness("Kelp", "Otter", method="links").score > 0
    run("MATCH (:Article {name: 'Otter'})-[link:LINKS_TO]->() DELETE link")
    assert graph.relatedness("Kelp", "Otter", method="links").score == 0


def test_mistakes_are_named(graph, load_pages, monkeypatch):
    load_pages(PAGES)
    for options, message in [
        ({"method": "lsa"}, "Choose from best"),
        ({"clean": False}, "turn off clean"),
        ({"k": -1}, "k must be"),
    ]:
        with pytest.raises(clew.InputError, match=message):
            graph.relatedness("Kelp", "Otter", **options)
    with pytest.raises(clew.InputError, match="Give b as a text"):
        graph.relatedness("Kelp", 7)
    monkeypatch.setitem(sys.modules, "fastembed", None)
    pretrained._model.cache_clear()
    with pytest.raises(clew.InputError, match="pip install fastembed"):
        graph.relatedness("Kelp", "Otter", method="embeddings")


def test_the_command(cli, load_pages, tmp_path):
    load_pages(PAGES)
    answer = cli("relatedness", "tide", "reef", "-k", 2, "--json").data
    assert (answer["a"], answer["b"], len(answer["concepts"])) == ("tide", "reef", 2)
    assert f"tide and reef: {answer['score']:.3f}" in cli("relatedness", "tide", "reef").stdout
    assert "no score" in cli("relatedness", "tide", "zzyzx").stdout
    original = cli("relatedness", "otter", "kelp", "--method", "esa", "--no-clean", "--json")
    assert original.data["score"] > 0.5
    assert "two topics" in cli("relatedness", "sea", "oak", "kelp", status=2).stderr

    pairs = tmp_path / "pairs.tsv"
    pairs.write_text("tide\treef\t9\nzzyzx\twool\t1\n", encoding="utf-8")
    lines = cli("relatedness", "--pairs", pairs, "--json").stdout.splitlines()
    assert [json.loads(line)["score"] for line in lines] == [answer["score"], None]
    rows = csv.DictReader(cli("relatedness", "--pairs", pairs, "--csv").stdout.splitlines())
    assert [row["score"] for row in rows] == [str(answer["score"]), ""]
    # The first row names no articles, and is still no header.
    by_links = cli("relatedness", "--pairs", pairs, "--method", "links", "--json")
    assert len(by_links.stdout.splitlines()) == 2
