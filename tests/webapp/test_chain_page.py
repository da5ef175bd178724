"""The chain page in Chromium."""

import inspect
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from clew.api.graph import CHAIN_METHODS as METHODS
from clew.api.graph import Graph
from clew.api.options import COMMANDS
from clew.webapp.questions import parameters_of
from tests.dumps import write_dump
from tests.networks import pharmacy

MARKUP = "<img src=x onerror=alert(1)>\"'"
PAGES = {
    "Coffee": "Coffee is served in a [[coffeehouse]]. It grows in [[Haiti]].",
    "Coffeehouse": "Crowds met in one before the [[French Revolution]].",
    "French Revolution": "It inspired a revolt in [[Haiti]].",
    "Haiti": "A country.",
    "Island": "It has no links.",
}
ASKED = "/?topic=Coffee&topic=French+Revolution"
PICTURE = "document.getElementById('picture')._cyreg.cy"


@pytest.fixture
def wiki(load_pages):
    load_pages(PAGES)


def listed(page):
    return [title.split(" – ") for title in page.locator(".chain h3").all_inner_texts()]


def ask(page, press):
    with page.expect_navigation():
        press()


def test_asking_by_keyboard_then_going_back(wiki, page, graph):
    page.goto("/")
    expect(page.get_by_role("combobox", name="From")).to_be_focused()
    page.keyboard.type("cof")
    expect(page.get_by_role("option").first).to_contain_text("Coffee")
    for key in ("ArrowDown", "Enter", "Tab", "Tab"):
        page.keyboard.press(key)
    page.keyboard.type("French Revolution")
    ask(page, lambda: page.keyboard.press("Enter"))
    assert page.url.endswith(ASKED)
    expected = [chain.names for chain in graph.chains("Coffee", "French Revolution").chains]
    assert len(expected) == 2
    assert listed(page) == expected

    ask(page, page.get_by_role("button", name="Swap the topics").click)
    assert listed(page) == [names[::-1] for names in expected]
    page.go_back()
    expect(page.get_by_role("combobox", name="From")).to_have_value("Coffee")
    page.reload()
    assert listed(page) == expected


def test_the_list_and_the_picture_agree(wiki, page):
    page.goto(ASKED)
    hop = page.locator(".hop", has_text="Haiti is linked from French Revolution")
    expect(hop.locator("mark")).to_have_text("Haiti")
    expect(hop.locator("blockquote a")).to_have_attribute(
        "href", "https://wiki.example/wiki/French_Revolution"
    )
    arrows = page.evaluate(
        f"""{PICTURE}.edges().map(edge => {{
            const ends = [edge.source(), edge.target()].map(node => node.data('label'));
            return edge.style('target-arrow-shape') === 'none' ? ends.reverse() : ends;
        }})"""
    )
    assert sorted(arrows) == [
        ["Coffee", "Coffeehouse"],
        ["Coffee", "Haiti"],
        ["Coffeehouse", "French Revolution"],
        ["French Revolution", "Haiti"],
    ]
    places = dict(page.evaluate(f"{PICTURE}.nodes().map(n => [n.id(), n.renderedPosition()])"))
    assert places["w:Coffee"]["x"] < places["w:Haiti"]["x"] < places["w:French Revolution"]["x"]

    hop.hover()
    lit = page.evaluate(f"{PICTURE}.nodes('.lit').map(node => node.data('label'))")
    assert sorted(lit) == ["Coffee", "French Revolution", "Haiti"]
    page.locator("#picture").click(position=places["w:Coffeehouse"])
    expect(page.locator(".chain.lit h3")).to_have_text("Coffee – Coffeehouse – French Revolution")
    with page.expect_download() as download:
        page.get_by_role("button", name="PNG").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_options_work_without_javascript(wiki, open_page):
    page = open_page(java_script_enabled=False)
    page.goto(ASKED)
    expect(page.locator("#picture")).to_be_hidden()
    page.get_by_label("Follow links only").check()
    ask(page, page.get_by_role("button", name="Find chains").click)
    assert listed(page) == [["Coffee", "Coffeehouse", "French Revolution"]]

    page.get_by_text("Options", exact=True).click()
    assert page.get_by_role("radio").count() == len(METHODS)
    page.get_by_label("Avoid").fill("Coffeehouse")
    ask(page, page.get_by_role("button", name="Apply").click)
    expect(page.get_by_text("the filters leave no chain")).to_be_visible()

    page.goto(ASKED)
    ask(page, page.get_by_role("button", name="Add topic").click)
    page.get_by_label("Topic 3").fill("Haiti")
    ask(page, lambda: page.keyboard.press("Enter"))
    assert {name for names in listed(page) for name in names} == {
        "Coffee",
        "Haiti",
        "French Revolution",
    }


def test_every_option_of_the_method_has_a_field(graph, wiki, client):
    graph.load_text(["Ida Marsh met Owen Pike."])
    graph.load_network(**pharmacy(), name="pharmacy")
    parameters = parameters_of(COMMANDS["chains"]).values()
    offered = {parameter.keyword for parameter in parameters}
    assert set(inspect.signature(Graph.chains).parameters) - offered == {"self"}
    text = client.get("/?source=w").text
    assert [p.name for p in parameters if f'name="{p.name}"' not in text] == []


def test_unknown_and_ambiguous_names_offer_candidates(wiki, page, run):
    run("MATCH (a:Article {name: 'Island'}) SET a.name = 'Haiti'")
    page.goto("/?topic=Cofee&topic=Haiti&k=1")
    ask(page, page.get_by_role("alert").get_by_role("link").first.click)
    ask(page, page.get_by_role("alert").get_by_role("link", name="w:Haiti").click)
    assert urlsplit(page.url).query == "topic=Coffee&topic=w%3AHaiti&k=1"
    assert listed(page) == [["Coffee", "Haiti"]]

    box = page.get_by_role("combobox", name="To", exact=True)
    box.fill("hai")
    page.get_by_role("option").filter(has_text="w:Island").click()
    expect(box).to_have_value("w:Island")


def test_markup_stays_text_and_hand_made_hops_say_so(graph, page, run, tmp_path):
    graph.load_wiki(write_dump(tmp_path / "w.xml", PAGES, base="javascript:alert(1)//wiki/Main"))
    run(
        "MATCH (a:Article {name: 'Island'}), (b:Article {name: 'Coffee'}) "
        "SET a.name = $name CREATE (a)-[:LINKS_TO]->(b)",
        name=MARKUP,
    )
    page.goto("/?topic=w:Island&topic=Haiti&k=1")
    assert listed(page) == [[MARKUP, "Coffee", "Haiti"]]
    expect(page.locator(".hop").first).to_contain_text("added by hand")
    page.get_by_role("combobox", name="From").fill(MARKUP)
    expect(page.get_by_role("option").first).to_contain_text(MARKUP)
    assert page.locator("main img, blockquote a").count() == 0


def test_a_concept_in_the_picture_can_be_expanded_required_and_avoided(wiki, page, audit, run):
    run("MATCH (a {name: 'Haiti'}), (b {name: 'Island'}) CREATE (a)-[:LINKS_TO]->(b)")

    def drawn(selector):
        return sorted(page.evaluate(f"{PICTURE}.nodes('{selector}').map(n => n.data('label'))"))

    page.goto(f"{ASKED}&k=1")
    [[_, best, _]] = listed(page)
    assert drawn(".around") == sorted({"Haiti", "Coffeehouse"} - {best})
    menu, panel = page.locator("#pick"), page.locator("#inspector")
    menu.select_option(label="Coffee – Haiti")
    expect(panel).to_contain_text("It grows in Haiti.")
    menu.select_option(label="Haiti")
    panel.get_by_role("button", name="Expand").press("Enter")
    expect(panel).to_contain_text("Expanded")
    assert "Island" in drawn("*")
    page.locator(".options summary").click()
    audit()

    ask(page, panel.get_by_role("link", name="Require").click)
    assert listed(page) == [["Coffee", "Haiti", "French Revolution"]]
    menu.select_option(label="Haiti")
    ask(page, panel.get_by_role("link", name="Avoid").click)
    assert listed(page) == [["Coffee", "Coffeehouse", "French Revolution"]]


@pytest.mark.parametrize("method", METHODS)
def test_the_page_shows_what_each_method_says(wiki, client, method):
    question = f"?topic=Coffee&topic=French+Revolution&method={method}"
    answer, shown = client.get(f"/api/chains{question}"), client.get(f"/{question}")
    assert shown.status_code == answer.status_code < 500
    hops = [hop for chain in answer.json.get("chains", []) for hop in chain["hops"]]
    assert shown.text.count('class="hop"') == len(hops)
    assert shown.text.count("not a stored fact") == sum(hop["inferred"] for hop in hops)


def test_notices_show_on_the_page(wiki, load_pages, client, run):
    load_pages({"Tea": "A drink."}, name="other")
    run("MATCH (s:Source {name: 'other'}) SET s.state = 'loading'")
    assert "The source other is left out" in client.get(ASKED).text
    assert "left out" not in client.get("/").text
