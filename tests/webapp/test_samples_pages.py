"""The demo's pages, as a newcomer meets them."""

import re
from urllib.parse import urlencode

import pytest
from lxml import html
from playwright.sync_api import expect

from clew.api.demo import example_questions
from clew.webapp import create_app
from tests.pages import PICTURE, download, downloaded_rows, drawn, listed, open_report, press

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


def test_a_chain_across_sources_as_a_page_as_cypher_and_as_a_report(page, audit):
    page.goto("/?topic=Lucien+Faure&topic=Plasmodium&k=1")
    hops = page.locator(".chain .hop")
    expect(hops.first).to_contain_text("letters")
    expect(hops.last).to_contain_text("remedies")
    expect(hops.filter(has_text="Not the same").first).to_contain_text("same name")
    outline = page.locator(".chain h3").inner_text().lower().split(" – ")
    assert len(set(outline)) == len(outline) < hops.count()
    assert page.evaluate(f"{PICTURE}.nodes().not('.around').length") == len(outline)
    page.locator("#pick").select_option(page.evaluate(f"{PICTURE}.nodes('.crossing').id()"))
    expect(page.locator("#inspector")).to_contain_text("same name")
    audit()
    report = download(page, "Report", within=page.locator(".answer"))

    count = hops.count()
    page.get_by_role("link", name="Show as Cypher").click()
    expect(page.get_by_role("heading", name=f"{count} rows")).to_be_visible()
    expect(page.get_by_role("region", name="Rows")).to_contain_text("SAME_AS")

    open_report(page, report)
    expect(page.locator("main")).to_contain_text(re.compile("in letters is taken for .* in sample"))
    expect(page.locator("svg g")).to_have_count(len(outline))
    audit()
    assert page.locator("script, link, [src]").count() == 0


def test_people_read_names_and_never_keys(page):
    def assert_no_key(*texts):
        assert not re.search(r"(sample|remedies):\w|https?://", " ".join(texts))

    def assert_names_on_the_page():
        boxes = [box.input_value() for box in page.locator("[data-suggest]").all()]
        assert_no_key(page.title(), page.locator("main").text_content(), *boxes)

    page.goto("/concept?topic=Tea")
    press(page, "Find chains from here", "link")
    page.get_by_role("combobox", name="To", exact=True).fill("Plasmodi")
    page.get_by_role("option").filter(has_text="remedies").first.click()
    press(page, "Find chains")
    page.locator("#pick").select_option(label=listed(page)[0][1])
    press(page, "Require", "link")
    assert {"topic=sample", "via="} <= {*re.findall("topic=sample|via=", page.url)}
    assert_names_on_the_page()
    assert {row["topics"] for row in downloaded_rows(page)} == {"Tea | Plasmodium"}
    report = download(page, "Report", within=page.locator(".answer"))
    press(page, "See all concepts that link the two", "link")
    assert_names_on_the_page()
    open_report(page, report)
    expect(page.locator("h1")).to_have_text("How are Tea and Plasmodium connected?")
    assert_no_key(page.locator("#question-1").text_content())


def test_a_score_is_given_in_a_way_that_can_be_weighed(page):
    for address in (
        "/?topic=Silk&topic=Alan+Turing",
        "/links?topic=Charles+Babbage&topic=Computer",
    ):
        page.goto(address)
        text = page.locator("main").inner_text()
        assert re.search(r"\d+% of the top score", text)
        assert not re.search(r"\de-\d|0\.\d{3}", text)


def test_a_name_in_several_sources_downloads_as_it_is_shown(page):
    page.goto("/concept?topic=Malaria")
    rows = downloaded_rows(page)
    hops = page.locator("#neighbours .claim").all_inner_texts()
    assert len(rows) == len(hops) > 5
    assert all(row["to"] in hop for row, hop in zip(rows, hops, strict=True))


def test_a_method_for_wikis_takes_a_concept_that_is_joined_to_the_wikis(graph, page):
    [malaria] = [
        c for c in graph.find("Malaria", sources="remedies").concepts if c.name == "Malaria"
    ]
    page.goto("/?" + urlencode({"topic": [malaria.key, "Tea"], "method": "graph"}, doseq=True))
    assert {(names[0], names[-1]) for names in listed(page)} == {("Malaria", "Tea")}
    page.goto("/?topic=Lucien+Faure&topic=Tea&method=graph")
    expect(page.get_by_role("alert")).to_contain_text("in letters, but this method reads only")


def test_labels_opens_for_every_source_and_origin(graph, client):
    for source in graph.sources().sources:
        for origin in ("", *graph.label_origins(source.name)):
            address = f"/labels?source={source.name}&labels_from={origin}"
            assert client.get(address).status_code == 200, address


def test_an_empty_answer_spells_its_topics_as_they_were_asked(graph):
    assert graph.chains("Silk", "Alan Turing", max_hops=1).names == ("Silk", "Alan Turing")


def test_a_topic_of_two_sources_is_drawn_once(page):
    page.goto("/?topic=Silk&topic=Alan+Turing")
    assert "Lucien Faure" in drawn(page, ".around")
    assert drawn(page, ".topic") == ["Alan Turing", "Silk"]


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
    assert [row["f"] for row in downloaded_rows(page)] == ["'=1", "'=1"]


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
        "/api/ask": {"question": "Who met Nora Blythe?", "html": file},
    }.items():
        response = client.get(f"{path}?{urlencode(question, doseq=True)}")
        assert response.status_code in (400, 404), path
        assert "in private" not in response.text
    assert file.read_text().endswith("in private.")
