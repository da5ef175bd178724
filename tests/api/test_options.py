"""An option is declared once, and every interface follows from that."""

import doctest
import inspect
import json
import re
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd
import pytest
import typer
from jinja2 import ChoiceLoader, DictLoader, FileSystemLoader
from typer.testing import CliRunner

import clew
from clew import webapp
from clew.api.demo import load_samples
from clew.api.options import COMMANDS, Names, Option, question
from clew.cli.commands import add_commands
from clew.errors import advice, naming_options
from clew.results.chains import DEFAULT_HOPS
from clew.results.concepts import ConceptList

PUBLIC = {name: f for name, f in vars(clew.Graph).items() if callable(f) and name[0] != "_"}


def test_the_graph_is_one_plain_class():
    assert clew.Graph.__mro__ == (clew.Graph, object)


@pytest.mark.parametrize("function", [*PUBLIC.values(), clew.open], ids=lambda f: f.__name__)
def test_a_docstring_has_every_parameter_and_an_example(function):
    text = inspect.getdoc(function)
    entries = re.findall(r"^    ([\w*, ]+): ", text.partition("Example:")[0], re.MULTILINE)
    described = [name.strip(" *") for entry in entries for name in entry.split(",")]
    assert sorted(described) == sorted(inspect.signature(function).parameters.keys() - {"self"})
    assert ">>> " in text.partition("\nExample:\n")[2]


def test_the_examples_run(server_environment, tmp_path, monkeypatch):
    with clew.open() as graph:
        list(load_samples(graph))
        monkeypatch.chdir(graph.home / "samples")
        runner, parser = doctest.DocTestRunner(), doctest.DocTestParser()
        for function in (*PUBLIC.values(), clew.open):
            names = {"clew": clew, "graph": graph}
            runner.run(parser.get_doctest(function.__doc__, names, function.__name__, None, 0))
    assert (runner.failures, runner.tries > len(PUBLIC)) == (0, True)


def test_help_names_the_defaults_that_the_signature_lacks():
    assert f"Default: {DEFAULT_HOPS}." in COMMANDS["chains"].options["max_hops"].help
    assert all(option.help for c in COMMANDS.values() for option in c.options.values())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 2.5}, "k must be a whole number, not 2.5"),
        ({"k": "3"}, "k must be a whole number, not '3'"),
        ({"k": None}, "k must be a whole number, not None"),
        ({"threshold": float("nan"), "method": "graph"}, "threshold must be from 0 to 1"),
        ({"via": iter("abcde")}, "The number of names in via must be from 0 to 4, not 5"),
        ({"method": "worst", "top": 3}, "There is no method 'worst'"),
    ],
)
def test_limits_are_checked_before_anything_connects(tmp_path, options, message):
    with pytest.raises(clew.InputError, match=message):
        clew.open(tmp_path / "home").chains("a", "b", **options)
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize(
    ("options", "plain"),
    [
        ({"k": np.int64(2), "max_hops": 3.0, "directed": np.False_}, {"k": 2, "max_hops": 3}),
        ({"method": np.str_("graph"), "specific": None}, {"method": "graph"}),
        ({"avoid": pd.Series(["Water", "Leaf"]), "kernel": ""}, {"avoid": ["Water", "Leaf"]}),
    ],
)
def test_values_of_other_types_become_plain_ones(graph, load_pages, options, plain):
    load_pages({"Tea": "A [[drink]].", "Drink": "Tea.", "Water": "Wet.", "Leaf": "Green."})
    report = graph.report(np.str_("Tea"), "Drink", **options)
    assert json.loads(report.answer.to_json())["topics"] == ["Tea", "Drink"]
    assert report.answer == graph.chains("Tea", "Drink", **plain)


def test_a_refusal_names_what_was_typed(graph, load_pages, cli):
    load_pages({"Tea": "A drink."})
    with pytest.raises(clew.InputError, match="does not take top"):
        graph.chains("a", "b", top=np.int64(5))
    refused = cli("relatedness", "a", "b", "--no-clean", status=2)
    assert "does not let you turn off --clean" in refused.stderr
    assert "Missing argument" in cli("related", status=2).stderr


def test_each_interface_names_an_option_its_own_way(graph, load_pages, cli):
    load_pages({"Tea": "A [[drink]].", "Drink": "It is wet."})
    with pytest.raises(clew.InputError, match="does not take skip_relations"):
        graph.chains("Tea", "Drink", method="graph", skip_relations="x")
    command = "chains Tea Drink --method graph --skip-relation x"
    assert "does not take --skip-relation." in cli(*command.split(), status=2).stderr
    client = webapp.create_app(graph).test_client()
    asked = "?topic=Tea&topic=Drink&method=graph&skip_relation=x"
    assert "does not take skip_relation." in client.get(f"/api/chains{asked}").text
    assert "does not take “Never use these relations”." in client.get(f"/{asked}").text
    assert "It needs --write." in cli("cypher", "CREATE ()", status=2).stderr
    for address in ("/cypher", "/api/cypher"):
        assert "It cannot run here." in client.get(f"{address}?query=CREATE ()").text


def test_a_users_text_is_never_taken_for_an_option(graph, load_pages):
    load_pages({"Tea": "A drink."})
    page = webapp.create_app(graph).test_client().get("/?topic=Tea&topic=x. Use --add {add}").text
    assert "No concept is named &#39;x. Use --add {add}&#39;" in page


def test_advice_is_left_out_where_an_option_is_missing():
    with naming_options(
        lambda keyword, example: f"<{keyword}{example}>" if keyword < "x" else None
    ):
        assert advice("Use {add} or {columns:id=NAME}.") == "Use <add> or <columnsid=NAME>."
        assert advice("Use {add} or {yes}.", otherwise="No.") == "No."


@pytest.fixture
def new_question(graph, monkeypatch):
    """What a new question takes: a method, and a template for its page."""

    @question("first-names", "tea")
    def first_names(
        self,
        text: str,
        *,
        most_names: Annotated[int, Option(limits=(1, 9), served_most=3)] = 2,
        sources: Names = None,
    ) -> ConceptList:
        """List the first few names.

        Args:
            text: How they start.
            most_names: How many at the most.
            sources: As for `find`.
        """
        return self.find(text, k=most_names, sources=sources)

    monkeypatch.setattr(clew.Graph, "first_names", first_names, raising=False)
    page = (
        '{% extends "layout.html" %}{% block content %}{{ form.option("most_names").help }}'
        "{% for c in answer.concepts if answer %} [{{ c.name }}]{% endfor %}{% endblock %}"
    )
    folder = FileSystemLoader(Path(webapp.__file__).parent / "templates")
    loader = ChoiceLoader([DictLoader({"questions/first-names.html": page}), folder])
    monkeypatch.setattr(webapp.Flask, "jinja_loader", loader)
    yield
    del COMMANDS["first_names"]


def test_a_new_question_reaches_every_interface(
    new_question, graph, load_pages, server_environment
):
    load_pages({"Tea": "A drink.", "Teak": "A wood.", "Team": "Some people."})
    expected = graph.first_names("tea", most_names=1, sources="w").to_dict()
    assert [concept["name"] for concept in expected["concepts"]] == ["Tea"]

    add_commands(app := typer.Typer(rich_markup_mode=None), {})
    printed = CliRunner().invoke(app, "first-names tea --most-names 1 --source w --json")
    assert json.loads(printed.stdout) == expected
    assert "Teak" in CliRunner().invoke(app, "first-names tea").stdout
    assert "How many at the most." in CliRunner().invoke(app, "first-names --help").stdout
    refused = CliRunner().invoke(app, "first-names tea --most-names 10")
    assert "--most-names must be from 1 to 9" in refused.stderr

    client = webapp.create_app(graph).test_client()
    assert client.get("/api/first-names?text=tea&most_names=1&source=w").json == expected
    assert "from 1 to 3" in client.get("/api/first-names?text=tea&most_names=4").text
    described = client.get("/api/openapi.json").json["paths"]["/api/first-names"]["get"]
    assert described["parameters"][1]["schema"] == {"type": "integer", "maximum": 3, "default": 2}
    assert "How many at the most. [Tea] [Teak]" in client.get("/first-names?text=tea").text
    assert 'href="/first-names"' in client.get("/sources").text
    assert client.get("/first-names").status_code == 200
