import json
import os
import re
import shutil
import socket
from datetime import date
from pathlib import Path
from types import SimpleNamespace

import pytest

from clew.errors import ClewError, InputError
from clew.loaders.wiki.downloads import fetch, find_release
from clew.loaders.wiki.loader import WikiLoader
from clew.loaders.wiki.mirror import Mirror
from clew.loaders.wiki.selection import Selection
from clew.reading import Reading
from tests.mirror import serving_dumps

PAGES = {"Tea": "Like [[Coffee]].", "Coffee": "A drink.", "Milk": "In [[Tea]]."}


@pytest.fixture
def dumps(tmp_path):
    with serving_dumps(tmp_path) as dumps:
        yield dumps


def download():
    release = find_release("testwiki")
    return [path.read_bytes() for path in fetch(release, release.parts)]


def titles(dumps, **selection):
    part = Selection(**selection)
    loader = WikiLoader((), selection=part, release=find_release("testwiki", part.stops_early))
    return [record.id for record in loader.read(Reading(dumps.folder))]


def test_a_test_without_a_mirror_of_its_own_has_no_address():
    with pytest.raises(InputError, match="CLEW_DUMPS"):
        Mirror()


def test_the_latest_complete_dump_is_downloaded_once(dumps):
    dumps.publish("20240101", {"Old": "x"})
    [path] = dumps.publish("20240120", PAGES)
    dumps.publish("20240201", {"No checksum yet": "x"}, sums=False)
    dumps.publish("20240220", {"Running": "x"}, status="in-progress")
    dumps.files["/testwiki/20240301/index.html"] = b"No status yet"
    dumps.files["/testwiki/20240320/dumpstatus.json"] = b'{"jobs": {"artic'
    assert titles(dumps) == titles(dumps) == list(PAGES)
    assert dumps.downloads() == [(path, None)]


def test_parts_come_in_order_and_a_limit_fetches_only_those_it_needs(dumps):
    paths = dumps.publish("20240101", *({f"P{n}": "x"} for n in range(11)))
    assert titles(dumps, limit=2) == ["P0", "P1"]
    assert [path for path, _ in dumps.downloads()] == paths[:2]
    assert titles(dumps) == [f"P{n}" for n in range(11)]
    assert [path for path, _ in dumps.downloads()] == paths


def test_content_exports_are_taken_once_the_dumps_have_stopped(dumps):
    dumps.export("2024-02-01", {"February": "x"})
    assert titles(dumps) == ["February"]
    dumps.publish("20240101", PAGES)
    assert titles(dumps) == list(PAGES)
    dumps.export("2024-03-01", {"March": "x"})
    dumps.files["/other/mediawiki_content_current/testwiki/2024-04-01/xml/x"] = b"unfinished"
    assert titles(dumps) == ["March"]


def test_requests_say_who_asks(dumps, monkeypatch):
    dumps.publish("20240101", PAGES)
    monkeypatch.setenv("CLEW_CONTACT", "me@example.org")
    download()
    [agent] = {headers["User-Agent"] for _, headers in dumps.requests}
    assert re.fullmatch(r"clew/\S+ \(me@example\.org\) python-requests/\S+", agent)
    monkeypatch.setenv("CLEW_CONTACT", "two\nlines")
    with pytest.raises(InputError, match="CLEW_CONTACT"):
        download()


@pytest.mark.parametrize(
    ("faults", "starts"),
    [
        ([{"cut": 50}] * 7, range(50, 400, 50)),
        ([{"cut": 100}, {"ranges": False}], [100]),
        ([{"cut": 100}, {"ranges": False, "cut": 60}, {"ranges": False, "cut": 150}], [100] * 2),
        ([{"cut": 100}, (503, {}), {"cut": 0}], [100] * 3),
    ],
)
def test_a_cut_download_is_resumed(dumps, faults, starts):
    [path] = dumps.publish("20240101", PAGES)
    dumps.faults[".bz2"] = faults.copy()
    assert download() == [dumps.files[path]]
    asked = [span for _, span in dumps.downloads()]
    assert asked[: len(starts) + 1] == [None, *(f"bytes={start}-" for start in starts)]


def test_the_next_run_resumes_what_this_one_gave_up(dumps):
    [path] = dumps.publish("20240101", PAGES)
    dumps.faults[".bz2"] = [{"cut": 100}, *[(502, {})] * 4]
    with pytest.raises(ClewError, match=r"502.*is kept"):
        download()
    assert download() == [dumps.files[path]]
    assert dumps.downloads()[-1] == (path, "bytes=100-")


def test_a_server_that_asks_for_a_pause_gets_it(dumps):
    dumps.publish("20240101", PAGES)
    dumps.faults["dumpstatus.json"] = [(429, {"Retry-After": 7}), (429, {})]
    dumps.faults[".bz2"] = [(503, {"Retry-After": 30}), (429, {"Retry-After": "soon"})]
    assert titles(dumps) == list(PAGES)
    assert dumps.pauses == [7, 60, 30, 60]


def test_a_long_pause_is_left_to_the_user(dumps):
    dumps.faults["/"] = [(429, {"Retry-After": 7200})]
    with pytest.raises(ClewError, match="Try again in 120 minutes"):
        download()
    assert len(dumps.requests) == 1


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda content: content[:-1] + b"?", "checksum"),
        (lambda content: b"<html>" * 999, "checksum"),
        (lambda content: content[:-9], "416"),
        (lambda content: None, "404"),
    ],
)
def test_a_wrong_file_is_never_used_and_the_older_dump_stays(dumps, damage, message):
    dumps.publish("20240101", {"Old": "x"})
    download()
    [path] = dumps.publish("20240201", PAGES)
    intact, dumps.files[path] = dumps.files[path], damage(dumps.files[path])
    with pytest.raises(ClewError, match=message):
        download()
    assert [file.parent.name for file in dumps.cache.rglob("*.bz2")] == ["2024-01-01"]
    dumps.files[path] = intact
    assert download() == [intact]
    assert [folder.name for folder in (dumps.cache / "testwiki").iterdir()] == ["2024-02-01"]


def test_no_wiki_no_finished_dump_and_no_access_are_told_apart(dumps):
    with pytest.raises(InputError, match="no wiki of that name"):
        download()
    dumps.publish("20240101", PAGES, status="in-progress")
    with pytest.raises(ClewError, match="no complete dump"):
        download()
    dumps.faults["/"] = [(403, {})]
    with pytest.raises(ClewError, match="CLEW_CONTACT"):
        download()
    assert dumps.pauses == []


def test_a_listed_name_cannot_leave_the_cache(dumps):
    job = {"status": "done", "files": {"../../x.xml.bz2": {"size": 1, "sha1": "0" * 40}}}
    status = json.dumps({"jobs": {"articlesdump": job}})
    dumps.files["/testwiki/20240101/dumpstatus.json"] = status.encode()
    with pytest.raises(ClewError, match="no complete dump"):
        download()


def test_a_full_disk_is_noticed_before_the_download(dumps, monkeypatch):
    dumps.publish("20240101", PAGES)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5_000_000))
    with pytest.raises(ClewError, match=r"only 5\.0 MB free.*CLEW_CACHE"):
        download()
    assert dumps.downloads() == []


@pytest.mark.parametrize("faults", [[(503, {})] * 5, [(403, {})]])
def test_the_cached_dump_serves_while_the_mirror_is_down(dumps, caplog, faults):
    dumps.publish("20240101", PAGES)
    download()
    dumps.faults["/"] = faults.copy()
    assert titles(dumps) == list(PAGES)
    assert "cached dump of 2024-01-01" in caplog.text


def test_a_load_with_a_limit_is_repeated_offline(dumps, monkeypatch):
    dumps.publish("20240101", *({f"P{n}": "x"} for n in range(4)))
    assert titles(dumps, limit=2) == ["P0", "P1"]
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        monkeypatch.setenv("CLEW_DUMPS", f"http://127.0.0.1:{silent.getsockname()[1]}")
        assert titles(dumps, limit=2) == ["P0", "P1"]
        assert dumps.pauses == [1, 5]
        with pytest.raises(ClewError, match=r"Cannot download from 127\.0\.0\.1"):
            titles(dumps)


def test_a_complete_dump_stays_until_a_newer_one_is_complete(dumps):
    def cached():
        return sorted(folder.name for folder in (dumps.cache / "testwiki").iterdir())

    dumps.publish("20240101", PAGES)
    download()
    for day in ("20240201", "20240301"):
        dumps.publish(day, {day: "x"}, {"B": "x"}, {"C": "x"})
        assert titles(dumps, limit=1) == [day]
    assert cached() == ["2024-01-01", "2024-03-01"]
    dumps.faults["/"] = [(503, {})] * 20
    assert (titles(dumps), titles(dumps, limit=1)) == (list(PAGES), ["20240301"])
    dumps.faults.clear()
    download()
    assert cached() == ["2024-03-01"]


def test_a_complete_cached_dump_is_preferred_to_a_newer_one_that_broke_off(dumps):
    dumps.publish("20240101", PAGES)
    download()
    _, second = dumps.publish("20240201", {"A": "x"}, {"B": "x"})
    dumps.faults[second] = [(503, {})] * 5
    with pytest.raises(ClewError, match="503"):
        download()
    dumps.faults["/"] = [(503, {})] * 5
    assert titles(dumps) == list(PAGES)


@pytest.mark.parametrize("status", [403, 503])
@pytest.mark.parametrize("path", ["current/testwiki/", "SHA256SUMS", "p1p99.xml.bz2"])
def test_a_complete_dump_serves_though_the_exports_cannot_be_read(dumps, path, status):
    dumps.publish("20240101", PAGES)
    dumps.export("2024-06-01", {"June": "x"})
    dumps.faults[path] = [(status, {})] * 5
    assert titles(dumps) == list(PAGES)


def test_an_export_serves_though_the_dumps_are_forbidden(dumps):
    dumps.export("2024-06-01", {"June": "x"})
    dumps.faults["/testwiki/"] = [(403, {})] * 2
    assert titles(dumps) == ["June"]


def test_a_recent_dump_ends_the_search(dumps):
    dumps.publish(f"{date.today():%Y%m%d}", PAGES)
    download()
    assert [path for path, _ in dumps.requests if not path.startswith("/testwiki/")] == []


@pytest.mark.parametrize("named", ["wikimedia", "wikimedia/dumps/"])
def test_a_mirror_may_keep_dumps_and_other_side_by_side(dumps, monkeypatch, named):
    monkeypatch.setenv("CLEW_DUMPS", os.environ["CLEW_DUMPS"] + named)
    dumps.publish("20240101", PAGES)
    old = dumps.files = {f"/wikimedia/dumps{path}": file for path, file in dumps.files.items()}
    assert titles(dumps) == list(PAGES)
    dumps.files = {}
    dumps.export("2024-06-01", {"June": "x"})
    dumps.files = old | {f"/wikimedia{path}": file for path, file in dumps.files.items()}
    assert titles(dumps) == ["June"]


@pytest.mark.parametrize("variable", ["CLEW_CONTACT", "CLEW_DUMPS"])
def test_docker_compose_passes_the_settings_on_and_they_may_be_empty(variable, monkeypatch):
    compose = (Path(__file__).parents[2] / "docker-compose.yml").read_text("utf-8")
    assert f"{variable}: ${{{variable}:-}}" in compose.partition("\n  web:")[2]
    monkeypatch.setattr("clew.loaders.wiki.mirror.WIKIMEDIA", "http://127.0.0.1")
    monkeypatch.delenv("CLEW_DUMPS")
    monkeypatch.setenv(variable, "")
    assert Mirror().host == "127.0.0.1"
