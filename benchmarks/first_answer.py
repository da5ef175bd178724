"""Whole commands: from files to the first chain, a repeated question, and the demo.

python -m benchmarks.first_answer [wikis] [questions] [network] [demo]
"""

import argparse
import os
import subprocess
import sys
import time
from statistics import median

import clew
from benchmarks.common import data_file, print_table
from benchmarks.stores import clew_command, open_driver, temporary_home
from clew.cypher.server import PrivateServer

TOPICS = {
    "schools": ("Coffee", "French Revolution"),
    "bands-and-comics": ("Metallica", "Nirvana (band)"),
}
ROUNDS, QUESTION_ROUNDS = 3, 9
IMPORTS = "import neo4j, numpy, numba"
LOAD_CSV = (
    "CREATE CONSTRAINT IF NOT EXISTS FOR (n:Row) REQUIRE n.id IS UNIQUE",
    """LOAD CSV WITH HEADERS FROM 'file:///vertices.csv.gz' AS row
    CALL (row) { CREATE (:Row:$(row.type) {id: row.id, name: row.name}) }
    IN TRANSACTIONS OF 10000 ROWS""",
    """LOAD CSV WITH HEADERS FROM 'file:///edges.csv.gz' AS row
    CALL (row) {
      MATCH (a:Row {id: row.source}), (b:Row {id: row.target})
      CREATE (a)-[:$(row.type)]->(b)
    } IN TRANSACTIONS OF 10000 ROWS""",
)
EMPTY = (
    "MATCH ()-[r]->() CALL (r) { DELETE r } IN TRANSACTIONS",
    "MATCH (n) CALL (n) { DELETE n } IN TRANSACTIONS",
)


def run_timed(*commands, **variables):
    started, quiet = time.perf_counter(), subprocess.DEVNULL
    for command in commands:
        subprocess.run(command, check=True, stdout=quiet, stderr=quiet, env=os.environ | variables)
    return time.perf_counter() - started


def compared(times):
    """Of pairs of ours and theirs: the medians, and their ratio."""
    mine, peer = map(median, zip(*times, strict=True))
    return [f"{mine:.2f}", f"{peer:.2f}", f"{mine / peer:.1f}"]


def dump_of(name):
    return data_file(f"wikipedia/{name}-multistream.xml.bz2")


def wikis(home):
    for name, topics in TOPICS.items():
        load = clew_command(home, "load", "wiki", dump_of(name))
        ask, times = clew_command(home, "chains", *topics), []
        for _ in range(1 + ROUNDS):
            times.append((run_timed(load, ask), run_timed(["bzcat", dump_of(name)])))
            run_timed(clew_command(home, "drop", name, "--yes"))
        yield [f"`{name}`: load, then chains", "`bzcat`", *compared(times[1:])]


def questions(home):
    run_timed(clew_command(home, "load", "wiki", dump_of("schools")))
    tables = (data_file(f"networks/imdb/{name}.csv") for name in ("vertices", "edges"))
    run_timed(clew_command(home, "load", "network", *tables, "--name", "imdb", "--no-align"))
    for words in (
        ["chains", *TOPICS["schools"], "--source", "schools"],
        ["ask", "Where was the author of Oliver Twist born?", "--source", "schools"],
        ["related", "Coffee", "--source", "schools"],
        ["find", "metal"],
        ["classify", "imdb"],
    ):
        command, imports = clew_command(home, *words), [sys.executable, "-c", IMPORTS]
        times = [(run_timed(command), run_timed(imports)) for _ in range(1 + QUESTION_ROUNDS)]
        yield [f"`clew {words[0]}`, again", f"`{IMPORTS}`", *compared(times[1:])]


def network(home):
    folder = data_file("networks/hetionet")
    tables = folder / "vertices.csv.gz", folder / "edges.csv.gz"
    settings = {"server.directories.import": str(folder)}
    settings["dbms.security.allow_csv_import_from_file_urls"] = "true"
    driver, times = open_driver(PrivateServer(home, settings).ensure()), []
    with driver, driver.session() as session, clew.open(home, private=True) as graph:

        def timed(queries):
            started = time.perf_counter()
            for text in queries:
                session.run(text).consume()
            return time.perf_counter() - started

        for _ in range(1 + ROUNDS):
            ours = run_timed(clew_command(home, "load", "network", *tables, "--name", "hetionet"))
            graph.drop("hetionet")
            times.append((ours, timed(LOAD_CSV)))
            timed(EMPTY)
    yield ["`hetionet`: load", "`LOAD CSV` with an index", *compared(times[1:])]


def demo(home):
    """Each time with a new server, and with no kernel compiled."""
    times = []
    for number in range(ROUNDS):
        own = home / str(number)
        command = clew_command(own, "demo", "--no-serve")
        times.append(run_timed(command, NUMBA_CACHE_DIR=str(home / f"kernels{number}")))
        PrivateServer(own).stop()
    yield ["`clew demo`, with only the jars cached", "", f"{median(times):.1f}", "", ""]


def main():
    parts = {part.__name__: part for part in (wikis, questions, network, demo)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    rows = []
    for name in parser.parse_args().parts:
        with temporary_home() as home:
            rows += parts[name](home)
    print_table(["Whole processes", "Against", "clew, s", "That, s", "Ratio"], rows)


if __name__ == "__main__":
    main()
