"""Batch jobs give the same results wherever they run."""

import os
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import permutations

import pytest

import clew
from clew import parallel
from clew.loaders.wiki import loader
from clew.loaders.wiki.loader import WikiLoader
from clew.parallel import Workers
from clew.questions import batch
from clew.reading import Reading
from tests.clusters import running_cluster
from tests.documents import REPORTS, write_folder
from tests.dumps import write_dump

NAMES = ["Tea", "Coffee", "Milk", "Sugar", "Cocoa", "Honey", "Lemon"]
PAGES = {
    name: f"{name} goes with [[{NAMES[n - 1]}]] and [[{NAMES[n - 3]}]]."
    for n, name in enumerate(NAMES)
}
PAIRS = list(permutations(NAMES, 2))
PAIRS.insert(20, ("Tea", "Nothing known"))


@pytest.fixture(scope="module")
def _cluster(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("dask")) as cluster:
        yield cluster


@pytest.fixture
def cluster(_cluster):
    _cluster.grow_to(2)
    return _cluster


@pytest.fixture
def served(server_environment, tmp_path):
    """A graph whose server other processes can reach."""
    with clew.open() as graph:
        graph.load_wiki(write_dump(tmp_path / "w.xml", PAGES))
        yield graph


def die_once(job):
    number, mark = job
    if number == 7 and not mark.exists():
        mark.write_text(str(os.getpid()))
        os._exit(1)
    return number, os.getpid()


def test_the_job_of_a_worker_that_dies_goes_to_another(cluster, tmp_path):
    jobs = [(number, tmp_path / "mark") for number in range(40)]
    numbers, processes = zip(*Workers(scheduler=cluster.address).map(die_once, jobs), strict=True)
    assert numbers == tuple(range(40))
    assert processes[7] != int((tmp_path / "mark").read_text())
    assert set(processes) <= {worker.pid for worker in cluster.workers}


def test_a_dump_is_parsed_alike_when_a_worker_is_killed(cluster, tmp_path, monkeypatch):
    pages = {f"P{n}": f"''See'' [[P{n * 7 % 60}]]. [[Category:C{n % 3}]]" for n in range(60)}
    path = write_dump(tmp_path / "w.xml", pages)
    expected = list(WikiLoader([path]).read(Reading(tmp_path)))
    read_pages, before = loader.read_pages, cluster.workers[-1]

    def read_and_kill(*arguments):
        for number, page in enumerate(read_pages(*arguments)):
            if number == 30:
                cluster.kill_one()
            yield page

    monkeypatch.setattr(loader, "_JOB_CHARACTERS", 1)
    monkeypatch.setattr(loader, "read_pages", read_and_kill)
    on_cluster = WikiLoader([path], Workers(scheduler=cluster.address))
    assert list(on_cluster.read(Reading(tmp_path))) == expected
    assert before.poll() is not None and cluster.jobs_done() >= 30


def test_a_lost_scheduler_is_an_error(tmp_path):
    def jobs():
        yield from range(10)
        lost.client.close()
        lost.local.close()
        yield from range(10)

    with running_cluster(tmp_path) as lost:
        lost.grow_to(1)
        with pytest.raises(clew.ClewError, match="was lost"):
            list(Workers(scheduler=lost.address).map(abs, jobs()))


def test_another_version_on_the_cluster_is_refused(cluster, monkeypatch):
    monkeypatch.setattr(parallel.metadata, "version", lambda name: "99")
    with pytest.raises(clew.ClewError, match="needs clew 99 on every machine"):
        list(Workers(scheduler=cluster.address).map(abs, [1]))


def test_a_scheduler_that_cannot_be_used_is_explained(monkeypatch):
    def run(address):
        return list(Workers(scheduler=address).map(abs, [1]))

    monkeypatch.setattr(parallel, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(clew.ClewError, match="Cannot reach"):
            run(address)
        with pytest.raises(clew.InputError, match="not the address"):
            run(f"nonsense://{address}")
        with pytest.raises(clew.InputError, match="not both"):
            Workers(ThreadPoolExecutor(), address)
        monkeypatch.setitem(sys.modules, "distributed", None)
        with pytest.raises(clew.InputError, match=r"\[dask\]"):
            run(address)


@pytest.mark.parametrize("question", ["chains_of_pairs", "relatedness_of_pairs"])
def test_pairs_are_answered_alike_when_a_worker_is_killed(served, cluster, question):
    ask, answers = getattr(served, question), []
    for answer in ask(PAIRS, k=2, scheduler=cluster.address):
        answers.append(answer)
        if len(answers) == 10:
            cluster.kill_one()
    assert answers == list(ask(PAIRS, k=2))
    assert cluster.jobs_done() >= 20


def test_the_commands_take_a_scheduler(served, cluster, cli, tmp_path):
    file = tmp_path / "pairs.csv"
    file.write_text("".join(f"{a},{b}\n" for a, b in PAIRS[:5]))
    done = cluster.jobs_done()
    cli("load", "wiki", tmp_path / "w.xml", "--scheduler", cluster.address)
    for command in ("chains", "relatedness"):
        arguments = command, "--pairs", file, "--csv"
        assert cli(*arguments, "--scheduler", cluster.address).stdout == cli(*arguments).stdout
    assert cluster.jobs_done() == done + 1 + 4 + 4


def test_a_long_list_moves_to_local_processes(served, monkeypatch):
    started, start = [], parallel._processes
    monkeypatch.setattr(parallel, "cores", lambda: 2)
    monkeypatch.setattr(parallel, "_processes", lambda n: started.append(n) or start(n))
    monkeypatch.setattr(batch, "_processes_that_fit", lambda: 2)
    monkeypatch.setattr(batch, "_needs_processes", lambda asked, *_: asked == 3)
    answers = list(served.chains_of_pairs(PAIRS, sources=["w"]))
    assert started == [2]
    with ThreadPoolExecutor(2) as threads:
        assert answers == list(served.chains_of_pairs(PAIRS, executor=threads))


def test_a_worker_without_the_home_builds_its_own_indexes(served, tmp_path, monkeypatch):
    monkeypatch.setattr(batch, "cache_folder", lambda: tmp_path / "cache")
    store = replace(batch._Store.of(served._workspace), home=str(tmp_path / "elsewhere"))
    with clew.Graph(store.open()) as graph:
        assert graph.chains("Tea", "Milk") == served.chains("Tea", "Milk")
    assert (tmp_path / "cache" / "worker" / "indexes").is_dir()
    assert not (tmp_path / "elsewhere").exists()
    with pytest.raises(clew.ServerError, match="another database"):
        replace(store, id="other").open()


def test_a_callers_driver_stays_in_this_process(graph, load_pages, cluster, monkeypatch):
    load_pages(PAGES)
    monkeypatch.setattr(batch, "_needs_processes", lambda *_: True)
    assert len(list(graph.chains_of_pairs(PAIRS[:3]))) == 3
    with pytest.raises(clew.InputError, match="NEO4J_URI"):
        list(graph.chains_of_pairs(PAIRS, scheduler=cluster.address))


def test_the_kernels_of_profiles_run_on_a_cluster(served, cluster, cli, tmp_path):
    served.load_text(write_folder(tmp_path / "reports", REPORTS))
    here, before = served.profiles("Carl Dahl", kernel="content"), cluster.jobs_done()
    options = "--kernel", "content", "--scheduler", cluster.address, "--json"
    assert cli("profiles", "Carl Dahl", *options).data == here.to_dict()
    assert here.profiles[0].concepts and cluster.jobs_done() > before
