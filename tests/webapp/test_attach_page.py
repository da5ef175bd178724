"""Attaching a graph from the Sources page, and what a shared server keeps to itself."""

import json

import pytest
from playwright.sync_api import expect

from clew.webapp import create_app
from tests.movies import create_movies, last_transaction

TOKEN = "a-token-of-some-length"


def test_attach_ask_show_as_cypher_and_remove(page, audit, run):
    create_movies(run)
    page.goto("/")
    page.get_by_role("link", name="Attach your own graph").click()
    audit()
    page.get_by_label("Call it").fill("films")
    page.get_by_role("button", name="Attach").click()
    expect(page.get_by_text("Movie: name from title; text from plot")).to_be_visible()
    page.goto("/?topic=Ida Marsh&topic=Dov Ames&k=1")
    expect(page.locator(".chains")).to_contain_text("(roles: I. of Salt Road)")
    page.get_by_role("link", name="Show as Cypher").click()
    expect(page.get_by_role("heading", name="2 rows")).to_be_visible()
    expect(page.locator(".rows")).to_contain_text("Salt Road ← ACTED_IN – Dov Ames")
    drawn = json.loads(page.locator("#picture").get_attribute("data-graph"))
    assert [node["label"] for node in drawn["nodes"]] == ["Ida Marsh", "Salt Road", "Dov Ames"]
    page.goto("/labels")
    expect(page.get_by_label("Labels come from")).to_have_value("genre")
    page.goto("/sources/films/remove")
    page.get_by_role("button", name="Remove films").click()
    expect(page.get_by_text("Your graph is unchanged.")).to_be_visible()
    assert run("MATCH (n) RETURN count(n)") == [(16,)]


def test_a_verdict_asks_before_the_first_write(page, graph, run, driver):
    create_movies(run)
    graph.attach()
    before = last_transaction(driver)
    page.goto("/?topic=Ida Marsh&topic=Dov Ames&k=1")
    page.get_by_role("button", name="Mark as wrong").first.click()
    expect(page.get_by_role("heading", name="Write to this server?")).to_be_visible()
    assert last_transaction(driver) == before
    page.get_by_role("button", name="Write even if").click()
    expect(page.get_by_role("button", name="Take back").first).to_be_visible()
    assert len(graph.wrong_hops()) == 1


@pytest.mark.parametrize(
    ("options", "form", "visitor", "status"),
    [
        ({"token": TOKEN}, {}, "127.0.0.1", 403),
        ({"read_only": True}, {}, "127.0.0.1", 403),
        ({}, {}, "192.0.2.7", 403),
        ({}, {"uri": "bolt://127.0.0.1:1"}, "127.0.0.1", 400),
        ({}, {"database": "system"}, "127.0.0.1", 400),
    ],
)
def test_only_the_owner_attaches_and_only_this_database(graph, run, options, form, visitor, status):
    create_movies(run)
    client = create_app(graph, **options).test_client()
    client.environ_base |= {"REMOTE_ADDR": visitor, "HTTP_AUTHORIZATION": f"Bearer {TOKEN}"}
    assert client.post("/sources/attach", data=form).status_code == status
    assert ("Attach your own graph" in client.get("/sources").text) == (status == 400)
    assert graph.sources().sources == ()


def test_a_shared_server_hides_another_servers_address_and_cypher(graph, run, address, monkeypatch):
    create_movies(run)
    monkeypatch.setenv("NEO4J_PASSWORD", address.password)
    graph.attach(name="films", uri=address.uri)
    run("MATCH (n) DETACH DELETE n")
    client = create_app(graph, read_only=True).test_client()
    assert client.get("/api/cypher?query=RETURN 1&source=films").status_code == 403
    for path in ("/sources", "/sources/films", "/api/sources"):
        assert "films" in client.get(path).text and address.uri not in client.get(path).text
