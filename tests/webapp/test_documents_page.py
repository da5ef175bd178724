import re

from playwright.sync_api import expect

from tests.documents import REPORTS, write_folder
from tests.pages import downloaded_rows, press


def test_upload_link_and_read(graph, page, audit, tmp_path):
    graph.load_text(write_folder(tmp_path / "reports", REPORTS))
    memo = {"memo.txt": "It rained.\n\nA <b>note</b> ties Edith Falk to Oslo."}
    page.goto("/sources/reports")
    page.get_by_label("Files", exact=True).set_input_files(
        write_folder(tmp_path, memo) / "memo.txt"
    )
    press(page, "Upload and load")
    press(page, "Add to reports")
    expect(page.locator("main")).to_contain_text("It holds 4 documents")

    page.get_by_role("link", name="Links", exact=True).click()
    page.get_by_label("Topic", exact=True).fill("Carl Dahl")
    page.get_by_label("Other topic").fill("Edith Falk")
    page.get_by_label("Other topic").press("Enter")
    left, right = (
        page.locator(".link:has(h3:has-text('Oslo')) .sides > div").nth(n) for n in (0, 1)
    )
    expect(left.locator("mark")).to_have_text(["Dahl", "Oslo"])
    expect(right).to_contain_text("A <b>note</b> ties")
    assert left.bounding_box()["y"] == right.bounding_box()["y"]

    audit()
    right.get_by_role("link", name="in context").click()
    expect(page.locator("h1")).to_have_text("memo.txt")
    expect(page.locator("#evidence mark")).to_have_text(["Edith Falk", "Oslo"])
    expect(page.locator("article")).to_contain_text("It rained.")
    audit()


def test_one_topic_discovers_and_the_api_agrees(graph, client, tmp_path):
    graph.load_text(write_folder(tmp_path / "reports", REPORTS))
    found = client.get("/api/discover?topic=Edith+Falk").json
    assert found == graph.discover("Edith Falk").to_dict()
    assert found["concepts"][0]["name"] == "Carl Dahl"
    html = client.get("/links?topic=Edith+Falk&topic=&method=").text
    assert "Carl Dahl" in html
    assert client.get("/links?topic=Edith+Falk&download=json").json == found
    assert "1 document" in client.get("/?topic=Dahl&topic=Oslo").text
    assert client.get("/links?topic=Nobody+Known").status_code == 404
    assert client.get("/document?key=reports:Oslo").status_code == 400


def test_one_topic_has_its_evidence_in_the_file_and_its_links_behind_their_count(
    graph, page, tmp_path
):
    notes = {"cafe.txt": "Edith Falk dined in Oslo with Zoë Brontë."}
    graph.load_text(write_folder(tmp_path / "reports", REPORTS | notes))
    page.goto("/links?topic=Edith+Falk")
    quoted = set(page.locator("blockquote p[dir]").all_text_contents())
    written = " ".join(cell for row in downloaded_rows(page) for cell in row.values())
    assert [text for text in quoted if text not in written] == []
    assert "Zoë Brontë" in written

    first = page.locator(".link").first
    expect(first.locator("h3")).to_contain_text("Carl Dahl")
    count = first.get_by_role("link", name=re.compile(r"^\d+ links$")).text_content()
    press(page, count, "link", first)
    expect(page.get_by_role("heading", name=f"{count} to Carl Dahl")).to_be_visible()
    expect(page.locator(".link details")).to_have_count(int(count.split()[0]))

    page.goto("/links?topic=Dahl&topic=Carl+Dahl")
    expect(page.get_by_role("alert")).to_contain_text("Carl Dahl")
    expect(page.locator(".link")).to_have_count(0)
