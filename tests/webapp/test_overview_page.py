"""The overview: on the start page, on a source's page and on its own."""

from playwright.sync_api import expect

from clew.webapp import create_app

PAGES = {
    "Tea": "Like [[coffee]] and [[R&B]].",
    "Coffee": "With [[milk]] or [[R&B]].",
    "R&B": "Music.",
    "Milk": "In [[cheese]] and [[butter]].",
    "Cheese": "With [[butter]].",
    "Butter": "Soft.",
}


def test_the_start_page_leads_from_what_is_here_to_a_question(load_pages, page, audit):
    load_pages(PAGES)
    page.goto("/")
    expect(page.get_by_role("heading", name="Questions to try")).to_be_visible()
    expect(page.locator(".source")).to_contain_text("6 articles")
    expect(page.get_by_role("combobox", name="From")).to_be_focused()
    audit()
    page.get_by_role("link", name="w", exact=True).click()
    expect(page.get_by_role("heading", name="Brokers between the groups")).to_be_visible()
    audit()
    page.get_by_role("link", name="How are").first.click()
    expect(page.locator(".chain").first).to_be_visible()
    expect(page.locator(".overview")).to_have_count(0)


def test_without_scripts_a_link_leads_to_it(load_pages, open_page):
    load_pages(PAGES)
    page = open_page(java_script_enabled=False)
    page.goto("/")
    page.get_by_role("link", name="See an overview").click()
    page.get_by_role("link", name="R&B", exact=True).first.click()
    expect(page.locator("h1")).to_contain_text("R&B")


def test_the_form_does_not_wait_for_it_and_the_demo_keeps_its_examples(
    graph, client, load_pages, monkeypatch
):
    assert "Nothing is loaded yet" in client.get("/overview").text
    load_pages(PAGES)
    assert client.get("/api/overview?source=w").json == graph.overview().to_dict()
    assert "none&#39; is not here" in client.get("/overview?source=none").text
    monkeypatch.delattr("clew.Graph.overview")
    assert "See an overview" in client.get("/").text
    demo = create_app(graph, examples={"chains": [["Tea", "Milk"]]}).test_client().get("/").text
    assert "Tea – Milk" in demo
