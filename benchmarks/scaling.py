"""Time, memory and disk for a generated wiki, and its chain questions against the peers."""

import argparse
import multiprocessing
import shutil
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import neo4j
import numpy as np
import psutil
from scipy import sparse
from scipy.sparse.csgraph import yen

import clew
from benchmarks.chain_speed import SHORTEST
from benchmarks.common import median_and_p95, print_table, seconds_of
from benchmarks.stores import clew_command, open_driver
from benchmarks.wiki_generator import write_wiki
from clew.analytics.chains import cut
from clew.cypher.server import PrivateServer

DEADLINE = 8
QUESTIONS, PEER_QUESTIONS, CUT_QUESTIONS = 100, 6, 200


def memory_in_use(loader, home):
    """Bytes that cannot be given back, so not mapped files: of clew's processes, and of Neo4j's."""
    own = java = 0
    with suppress(psutil.Error):
        processes = {loader, *loader.children(recursive=True)}
        if server := PrivateServer(home).status().pid:
            processes.add(psutil.Process(server))
        for process in processes:
            info = process.memory_info()
            size = info.rss - getattr(info, "shared", 0)
            if process.name().startswith("java"):
                java += size
            else:
                own += size
    return own, java


def gigabytes(folder):
    return f"{sum(file.stat().st_size for file in folder.rglob('*')) / 1e9:.2f}"


class Effort(NamedTuple):
    seconds: float
    gigabytes: float
    """The peak of clew and Neo4j together."""
    own_gigabytes: float
    """The peak of clew alone."""
    cores: float
    """How many of the machine's were busy, on average."""


def measured_load(home, *arguments):
    PrivateServer(home).ensure()
    started, samples, _ = time.perf_counter(), [], psutil.cpu_percent()
    loader = psutil.Popen(clew_command(home, "load", *arguments), stdout=subprocess.DEVNULL)
    while loader.poll() is None:
        samples.append(memory_in_use(loader, home))
        time.sleep(0.5)
    assert loader.returncode == 0
    cores = psutil.cpu_percent() / 100 * psutil.cpu_count()
    peak, own_peak = max(map(sum, samples)), max(own for own, _ in samples)
    return Effort(time.perf_counter() - started, peak / 1e9, own_peak / 1e9, cores)


def measure_load(home, dump):
    took = measured_load(home, "wiki", dump, "--name", "generated")
    cells = [f"{dump.stat().st_size / 1e9:.2f}", f"{took.seconds:.0f}", f"{took.gigabytes:.1f}"]
    cells += [f"{took.own_gigabytes:.2f}", gigabytes(home / "neo4j"), gigabytes(home / "indexes")]
    memory, disk = ["Memory, GB", "clew alone, GB"], ["Neo4j on disk, GB", "Indexes, GB"]
    print_table(["Dump, GB", "Load, s", *memory, *disk], [cells])


def seconds_of_each(ask, pairs):
    return [seconds_of(ask, *pair) for pair in pairs]


def ask_cypher(driver, server, text, a, b):
    """Its seconds. Neo4j may miss its time limit by minutes, and is then killed."""

    def ask():
        with driver.session(database="neo4j") as session:
            list(session.run(neo4j.Query(text, timeout=DEADLINE), a=a, b=b))

    with ThreadPoolExecutor(1) as pool:
        started = time.perf_counter()
        is_late = wait([pool.submit(ask)], DEADLINE + 1).not_done
        seconds = min(time.perf_counter() - started, DEADLINE)
        if is_late:
            psutil.Process(server.status().pid).kill()
    server.ensure()
    return seconds


def ask_yen(links, a, b):
    """In a forked process, which alone can be stopped at the deadline."""
    child = multiprocessing.get_context("fork").Process(target=yen, args=(links, a, b, 5))
    child.start()
    child.join(DEADLINE)
    child.kill()


def measure_questions(graph, structure, with_peers):
    keys, rng = structure.concepts.keys, np.random.default_rng(0)
    articles = np.flatnonzero(~structure.concepts.is_auxiliary)
    hubs = np.argsort(-structure.degrees)[:100]
    tails, heads = structure.pairs("LINKS_TO")
    links = sparse.csr_array((np.ones(len(tails)), (tails, heads)), (len(keys),) * 2)
    links = (links + links.T).sign()
    rows = []

    def ask(a, b):
        graph.chains(keys[a], keys[b])

    seconds_of_each(ask, rng.choice(articles, (QUESTIONS, 2)))
    pairs = {
        label: [rng.choice(pool, 2, replace=False) for _ in range(QUESTIONS)]
        for label, pool in (("random", articles), ("hubs", hubs))
    }
    for label, asked in pairs.items():
        seconds = seconds_of_each(ask, asked)
        rows.append([label, "clew `best`, with evidence", len(asked), *median_and_p95(seconds)])
    names = structure.concepts.names
    for name, other in {
        "`find`": lambda a, b: graph.find(names[a][:6]),
        "`related`": lambda a, b: graph.related(keys[a]),
    }.items():
        seconds = seconds_of_each(other, rng.choice(articles, (21, 2)))[1:]
        rows.append(["random", f"clew {name}", len(seconds), *median_and_p95(seconds)])
    for label, asked in pairs.items() if with_peers else ():
        few, server = asked[:PEER_QUESTIONS], PrivateServer(graph.home)
        with open_driver(server.ensure()) as driver:
            cypher = [ask_cypher(driver, server, SHORTEST % "", keys[a], keys[b]) for a, b in few]
        rows.append([label, "Cypher `SHORTEST 5`", len(few), *median_and_p95(cypher)])
        seconds = seconds_of_each(lambda a, b: ask_yen(links, a, b), few[:2])
        rows.append([label, "scipy `yen`", len(seconds), *median_and_p95(seconds)])
    print_table(["Pairs", "Tool", "Questions", "Median, ms", "95th percentile, ms"], rows)


def measure_cut(graph, structure):
    articles = np.flatnonzero(~structure.concepts.is_auxiliary)
    pairs = np.random.default_rng(1).choice(articles, (CUT_QUESTIONS, 2))
    keys, rows, usual = structure.concepts.keys, [], cut.CUT_FROM
    for directed in (False, True):
        answers = []
        # Another k makes it a new question, so that no answer comes from the cache.
        for cut.CUT_FROM, k in ((0, 1), (np.inf, 2)):
            asked = (graph.chains(keys[a], keys[b], k=k, directed=directed) for a, b in pairs)
            answers.append([[chain.names for chain in answer.chains[:1]] for answer in asked])
        same = sum(part == whole for part, whole in zip(*answers, strict=True))
        lost = sum(bool(whole) and not part for part, whole in zip(*answers, strict=True))
        rows.append(["along links" if directed else "either way", len(pairs), same, lost])
    cut.CUT_FROM = usual
    print_table(["Hops", "Pairs", "Same best chain", "No chain though there is one"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("articles", type=int)
    parser.add_argument("--folder", type=Path, help="keep the dump and the home here")
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--cut", action="store_true", help="compare with the uncut search")
    arguments = parser.parse_args()
    folder = arguments.folder or Path(tempfile.mkdtemp())
    folder.mkdir(parents=True, exist_ok=True)
    dump, home = folder / "generated.xml", folder / "home"
    try:
        if not dump.exists():
            write_wiki(dump, arguments.articles)
        if not (home / "indexes").exists():
            measure_load(home, dump)
        with clew.open(home, private=True) as graph:
            structure = graph.index(graph.sources().sources[0].name).structure
            measure_questions(graph, structure, not arguments.no_peers)
            if arguments.cut:
                measure_cut(graph, structure)
    finally:
        subprocess.run(clew_command(home, "db", "stop"), check=False)
        if not arguments.folder:
            shutil.rmtree(folder)


if __name__ == "__main__":
    main()
