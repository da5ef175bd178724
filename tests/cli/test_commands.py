import csv
import io
import json
import socket

import pytest

from tests.dumps import write_dump

PAGES = {"Coffee": "Grown in [[Brazil]].", "Brazil": "=It grows [[Tea]].", "Tea": "A leaf."}


@pytest.fixture
def loaded(cli, tmp_path):
    return cli("load", "wiki", write_dump(tmp_path / "drinks.xml.bz2", PAGES))


def test_load_list_and_drop(cli, loaded):
    assert "3 added, 0 changed, 0 removed" in loaded.stdout
    assert cli("sources", "--json").data["sources"][0]["relationships"] == {"LINKS_TO": 2}
    assert "--yes" in cli("drop", "drinks", status=2).stderr
    assert "3 nodes removed" in cli("drop", "drinks", "--yes").stdout
    assert "Nothing is loaded" in cli("chains", "Tea", "Coffee", status=2).stderr


def test_chains_are_the_same_in_every_format(cli, loaded, graph):
    assert cli("chains", "Tea", "Coffee", "--json").data == graph.chains("Tea", "Coffee").to_dict()
    text = cli("chains", "Tea", "Coffee").stdout
    assert "Brazil is linked from Coffee\n      “Grown in Brazil.” (Coffee)" in text
    rows = list(csv.DictReader(io.StringIO(cli("chains", "Tea", "Coffee", "--csv").stdout)))
    assert [row["evidence"] for row in rows] == ["'=It grows Tea.", "Grown in Brazil."]
    assert list(graph.chains("Tea", "Coffee").to_pandas()["to"]) == ["Brazil", "Coffee"]


def test_no_chain_is_no_error_but_a_wrong_name_is(cli, loaded):
    assert "No chain." in cli("chains", "Tea", "Coffee", "--directed").stdout
    result = cli("chains", "Cofee", "Tea", "--json", status=2)
    assert result.data["error"]["candidates"][0]["name"] == "Coffee"
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    "content",
    [
        b"Coffee,Tea\nTea,Brazil\n",
        b"source\ttarget\tnote\r\nCoffee\tTea\ta, b\r\n\r\nTea\tBrazil\tc, d\r\n",
        b"\xef\xbb\xbfMy questions;\nDrink;Other\nCoffee; Tea\n;\nTea;Brazil",
        "Coffee,Tea\nTea,Brazil\n".encode("utf-16"),
    ],
)
def test_pairs_as_people_save_them(cli, loaded, tmp_path, content):
    (file := tmp_path / "pairs.txt").write_bytes(content)
    lines = cli("chains", "--pairs", file, "--json").stdout.splitlines()
    assert [json.loads(line)["topics"] for line in lines] == [["Coffee", "Tea"], ["Tea", "Brazil"]]


def test_one_bad_pair_does_not_stop_the_rest(cli, loaded, tmp_path):
    (file := tmp_path / "pairs.csv").write_text("Cofee,Tea\nTea,Brazil\n")
    lines = cli("chains", "--pairs", file, "--json", status=2).stdout.splitlines()
    assert ["error" in json.loads(line) for line in lines] == [True, False]
    file.write_text("Coffee,Tea\nBrazil\n")
    assert "line 2" in cli("chains", "--pairs", file, status=2).stderr


def test_cypher(cli, loaded):
    query = "MATCH (a:Article {name: $name}) RETURN a.name AS name, $n + 1 AS n"
    result = cli("cypher", query, "--param", "name=Tea", "--param", "n=1", "--json")
    assert result.data["rows"] == [["Tea", 2]]
    assert "--write" in cli("cypher", "MATCH (n) DETACH DELETE n", status=2).stderr
    assert "\x1b" not in cli("cypher", "RETURN '\\u001b[2J'", color=True).stdout


def test_a_wrong_password_is_one_line(cli, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", "not the password")
    (line,) = cli("sources", status=1).stderr.splitlines()
    assert "NEO4J_PASSWORD" in line


def test_a_wrong_address_is_one_line(cli, monkeypatch):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{silent.getsockname()[1]}"
        for scheme in ("bolt", "neo4j"):
            monkeypatch.setenv("NEO4J_URI", f"{scheme}://{host}")
            (line,) = cli("sources", status=1).stderr.splitlines()
            assert host in line
    monkeypatch.setenv("NEO4J_URI", "localhost")
    assert "bolt://" in cli("sources", status=2).stderr
