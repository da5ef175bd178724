"""Marking a hop as wrong on a page, and taking that back."""

import re

from playwright.sync_api import expect

from clew.webapp import create_app
from tests.documents import REPORTS, write_folder
from tests.pages import press

PAGES = {"Tea": "Like [[coffee]] and [[R&B]].", "Coffee": "With [[milk]].", "R&B": "[[Milk]]."}


def test_a_hop_is_marked_and_taken_back_where_it_is_shown(graph, load_pages, page, audit):
    load_pages({**PAGES, "Milk": "White."})
    page.goto("/?topic=Tea&topic=Milk&max_hops=2")
    question = page.url
    page.get_by_role("button", name="Mark as wrong: Tea – R&B").click()
    expect(page.locator(".chain")).to_have_count(1)
    expect(page.get_by_role("status")).to_contain_text(
        re.compile("The hop between .*R&B.* is wrong")
    )
    assert "judged" not in page.get_by_role("link", name="CSV").get_attribute("href")
    audit()
    press(page, "Take back")
    expect(page.locator(".chain")).to_have_count(2)
    assert page.url == question

    page.goto("/concept?topic=Tea")
    for other in ("Coffee", "R&B"):
        press(page, f"Mark as wrong: Tea – {other}")
    expect(page.locator("#neighbours")).to_contain_text("0 neighbours")
    press(page, "Take back", within=page.locator("#verdicts li", has_text="Coffee"))
    expect(page.locator("#neighbours")).to_contain_text("1 neighbour")
    press(page, "See all your verdicts", "link")
    press(page, "Take back")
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
    listed = shared.get("/verdicts").text
    assert ("R&amp;B" in listed, "Take back" in listed) == (True, False)
    assert shared.post("/verdicts", data={"kind": "wrong"}).status_code == 403


def test_the_form_returns_to_a_page_of_this_site_only(client, load_pages):
    load_pages(PAGES)
    wrong = {"kind": "wrong", "key": ["w:Tea", "w:Coffee"]}
    for back in ("https://elsewhere.example/", "//elsewhere.example", "/no-page", ""):
        assert client.post("/verdicts", data=wrong | {"back": back}).location.startswith(
            "/?judged="
        )
    assert "Noted" not in client.get("/?judged=w:Tea&judged=Anything").text
    assert client.post("/verdicts", data=wrong | {"key": ["w:Tea"] * 2}).status_code == 400
