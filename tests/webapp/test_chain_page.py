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
from tests.pages import COFFEE, go, listed, press
from tests.pages import COFFEE_ASKED as ASKED

MARKUP = "<img src=x onerror=alert(1)>\"'"


@pytest.fixture
def wiki(load_pages):
    load_pages(COFFEE)


def test_asking_by_keyboard_then_going_back(wiki, page, graph):
    page.goto("/")
    expect(page.get_by_role("combobox", name="From")).to_be_focused()
    page.keyboard.type("cof")
    expect(page.get_by_role("option").first).to_contain_text("Coffee")
    for key in ("ArrowDown", "Enter", "Tab", "Tab"):
        page.keyboard.press(key)
    page.keyboard.type("French Revolution")
    go(page, lambda: page.keyboard.press("Enter"))
    assert page.url.endswith(ASKED)
    expected = [chain.names for chain in graph.chains("Coffee", "French Revolution").chains]
    assert len(expected) == 2
    assert listed(page) == expected

    go(page, page.get_by_role("button", name="Swap the topics").click)
    assert listed(page) == [names[::-1] for names in expected]
    page.go_back()
    expect(page.get_by_role("combobox", name="From")).to_have_value("Coffee")
    page.reload()
    assert listed(page) == expected


def test_options_work_without_javascript(wiki, open_page):
    page = open_page(java_script_enabled=False)
    page.goto(ASKED)
    expect(page.locator("#picture")).to_be_hidden()
    page.get_by_label("Follow links only").check()
    go(page, page.get_by_role("button", name="Find chains").click)
    assert listed(page) == [["Coffee", "Coffeehouse", "French Revolution"]]

    page.get_by_text("Options", exact=True).click()
    assert page.get_by_role("radio").count() == len(METHODS)
    page.get_by_label("Avoid").fill("Coffeehouse")
    go(page, page.get_by_role("button", name="Apply").click)
    expect(page.get_by_text("the filters leave no chain")).to_be_visible()

    page.goto(ASKED)
    go(page, page.get_by_role("button", name="Add topic").click)
    page.get_by_label("Topic 3").fill("Haiti")
    go(page, lambda: page.keyboard.press("Enter"))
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
    go(page, page.get_by_role("alert").get_by_role("link").first.click)
    go(page, page.get_by_role("alert").get_by_role("link", name="Article · w · Haiti").click)
    assert urlsplit(page.url).query == "topic=w%3ACoffee&topic=w%3AHaiti&k=1"
    assert listed(page) == [["Coffee", "Haiti"]]

    box = page.get_by_role("combobox", name="To", exact=True)
    box.fill("hai")
    page.get_by_role("option").filter(has_text="Island").click()
    expect(box).to_have_value("Haiti")
    press(page, "Find chains")
    assert "topic=w%3AIsland" in page.url


def test_markup_stays_text_and_hand_made_hops_say_so(graph, page, run, tmp_path):
    graph.load_wiki(write_dump(tmp_path / "w.xml", COFFEE, base="javascript:alert(1)//wiki/Main"))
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


def test_back_shows_the_form_of_the_answer_and_strange_parameters_are_ignored(wiki, page):
    page.goto(f"{ASKED}&utm_source=mail")
    assert len(listed(page)) == 2
    page.get_by_label("Follow links only").check()
    page.locator(".options summary").click()
    page.get_by_label("Avoid").fill("Haiti")
    press(page, "Apply")
    assert len(listed(page)) == 1
    page.go_back()
    expect(page.locator(".chain")).to_have_count(2)
    expect(page.get_by_label("Follow links only")).not_to_be_checked()
    expect(page.get_by_label("Avoid")).to_have_value("")


def test_a_mistake_is_told_in_the_words_of_the_form_which_keeps_its_values(wiki, page):
    page.goto(f"{ASKED}&k=500&avoid=Haiti")
    label = page.locator("label[for=k]").text_content()
    expect(page.get_by_role("alert")).to_have_text(f"“{label}” must be from 1 to 100, not 500.")
    expect(page.get_by_label("Avoid").first).to_have_value("Haiti")
    expect(page.get_by_role("combobox", name="From")).to_have_value("Coffee")


@pytest.mark.parametrize("method", METHODS)
def test_the_page_shows_what_each_method_says(wiki, client, method):
    question = f"?topic=Coffee&topic=French+Revolution&method={method}"
    answer, shown = client.get(f"/api/chains{question}"), client.get(f"/{question}")
    assert shown.status_code == answer.status_code < 500
    hops = [hop for chain in answer.json.get("chains", []) for hop in chain["hops"]]
    assert shown.text.count('class="hop"') == len(hops)
    assert shown.text.count("not a stored fact") == sum(hop["inferred"] for hop in hops)


def test_a_name_that_looks_like_a_path_or_code_stays_as_it_is(graph, client, tmp_path):
    (tmp_path / "edges.csv").write_text("source,target\n/r/tea,O`Brien\n/r/milk,D`Arcy\n")
    graph.load_network(tmp_path / "edges.csv")
    for topics in (("/r/tea", "/r/milk"), ("O`Brien", "D`Arcy")):
        assert " and ".join(topics) in client.get("/", query_string={"topic": topics}).text
    asked = {"topic": ["/r/tea", "O`Brien"], "avoid": "/r/tea"}
    assert "'/r/tea' cannot" in client.get("/api/chains", query_string=asked).text


def test_notices_show_on_the_page(wiki, load_pages, client, run):
    load_pages({"Tea": "A drink."}, name="other")
    run("MATCH (s:Source {name: 'other'}) SET s.state = 'loading'")
    assert "The source other is left out" in client.get(ASKED).text
    assert "left out" not in client.get("/").text
