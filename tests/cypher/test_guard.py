"""Read-only queries on a server that has a plug-in, and two versions of Cypher."""

import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import neo4j
import pytest

import clew
from clew.cypher.guard import tokens_of
from clew.cypher.server import PrivateServer
from clew.cypher.server.jars import ensure_jars


def hidden(call):
    """Where no plan shows it."""
    return f"RETURN [x IN [1] | COLLECT {{ {call} YIELD value RETURN value }}]"


@pytest.fixture(scope="module")
def plugged(tmp_path_factory):
    if not shutil.which("javac"):
        report = pytest.fail if os.environ.get("CI") else pytest.skip
        report("The mock plug-in needs javac 17 or later on PATH.")
    home, classes = tmp_path_factory.mktemp("plugged"), tmp_path_factory.mktemp("classes")
    options = ["-proc:none", "--release", "17", "-cp", ensure_jars() / "*", "-d", classes]
    subprocess.run(["javac", *options, Path(__file__).with_name("Mock.java")], check=True)
    server = PrivateServer(home, {"internal.dbms.cypher.enable_experimental_versions": "true"})
    (plugins := server.files.folder / "plugins").mkdir(parents=True)
    with zipfile.ZipFile(plugins / "mock.jar", "w") as jar:
        for file in classes.iterdir():
            jar.write(file, file.name)
    address = server.ensure()
    auth = (address.username, address.password)
    with neo4j.GraphDatabase.driver(address.uri, auth=auth) as driver:
        yield clew.open(home, driver=driver)
    server.stop()


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("RETURN mock.f()", "function mock.f"),
        ("RETURN date.mock()", "function date.mock"),
        ("RETURN `mock` /* ' */ . // \"\n `f` ()", "function mock.f"),
        ("RETURN 1 AS a //\\u000a, mock\\u002ef()", "function mock.f"),
        ("RETURN '\\\\', 'a\\u0027, mock.f() //'", "function mock.f"),
        ("RETURN [1, 2][0..mock.f()]", "function mock.f"),
        ("SHOW INDEXES YIELD name RETURN mock.f()", "function mock.f"),
        ("CYPHER 25 RETURN mock.f25()", "function mock.f25"),
        ("PROFILE CYPHER runtime=slotted CYPHER 25 RETURN mock.f25()", "function mock.f25"),
        ("CALL mock.p", "procedure mock.p"),
        ("CALL bare", "procedure bare"),
        (hidden("CALL mock.p()"), "procedure mock.p"),
        (hidden("OPTIONAL \\u0063all\u00a0`bare`()"), "procedure bare"),
        (f"WITH 1 AS call, 2 AS show {hidden('CALL bare()')}, call, show", "procedure bare"),
        (f"CYPHER 25 {hidden('CALL mock.p25()')}", "procedure mock.p25"),
    ],
)
def test_a_plug_in_runs_only_with_write(plugged, query, name):
    def calls():
        return plugged.cypher("RETURN mock.calls()", write=True).rows[0][0]

    before = calls()
    with pytest.raises(clew.QueryError, match=f"The {name} .*needs `write`"):
        plugged.cypher(query)
    assert calls() == before
    plugged.cypher(query, write=True)
    assert calls() > before


@pytest.mark.parametrize("version", ["", "CYPHER 5", "CYPHER 25"])
def test_built_in_functions_run_in_every_version(plugged, version):
    query = "RETURN Date.Truncate('year', date('2020-05-06')), 'mock.f()' // mock.f()"
    assert plugged.cypher(f"{version} {query}").rows == [["2020-01-01", "mock.f()"]]


def test_the_braces_of_an_interpolated_string_hold_code():
    query = r"""s'text \{ "{ a + S"it's { {b: '}'}.b }" } // {c}' + d"""
    words = [token.text for token in tokens_of(query) if token.kind == "word"]
    assert words == ["a", "b", "b", "c", "d"]


def test_a_token_knows_its_offsets_before_escapes_were_replaced():
    query = r"'\u0041\\u0041' \u0043ALL\u0020x"
    written = [query[token.start : token.end] for token in tokens_of(query)]
    assert written == [r"'\u0041\\u0041'", r"\u0043ALL", "x"]
