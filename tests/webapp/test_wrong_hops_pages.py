"""Marking a hop as wrong on a page, and taking that back."""

from playwright.sync_api import expect

from clew.webapp import create_app
from tests.documents import REPORTS, write_folder

PAGES = {"Tea": "Like [[coffee]] and [[R&B]].", "Coffee": "With [[milk]].", "R&B": "[[Milk]]."}


def test_a_hop_is_marked_and_taken_back_where_it_is_shown(graph, load_pages, page, audit):
    load_pages({**PAGES, "Milk": "White."})
    page.goto("/?topic=Tea&topic=Milk&max_hops=2")
    question = page.url
    page.get_by_role("button", name="Mark as wrong: Tea – R&B").click()
    expect(page.locator(".chain")).to_have_count(1)
    expect(page.get_by_role("status")).to_contain_text("The hop Tea – R&B is marked as wrong")
    assert "marked" not in page.get_by_role("link", name="CSV").get_attribute("href")
    audit()
    page.get_by_role("button", name="Take back").click()
    expect(page.locator(".chain")).to_have_count(2)
    assert page.url == question

    page.locator("#pick").select_option(label="Coffee")
    with page.expect_response("**/concept/hops*") as expansion:
        page.get_by_role("button", name="Expand").click()
    assert 'value="/?topic=Tea&amp;topic=Milk&amp;max_hops=2"' in expansion.value.text()

    page.goto("/concept?topic=Tea")
    for other in ("Coffee", "R&B"):
        page.get_by_role("button", name=f"Mark as wrong: Tea – {other}").click()
        expect(page.locator("#wrong")).to_contain_text(f"Tea – {other}")
    expect(page.locator("#neighbours")).to_contain_text("0 neighbours")
    page.locator("#wrong").get_by_role("button", name="Take back: Tea – Coffee").click()
    expect(page.locator("#neighbours")).to_contain_text("1 neighbour")
    page.get_by_role("link", name="See all in w").click()
    page.get_by_role("button", name="Take back: Tea – R&B").click()
    expect(page.get_by_text("There are none.")).to_be_visible()


def test_only_a_hop_that_can_be_marked_has_the_button(graph, client, load_pages, tmp_path):
    def buttons(address, site=client):
        return site.get(address).text.count(">Mark as wrong<")

    load_pages(PAGES)
    graph.load_text(write_folder(tmp_path / "reports", REPORTS))
    graph.mark_same("Oslo", "Tea")
    assert buttons("/?topic=Oslo&topic=Coffee&k=1") == 1
    assert buttons('/?topic="in cash"&topic=Carl Dahl&hops=1') == 0
    graph.mark_wrong("Tea", "R&B")
    shared = create_app(graph, read_only=True).test_client()
    assert buttons("/?topic=Tea&topic=Coffee", shared) == 0
    listed = shared.get("/concept/corrections").text
    assert ("R&amp;B" in listed, "Take back" in listed) == (True, False)
    assert shared.post("/wrong-hop", data={"a": "Tea", "b": "Coffee"}).status_code == 403


def test_the_form_returns_to_a_page_of_this_site_only(client, load_pages):
    load_pages(PAGES)
    for back in ("https://elsewhere.example/", "//elsewhere.example", ""):
        answer = client.post("/wrong-hop", data={"a": "Tea", "b": "Coffee", "back": back})
        assert answer.location.startswith("/concept/corrections?marked=")
    assert "is marked as wrong" not in client.get("/?marked=w:Tea&marked=Anything").text
    assert client.post("/wrong-hop", data={"a": "Tea", "b": "Tea"}).status_code == 400
