"""The demo's pages, as a newcomer meets them."""

import csv
import io
from urllib.parse import urlencode

import pytest
from lxml import html
from playwright.sync_api import expect

from clew.api.demo import example_questions
from clew.webapp import create_app

PICTURE = "document.getElementById('picture')._cyreg.cy"
ANSWERS = {
    "/": "//*[@class='hop']",
    "/concept": "//*[@id='neighbours']//*[@class='hop']",
    "/links": "//*[@class='sides']",
    "/ontology": "//*[@class='ranked']/li",
}


@pytest.fixture
def graph(samples):
    return samples


@pytest.mark.parametrize("path", ANSWERS)
def test_every_example_has_an_answer(graph, path):
    client = create_app(graph, examples=example_questions()).test_client()
    offered = html.fromstring(client.get(path).text).xpath("//*[@class='chips']//@href")
    assert len(offered) > 1
    for address in offered:
        assert html.fromstring(client.get(address).text).xpath(ANSWERS[path]), address


def test_a_chain_across_sources_as_a_page_as_cypher_and_as_a_report(page, audit, tmp_path):
    page.goto("/?topic=Lucien+Faure&topic=Plasmodium&k=1")
    hops = page.locator(".chain .hop")
    expect(hops.first).to_contain_text("letters")
    expect(hops.last).to_contain_text("remedies")
    expect(page.locator(".chain [data-crossing]").first).to_contain_text("same name")
    outline = page.locator(".chain h3").inner_text().lower().split(" – ")
    assert len(set(outline)) == len(outline) < hops.count()
    assert page.evaluate(f"{PICTURE}.nodes().not('.around').length") == len(outline)
    page.locator("#pick").select_option(page.evaluate(f"{PICTURE}.nodes('.crossing').id()"))
    expect(page.locator("#inspector")).to_contain_text("same name")
    audit()
    with page.expect_download() as download:
        page.get_by_role("link", name="Report").click()
    download.value.save_as(tmp_path / "report.html")

    count = hops.count()
    page.get_by_role("link", name="Show as Cypher").click()
    expect(page.get_by_role("heading", name=f"{count} rows")).to_be_visible()
    expect(page.get_by_role("region", name="Rows")).to_contain_text("SAME_AS")

    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator("svg rect")).to_have_count(len(outline))
    audit()
    assert page.locator("script, link, [src]").count() == 0


def test_the_cypher_page_by_keyboard(page, audit):
    page.goto("/cypher")
    expect(page.locator("#schema")).to_contain_text("LINKS_TO")
    expect(page.get_by_label("Query")).to_be_focused()
    page.keyboard.insert_text("MATCH (a:Article)\nRETRUN a")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("line 2, column 1")
    expect(page.locator(".location mark")).to_have_text("RETRUN")
    audit()

    query = (
        "MATCH p = (:Article {name: $name})-[:LINKS_TO]-({name: 'Caffeine'}) RETURN p, '=1' AS f"
    )
    page.get_by_label("Query").fill(query)
    page.keyboard.press("Tab")
    page.keyboard.insert_text('{"name": "Coffee"}')
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="2 rows")).to_be_visible()
    expect(page.locator("#picture canvas").first).to_be_visible()
    assert page.evaluate(f"{PICTURE}.edges().map(edge => edge.classes())") == [
        ["forward", "backward"]
    ]
    audit()
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").press("Enter")
    rows = csv.DictReader(io.StringIO(download.value.path().read_text("utf-8")))
    assert [row["f"] for row in rows] == ["'=1", "'=1"]


def test_every_link_of_the_cypher_page_gives_rows(client):
    links = html.fromstring(client.get("/cypher").text).xpath("//@href[starts-with(., '/cypher?')]")
    assert len(links) > 24
    for address in links:
        assert html.fromstring(client.get(address).text).xpath("//tbody/tr"), address


def test_the_cypher_page_neither_writes_nor_reads_files(client, tmp_path):
    (tmp_path / "own.csv").write_text("private")
    reading = f"LOAD CSV FROM '{(tmp_path / 'own.csv').as_uri()}' AS row RETURN row"
    for query in ("CREATE (n) RETURN n", reading):
        for path in ("/cypher", "/api/cypher"):
            response = client.get(path, query_string={"query": query})
            assert (response.status_code, "private" in response.text) == (400, False)


def test_a_path_in_a_request_is_only_a_name(client, tmp_path):
    file = tmp_path / "own.txt"
    file.write_text("Tobias Quill met Nora Blythe in private.")
    for path, question in {
        "/api/between": {"a": file, "b": "Edith Marlow"},
        "/api/discover": {"topic": file},
        "/api/document": {"key": file},
        "/api/chains": {"pairs": file},
        "/api/evaluate": {"source": "people", "splits": file},
        "/api/ontology/search": {"text": "fever", "ground": file},
        "/report": {"topic": ["Coffee", "Tea"], "html": file},
    }.items():
        response = client.get(f"{path}?{urlencode(question, doseq=True)}")
        assert response.status_code in (400, 404), path
        assert "in private" not in response.text
    assert file.read_text().endswith("in private.")
