"""Host, origin and token checks, the read-only mode, and text that must stay text."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from clew.results.html import marked, web_url
from clew.webapp import create_app

TOKEN = "a-token-for-the-tests"


def test_only_loopback_names_are_answered(client):
    allowed = ["localhost:8000", "LOCALHOST", "127.0.0.1:8000", "[::1]:8000"]
    refused = ["other.example", "localhost.other.example", "127.0.0.1.other.example", "[::2]"]
    for host in allowed + refused:
        status = client.get("/api/sources", headers={"Host": host}).status_code
        assert status == (200 if host in allowed else 403), host


def test_every_response_has_the_strict_policy(client):
    for address in ("/", "/missing", "/api/sources", "/static/base.css"):
        with client.get(address) as response:
            policy = response.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy


def test_other_sites_can_only_link_here(client):
    for headers in (
        {"Origin": "https://other.example"},
        {"Origin": "http://localhost:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ):
        assert client.post("/sources/w/remove", headers=headers).status_code == 403
    assert client.post("/sources", headers={"Origin": "http://localhost"}).status_code == 400
    for use, status in (("document", 200), ("image", 403), ("empty", 403)):
        headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": use}
        assert client.get("/api/sources", headers=headers).status_code == status


def test_a_token_opens_the_api_as_a_bearer(graph):
    client = create_app(graph, token=TOKEN).test_client()
    assert client.get("/health").status_code == 200
    assert client.get("/api/sources").json["error"]["kind"] == "token"
    for bearer, status in ((TOKEN, 200), ("wröng", 401), ("", 401)):
        headers = {"Authorization": f"Bearer {bearer}", "Host": "clew.example"}
        assert client.get("/api/sources", headers=headers).status_code == status


def test_a_token_in_the_address_becomes_a_cookie(graph):
    client = create_app(graph, token=TOKEN).test_client()
    assert client.get("/?token=wrong").status_code == 401
    response = client.get(f"/?topic=Tea&token={TOKEN}")
    assert response.location == "/?topic=Tea"
    assert "HttpOnly" in response.headers["Set-Cookie"]
    assert TOKEN not in response.headers["Set-Cookie"]
    assert client.get("/api/sources").status_code == 200


def test_a_visitor_can_type_the_token(serve, open_page):
    page = open_page(serve(token=TOKEN))
    page.goto("/sources")
    page.get_by_label("Token").fill("another token")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("That token is wrong.")
    page.get_by_label("Token").fill(TOKEN)
    page.keyboard.press("Enter")
    page.get_by_role("heading", name="Upload").wait_for()
    assert page.url.endswith("/sources")


def test_a_read_only_server_offers_and_takes_no_change(load_pages, serve, open_page):
    load_pages({"Tea": "A drink."})
    page = open_page(serve(read_only=True))
    for address in ("/sources/w/remove", "/sources/w/read", "/sources", "/verdicts"):
        assert page.request.post(address).status == 403
    for address in ("/", "/sources", "/sources/w", "/concept?topic=Tea"):
        page.goto(address)
        expect(page.locator("main")).not_to_contain_text(re.compile("Remove|Upload|Add a|Ignore"))
    assert page.goto("/sources/w/remove").status == 403


@pytest.mark.parametrize("url", ["javascript:alert(1)", "data:text/html,a", "//a.example", None])
def test_only_web_addresses_become_links(url):
    assert web_url(url) is None
    assert web_url("HTTPS://a.example/b") == "HTTPS://a.example/b"


@given(st.text("<>&\"'ab (.*\\"), st.text("<>&ab (.*\\"))
def test_highlighting_changes_no_text(text, name):
    plain = str(marked(text, name)).replace("<mark>", "").replace("</mark>", "")
    assert "<" not in plain
    assert type(marked(text))(plain).unescape() == text


def test_highlighting_finds_whole_words():
    assert marked("Teas in a team", "Tea (drink)") == "<mark>Teas</mark> in a team"
    assert marked("我喝咖啡了", "咖啡") == "我喝<mark>咖啡</mark>了"
