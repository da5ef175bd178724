"""The demo's samples through saved queries, notebooks, reports and MCP."""

import asyncio
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from lxml import html
from mcp import Client, StdioServerParameters

from clew.api import demo
from clew.errors import QueryError


@pytest.fixture
def driver(samples, shared_driver):
    """Keeps the samples in the database, for `cli` and `run` too."""
    return shared_driver


def test_the_samples_survive_a_reinstall(samples, tmp_path, monkeypatch):
    monkeypatch.setattr(demo, "_FOLDER", shutil.copytree(demo._FOLDER, tmp_path / "elsewhere"))
    assert {(r.added, r.changed, r.removed) for r in demo.load_samples(samples)} == {(0, 0, 0)}


def test_every_saved_query_finds_something(cli):
    saved = cli("cypher", "--list", "--json").data["queries"]
    assert len(saved) >= 12
    for query in saved:
        assert cli("cypher", "--saved", query["name"], "--json").data["rows"], query["name"]
    assert "Alan Turing" in cli("cypher", "--saved", "search", "--param", "text=turing").stdout
    assert "Choose from sources" in cli("cypher", "--saved", "nothing", status=2).stderr


def test_query_returns_all_rows_or_none(samples):
    with pytest.raises(QueryError, match="over 2 rows"):
        samples.query("UNWIND [1, 2, 3] AS n RETURN n", max_rows=2)


def test_a_notebook_shows_answers_with_their_text_escaped(samples):
    answer = samples.chains("Coffee", "French Revolution", k=3, sources="sample")
    shown = html.fromstring(answer._repr_html_())
    boxes = {" ".join(box.text_content().split()) for box in shown.xpath("//svg/g")}
    assert boxes == {name for chain in answer.chains for name in chain.names}
    table = html.fromstring(samples.cypher("RETURN '<b>' AS `<i>`, 1 / 3.0 AS n")._repr_html_())
    assert table.xpath("//th/text() | //td/text()") == ["<i>", "n", "<b>", "0.3333"]
    assert "Caffeine" in samples.related("Coffee")._repr_html_()


def test_a_report_holds_the_evidence_the_options_and_the_dates(cli, samples, tmp_path):
    question = ("chains", "Coffee", "Voltaire", "--avoid", "Paris", "--source", "sample")
    answer = cli(*question, "--html", tmp_path / "report.html", "--json").data
    report = html.parse(tmp_path / "report.html").getroot()
    evidence = [e for chain in answer["chains"] for hop in chain["hops"] for e in hop["evidence"]]
    for item, quotation in zip(evidence, report.xpath("//blockquote"), strict=True):
        assert quotation.text_content().startswith(item["text"])
        reference = report.get_element_by_id(quotation.find("a").get("href")[1:])
        assert reference.text_content().startswith(item["origin"])
    rows = {row[0].text: row[-1].text_content() for row in report.xpath("//tr")}
    loaded = next(source.loaded for source in samples.sources().sources if source.name == "sample")
    [settings] = report.find_class("settings")
    assert {"Avoid: Paris", "At most this many hops: 5"} <= {*settings.text_content().split(". ")}
    assert rows["sample"].startswith(loaded.date().isoformat())
    assert "letters" not in rows
    assert "Cannot write" in cli(*question, "--html", tmp_path / "no" / "r.html", status=2).stderr


def test_an_agent_asks_over_mcp(samples, server_environment):
    calls = [
        ("find", {"text": "tambora", "k": 1}),
        ("chains", {"a": "Coffee", "b": "French Revolution", "k": 1}),
        ("between", {"a": "Tobias Quill", "b": "Nora Blythe", "k": 1}),
        ("related", {"topics": ["Mount Tambora"], "k": 3}),
        ("overview", {"source": "people", "k": 1}),
        ("ask", {"question": "What does the planter who sold quinine grow?"}),
        ("chains", {"a": "Cofee", "b": "Silk"}),
    ]
    arguments = ["-m", "clew", "mcp", "--home", str(samples.home)]
    server = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))

    async def talk():
        async with Client(server) as client:
            tools = (await client.list_tools()).tools
            return tools, [await client.call_tool(*call) for call in calls]

    # Playwright may hold this thread's event loop.
    with ThreadPoolExecutor(1) as thread:
        tools, results = thread.submit(asyncio.run, talk()).result()
    assert {t.name: t.annotations.read_only_hint for t in tools} == dict.fromkeys(dict(calls), True)
    assert [result.is_error for result in results] == [False] * 6 + [True]
    found, chains, between, related, overview, asked, unknown = (r.content[0].text for r in results)
    assert found == "Mount Tambora | Article | sample:Mount Tambora"
    [chain] = samples.chains("Coffee", "French Revolution", k=1).chains
    assert all(hop.evidence[0].text in chains for hop in chain.hops)
    assert (
        between.splitlines()[0] == samples.between("Tobias Quill", "Nora Blythe").concepts[0].name
    )
    nearest = samples.related("Mount Tambora", k=3).concepts
    assert [line.split(" | ")[2] for line in related.splitlines()] == [c.key for c in nearest]
    (people,) = samples.overview("people").sources
    assert f"  People: {people.main[0].concepts[0].name}" in overview.splitlines()
    assert "»Willem Roos grows coffee on Java and has begun to plant cinchona.«" in asked
    assert "Did you mean: Coffee" in unknown
