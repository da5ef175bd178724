"""One new chain question on a warm process, against Cypher's SHORTEST and scipy's yen."""

import time

import neo4j
import numpy as np
from scipy.sparse.csgraph import yen

from benchmarks.common import median_and_p95, print_table
from benchmarks.stores import link_matrix, open_driver, open_with_wiki
from clew.cypher.server import PrivateServer

WARM_UP, QUESTIONS = 300, 400

SHORTEST = """
MATCH (a:Clew {key: $a}), (b:Clew {key: $b})
MATCH p = SHORTEST 5 (a)-[:LINKS_TO]-%s{1,5}(b)
RETURN [n IN nodes(p) | n.name]
"""


def contenders(graph, session, titles, links, directed):
    """Each takes the numbers of two titles."""
    shortest = SHORTEST % (">" if directed else "")

    def cypher(a, b):
        list(session.run(shortest, a=f"schools:{titles[a]}", b=f"schools:{titles[b]}"))

    return {
        "clew `best`, with evidence": lambda a, b: graph.chains(
            titles[a], titles[b], directed=directed, sources="schools"
        ),
        "Cypher `SHORTEST 5`": cypher,
        "scipy `yen`": lambda a, b: yen(links, a, b, 5, directed=directed),
    }


def time_in_turns(asks, pairs):
    """Every contender answers each pair in turn, so that noise falls on all alike."""
    seconds = {name: [] for name in asks}
    for a, b in pairs:
        for name, ask in asks.items():
            started = time.perf_counter()
            ask(a, b)
            seconds[name].append(time.perf_counter() - started)
    return seconds


def main():
    with open_with_wiki() as graph, open_driver(PrivateServer(graph.home).ensure()) as driver:
        titles, links = link_matrix(graph)
        rng = np.random.default_rng(0)
        pairs = [rng.choice(len(titles), 2, replace=False) for _ in range(WARM_UP + QUESTIONS)]
        rows = []
        with driver.session(database="neo4j", default_access_mode=neo4j.READ_ACCESS) as session:
            for directed in (False, True):
                seconds = time_in_turns(contenders(graph, session, titles, links, directed), pairs)
                way = "along links" if directed else "either way"
                rows += [[way, name, *median_and_p95(s[WARM_UP:])] for name, s in seconds.items()]
    print_table(["Hops", "Tool", "Median, ms", "95th percentile, ms"], rows)


if __name__ == "__main__":
    main()
