"""Semantic Path Chaining on the 9/11 report: the ranks of Yan's truth chains, and its speed."""

import time

import numpy as np

from benchmarks.common import data_file, median_and_p95, print_table
from benchmarks.stores import open_with_wiki, temporary_graph

SOURCE = "911-report"
DEEPEST = 1_000
VARIANTS = {
    "`spc`": {},
    "`--top 50`": {"top": 50},
    **{f"`--kernel {name}`": {"kernel": name} for name in ("content", "category", "hybrid")},
}
FREQUENT = ["Bin Ladin", "FBI", "CIA", "United States", "Afghanistan", "al Qaeda", "Pakistan"]


def truth_chains():
    lines = data_file("corpora/911-report-chains.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines]


def rank_of(graph, truth, **options):
    """The chain's rank among those of its length, or None. Names are matched by alias."""
    options |= {"hops": len(truth) - 1, "sources": SOURCE}
    wanted = [
        {c.key for c in graph.find(name, k=50, sources=SOURCE).concepts if is_named(c, name)}
        for name in truth[1:-1]
    ]
    chains = graph.chains(truth[0], truth[-1], k=DEEPEST, **options).chains
    for rank, chain in enumerate(chains, 1):
        if all(c.key in keys for c, keys in zip(chain.concepts[1:-1], wanted, strict=True)):
            return rank
    return None


def is_named(concept, name):
    return name.casefold() in (concept.name.casefold(), (concept.alias or "").casefold())


def ranks_without_wiki(truths):
    """In a home of its own, so that the wiki gives neither types nor weights."""
    with temporary_graph() as graph:
        graph.load_text(data_file(f"corpora/{SOURCE}"))
        return [rank_of(graph, truth, method="spc") for truth in truths]


def print_ranks(graph):
    truths = truth_chains()
    ranks = [
        [*(rank_of(graph, truth, method="spc", **options) for options in VARIANTS.values()), alone]
        for truth, alone in zip(truths, ranks_without_wiki(truths), strict=True)
    ]
    rows = [[" – ".join(t), *(r or "–" for r in row)] for t, row in zip(truths, ranks, strict=True)]
    table = np.array(ranks, float)
    rows.append(["Among the 10 best", *(table <= 10).sum(axis=0)])
    rows.append([f"Among the {DEEPEST:,} best", *(table <= DEEPEST).sum(axis=0)])
    print_table(["Truth chain", *VARIANTS, "No wiki"], rows)


def print_speed(graph):
    """Each question is new, and is asked after one that builds the indexes."""
    pairs = [(a, b) for position, a in enumerate(FREQUENT) for b in FREQUENT[:position]]
    spc = {"method": "spc", "hops": 4}
    variants = {"Default method": {}, "`spc`, 4 hops": spc}
    variants["`spc`, 4 hops, hybrid kernel"] = spc | {"kernel": "hybrid"}
    rows, baseline = [], None
    for label, options in variants.items():
        graph.chains("Taliban", "New York", sources=SOURCE, **options)
        seconds = []
        for pair in pairs:
            start = time.perf_counter()
            graph.chains(*pair, sources=SOURCE, **options)
            seconds.append(time.perf_counter() - start)
        baseline = baseline or np.median(seconds)
        rows.append([label, *median_and_p95(seconds), f"{np.median(seconds) / baseline:.1f}"])
    print_table(["Between frequent terms", "Median, ms", "95th percentile", "Ratio"], rows)


def main():
    with open_with_wiki() as graph:
        graph.load_text(data_file("corpora/911-report"), name=SOURCE)
        print_speed(graph)
        print_ranks(graph)


if __name__ == "__main__":
    main()
