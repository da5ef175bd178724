"""Putting a report together from several pages."""

import pytest
from playwright.sync_api import expect

from tests.documents import REPORTS, write_folder
from tests.pages import COFFEE, COFFEE_ASKED, download, open_report, press

QUESTIONS = {
    "/?topic=Anna+Berg&topic=Edith+Falk&k=1": "How are Anna Berg and Edith Falk connected?",
    "/ask?question=Who+hired+Carl+Dahl%3F": "Who hired Carl Dahl?",
    "/links?topic=Carl+Dahl&topic=Edith+Falk": "What links Carl Dahl and Edith Falk?",
}
HEADINGS = list(QUESTIONS.values())


@pytest.fixture(autouse=True)
def _reports(graph, tmp_path):
    graph.load_text(write_folder(tmp_path / "reports", REPORTS))


def add(page, *addresses):
    for address in addresses:
        page.goto(address)
        page.get_by_role("link", name="Add to the report").click()
        expect(page.get_by_role("link", name="Take out of the report")).to_be_visible()


def entries(page):
    return page.get_by_role("list", name="Questions").locator("bdi")


def test_questions_are_gathered_ordered_and_handed_over(page, audit):
    add(page, *QUESTIONS)
    press(page, "Report (3)", "link")
    expect(entries(page)).to_have_text(HEADINGS)
    page.get_by_label("Title").fill("The <b>Baltic</b> affair")
    press(page, "Move up", "link")
    press(page, "Take out", "link")
    expect(entries(page)).to_have_text([HEADINGS[0], HEADINGS[2]])
    audit()
    press(page, "Put back", "link")
    order = [HEADINGS[0], HEADINGS[2], HEADINGS[1]]
    page.goto("/")
    press(page, "Report (3)", "link")
    expect(entries(page)).to_have_text(order)

    file = download(page, "Download the report", "button")
    press(page, "Open it to read or print")
    on_the_server = page.locator("section").all_inner_texts()
    open_report(page, file)
    assert page.locator("section").all_inner_texts() == on_the_server
    expect(page.locator("h1")).to_have_text("The <b>Baltic</b> affair")
    expect(page.locator("section h2 bdi")).to_have_text(order)
    audit()
    cited = page.locator("blockquote", has_text="An audit tied").first.get_by_role("link")
    expect(page.locator(cited.get_attribute("href"))).to_contain_text("audit.txt")
    page.emulate_media(media="print", color_scheme="dark")
    expect(page.locator("body")).to_have_css("color", "rgb(36, 33, 29)")
    expect(page.locator("blockquote").first).to_have_css("break-inside", "avoid")


def test_a_report_from_a_link_does_not_replace_the_visitors_own(page):
    add(page, next(iter(QUESTIONS)))
    page.goto("/report?q=ask%3Fquestion%3DWho+hired+Carl+Dahl&q=chains%3Ftopic%3DOslo%26topic%3DNo")
    expect(page.locator("#report")).to_contain_text("Not answered")
    expect(page.locator("#to-report")).to_have_text("Report (1)")
    page.get_by_role("button", name="Go on with this one").click()
    expect(page.locator("#to-report")).to_have_text("Report (2)")


def test_a_question_on_a_removed_source_costs_only_itself(graph, load_pages, page):
    load_pages(COFFEE)
    add(page, f"{COFFEE_ASKED}&source=w", next(iter(QUESTIONS)))
    graph.drop("w")
    page.goto("/report")
    expect(entries(page)).to_have_text(["Coffee – French Revolution", HEADINGS[0]])
    expect(page.locator("#report li").first).to_contain_text("Not answered")
    assert HEADINGS[0] in download(page, "Download the report", "button").read_text("utf-8")


def test_the_limits_of_requests_hold_in_a_report(client):
    many = "&".join(f"q=ask%3Fquestion%3D{number}" for number in range(51))
    assert client.get(f"/report?{many}").status_code == 400
    wide = "q=chains%3Ftopic%3DOslo%26topic%3DRiga%26k%3D101"
    assert client.get(f"/report?{wide}&download=report").status_code == 400
