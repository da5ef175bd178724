"""Uploads, removal, and the jobs that do them."""

import io
import re
import shutil
import tempfile
import threading
from functools import partial
from pathlib import Path

import pytest
import rdflib
from playwright.sync_api import expect

from clew.errors import BusyError
from clew.progress import notice, stage
from clew.webapp import create_app
from clew.webapp.jobs import MAX_UNFINISHED, Job, Jobs
from tests.documents import write_folder
from tests.dumps import write_dump
from tests.ontologies import BAKERY
from tests.pages import posted, press

PEOPLE = {"edges.csv": "source,target\n1,2\n", "vertices.csv": "id,name\n1,Ada\n2,Bo\n"}
TREES = {"edges.csv": "source,target\n2,1\n", "vertices.csv": "id,name\n1,Oak\n2,Elm\n"}


@pytest.fixture
def post(client):
    """Upload, with the page's request to confirm answered."""
    return partial(posted, client, "/sources", confirmed="yes")


@pytest.fixture
def upload(post, tmp_path):
    """Post a wiki under a file name."""

    def send(filename, pages, **fields):
        is_raw = isinstance(pages, bytes)
        content = pages if is_raw else write_dump(tmp_path / "dump.xml", pages).read_bytes()
        return post(**{"kind": "wiki", "files": (io.BytesIO(content), filename)} | fields)

    return send


@pytest.fixture
def upload_tables(post):
    def send(tables, **fields):
        files = [(io.BytesIO(text.encode()), name) for name, text in tables.items()]
        return post(**{"kind": "network", "files": files} | fields)

    return send


@pytest.fixture
def choose(page, tmp_path):
    """Fill in the form in the browser and send it. With a `mode`, on the source's own page."""

    def send(tables, mode=None, name=""):
        folder = write_folder(Path(tempfile.mkdtemp(dir=tmp_path)), tables)
        page.goto(f"/sources/{name}" if mode else "/sources")
        page.get_by_label("Files", exact=True).set_input_files([folder / name for name in tables])
        if mode:
            page.get_by_label(mode).check()
        else:
            page.get_by_label("Name of the source").fill(name)
        page.get_by_role("button", name="Upload and load").click()

    return send


def edges(run, source):
    query = "MATCH (a:Vertex {source: $source})-->(b) RETURN a.name + b.name AS e ORDER BY e"
    return [edge for (edge,) in run(query, source=source)]


def kept_files(graph):
    return sorted(path.name for path in (graph.home / "uploads").rglob("*") if path.is_file())


def test_from_an_empty_store_to_a_source_and_back(page, audit, graph, tmp_path):
    page.goto("/")
    audit()
    page.get_by_role("link", name="Upload a source").click()
    dump = write_dump(tmp_path / "drinks.xml.bz2", {"Tea": "Not [[coffee]].", "Coffee": "A drink."})
    page.get_by_label("Files", exact=True).set_input_files(dump)
    page.get_by_role("button", name="Upload and load").click()
    expect(page.get_by_role("heading", name="drinks is ready")).to_be_visible()
    press(page, "See what is in it", "link")
    held = page.locator(".lead").inner_text().removesuffix(".")
    assert held.startswith("2 articles")
    audit()

    page.get_by_role("link", name="Remove drinks").click()
    expect(page.locator("main")).to_contain_text(f"This deletes {held}.")
    assert len(graph.sources().sources) == 1
    page.get_by_role("button", name="Remove drinks").click()
    expect(page.get_by_role("heading", name="drinks is removed")).to_be_visible()
    expect(page.locator("main")).to_contain_text(f"It held {held}.")
    assert (graph.sources().sources, kept_files(graph)) == ((), [])


def test_uploads_update_add_to_and_replace_a_source(upload, graph):
    assert "2 added" in upload("w.xml", {"Tea": "A drink.", "Milk": "White."})
    update = {"name": "w", "mode": "load"}
    assert "0 added, 1 changed" in upload("w.xml", {"Tea": "A leaf.", "Milk": "White."}, **update)
    assert "was loaded from w.xml" in upload("more.xml", {"Rum": "Strong."}, **update)
    assert "1 added" in upload("more.xml", {"Rum": "Strong."}, name="w", mode="add")
    assert kept_files(graph) == ["more.xml", "w.xml"]
    assert "3 removed" in upload("new.xml", {"Gin": "Clear."}, name="w", mode="replace")
    assert kept_files(graph) == ["new.xml"]


def test_unrelated_files_of_the_same_names_are_another_source(page, choose, graph, run):
    for tables, name in ((PEOPLE, "edges"), (TREES, "edges 2"), (PEOPLE, "edges")):
        choose(tables)
        expect(page.get_by_role("heading", name=f"{name} is ready")).to_be_visible()
    assert (edges(run, "edges"), edges(run, "edges 2")) == (["AdaBo"], ["ElmOak"])
    kept = sorted(path.read_text() for path in graph.uploads_folder.rglob("*.csv"))
    assert kept == sorted([*PEOPLE.values(), *TREES.values()])


@pytest.mark.parametrize("origin", ["upload", "folder"])
def test_one_changed_file_updates_its_source(upload_tables, graph, run, tmp_path, origin):
    tables = {**PEOPLE, "more.csv": "from,to\n2,2\n", "firms.csv": "source,target\n1,1\n"}
    if origin == "upload":
        upload_tables(tables, name="net")
    else:
        graph.load_network(write_folder(tmp_path / "net", tables))
    before = graph.sources().sources[0].origin
    changed = {"more.csv": "from,to\n2,1\n"}
    assert "is ready" in upload_tables(changed, name="net", mode="load")
    assert edges(run, "net") == ["AdaAda", "AdaBo", "BoAda"]
    assert graph.sources().sources[0].origin == before
    kept = [path.read_text() for path in graph.uploads_folder.rglob("more.csv")]
    assert kept == [*changed.values()] * (origin == "upload")


def test_the_page_asks_before_it_replaces(page, choose, audit, graph, run):
    choose(PEOPLE, name="net")
    expect(page.get_by_role("heading", name="net is ready")).to_be_visible()
    for button, expected in (("Cancel", ["AdaBo"]), ("Replace net", ["ElmOak"])):
        choose(TREES, "Replace it", "net")
        expect(page.get_by_role("heading", name="Replace net?")).to_be_visible()
        audit()
        page.get_by_role("button", name=button).click()
        expect(
            page.get_by_role("heading", name=re.compile("What is in it|is ready"))
        ).to_be_visible()
        assert (edges(run, "net"), kept_files(graph)) == (expected, sorted(PEOPLE))


@pytest.mark.parametrize(
    ("button", "expected"),
    [("Keep both", ["AdaAda", "AdaBo", "BoAda"]), ("newer version", ["AdaAda", "BoAda"])],
)
def test_the_page_asks_what_a_taken_name_means(page, choose, run, button, expected):
    choose(PEOPLE, name="net")
    expect(page.get_by_role("heading", name="net is ready")).to_be_visible()
    choose({"edges.csv": "source,target\n2,1\n", "self.csv": "from,to\n1,1\n"}, name="net")
    page.get_by_role("button", name="Add to it").click()
    page.get_by_role("button", name=button).click()
    expect(page.get_by_role("heading", name="net is ready")).to_be_visible()
    assert edges(run, "net") == expected


def test_each_of_two_files_of_one_name_can_be_updated(upload_tables, graph, run):
    upload_tables({"e.csv": "from,to\nA,B\n"}, name="net")
    shutil.rmtree(graph.uploads_folder)
    second = {"e.csv": "from,to\nB,A\n"}
    assert "has a file of this name" in upload_tables(second, name="net", mode="add")
    assert "e (2).csv" in upload_tables(second, name="net", mode="add", same_name="other")
    both = {"e.csv": "from,to\nA,A\n", "e (2).csv": "from,to\nB,B\n"}
    upload_tables(both, name="net", mode="load")
    kept = [Path(path).read_text() for path in graph.sources().sources[0].origin]
    assert (edges(run, "net"), sorted(kept)) == (["AA", "BB"], ["from,to\nA,A\n", "from,to\nB,B\n"])


def test_an_interrupted_addition_is_finished_by_the_same_upload(
    upload_tables, graph, run, monkeypatch
):
    upload_tables(PEOPLE, name="net")
    more = {"more.csv": "from,to\n2,1\n"}
    with monkeypatch.context() as patch:
        patch.setattr("clew.cypher.writer.Writer._send_steps", None)
        assert "failed" in upload_tables(more, name="net", mode="add")
    assert graph.sources().sources[0].state == "updating"
    assert "is ready" in upload_tables(more, name="net", mode="add")
    assert (edges(run, "net"), kept_files(graph)) == (["AdaBo", "BoAda"], sorted(PEOPLE | more))


def test_an_upload_to_a_server_with_other_data(page, graph, run, tmp_path):
    run("CREATE (:Person {name: 'Kim'})")
    people = write_folder(tmp_path, {"v.csv": "id,type\nKim,Person\n"}) / "v.csv"
    steps = (
        (False, "", "already holds other data.*use “Write even if"),
        (True, "", "Person too.*“Prefix for a network’s types”"),
        (True, "clew_", "v is ready"),
    )
    for agrees, prefix, outcome in steps:
        assert run("MATCH (n) RETURN count(n)") == [(1,)]
        page.goto("/sources")
        page.get_by_label("Network").first.check()
        page.get_by_label("Files", exact=True).set_input_files(people)
        page.get_by_label("Write even if").set_checked(agrees)
        page.get_by_label("Prefix").fill(prefix)
        page.get_by_role("button", name="Upload and load").click()
        expect(page.locator("#job")).to_contain_text(re.compile(outcome))
    assert run("MATCH (p:Person), (c:clew_Person) RETURN count(*)") == [(1,)]
    assert kept_files(graph) == ["v.csv"]


def test_other_kinds_can_be_uploaded(upload, graph):
    assert "is ready" in upload("o.ttl", b"<urn:a> <urn:likes> <urn:b> .", kind="rdf")
    assert "is ready" in upload("n.csv", b"source,target\na,b\n", kind="network")
    assert {s.name: s.kind for s in graph.sources().sources} == {"o": "rdf", "n": "network"}


def test_a_bad_upload_is_named_and_leaves_the_earlier_file(upload, graph):
    upload("../чай.xml", {"Tea": "A drink."})
    [kept] = graph.home.glob("uploads/*/чай.xml")
    before = kept.read_bytes()
    text = upload("чай.xml", b"no dump", name="чай", mode="load")
    assert "чай.xml" in text
    assert 'role="alert"' in text
    assert str(graph.home) not in text
    assert (kept.read_bytes(), kept_files(graph)) == (before, ["чай.xml"])


def test_the_kind_follows_from_the_files_and_a_name_is_checked_first(page, choose, graph):
    choose({"bakery.owl": rdflib.Graph().parse(data=BAKERY).serialize(format="xml")}, name="Bo's")
    name = page.get_by_label("Name of the source")
    assert name.evaluate("field => field.validity.patternMismatch")
    assert not graph.uploads_folder.exists()
    name.clear()
    press(page, "Upload and load")
    expect(page.get_by_role("heading", name="bakery is ready")).to_be_visible()
    press(page, "See what is in it", "link")
    expect(page.locator(".lead")).to_contain_text("14 classes")
    expect(page.locator("main")).not_to_contain_text(re.compile("Blank|subClassOf"))


def test_a_broken_file_among_others_is_skipped_and_named(page, choose):
    choose({"a.txt": "Ida Marsh met Owen Pike.", "b.pdf": b"%PDF-1.4 cut off"}, name="notes")
    expect(page.locator("main")).to_contain_text("It holds 1 document")
    expect(page.locator("li", has_text="b.pdf").first).to_contain_text("left out")


@pytest.mark.parametrize("broken", ["a.txt", "c.txt"])
def test_a_broken_file_costs_no_good_one_and_no_kept_copy(upload_tables, graph, broken):
    first = {"a.txt": "Ida Marsh met Owen Pike.", "b.txt": "Owen Pike left Riga."}
    upload_tables(first, kind="text", name="notes")
    second = {"a.txt": "Ida Marsh met Rosa Quill.", "c.txt": "Rosa Quill left."} | {
        broken: "\0\1\2"
    }
    shown = upload_tables(second, kind="text", name="notes", mode="add", same_name="newer")
    assert ("notes is ready" in shown, broken in shown) == (True, True)
    expected = first | {name: text for name, text in second.items() if name != broken}
    assert {p.name: p.read_text() for p in graph.uploads_folder.rglob("*.txt")} == expected

    upload_tables({"a.txt": "\0\1\2", "b.txt": "Tartu."}, kind="text", name="notes", mode="load")
    kept = {p.name: p.read_text() for p in graph.uploads_folder.rglob("*.txt")}
    assert kept == expected | {"b.txt": "Tartu."}
    assert graph.concept("Ida Marsh").is_stored


def test_a_form_never_acts_on_another_source_than_its_own(graph, client, upload_tables, tmp_path):
    graph.load_network(write_folder(tmp_path / "uploads", PEOPLE))
    assert "any more" in upload_tables(TREES, name="gone", mode="add")
    refusal = client.post("/labels", data={"shown_source": "gone"})
    assert (refusal.status_code, "gone" in refusal.text) == (400, True)
    assert "uploads is removed" in posted(client, "/sources/uploads/remove")
    assert graph.sources().sources == ()


def test_a_folder_is_read_again_from_its_page(graph, page, tmp_path):
    graph.load_text(write_folder(tmp_path / "notes", {"a.txt": "Ida Marsh met Owen Pike."}))
    write_folder(tmp_path / "notes", {"b.txt": "Owen Pike left Riga."})
    page.goto("/sources/notes")
    press(page, "Read it again", "link")
    press(page, "Read it again")
    expect(page.locator("main")).to_contain_text("It holds 2 documents")


def test_a_jobs_page_says_when_the_server_is_gone(graph, load_pages, page, monkeypatch):
    load_pages({"Tea": "A drink."})
    go_on = threading.Event()
    monkeypatch.setattr(graph, "drop", lambda _: go_on.wait() and 1 / 0)
    page.goto("/sources/w/remove")
    press(page, "Remove w")
    expect(page.get_by_text("Working")).to_be_visible()
    page.context.set_offline(True)
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
    expect(page.get_by_text("Working")).to_be_hidden()
    page.context.set_offline(False)
    go_on.set()
    expect(page.get_by_text("The job failed")).to_be_visible()


def test_uploads_past_the_limit_or_without_a_file_are_refused(graph):
    client = create_app(graph, max_upload_bytes=2048).test_client()
    large = client.post("/sources", data={"kind": "wiki", "files": (io.BytesIO(bytes(4096)), "w")})
    assert (large.status_code, "limit of 2 KB" in large.text) == (413, True)
    assert "at least one file" in client.post("/sources", data={"kind": "wiki"}).text


def test_jobs_take_turns_and_report_progress():
    jobs, halfway, go_on = Jobs(), threading.Event(), threading.Event()

    def slow():
        with stage("Counting", 4) as advance:
            advance(3)
            notice("Nearly there.")
            halfway.set()
            go_on.wait()
        return 1 / 0

    def start(work):
        jobs.start(job := Job("A job", "", "", ""), work)
        return job

    first = start(slow)
    others = [start(lambda: first.state) for _ in range(MAX_UNFINISHED - 1)]
    halfway.wait()
    assert [(s.title, s.done, s.total) for s in first.stages] == [("Counting", 3, 4)]
    assert (first.notices, others[0].state) == (["Nearly there."], "waiting")
    with pytest.raises(BusyError):
        start(slow)
    go_on.set()
    others[-1].ended.wait()
    assert {job.result for job in others} == {"failed"}


def test_an_upload_tells_its_kind_and_asks_only_if_it_must(page, audit, tmp_path):
    def send(name, content):
        page.goto("/sources")
        file = write_folder(tmp_path, {name: content}) / name
        page.get_by_label("Files", exact=True).set_input_files(file)
        page.get_by_role("button", name="Upload and load").click()

    send("ties.csv", "source,target\n1,2\n2,3\n<b>3,\n")
    expect(page.get_by_role("heading", name="ties is ready")).to_be_visible(timeout=60_000)
    expect(page.locator("main")).to_contain_text("source from source")
    expect(page.get_by_text("line 4: there is no target")).to_be_visible()
    audit()
    send("films.csv", "id,title\n1,Low Tide\n")
    expect(page.get_by_text("films.csv may hold documents or a network.")).to_be_visible()
    audit()
    page.get_by_role("button", name="Network").click()
    expect(page.get_by_text("vertices (1 films)")).to_be_visible(timeout=60_000)
