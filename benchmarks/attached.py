"""`clew attach` on graphs that plain Cypher made, against the driver, `SHORTEST 5` and a load."""

import argparse
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

import clew
from benchmarks.common import median_and_p95, print_table
from benchmarks.knowledge_graph import table
from benchmarks.scaling import DEADLINE, ask_cypher, seconds_of_each
from benchmarks.stores import clew_command, open_driver, temporary_graph
from benchmarks.wiki_generator import title
from clew.cypher.server import PrivateServer

LABELS = {"Person": 0.5, "Work": 0.3, "Company": 0.15, "Place": 0.05}
TYPES = ("KNOWS", "MADE", "MENTIONS", "OWNS", "VISITED")
BATCH = 20_000
ROUNDS, WARM_UP, QUESTIONS = 3, 20, 40

IDS = "MATCH (n) WHERE n.name IN $names RETURN n.name, elementId(n)"
FILL_CACHE = "MATCH (n)-[r]-() RETURN sum(id(r))"
SHORTEST = """
MATCH (a) WHERE elementId(a) = $a
MATCH (b) WHERE elementId(b) = $b
MATCH p = SHORTEST 5 (a)-[]-{1,5}(b)
RETURN [n IN nodes(p) | n.name]
"""


def edges_of(shape, nodes, count, rng):
    """With `hubs`, in-degrees have the exponent of about 2.2 that real networks have."""
    tails = np.sort(rng.integers(nodes, size=count))
    ranks = (nodes * rng.random(count) ** (5 if shape == "hubs" else 1)).astype(int)
    return tails, rng.permutation(nodes)[ranks]


def create_graph(session, shape, nodes, relationships):
    rng = np.random.default_rng(0)
    labels = rng.choice(len(LABELS), nodes, p=list(LABELS.values()))
    ids = np.empty(nodes, np.int64)
    for code, label in enumerate(LABELS):
        session.run(f"CREATE INDEX FOR (n:{label}) ON (n.name)").consume()
        create = (
            f"UNWIND $rows AS row CREATE (n:{label} {{id: row[0], name: row[1]}}) "
            "RETURN collect(id(n))"
        )
        own = np.flatnonzero(labels == code)
        for part in np.array_split(own, 1 + len(own) // BATCH):
            rows = [(number, title(number)) for number in part.tolist()]
            ids[part] = session.run(create, rows=rows).single()[0]
    tails, heads = edges_of(shape, nodes, relationships, rng)
    types = (labels[tails] + 2 * labels[heads] + rng.integers(2, size=len(tails))) % len(TYPES)
    for part in np.array_split(np.arange(len(tails)), 1 + len(tails) // (len(TYPES) * BATCH)):
        for code, type_ in enumerate(TYPES):
            own = part[types[part] == code]
            create = (
                "UNWIND $rows AS row MATCH (a) WHERE id(a) = row[0] MATCH (b) WHERE id(b) = row[1] "
                f"CREATE (a)-[:{type_}]->(b)"
            )
            rows = np.column_stack([ids[tails[own]], ids[heads[own]]]).tolist()
            session.run(create, rows=rows).consume()


def stream_once(driver):
    started = time.perf_counter()
    with driver.session(database="neo4j") as session:
        for _ in session.run("MATCH (n) RETURN id(n), [(n)-->(m) | id(m)]"):
            pass
    return time.perf_counter() - started


def first_answer(home, environment, pair):
    """The seconds of `clew attach` and of `clew chains`, and the most memory of either, in GB."""
    seconds, peaks = [], []
    for arguments in (["attach"], ["chains", *pair]):
        started = time.perf_counter()
        command, variables = clew_command(home, *arguments), os.environ | environment
        with subprocess.Popen(command, env=variables, stdout=subprocess.DEVNULL) as run:
            _, status, usage = os.wait4(run.pid, 0)
        assert status == 0
        seconds.append(time.perf_counter() - started)
        peaks.append(usage.ru_maxrss / 2**20)
    return *seconds, max(peaks)


def measure_first_answer(driver, home, environment, pair):
    """In several rounds, since a server that has just started has compiled none of its code."""
    rows = []
    for _ in range(ROUNDS):
        shutil.rmtree(home)
        streaming = stream_once(driver)
        attach, chains, peak = first_answer(home, environment, pair)
        row = [f"{value:.1f}" for value in (streaming, attach, chains)]
        rows.append([*row, f"{(attach + chains) / streaming:.2f}", f"{peak:.1f}"])
    print_table(["Streaming, s", "`attach`, s", "First `chains`, s", "Ratio", "Peak, GB"], rows)


def measure_warm_questions(driver, server, home, pairs):
    """`SHORTEST 5` is given the ids of the two nodes. It comes last, as it may end the server."""
    with clew.open(home, driver=driver, database="neo4j") as graph:
        seconds = {"clew `best`, with evidence": seconds_of_each(graph.chains, pairs)}
    ids = dict(driver.execute_query(IDS, names=[name for pair in pairs for name in pair]).records)
    peer = seconds["Cypher `SHORTEST 5`"] = []
    for a, b in pairs:
        peer.append(ask_cypher(driver, server, SHORTEST, ids[a], ids[b]))
        if peer[-1] == DEADLINE:
            driver.execute_query(FILL_CACHE)
    rows = [[name, *median_and_p95(own[WARM_UP:])] for name, own in seconds.items()]
    print_table(["Tool", "Median, ms", "95th percentile, ms"], rows)


def compare_with_loading():
    """Hetionet, once made by plain Cypher and attached, and once loaded from its tables."""
    vertices, edges = table("vertices.csv.gz"), table("edges.csv.gz")
    with temporary_graph() as graph:
        graph.load_network(vertices=vertices, edges=edges, name="loaded")
        graph.query("CREATE INDEX FOR (n:Entity) ON (n.id)", write=True)
        for type_, own in vertices.groupby("type"):
            create = f"UNWIND $rows AS row CREATE (n:Entity:`{type_}`) SET n = row"
            graph.query(create, {"rows": own[["id", "name"]].to_dict("records")}, write=True)
        for type_, own in edges.sample(frac=1, random_state=0).groupby("type"):
            create = (
                "UNWIND $rows AS row MATCH (a:Entity {id: row[0]}), (b:Entity {id: row[1]}) "
                f"CREATE (a)-[:`{type_}`]->(b)"
            )
            graph.query(create, {"rows": own[["source", "target"]].to_numpy().tolist()}, write=True)
        graph.attach(name="attached")
        rng = np.random.default_rng(0)
        pairs = {
            "Drug and disease": table("mechanisms.tsv").to_numpy()[:, :2],
            "Random": rng.choice(vertices.id, (200, 2), replace=False),
        }

        def chains(pair, source):
            answer = graph.chains(*pair, sources=source)
            return answer.percentile, [(chain.names, round(chain.score, 6)) for chain in answer]

        rows = [
            [name, len(own), sum(chains(p, "loaded") == chains(p, "attached") for p in own)]
            for name, own in pairs.items()
        ]
        print_table(["Pairs", "Questions", "Same chains, scores and percentile"], rows)


def measure(shape, nodes):
    server = PrivateServer(Path(tempfile.gettempdir()) / f"clew-attached-{shape}-{nodes}")
    address = server.ensure()
    environment = {"NEO4J_URI": address.uri, "NEO4J_PASSWORD": address.password}
    numbers = np.random.default_rng(1).choice(nodes, (WARM_UP + QUESTIONS, 2), replace=False)
    pairs = [(title(a), title(b)) for a, b in numbers.tolist()]
    with (
        open_driver(address, notifications_min_severity="OFF") as driver,
        tempfile.TemporaryDirectory() as home,
    ):
        with driver.session(database="neo4j") as session:
            if not session.run("MATCH (n) RETURN count(n)").single()[0]:
                create_graph(session, shape, nodes, 10 * nodes)
        measure_first_answer(driver, home, environment, pairs[0])
        measure_warm_questions(driver, server, home, pairs)
    server.stop()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graph", choices=("hubs", "uniform", "hetionet"))
    parser.add_argument("--nodes", type=int, default=1_000_000)
    arguments = parser.parse_args()
    if arguments.graph == "hetionet":
        compare_with_loading()
    else:
        measure(arguments.graph, arguments.nodes)
