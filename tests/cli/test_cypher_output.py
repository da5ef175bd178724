"""What `clew cypher` prints for people."""

import pytest

LONG = "word " * 100


@pytest.fixture(autouse=True)
def _graph(run):
    run(
        "CREATE (:Clew:Drink {name: 'Tea', key: 'w:Tea', text: $text})-[:WITH]->({name: 'Milk'})"
        "<-[:NAMES]-(:Note {text: $text})",
        text=LONG,
    )


@pytest.mark.parametrize(
    ("returned", "shown"),
    [
        ("a", "(:Drink Tea)"),
        ("r", "(w:Tea)-[:WITH]->()"),
        ("p", f"(Tea)-[:WITH]->(Milk)<-[:NAMES]-({LONG[:60]}…)"),
        ("{all: [a, b]}", '{"all": ["(:Drink Tea)", "(Milk)"]}'),
        ("a.text", LONG.strip()),
    ],
    ids=["node", "relationship", "path", "nested", "property"],
)
def test_only_the_table_shortens_nodes_and_paths(cli, returned, shown):
    query = f"MATCH p = (a:Drink)-[r]->(b)<--() RETURN {returned} AS value"
    assert cli("cypher", query).stdout.splitlines() == ["value", shown]
    for option in ("--json", "--csv"):
        assert (LONG in cli("cypher", query, option).stdout) == (returned != "r")


def test_one_of_a_thing_is_in_the_singular(cli):
    changes = cli("cypher", "--write", "CREATE (:Cup {size: 1})").stdout.splitlines()
    assert sorted(changes) == ["1 label added", "1 node created", "1 property set"]
    assert cli("cypher", "--write", "MATCH (n) DETACH DELETE n").stdout.count("4 nodes deleted")
    assert "after 1 row." in cli("cypher", "UNWIND [1, 2] AS n RETURN n", "--max-rows", 1).stderr
