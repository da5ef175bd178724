"""Kills, a damaged index, two loads at once and a full disk, with a check after each.

python -m benchmarks.faults [--kills 50] [--small-disk FOLDER]
"""

import argparse
import hashlib
import random
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from contextlib import suppress
from itertools import cycle, takewhile
from pathlib import Path

import psutil

import clew
from benchmarks.common import print_table
from benchmarks.stores import clew_command
from benchmarks.wiki_generator import title, write_wiki
from clew.cypher.server import PrivateServer

ARTICLES = 1_200
OTHER = "".join(f"<urn:demo:{n}> <urn:demo:next> <urn:demo:{n + 1}> .\n" for n in range(50))
ADDITIONS = """
MATCH (a:Clew {key: $a}), (b:Clew {key: $b}), (o:Clew {key: 'other:urn:demo:0'})
SET a.note = 'mine'
CREATE (o)-[:MY_LINK]->(b), (:Mine {n: 1})-[:MY_LINK]->(o)
"""
OTHERS_AND_ADDITIONS = """
MATCH (n) WHERE n.source = 'other' OR n:Mine OR n.note IS NOT NULL
RETURN n.key, n.note, CASE WHEN n.source <> 'wiki' THEN [(n)-[r]->(m) | type(r) + m.key] END,
       [(n)-[:MY_LINK]->(m) | m.key]
"""
EVERYTHING = """
WITH ['loaded', '_revision', '_shape', '_shapes', '_lineage', '_from'] AS varying
MATCH (n) WHERE NOT n:Store
RETURN labels(n), [k IN keys(n) WHERE NOT k IN varying | [k, n[k]]],
       [(n)-[r]->(m) | [type(r), m.key, [k IN keys(r) WHERE NOT k IN varying | [k, r[k]]]]]
"""
STORED = "MATCH (:Concept {key: $a})-[r]-(:Concept {key: $b}) WHERE r._retired IS NULL RETURN 1"


def unordered(value):
    return sorted(map(repr, map(unordered, value))) if isinstance(value, list | tuple) else value


class Trial:
    """A home that goes round and round: load, reload, index, drop."""

    def __init__(self, folder, home, seed):
        self.home, self.random = home, random.Random(seed)
        self.graph = clew.open(home, private=True)
        first, second = folder / "first.xml", folder / "second.xml"
        write_wiki(first, ARTICLES)
        write_wiki(second, ARTICLES * 5 // 6, seed=1)
        self.steps = {
            "load": ("load", "wiki", first, "--name", "wiki"),
            "reload": ("load", "wiki", second, "--name", "wiki", "--replace"),
            "index": ("refresh",),
            "drop": ("drop", "wiki", "--yes"),
        }
        (folder / "other.nt").write_text(OTHER)
        self.graph.load_rdf(folder / "other.nt")
        self.finish("load")
        ends = {"a": f"wiki:{title(1)}", "b": f"wiki:{title(ARTICLES - 1)}"}
        assert self.graph.cypher(ADDITIONS + "RETURN 1", ends, write=True).rows
        self.finish("drop")
        self.untouched = self.digest(OTHERS_AND_ADDITIONS)
        self.seconds, self.clean = {}, {}
        for step in self.steps:
            started = time.monotonic()
            self.finish(step)
            self.seconds[step], self.clean[step] = time.monotonic() - started, self.whole_graph()

    def start(self, step):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
        return psutil.Popen(clew_command(self.home, *self.steps[step]), **quiet)

    def finish(self, step):
        process = self.start(step)
        said = process.communicate()[1]
        assert process.returncode == 0 or (step == "drop" and "no source named" in said), said

    def digest(self, query):
        rows = self.graph.cypher(query, max_rows=10**6, timeout=300).rows
        return hashlib.sha256(repr(unordered(rows)).encode()).hexdigest()

    def whole_graph(self):
        return self.digest(EVERYTHING)

    def check_answers(self):
        """Returns how many hops were checked."""
        hops = 0
        for _ in range(5):
            pair = [title(self.random.randrange(ARTICLES * 5 // 6)) for _ in range(2)]
            # The source may be left out or half gone, and then its names are unknown.
            with suppress(clew.InputError), clew.open(self.home, private=True) as graph:
                for chain in graph.chains(*pair).chains:
                    for a, b in zip(chain.concepts, chain.concepts[1:], strict=False):
                        assert graph.cypher(STORED, {"a": a.key, "b": b.key}).rows, (a, b)
                        hops += 1
        return hops

    def recover(self, step):
        assert self.digest(OTHERS_AND_ADDITIONS) == self.untouched, "other data changed"
        hops = self.check_answers()
        self.finish(step)
        assert self.whole_graph() == self.clean[step], "the graph differs from a clean run's"
        return hops + self.check_answers()

    def kill(self, step, victim):
        process = self.start(step)
        # Until its imports are done, a command has touched nothing.
        time.sleep(self.random.uniform(0.2, 0.9) * self.seconds[step])
        was_running = process.poll() is None
        self.seconds[step] *= 1 if was_running else 0.8
        with suppress(psutil.NoSuchProcess):
            server = PrivateServer(self.home).status().pid
            (process if victim == "clew" else psutil.Process(server)).kill()
        assert "Traceback" not in process.communicate()[1]
        return was_running

    def damage_indexes(self):
        for path in (self.home / "indexes").rglob("*.npy"):
            data = bytearray(path.read_bytes())
            data[-len(data) // 4 :] = self.random.randbytes(len(data[-len(data) // 4 :]))
            path.write_bytes(data)

    def race(self, step):
        for process in [self.start(step), self.start(step)]:
            said = process.communicate()[1]
            assert process.returncode == 0, said

    def fill_disk(self, step):
        """The disk fills as the command begins to write, and stays full until it ends."""
        process, filler = self.start(step), self.home / "filler"
        next(
            line for line in process.stderr if line.startswith(("Writing", "Removing", "Indexing"))
        )
        process.suspend()
        with suppress(OSError), filler.open("wb", buffering=0) as file:
            while file.write(bytes(1 << 20)):
                pass
        process.resume()
        said = process.communicate()[1]
        filler.unlink()
        print(f"  {step} on a full disk: {said.strip().splitlines()[-1:]}")
        assert "Traceback" not in said
        return process.returncode != 0


def run(trial, kills, fills):
    tries, hits, hops = Counter(), Counter(), Counter()

    def count(fault, step, has_hit):
        print(fault, step, flush=True)
        tries[fault] += 1
        hits[fault] += has_hit
        hops[fault] += trial.recover(step)

    steps = list(trial.steps)
    for step in takewhile(lambda _: hits.total() < kills, cycle(steps)):
        victim = trial.random.choice(["clew", "clew", "Neo4j"])
        count(f"{victim} killed", step, trial.kill(step, victim))
    trial.finish("drop")
    trial.race("load")
    count("Two loads at once", "load", True)
    trial.damage_indexes()
    count("Every index damaged", "load", True)
    trial.finish("drop")
    for step in steps * fills:
        count("Disk filled", step, trial.fill_disk(step))
    rows = [[fault, tries[fault], hits[fault], hops[fault]] for fault in sorted(tries)]
    print_table(["Fault", "Times", "In mid-command", "Hops checked"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--small-disk", type=Path, help="a file system of 1 GB that may be filled")
    arguments = parser.parse_args()
    if arguments.small_disk and shutil.disk_usage(arguments.small_disk).total > 4e9:
        raise SystemExit("That file system has over 4 GB. Name one that is made to be filled.")
    with tempfile.TemporaryDirectory() as folder:
        home = Path(tempfile.mkdtemp(dir=arguments.small_disk))
        try:
            trial = Trial(Path(folder), home, arguments.seed)
            run(trial, arguments.kills, 2 if arguments.small_disk else 0)
        finally:
            PrivateServer(home).stop()
            shutil.rmtree(home)


if __name__ == "__main__":
    main()
