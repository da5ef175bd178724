"""Searching, browsing and annotating in a real browser."""

import pytest
from playwright.sync_api import expect

from clew.webapp import create_app
from tests.ontologies import BAKERY, EX, PREFIXES, THESAURUS, load_turtle
from tests.pages import go, press

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def bakery(graph, tmp_path):
    load_turtle(graph, tmp_path, f'{BAKERY} :Tart rdfs:comment "{MARKUP}" .')
    return graph


def test_search_and_browse(bakery, page, audit):
    page.goto("/ontology")
    page.get_by_label("Keywords").fill("cherry tart")
    page.get_by_role("button", name="Search").click()
    expect(page.get_by_role("region", name="Triples")).to_contain_text(
        "Tart hasFilling CherryFilling"
    )
    audit()
    page.get_by_role("link", name="Tart", exact=True).click()
    expect(page.get_by_text(MARKUP)).to_be_visible()

    page.get_by_role("link", name="Classes").click()
    page.get_by_role("button", name="Subclasses of Food").click()
    page.get_by_role("button", name="Subclasses of pastry").click()
    expect(page.get_by_role("link", name="Strudel")).to_be_visible()
    audit()
    page.get_by_role("button", name="Subclasses of Food").click()
    expect(page.get_by_role("link", name="Strudel")).to_be_hidden()


def test_the_largest_class_comes_first_and_namesakes_have_prefixes(graph, page, tmp_path):
    others = """@prefix geo: <http://geo.example/> . @prefix law: <http://law.example/> .
        :Work rdfs:subClassOf :Zeta . :Book rdfs:subClassOf :Work . :Country rdfs:subClassOf :Zeta .
        geo:Country a owl:Class . law:Country a owl:Class .
        :HowToPublish rdfs:subClassOf :Work . :publishingRules rdfs:domain :Work .
        :publisher rdfs:domain :Book ; rdfs:range :Person ."""
    load_turtle(graph, tmp_path, PREFIXES + others)
    graph.load_text(["Rain fell on Riga. Ida Marsh published a book on it."])
    page.goto("/ontology/classes")
    tops = page.locator(".tree > li > a").all_inner_texts()
    assert (tops[0], {"geo:Country", "law:Country"} <= {*tops}) == ("Zeta", True)
    page.goto("/ontology?text=Who+published+this+book%3F")
    for region, first in (("Classes", "Book"), ("Relations", "publisher")):
        found = page.get_by_role("region", name=region).locator("li > :first-child")
        expect(found.first).to_have_text(first)
    expect(page.locator("main")).not_to_contain_text("Grounded in")


def test_ticks_outlast_another_ontology_and_enter_saves(bakery, page, tmp_path):
    load_turtle(bakery, tmp_path, THESAURUS, name="optics")
    page.goto("/ontology/annotate?text=shop")
    shop = page.locator(f'[name=class][value="{EX}Shop"]')
    shop.check()
    page.get_by_label("Name of the resource").fill("Menu")
    for name in ("optics", "bakery"):
        go(page, page.get_by_role("radio", name=name).check)
    expect(shop).to_be_checked()
    expect(shop).to_be_enabled()

    page.get_by_label("Its IRI").fill("urn:a b")
    press(page, "Download Turtle")
    expect(page.get_by_role("alert")).to_contain_text("no absolute IRI")
    page.get_by_label("Its IRI").clear()
    go(page, lambda: page.get_by_label("Name of the resource").press("Enter"))
    assert described(bakery) == {"Menu": ["Shop"]}


def test_describe_tick_draw_save_and_download(bakery, page, audit):
    page.goto("/ontology/annotate")
    page.get_by_label("Describe the resource").fill("a tart\nfilled with custard")
    page.get_by_role("button", name="Propose").click()
    expect(page.get_by_role("button", name="Save in the graph")).to_be_disabled()
    page.get_by_label("Tart hasFilling Custard").check()
    expect(page.locator("#picture canvas").first).to_be_visible()

    page.get_by_label("Describe the resource").fill("shop")
    page.get_by_role("button", name="Propose").click()
    page.locator(f'[name=class][value="{EX}Shop"]').check()
    expect(page.get_by_label("Tart hasFilling Custard")).to_be_checked()
    page.get_by_label("Name of the resource").fill(f"Menu {MARKUP}")
    audit()
    page.get_by_role("button", name="Save in the graph").click()

    expect(page.get_by_role("heading", name=f"Menu {MARKUP}")).to_be_visible()
    expect(page.locator("#picture canvas").first).to_be_visible()
    (saved,) = bakery.annotations().annotations
    assert [part.name for part in saved.classes] == ["Shop"]
    assert [triple.text for triple in saved.triples] == ["Tart – hasFilling – Custard"]
    with page.expect_download() as download:
        page.get_by_role("link", name="Download Turtle").click()
    assert download.value.path().read_text() == bakery.annotations_to_turtle(saved)

    page.get_by_role("link", name="Edit").click()
    expect(page.get_by_label("Tart hasFilling Custard")).to_be_checked()
    page.go_back()
    page.get_by_role("link", name="Remove").click()
    page.get_by_role("link", name="Keep it").click()
    page.get_by_role("link", name="Remove").click()
    expect(page.get_by_role("heading", name=f"Remove Menu {MARKUP}?")).to_be_visible()
    audit()
    assert bakery.annotations().annotations == (saved,)
    page.get_by_role("button", name="Remove the annotation").click()
    expect(page.get_by_text("Nothing is saved yet")).to_be_visible()


def described(graph):
    saved = graph.annotations().annotations
    return {each.name: [term.name for term in each.classes] for each in saved}


def test_saving_under_a_name_in_use_asks_first(bakery, page, audit):
    for name in ("Menu", "Card"):
        bakery.annotate(name, classes="Bun")
    page.goto("/ontology/annotate?text=shop")
    page.locator(f'[name=class][value="{EX}Shop"]').check()
    page.get_by_label("Name of the resource").fill("Menu")
    page.get_by_role("button", name="Save in the graph").click()
    expect(page.get_by_role("alert")).to_contain_text("Nothing was saved")
    expect(page.locator(f'[name=class][value="{EX}Shop"]')).to_be_checked()
    audit()

    page.get_by_label("Name of the resource").fill("Card")
    page.get_by_role("button", name="Replace “Menu”").click()
    replace = page.get_by_role("button", name="Replace “Card”")
    expect(replace).to_be_visible()
    assert described(bakery) == {"Card": ["Bun"], "Menu": ["Bun"]}
    replace.click()
    expect(page.get_by_role("heading", name="Card")).to_be_visible()
    assert described(bakery) == {"Card": ["Shop"], "Menu": ["Bun"]}


def test_editing_an_iri_moves_the_annotation_and_a_mistake_keeps_the_form(bakery, page):
    menu, card = (bakery.annotate(name, classes="Bun") for name in ("Menu", "Card"))
    page.goto("/ontology/annotations")
    page.get_by_role("link", name="Menu").click()
    page.get_by_role("link", name="Edit").click()
    for iri, problem in (
        (card.iri, "remove that annotation first"),
        ("urn:a b", "no absolute IRI"),
    ):
        page.get_by_label("Its IRI").fill(iri)
        page.get_by_role("button", name="Save in the graph").click()
        expect(page.get_by_role("alert")).to_contain_text(problem)
        expect(page.get_by_role("button", name="Replace")).to_have_count(0)
    assert bakery.annotations().annotations == (card, menu)
    page.get_by_label("Describe the resource").fill("shop")
    page.get_by_label("Its IRI").fill(EX + "menu")
    page.get_by_role("button", name="Propose").click()
    page.locator(f'[name=class][value="{EX}Shop"]').check()
    page.get_by_role("button", name="Save in the graph").click()
    expect(page.get_by_role("link", name="Edit")).to_be_visible()
    assert [each.iri for each in bakery.annotations().annotations] == [card.iri, EX + "menu"]
    assert described(bakery) == {"Card": ["Bun"], "Menu": ["Bun", "Shop"]}


def test_an_annotation_is_edited_after_its_class_and_its_ontology_have_gone(
    bakery, page, audit, tmp_path
):
    triple = (EX + "Tart", EX + "hasFilling", EX + "Custard")
    bakery.annotate("Menu", classes=["Shop", "Tart"], triples=[triple], description="a shop")
    load_turtle(bakery, tmp_path, BAKERY.replace(":Tart rdfs:subClassOf :Pastry .", ""))
    page.goto("/ontology/annotations")
    page.get_by_role("link", name="Menu").click()
    expect(page.get_by_text("no longer in the ontology")).to_have_count(2)
    page.get_by_role("link", name="Edit").click()
    expect(page.get_by_label("Tart no longer in the ontology")).to_be_checked()
    audit()
    page.get_by_label("Tart hasFilling Custard").uncheck()
    page.get_by_role("button", name="Save in the graph").click()
    expect(page.get_by_text("no longer in the ontology")).to_have_count(1)

    bakery.drop("bakery")
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("Name of the resource").fill("Old menu")
    page.get_by_role("button", name="Save in the graph").click()
    expect(page.get_by_role("link", name="Edit")).to_be_visible()
    assert described(bakery) == {"Old menu": ["Shop", "Tart"]}


def test_without_an_ontology_each_page_says_how_to_load_one(client):
    for path in ("", "?text=tart", "/classes", "/annotate", "/annotations"):
        assert "No ontology is loaded yet" in client.get(f"/ontology{path}").text


def test_the_api_and_a_read_only_server(bakery):
    client = create_app(bakery, read_only=True).test_client()
    found = client.get("/api/ontology/search?text=tart&text=custard&method=triples")
    assert found.json == bakery.search_ontology("tart", "custard", method="triples").to_dict()
    assert client.get("/api/ontology/classes?below=Person").json["classes"][0]["name"] == "Baker"
    assert client.get("/ontology/classes?class=Cake").status_code == 400
    assert client.get("/ontology/classes?class=Cake&part=1").status_code == 400
    fields = {"name": "Menu", "class": EX + "Tart", "source": "bakery"}
    assert client.post("/ontology/annotations", data=fields).status_code == 403
    assert (
        EX + "Tart"
        in client.get("/ontology/annotate", query_string=fields | {"do": "download"}).text
    )
    assert client.get("/api/ontology/annotations").json == {"annotations": []}
