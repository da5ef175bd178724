"""Trails: does the best chain between two ends cite just the passages that connect them?"""

import bm25s
import numpy as np
import pandas as pd

import clew
from benchmarks.common import data_file, mean_and_error, print_table, read_json_lines
from benchmarks.shuffled import print_auc
from benchmarks.stores import open_home

SOURCE = "multihop"


def chain_trail(graph, start, end):
    """The documents that the hops cite first."""
    try:
        chains = graph.chains(start, end, k=1, sources=SOURCE).chains
    except clew.ClewError:
        return set()
    return {hop.evidence[0].id for chain in chains for hop in chain.hops}


def keyword_trails(passages, ends):
    """The best passage for each end."""

    def tokens(texts):
        return bm25s.tokenize(texts, stopwords="en", return_ids=False, show_progress=False)

    index = bm25s.BM25()
    index.index(
        tokens([f"{p.get('title', '')} {p['text']}" for p in passages]), show_progress=False
    )
    best = (index.retrieve(tokens(pair), k=1, show_progress=False).documents for pair in ends)
    return [{str(passages[row]["id"]) for row in rows.ravel()} for rows in best]


def scores(trails, truths):
    pairs = list(zip(trails, truths, strict=True))
    exact = np.array([100 * (trail == truth) for trail, truth in pairs])
    f1 = [200 * len(trail & truth) / (len(trail) + len(truth)) for trail, truth in pairs]
    return [mean_and_error(exact, 1), f"{np.mean(f1):.1f}"]


def main():
    titled = read_json_lines(data_file("multihop/passages.jsonl.gz"))
    untitled = [{"id": passage["id"], "text": passage["text"]} for passage in titled]
    questions = [
        q for q in read_json_lines(data_file("multihop/questions.jsonl")) if q.get("chain")
    ]
    ends = [[question["chain"][0], question["chain"][-1]] for question in questions]
    truths = [set(map(str, question["passages"])) for question in questions]
    own, keywords = ["clew"], ["BM25's best passage for each end"]
    with open_home() as graph:
        for passages in (titled, untitled):
            graph.load_text(pd.DataFrame(passages), name=SOURCE, align=False)
            own += scores([chain_trail(graph, *pair) for pair in ends], truths)
            keywords += scores(keyword_trails(passages, ends), truths)
            if passages is titled:
                print_auc(graph, ends, SOURCE)
            graph.drop(SOURCE)
    print_table(["Trails", "Exact", "F1", "Exact, untitled", "F1, untitled"], [own, keywords])


if __name__ == "__main__":
    main()
