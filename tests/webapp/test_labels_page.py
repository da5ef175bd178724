from playwright.sync_api import expect

from tests.networks import library
from tests.pages import downloaded_rows, go, press

MARKUP = "<img src=x onerror=alert(1)>"


def test_from_picking_labels_to_the_report(graph, page, audit):
    data = library()
    data["vertices"]["paper"]["name"] = MARKUP
    graph.load_network(**data)
    page.goto("/labels")
    for label in ("botany", "geology"):
        page.get_by_label(label).check()
    audit()
    page.get_by_role("button", name="Evaluate and label").click()
    expect(page.locator("#confusion tbody th")).to_have_text(["botany", "geology"])
    expect(page.locator("#scores")).to_contain_text("paper-author-paper")
    page.locator("#map > svg circle").last.hover()
    expect(page.locator("#pointed")).to_contain_text(MARKUP)
    assert len(downloaded_rows(page, "All 40 as CSV")) == 40
    audit()


def test_what_the_form_shows_is_what_runs_and_comes_back(graph, page):
    graph.load_network(**library(60, 6) | {"name": "archive"})
    graph.load_network(**library())
    page.goto("/labels")
    go(page, page.get_by_label("library").check)
    for label in ("botany", "music"):
        page.get_by_label(label).check()
    press(page, "Evaluate and label")
    by_command = graph.evaluate("library", labels=["botany", "music"])
    told = f"on {by_command.tested} vertices in {by_command.folds} folds"
    expect(page.locator("main")).to_contain_text(told)
    expect(page.get_by_role("heading", name="Labels of library")).to_be_visible()
    press(page, "Change the labels", "link")
    for label in ("library", "botany", "music"):
        expect(page.get_by_label(label)).to_be_checked()
    expect(page.get_by_label("geology")).not_to_be_checked()


def test_the_api_answers_and_neither_writes_nor_reads_files(graph, client):
    assert "Nothing is loaded" in client.get("/labels").text
    graph.load_network(**library())
    answer = client.get("/api/classify?source=library&text=basalt+magma").json
    assert answer["predictions"][0]["labels"] == ["geology"]
    assert client.get("/api/evaluate?source=library&folds=2").json["macro_f1"] > 0.9
    for refused in ("classify?source=library&write=1", "evaluate?source=library&splits=x.csv"):
        assert client.get(f"/api/{refused}").status_code == 400
