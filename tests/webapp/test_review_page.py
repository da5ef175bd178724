"""Doubtful merges, and how the pages show what a sentence says."""

from playwright.sync_api import expect

from clew.webapp import create_app

NOTES = [
    {"title": "a", "text": "Lambert said that Tours had fallen. Lambert told Bertha Vell."},
    {"title": "b", "text": "Mira Lambert sang in Nashville. Mira Lambert won."},
    {"title": "c", "text": "Karl Lund, also known as Otto Krell, left."},
]


def test_one_click_accepts_or_rejects_a_merge(graph, page, audit):
    page.goto(f"/sources/{graph.load_text(NOTES).source.name}")
    page.get_by_role("link", name="Review doubtful merges").click()
    expect(page.locator(".suggestion").first).to_contain_text("Mira Lambert sang in Nashville.")
    audit()
    page.get_by_role("button", name="They are the same").first.click()
    expect(page.locator(".suggestion")).to_have_count(1, timeout=60_000)
    page.get_by_role("button", name="They are different").click()
    expect(page.get_by_text("There is nothing to review.")).to_be_visible(timeout=60_000)
    assert graph.chains("Nashville", "Bertha Vell").chains
    page.get_by_role("link", name="See your verdicts").click()
    expect(page.get_by_text("Karl Lund and Otto Krell are different")).to_be_visible()


def test_a_shared_server_shows_them_without_buttons(graph):
    graph.load_text(NOTES)
    shared = create_app(graph, read_only=True).test_client()
    text = shared.get("/review").text
    assert ("Otto Krell" in text, "They are the same" in text) == (True, False)
    assert shared.post("/verdicts", data={"kind": "same"}).status_code == 403


def test_a_hop_shows_its_statement_its_reading_and_a_denial(graph, page, audit):
    graph.load_text(
        [
            {"date": "2019", "text": "Ida Marsh lives in Riga. She paid Owen Pike."},
            {"date": "2021", "text": "Rosa Quill never met Owen Pike."},
        ]
    )
    page.goto("/?topic=Ida Marsh&topic=Rosa Quill&k=1")
    first, second = page.locator(".chain .hop").all()
    expect(first).to_contain_text("Ida Marsh paid Owen Pike")
    expect(first).to_contain_text("Taken to mean: “She” is Ida Marsh.")
    expect(second).to_contain_text("Rosa Quill never met Owen Pike a denial")
    audit()
    page.locator("form details > summary").first.click()
    page.get_by_label("Only documents before").fill("2020")
    page.get_by_label("Only documents before").press("Enter")
    expect(page.get_by_text("Only documents within the dates were used.")).to_be_visible()
