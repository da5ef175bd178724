"""The JSON API, through Flask's test client and a real Neo4j."""

import csv
import inspect
import io
import json
import re

import neo4j

import clew
from clew.webapp import create_app
from clew.webapp.questions import parameters_of, questions
from tools.reference import flags_of, terminal_commands

COMMANDS, QUESTIONS = terminal_commands(), questions()
PAGES = {
    "Coffee": "Coffee is served in [[France]] and [[=Sum]].",
    "France": "France drinks [[tea]].",
    "=Sum": "It adds up [[tea]].",
    "Tea": "Tea is a drink.",
}


def test_the_json_is_that_of_the_command_line(client, load_pages, cli):
    load_pages(PAGES)
    calls = {
        "chains?topic=Coffee&topic=Tea&k=1&avoid=France&directed=true": (
            "chains Coffee Tea -k 1 --avoid France --directed"
        ),
        "find?text=cof&source=w": "find cof --source w",
        "related?topic=Tea&topic=France&k=2": "related Tea France -k 2",
        "relatedness?a=Tea&b=France&method=links": "relatedness Tea France --method links",
        "sources": "sources",
    }
    for address, command in calls.items():
        assert client.get(f"/api/{address}").json == cli(*command.split(), "--json").data


def test_csv_comes_on_request_and_holds_no_formula(client, load_pages):
    load_pages(PAGES)
    named = client.get("/api/find?text==Sum&k=1&format=csv")
    accepted = client.get("/api/find?text==Sum&k=1", headers={"Accept": "text/csv"})
    assert named.mimetype == "text/csv"
    assert named.text == accepted.text
    assert [row["name"] for row in csv.DictReader(io.StringIO(named.text))] == ["'=Sum"]


def test_mistakes_have_one_shape_and_the_right_status(client, load_pages):
    load_pages(PAGES)
    ask = "chains?topic=Coffee&topic=Tea"
    mistakes = {
        "chains?topic=Cofee&topic=Tea": (404, "unknown", "Coffee"),
        "chains": (400, "input", "topic is missing"),
        "chains?topic=Tea": (400, "input", "number of topics"),
        f"{ask}&pairs=pairs.csv": (400, "input", "no parameter 'pairs'"),
        f"{ask}&k=many": (400, "input", "a whole number"),
        f"{ask}&k=1.5": (400, "input", "a whole number"),
        f"{ask}&k=1&k=2": (400, "input", "only once"),
        f"{ask}&k=101": (400, "input", "from 1 to 100"),
        f"{ask}&directed=maybe": (400, "input", "true or false"),
        f"{ask}&method=worst": (400, "input", "shortest"),
        f"{ask}&format=xml": (400, "input", "csv"),
        "cypher?query=RETURN 1&write=true": (400, "input", "no parameter 'write'"),
        "cypher?query=RETURN 1&max_rows=10001": (400, "input", "to 10,000"),
        "cypher?query=RETURN 1&timeout=31": (400, "input", "to 30"),
        "cypher?query=RETURN 1&timeout=nan": (400, "input", "a number"),
        "cypher?query=RETURN 1&parameters=[1]": (400, "input", "a JSON object"),
        "cypher?query=CREATE (n)": (400, "query", "change"),
        "nothing": (404, "not_found", "nothing at this address"),
    }
    for address, (status, kind, words) in mistakes.items():
        response = client.get(f"/api/{address}")
        error = response.json["error"]
        assert (response.status_code, error["kind"]) == (status, kind), address
        assert words in error["message"], address
    refused = client.post("/api/chains")
    assert (refused.status_code, "GET" in refused.allow) == (405, True)


def test_cypher_takes_parameters_and_says_when_rows_are_cut(client):
    question = {"query": "UNWIND $all AS n RETURN n", "parameters": '{"all": [1, 2, 3]}'}
    answer = client.get("/api/cypher", query_string={**question, "max_rows": 2}).json
    assert (answer["rows"], answer["truncated"]) == ([[1], [2]], True)


def test_a_request_can_set_every_argument_that_names_no_file_or_host_and_writes_nothing():
    for question in QUESTIONS.values():
        arguments = list(inspect.signature(question.method).parameters.values())[1:]
        harmless = {a.name for a in arguments if "Path" not in str(a.annotation)}
        offered = {option.keyword for option in parameters_of(question).values()}
        # A split is one of those in a file.
        local = {"split", "executor", "scheduler", "write", "yes"}
        assert offered == harmless - local, question.path


def test_every_command_that_only_reads_is_a_route():
    asking = {
        name.replace(" ", "/")
        for name, command in COMMANDS.items()
        if "--csv" in flags_of(command) and name not in ("correct", "refresh")
    }
    assert asking - QUESTIONS.keys() == set()


def test_the_openapi_document_describes_every_question(client):
    document = client.get("/api/openapi.json").json
    assert set(document["paths"]) == {f"/api/{command}" for command in QUESTIONS}
    references = re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(document))
    assert set(references) == set(document["components"]["schemas"])
    parameters = {p["name"]: p for p in document["paths"]["/api/chains"]["get"]["parameters"]}
    assert parameters["k"]["schema"] == {"type": "integer", "maximum": 100, "default": 5}
    assert "from" in document["components"]["schemas"]["Hop"]["properties"]


def test_health_follows_the_database(client, address, tmp_path):
    assert client.get("/health").json == {"status": "ok"}
    with neo4j.GraphDatabase.driver(address.uri, auth=(address.username, "wrong")) as driver:
        broken = create_app(clew.open(tmp_path, driver=driver)).test_client()
        assert broken.get("/health").status_code == 503
        assert broken.get("/api/sources").json["error"]["kind"] == "server"
        assert broken.get("/").status_code == 503
