"""The Cypher page on a user's own data."""

from playwright.sync_api import expect

from tests.documents import REPORTS, write_folder
from tests.networks import pharmacy
from tests.pages import download, downloaded_rows, press


def run_query(page, query):
    page.get_by_label("Query").fill(query)
    press(page, "Run")


def test_a_download_has_all_rows_and_its_accents(page):
    page.goto("/cypher")
    run_query(page, "UNWIND range(1, 4278) AS n RETURN n, 'Grčar' AS name")
    expect(page.locator(".heading h2")).to_have_text("The first 1,000 rows")
    assert downloaded_rows(page) == [{"n": str(n), "name": "Grčar"} for n in range(1, 4279)]
    assert download(page, "CSV").read_text("utf-8").startswith("\ufeff")


def test_a_download_that_would_be_cut_is_refused(client, monkeypatch):
    monkeypatch.setattr("clew.webapp.pages.cypher.MOST_ROWS_DOWNLOADED", 2)
    response = client.get("/cypher?query=UNWIND [1, 2, 3] AS n RETURN n&download=csv")
    assert (response.status_code, "Narrow the query" in response.text) == (400, True)


def test_a_plan_and_a_warning_are_shown(load_pages, page):
    load_pages({"Tea": "A drink."})
    page.goto("/cypher")
    run_query(page, "EXPLAIN MATCH (a:Article) RETURN a")
    expect(page.get_by_role("region", name="The plan")).to_contain_text("NodeByLabelScan")
    run_query(page, "MATCH (a:Artcle) RETURN a")
    expect(page.get_by_role("status")).to_contain_text("Artcle")


def test_saved_queries_fit_the_data(graph, page, tmp_path):
    graph.load_text(write_folder(tmp_path / "reports", REPORTS))
    graph.load_network(**pharmacy(), name="pharmacy")
    page.goto("/cypher")
    links = page.get_by_role("navigation", name="Saved queries").get_by_role("link").all()
    addresses = [link.get_attribute("href") for link in links]
    assert len(addresses) > 3
    for address in addresses:
        page.goto(address)
        assert page.locator("tbody tr").count(), address
