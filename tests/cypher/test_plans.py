"""Queries that every update runs must not read more as the graph grows."""

import pytest

from clew.cypher.catalog import query

NODES = 3_000


def database_hits(plan):
    return plan.get("dbHits", 0) + sum(map(database_hits, plan.get("children", ())))


@pytest.mark.parametrize("name", ["verdicts", "across_sources", "wrong_hops", "ignored"])
def test_links_and_marks_are_read_without_a_scan_of_the_concepts(driver, run, name):
    run(
        "UNWIND range(1, $nodes / 2) AS i "
        "CREATE (:Clew:Concept {key: 'a:' + i})-[:LINKS_TO]->(:Clew:Concept {key: 'b:' + i})",
        nodes=NODES,
    )
    run("MATCH (a:Clew {key: 'a:1'})-->(b) CREATE (a)-[:SAME_AS]->(b), (a)-[:WRONG_HOP]->(b)")
    run("CALL db.clearQueryCaches()")
    done = driver.execute_query(f"PROFILE {query(f'identity.{name}')}", parts=8, prefix="a:")
    assert 0 < database_hits(done.summary.profile) < NODES
