"""What a shared server keeps from its visitors: other data, and the folders of its files."""

import html
import io
import re

import pytest
from playwright.sync_api import expect

from clew.webapp import create_app
from clew.webapp.paths import without_folders
from tests.networks import pharmacy
from tests.pages import posted

TOKEN = "a-token-for-the-tests"
SECRET = {"query": "MATCH (p:Patient) RETURN p.name"}
CYPHER_ADDRESSES = [
    "/cypher",
    "/cypher?query=RETURN 1",
    "/api/cypher?query=RETURN 1",
    "/api/cypher?query=RETURN 1&format=csv",
    "/api/cypher/schema",
    "/api/cypher/saved",
]


def visitor(graph, **options):
    client = create_app(graph, **options).test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {TOKEN}"
    return client


def statuses(client):
    return {client.get(address).status_code for address in CYPHER_ADDRESSES}


@pytest.fixture
def letters(graph, tmp_path):
    """A source with a skipped file and a list of terms, each in a folder that must not show."""
    folder, terms = tmp_path / "Ann's private files" / "letters", tmp_path / "privé" / "terms.txt"
    folder.mkdir(parents=True)
    terms.parent.mkdir()
    terms.write_text("Nora Blythe\n")
    (folder / "a.txt").write_text("Nora Blythe met Edith Marlow, who wrote /m/0d05w3 down.")
    (folder / "empty.txt").write_text("")
    graph.load_text(folder, terms=terms)
    return folder


@pytest.mark.parametrize("sharing", [{"read_only": True}, {"token": TOKEN}])
def test_cypher_is_off_while_the_database_holds_other_data(graph, load_pages, run, sharing):
    load_pages({"Tea": "Not [[coffee]].", "Coffee": "A drink."})
    client, chains = visitor(graph, **sharing), "/?topic=Tea&topic=Coffee"
    assert statuses(client) == {200}
    assert "Show as Cypher" in client.get(chains).text

    run("CREATE (:Patient {name: 'Ada'})")
    assert statuses(client) == {403}
    assert "owner can" in client.get("/api/cypher", query_string=SECRET).json["error"]["message"]
    assert "owner can turn it on" in client.get("/cypher").text
    page = client.get(chains).text
    assert ("1 chain" in page, "Show as Cypher" in page) == (True, False)

    run("MATCH (p:Patient) DELETE p")
    assert statuses(client) == {200}


def test_the_owner_can_turn_cypher_on_and_off(graph, run):
    assert statuses(visitor(graph, cypher=False)) == {403}
    run("CREATE (:Patient {name: 'Ada'})")
    for options in ({}, {"read_only": True, "cypher": True}):
        answer = visitor(graph, **options).get("/api/cypher", query_string=SECRET)
        assert answer.json["rows"] == [["Ada"]]


@pytest.mark.parametrize("returned", ["p.name", "date(p.name)"], ids=["row", "error"])
def test_data_that_arrive_during_a_query_are_not_shown(graph, run, monkeypatch, returned):
    def cypher_after_a_write(*arguments, **options):
        run("CREATE (:Patient {name: 'Ada'})")
        return cypher(*arguments, **options)

    cypher = graph.cypher
    monkeypatch.setattr(graph, "cypher", cypher_after_a_write)
    query = {"query": f"MATCH (p:Patient) RETURN {returned}"}
    response = visitor(graph, read_only=True).get("/api/cypher", query_string=query)
    assert (response.status_code, "Ada" in response.text) == (403, False)


@pytest.mark.parametrize(
    "url",
    [
        "/api/sources",
        "/api/sources?format=csv",
        "/cypher?query=MATCH (n) RETURN n",
        "/api/cypher?query=MATCH (n) RETURN properties(n)",
        "/api/cypher?query=MATCH (s:Source) RETURN s.origin[0]&format=csv",
        "/api/cypher?query=MATCH (s:Source) RETURN date(s.origin[0])",
    ],
)
def test_only_the_owner_sees_folders(graph, letters, tmp_path, url):
    assert tmp_path.name in visitor(graph).get(url).text
    shared = visitor(graph, read_only=True).get(url).text
    assert "letters" in shared
    assert tmp_path.name not in shared
    assert "priv" not in shared


def test_file_names_and_loaded_text_stay(graph, letters):
    client = visitor(graph, read_only=True)
    [source] = client.get("/api/sources").json["sources"]
    assert source["origin"] == ["letters"]
    assert source["details"]["skipped"] == ["empty.txt has no text."]
    rows = client.get("/api/cypher?query=MATCH (s:Sentence) RETURN s.text").json["rows"]
    assert rows == [[(letters / "a.txt").read_text()]]
    assert "'/m/0abc'" in client.get("/api/concept?topic=/m/0abc").json["error"]["message"]


def test_no_message_names_a_folder_a_flag_or_a_command(graph, letters, tmp_path, page):
    graph.load_network(**pharmacy(), name="pharmacy")
    two = "topic=Nora+Blythe&topic=Edith+Marlow"
    mistakes = [
        ("", "chains", f"{two}&hops=3&max_hops=2"),
        ("", "chains", f"{two}&method=graph"),
        ("", "chains", f"{two}&threshold=0.5"),
        ("", "chains", f"{two}&before=soon"),
        ("", "chains", f"{two}&source=other"),
        ("", "chains", "topic=drug+0.0&topic=disease+0.1&meta_path=Drug-no-Drug"),
        ("links", "discover", "topic=Nobody"),
        ("cypher", "cypher", "query=CREATE+(n)"),
        ("ontology/annotation", "ontology/search", "text=tart"),
    ]
    for path, route, query in mistakes:
        page.goto(f"/{path}?{query}")
        shown = page.get_by_role("alert").inner_text()
        sent = page.request.get(f"/api/{route}?{query}").json()["error"]["message"]
        for text in (shown, sent):
            assert not re.search(r"(?<!\w)--?[a-z]|clew [a-z]+`|command line|graph\.", text), text
        assert not re.search("max_hops|meta_path", shown)
    page.goto("/sources/letters")
    expect(page.locator("#origin")).to_contain_text("empty.txt has no text")
    assert tmp_path.name not in page.content()


def test_a_job_names_no_folder(graph, letters, tmp_path):
    client = visitor(graph, token=TOKEN)

    def upload(name, **contents):
        files = [(io.BytesIO(content), f"{stem}.txt") for stem, content in contents.items()]
        return html.unescape(posted(client, "/sources", kind="text", name=name, files=files))

    noticed, refused = upload("notes", good=b"Nora met Edith.", blank=b""), upload("none", b=b"")
    assert "blank.txt</strong>: left out" in noticed
    assert "b.txt has no text" in refused
    assert tmp_path.name not in noticed + refused


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("/input", "input"),
        ("/home/ann/Smith, J. (2020)/a b.pdf has no text.", "a b.pdf has no text."),
        ("It was loaded from /a/x.csv, /b c/y.csv.", "It was loaded from x.csv, y.csv."),
        (r"From C:\Users\Ann Lee\x.csv and \\host\share\y.csv", "From x.csv and y.csv"),
        (r"[Errno 13] Permission denied: 'C:\\Users\\ann\\x'", "[Errno 13] Permission denied: 'x'"),
        ("/a/x.csv row 3: 1/2/2020 is no date.", "x.csv row 3: 1/2/2020 is no date."),
        ("/a/x.ttl names https://example.org/a/b", "x.ttl names https://example.org/a/b"),
        ("file:///home/ann/x.ttl", "file://x.ttl"),
        ("and/or 1 / 2, '/', sub/x.txt", "and/or 1 / 2, '/', sub/x.txt"),
    ],
)
def test_a_path_becomes_its_last_part(text, expected):
    assert without_folders(text) == expected
