"""Every classifier on the public networks, and the default one on a generated network.

python -m benchmarks.classification             scores, and PRNCC's time against kNN's
python -m benchmarks.classification scale [N]   N vertices (1,000,000) against a tenth of that
"""

import csv
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context

import numpy as np
from sklearn.metrics import f1_score

from benchmarks.common import data_file, print_table
from benchmarks.stores import temporary_graph
from clew.analytics.classification.prediction import METHODS, Split, classify, folds_of, leaks
from clew.analytics.classification.task import (
    Labelling,
    Task,
    chosen_steps,
    truth_table,
    typed_graph,
    usual_targets,
)
from clew.analytics.structure import Concepts, Facts, Relation, Structure
from clew.analytics.text import TextSpace
from clew.loaders.network.splits import read_split

RANDOM_SPLITS = 5
CLASSES, LABELLED = 10, 0.05


def load_tasks(graph):
    tasks = {}
    for name in ("acm", "imdb", "cora"):
        graph.load_network(data_file(f"networks/{name}"))
        tasks[name] = graph.classification_task(name)
    triples = data_file("networks/aifb/aifb-fixed_complete.n3.gz")
    graph.load_rdf(triples, name="aifb", base="urn:aifb:/")
    for name, skipped in (("aifb", []), ("aifb, leak-free", ["member", "head"])):
        tasks[name] = graph.classification_task(
            "aifb", labels_from="affiliation", skip_relations=skipped
        )
    return tasks


def splits_of(name, task):
    if name == "acm":
        roles = task.split(read_split(data_file("networks/acm/splits.csv"), "20"))
    elif name.startswith("aifb"):
        roles = task.split({"train": aifb_people("training"), "test": aifb_people("test")})
    else:
        count = len(task.examples.vertices)
        orders = [np.random.default_rng(seed).permutation(count) for seed in range(RANDOM_SPLITS)]
        return [Split(*map(task.examples.part, np.split(order, [400, 800]))) for order in orders]
    return [Split(roles["train"], roles.get("val"), roles["test"])]


def aifb_people(role):
    with data_file(f"networks/aifb/{role}Set.tsv").open(encoding="utf-8") as file:
        return [row["person"] for row in csv.DictReader(file, delimiter="\t")]


def score(name, task, method):
    figures = []
    for train, validation, test in splits_of(name, task):
        found = METHODS[method](task.contexts).fit(*train, validation).predict(test.vertices)
        true, found = test.truth.argmax(axis=1), found.argmax(axis=1)
        figures.append([100 * f1_score(true, found, average=a) for a in ("macro", "micro")])
    if name.startswith("aifb"):
        return f"{np.sum(true == found)} of {len(true)}"
    return "{:.1f} / {:.1f}".format(*np.mean(figures, axis=0))


def report_scores(tasks, methods=METHODS):
    print(f"Macro / micro F1; imdb and cora are means of {RANDOM_SPLITS} random splits.\n")
    rows = [[method, *(score(*item, method) for item in tasks.items())] for method in methods]
    print_table(["Method", *tasks], rows)
    for name, task in tasks.items():
        print(f"{name}: left out {task.left_out}, leaks {[leak.relation for leak in leaks(task)]}")


def report_fold_times(task):
    """Each run has new contexts, so nothing but the texts' vectors is there beforehand."""
    train, _, test = next(folds_of(task.examples, 10, 0))

    def seconds(method):
        contexts = replace(task).contexts
        started = time.perf_counter()
        METHODS[method](contexts).set_params(weights="equal").fit(*train).predict(test.vertices)
        return time.perf_counter() - started

    knn, prncc = (min(seconds(method) for _ in range(3)) for method in ("knn", "prncc"))
    print("\nOne fold of ten on acm, with equal weights.\n")
    row = [f"{knn:.3f}", f"{prncc:.3f}", f"{knn / prncc:.1f}"]
    print_table(["kNN, s", "PRNCC, s", "Times faster"], [row])


def generated(size):
    """Half papers and half authors, ten edges a vertex, and degrees that follow a power law."""
    rng, papers, venues = np.random.default_rng(0), size // 2, 10 * CLASSES
    authors = size - papers - venues

    def pick(owners, pool, agreement):
        """For each owner one of `pool` things, which has its class with about this chance."""
        ranks = (rng.random(len(owners)) ** 3 * (pool // CLASSES)).astype(np.int32)
        strays = rng.integers(CLASSES, size=len(owners), dtype=np.int32)
        return ranks * CLASSES + np.where(
            rng.random(len(owners)) < agreement, owners % CLASSES, strays
        )

    each = np.arange(papers, dtype=np.int32)
    tails = [np.repeat(each, count) for count in (13, 6, 1)]
    pools = [(0, papers), (papers, authors), (papers + authors, venues)]
    heads = [first + pick(t, pool, 0.3) for t, (first, pool) in zip(tails, pools, strict=True)]
    relations = np.repeat(np.arange(3, dtype=np.int32), list(map(len, tails)))
    table = [Relation(name, name, name) for name in ("cites", "written_by", "appeared_in")]
    added = np.zeros(len(relations), bool)
    facts = Facts(np.concatenate(tails), np.concatenate(heads), relations, added, table, [], {})
    types = ["paper"] * papers + ["author"] * authors + ["venue"] * venues
    concepts = Concepts.of(
        [(f"{v:08}", f"made:{v:08}", type_, []) for v, type_ in enumerate(types)]
    )
    words = pick(np.repeat(each, 20), 50_000, 0.15).reshape(papers, -1)
    texts = (
        " ".join(f"w{w}" for w in words[v].tolist()) if v < papers else "" for v in range(size)
    )
    return Structure.of("made", concepts, facts), texts, papers


def run_generated(size):
    """From pulled arrays and raw texts to the finished answer, in a process of its own."""
    structure, texts, papers = generated(size)
    known = np.arange(int(LABELLED * papers)) * (int(1 / LABELLED) + 1) % papers
    started, processor = time.perf_counter(), time.process_time()
    words = TextSpace.fit(texts, "en", weighting="log-tfidf")
    graph = typed_graph(structure, (), by_class=False)
    graph, target = graph.with_one_type(usual_targets(graph, known))
    labelling = Labelling(known, [str(vertex % CLASSES) for vertex in known])
    table = truth_table(labelling, graph.members(target), ())
    steps, has_text = chosen_steps(graph, target, ()), np.arange(size) < papers
    task = Task(structure, graph, target, words, words.vectors, has_text, steps, *table)
    found = classify(task, "best", np.flatnonzero(~task.truth.any(axis=1)), 3).predictions
    seconds = time.perf_counter() - started, time.process_time() - processor
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
        1024 if sys.platform == "linux" else 1
    )
    right = np.mean([p.labels[0] == str(int(p.id) % CLASSES) for p in found])
    topics = task.contexts.topics["text"].shape[1]
    figures = [f"{value:.1f}" for value in (*seconds, peak / 1e9, 100 * right)]
    return [f"{size:,}", f"{len(structure.facts):,}", topics, *figures]


def report_scale(size):
    # The first run only compiles the kernels.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        _, *rows = pool.map(run_generated, [2_000, size // 10, size])
    print_table(["Vertices", "Edges", "Topics", "Seconds", "CPU s", "Peak GB", "Right, %"], rows)


if __name__ == "__main__":
    if sys.argv[1:2] == ["scale"]:
        report_scale(int(sys.argv[2]) if sys.argv[2:] else 1_000_000)
    else:
        with temporary_graph() as graph:
            tasks = load_tasks(graph)
        report_scores(tasks)
        report_fold_times(tasks["acm"])
