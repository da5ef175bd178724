import pytest

import clew


def test_rows_are_plain_values(graph, load_pages):
    load_pages({"Kelp": "[[Otter]]", "Otter": "Furry."})
    result = graph.cypher(
        "MATCH p = (a {name: $name})-[r]->(b) RETURN a, r, p, date('2020-01-02') AS d, 0.0/0 AS x",
        {"name": "Kelp"},
    ).to_dict()
    node, link, path, date, not_a_number = result["rows"][0]
    assert result["columns"] == ["a", "r", "p", "d", "x"]
    assert node["labels"] == ["Article", "Clew", "Concept"]
    assert not any(name.startswith("_") for name in node["properties"])
    assert (link["type"], link["from"], link["to"]) == ("LINKS_TO", "w:Kelp", "w:Otter")
    assert (len(path["nodes"]), date, not_a_number) == (2, "2020-01-02", "nan")


def test_a_relationship_names_both_ends_though_its_nodes_are_not_returned(graph, load_pages):
    load_pages({"Kelp": "[[Otter]]", "Otter": "Furry."})
    for returned in ("r, 1", "r, a", "r, b", "collect({link: r})[0].link, 1"):
        [[link, _]] = graph.cypher(f"MATCH (a)-[r:LINKS_TO]->(b) RETURN {returned}").rows
        assert (link["from"], link["to"]) == ("w:Kelp", "w:Otter"), returned
    made = "MATCH (a {name: 'Otter'}) CREATE (a)-[r:SEEN_IN]->(:Note) RETURN r"
    [[link]] = graph.cypher(made, write=True).rows
    assert (link["from"], link["to"]) == ("w:Otter", None)


@pytest.mark.parametrize(
    "query",
    [
        "CREATE (:Intruder)",
        "CALL () { CREATE (:Intruder) } IN TRANSACTIONS",
        "PROFILE CREATE (:Intruder)",
        "CYPHER runtime=slotted CREATE (:Intruder)",
        "RETURN 1; CREATE (:Intruder)",
        "CREATE INDEX FOR (n:Intruder) ON n.name",
        "LOAD CSV FROM 'file:///rows.csv' AS row RETURN row",
        "RETURN COLLECT { LOAD CSV FROM 'file:///rows.csv' AS row RETURN row } AS rows",
        "RETURN CASE WHEN rand() < 2 THEN EXISTS { LOAD CSV FROM 'file:///r' AS r RETURN r } END",
        "RETURN [x IN [1] | COLLECT { CALL dbms.listConfig() YIELD name RETURN name }]",
        "RETURN {a: [x IN [1] | COUNT { LOAD CSV FROM 'file:///r' AS r RETURN r }]}",
        "CALL dbms.listConfig()",
        "CALL `dbms` . /* */ `listConfig`()",
        "CALL db.createLabel('Intruder')",
        "SHOW USERS",
        "SHOW SETTINGS",
        "SHOW TRANSACTIONS",
        "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
        "CREATE USER intruder SET PASSWORD 'long enough'",
        "SHOW DATABASES",
        "USE neo4j MATCH (n) RETURN n",
        "CYPHER 5 /* first */ PROFILE CREATE (:Intruder)",
        "RETURN [x IN [1] | COUNT { LOAD/* ' */\\u00a0\\u0043SV FROM 'file:///r' AS r RETURN r }]",
        "RETURN [x IN ['\\''] | COUNT { CALL `dbms` . listConfig () YIELD name RETURN name }]",
    ],
)
def test_without_write_a_query_only_reads(graph, run, query):
    with pytest.raises(clew.QueryError, match=r"`write`|one statement"):
        graph.cypher(query)
    assert run("MATCH (n) RETURN count(n)") == [(0,)]


@pytest.mark.parametrize(
    "query",
    [
        "CALL db.labels()",
        "CALL db.schema.visualization()",
        "SHOW INDEXES",
        "RETURN 'LOAD CSV; CREATE (n)' AS `CALL dbms.listConfig()` // DELETE",
        "MATCH (n) RETURN count(n);",
        "PROFILE MATCH (n) RETURN count(n)",
        "EXPLAIN MATCH (n) RETURN count(n)",
        "CYPHER 5 PROFILE MATCH (n) RETURN count(n)",
        "// Why is it slow?\n/* \\u00e9 */ profile CYPHER runtime=slotted MATCH (n) RETURN n",
        "CYPHER runtime=slotted PROFILE MATCH (profile) RETURN profile",
        "CYPHER 5 SHOW CONSTRAINTS",
        "CALL () { CALL db.labels() YIELD label RETURN label } RETURN label",
        "MATCH (call:Call)-[use:USE]->(show) WITH call MATCH (load {terminate: 1}) RETURN call.use",
        "RETURN [1, 2][0..size([1])], point.distance(point({x: 0, y: 0}), point({x: 1.5, y: .5}))",
    ],
)
def test_harmless_queries_run(graph, query):
    assert graph.cypher(query).columns


def test_write_reports_its_changes(graph, run):
    result = graph.cypher("UNWIND range(1, 5) AS n CREATE (:Note) RETURN n", write=True, max_rows=2)
    assert (result.changes["nodes_created"], result.truncated) == (5, True)
    assert run("MATCH (n:Note) RETURN count(n)") == [(5,)]


def test_rows_are_capped(graph):
    result = graph.cypher("UNWIND range(1, 2000000000) AS n RETURN n", max_rows=3, timeout=20)
    assert (result.rows, result.truncated) == ([[1], [2], [3]], True)
    assert not graph.cypher("UNWIND [1, 2, 3] AS n RETURN n", max_rows=3).truncated


def test_time_is_limited(graph):
    endless = "UNWIND range(1, 100000) AS a UNWIND range(1, 1000000) AS b RETURN sum(a * b % 7)"
    with pytest.raises(clew.QueryError, match=r"limit of 0\.3 seconds"):
        graph.cypher(endless, timeout=0.3)


def test_a_syntax_error_names_its_place(graph):
    with pytest.raises(clew.QueryError, match=r"\(line 1, column 11\)") as caught:
        graph.cypher("MATCH (n) RETRUN n")
    assert "EXPLAIN MATCH" not in str(caught.value)
