"""Documents: Yan's truth chains, Swanson's links, and the time from files to a first answer.

Set CLEW_BENCH_SPACY to a Python that has spaCy and en_core_web_sm to time it on the same text.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.common import data_file, print_table
from benchmarks.spc import DEEPEST, SOURCE, rank_of, truth_chains
from benchmarks.stores import open_with_wiki

TITLES = "migraine-magnesium"
LINKS = (
    *("stress", "spreading", "epilep", "platelet", "serotonin", "inflamma"),
    *("vasoconstrict|vasospasm", "prostaglandin", "hypoxi", "calcium (channel|antagonist)"),
)
COPIES = 10
FIRST_ANSWER = """
import sys, clew
with clew.open(sys.argv[1], private=True) as graph:
    graph.load_text(sys.argv[2], name="timed")
    assert graph.chains("Karachi", "Hamburg", sources="timed").chains
"""
SPACY = """
import pathlib, sys, spacy
files = sorted(pathlib.Path(sys.argv[1]).iterdir())
texts = [" ".join(p.split()) for f in files for p in f.read_text("utf-8").split("\\n\\n")]
for _ in spacy.load("en_core_web_sm").pipe(texts, batch_size=16):
    pass
"""


def print_chain_ranks(graph):
    truths = truth_chains()
    ranks = [rank_of(graph, truth) for truth in truths]
    rows = [[" – ".join(t), rank or "–"] for t, rank in zip(truths, ranks, strict=True)]
    for label, is_direct in (("of one hop", True), ("longer", False)):
        own = [r for t, r in zip(truths, ranks, strict=True) if (len(t) == 2) == is_direct]
        found = sum(bool(rank and rank <= 10) for rank in own)
        rows.append([f"Among the 10 best, {label}", f"{found} of {len(own)}"])
    print_table(["Truth chain", f"Rank with the default method, up to {DEEPEST:,}"], rows)


def print_link_ranks(graph):
    columns = []
    for method in ("best", "srinivasan"):
        found = graph.between(
            "topic=migraine", "topic=magnesium", k=DEEPEST, method=method, sources=TITLES
        )
        ranked = list(enumerate((concept.name for concept in found.concepts), 1))
        ranks = [next((r for r, n in ranked if re.search(link, n, re.I)), None) for link in LINKS]
        in_top = [sum(bool(rank and rank <= top) for rank in ranks) for top in (50, 100)]
        columns.append([*(rank or "–" for rank in ranks), *in_top])
    labels = [*(f"`{link}`".replace("|", "\\|") for link in LINKS), "Top 50", "Top 100"]
    print_table(["Swanson's link", "Default", "`srinivasan`"], zip(labels, *columns, strict=True))
    found = graph.discover("topic=migraine", k=5, sources=TITLES)
    print("`discover topic=migraine`:", ", ".join(c.name for c in found.concepts), end="\n\n")


def write_copies(report, folder):
    """Each copy after the first has names of its own, so that the terms grow with the text."""
    for path in report.iterdir():
        text = path.read_text(encoding="utf-8")
        for copy in range(COPIES):
            ending = "" if copy == 0 else "q" + "abcdefghi"[copy - 1]
            renamed = re.sub(r"(?<=[a-z] )[A-Z][a-z]{4,}", rf"\g<0>{ending}", text)
            (folder / f"{copy}-{path.name}").write_text(renamed, encoding="utf-8")


def seconds_of_program(python, program, *arguments):
    start = time.perf_counter()
    subprocess.run([python, "-c", program, *map(str, arguments)], check=True)
    return time.perf_counter() - start


def print_speed(graph, report):
    """Each run is a new process, beside a running server that holds the wiki and is warm."""

    def first_answer(folder):
        try:
            return seconds_of_program(sys.executable, FIRST_ANSWER, graph.home, folder)
        finally:
            graph.drop("timed")

    for source in graph.sources().sources:
        if source.name in (SOURCE, TITLES, "timed"):
            graph.drop(source.name)
    first_answer(report)  # Warms the server and compiles the kernels.
    once = first_answer(report)
    with tempfile.TemporaryDirectory() as folder:
        write_copies(report, Path(folder))
        tenfold = first_answer(folder)
    times = {
        "clew, from files to first answer": once,
        f"The same, {COPIES} times the text": tenfold,
    }
    if python := os.environ.get("CLEW_BENCH_SPACY"):
        times["spaCy, only reading"] = seconds_of_program(python, SPACY, report)
    rows = [[label, f"{seconds:.1f}", f"{seconds / once:.1f}"] for label, seconds in times.items()]
    print_table(["The 9/11 report", "Seconds", "Ratio"], rows)


def main():
    report = data_file(f"corpora/{SOURCE}")
    with open_with_wiki() as graph:
        if "--no-timing" not in sys.argv:
            print_speed(graph, report)
        graph.load_text(report)
        graph.load_text(data_file(f"corpora/{TITLES}.csv.gz"))
        print_chain_ranks(graph)
        print_link_ranks(graph)


if __name__ == "__main__":
    main()
