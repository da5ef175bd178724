"""A concept's page, and the verdicts given on it."""

import pytest
from playwright.sync_api import expect

from tests.documents import REPORTS, write_folder
from tests.dumps import write_dump
from tests.pages import go, posted, press

PLANETS = {
    "Mercury": "Mercury is <nowiki><b>hot</b></nowiki>. See the [[Sun]]. [[Category:Planets]]",
    "Sun": "A star that warms [[Venus]] and [[Mercury]].",
    "Venus": "A planet.",
}


@pytest.fixture
def myths(graph, load_pages, tmp_path):
    load_pages(PLANETS)
    pages = {"Mercury": "A god.", "Hermes": "Called [[Mercury]]."}
    graph.load_wiki(write_dump(tmp_path / "myths.xml", pages, base="https://myths.example/w/Main"))


def compare_with(page, name):
    box = page.locator("#identity").get_by_role("combobox")
    box.fill(name)
    go(page, lambda: box.press("Enter"))


def test_verdicts_change_chains_and_outlast_a_load(graph, myths, load_pages, page, audit):
    def chain():
        return [found.outline for found in graph.chains("Venus", "Hermes").chains]

    page.goto("/concept")
    expect(page.get_by_role("combobox", name="Look up a concept")).to_be_focused()
    page.keyboard.type("Mercury")
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="Summary")).to_contain_text("Mercury is <b>hot</b>.")
    expect(page.get_by_role("link", name="Planets").first).to_be_visible()
    expect(page.locator("#neighbours")).to_contain_text("Mercury links to Sun")
    expect(page.locator("#related")).to_contain_text("Venus")
    audit()

    assert chain() == []
    press(page, "It is the same")
    expect(page.locator("#identity")).to_contain_text("Same as Mercury in myths")
    press(page, "Sun", "link", page.locator("#neighbours"))
    press(page, "Ignore")
    expect(page.locator("h1")).to_contain_text("ignored")
    load_pages({**PLANETS, "Sun": "It lights [[Venus]] and [[Mercury]]."})
    assert chain() == []
    press(page, "Take back: Sun is ignored")
    expect(page.locator("h1")).not_to_contain_text("ignored")
    assert chain() == [["Venus", "Sun", "Mercury", "Hermes"]]

    page.goto("/concept?topic=w:Mercury")
    compare_with(page, "Mercury")
    press(page, "myths", "link", page.get_by_role("alert"))
    press(page, "They are different")
    expect(page.locator("#verdicts")).to_contain_text("are different")
    assert chain() == []


def test_enter_stores_nothing_and_a_verdict_shows_wherever_its_concept_does(
    graph, myths, page, audit
):
    page.goto("/concept?topic=Venus")
    compare_with(page, "Hermes")
    expect(page.locator("main")).to_contain_text("Called Mercury.")
    assert graph.verdicts().verdicts == ()
    audit()
    press(page, "They are the same")
    press(page, "Ignore")
    for address in ("/concept?topic=myths:Hermes", "/?topic=Hermes&topic=Sun", "/sources/w"):
        page.goto(address)
        shown = page.locator("#verdicts")
        expect(shown).to_contain_text("Venus is ignored in w")
        expect(shown).to_contain_text("are the same")
    page.goto("/concept?topic=myths:Hermes")
    expect(page.locator("h1")).to_contain_text("ignored")
    for _ in range(2):
        press(page, "Take back")
    assert (graph.verdicts().verdicts, graph.chains("Sun", "Hermes").chains) == ((), ())


def test_a_contradiction_is_explained_and_a_verdict_taken_back(graph, load_pages, page, audit, run):
    load_pages(PLANETS)
    graph.mark_same("Venus", "Sun")
    graph.mark_same("Sun", "Mercury")
    run("MATCH ({name: 'Venus'})-[r:SAME_AS]-() SET r.note = 'mine'")
    page.goto("/verdicts/compare?topic=w:Venus&other=w:Mercury")
    press(page, "They are different")
    expect(page.get_by_role("alert")).to_contain_text("'Venus (w)' is the same as 'Sun (w)'")
    expect(page.get_by_role("alert")).not_to_contain_text("w:")
    audit()
    press(page, "Go back", "link")
    press(page, "Take back", within=page.locator("#verdicts li", has_text="Venus"))
    expect(page.get_by_text("Kept 1 link with your properties")).to_be_visible()
    expect(page.locator("#identity")).not_to_contain_text("Same as Sun")


def test_an_ignored_term_of_documents_says_so_where_it_was(graph, page, tmp_path):
    graph.load_text(write_folder(tmp_path / "reports", REPORTS))
    page.goto("/concept?topic=reports:Oslo")
    press(page, "Ignore")
    expect(page.locator("#verdicts")).to_contain_text("Oslo is ignored in reports")
    press(page, "Take back")
    expect(page.locator("#identity").get_by_role("button", name="Ignore")).to_be_visible()
    assert graph.concept("Oslo").is_stored


def test_a_correction_does_not_show_on_a_namesake_elsewhere(graph, load_pages, client, tmp_path):
    graph.load_text(write_folder(tmp_path / "reports", REPORTS))
    graph.correct(ignore=["Oslo"])
    load_pages({"Oslo": "A ship."})
    assert "ignored</span>" not in client.get("/concept?topic=w:Oslo").text
    assert graph.verdicts("w:Oslo").verdicts == ()


def test_two_namesakes_are_picked_in_turn_and_told_apart(graph, page, tmp_path):
    files = {"vertices.csv": "id,name\n1,Jo Smith\n2,Jo Smith\n", "edges.csv": "from,to\n1,2\n"}
    graph.load_network(write_folder(tmp_path / "net", files))
    page.goto("/?topic=Jo+Smith+&topic=Jo+Smith")
    for id_ in "12":
        press(page, f"net · {id_}", "link", page.get_by_role("alert"))
    expect(page.locator(".hop")).to_have_count(1)
    for key in ("net:1", "net:2"):
        graph.ignore(key)
    page.goto("/verdicts")
    told = [f"Jo Smith is ignored in net ({id_})." for id_ in "12"]
    expect(page.locator("#verdicts bdi")).to_have_text(told)


def test_terms_of_one_source_are_merged_and_split_by_a_job(graph, client, tmp_path):
    graph.load_text(write_folder(tmp_path / "reports", REPORTS))
    keys = ["reports:Carl Dahl", "reports:Edith Falk"]
    assert "Noted: <bdi>Carl Dahl and Edith Falk" in posted(
        client, "/verdicts", kind="same", key=keys
    )
    assert graph.concept("Carl Dahl").concept == graph.concept("Edith Falk").concept
    [verdict] = graph.verdicts().verdicts
    shown = posted(client, "/verdicts/take-back", verdict=verdict.to_json(), back="/verdicts")
    assert "There are none" in shown
    assert graph.concept("Carl Dahl").concept != graph.concept("Edith Falk").concept
    assert "Split off “Dahl”" in client.get("/verdicts/compare?topic=Carl Dahl&other=Dahl").text
    posted(client, "/verdicts", kind="different", source="reports", name=["Carl Dahl", "Dahl"])
    assert "Dahl" not in graph.concept("Carl Dahl").aliases
    for address, form in (("", {"key": keys, "kind": "odd"}), ("/take-back", {"verdict": "{"})):
        assert client.post(f"/verdicts{address}", data=form).status_code == 400
