"""`clew ask`: recall at 5 beside bm25s, refusals, and time beside a chain question.

The questions in `questions/` are model-labelled. A quotation there is given as the number of its
letters and their CRC-32, so that the files hold no text of the data sets.
"""

import argparse
import time
import zlib
from collections import defaultdict
from pathlib import Path

import bm25s
import numpy as np
import pandas as pd
import Stemmer

import clew
from benchmarks.common import (
    data_file,
    in_tuning_half,
    mean_and_error,
    median_and_p95,
    print_table,
    read_json_lines,
)
from benchmarks.stores import open_home
from clew.index.kinds import kind_of

QUESTIONS = Path(__file__).parent / "questions"
K = 5


def holds(passage, evidence):
    """A passage is its id, its title and its text."""
    id_, title, text = passage
    if "id" in evidence or evidence.get("title", title) != title:
        return evidence.get("id") == id_
    if "answer" in evidence:
        return evidence["answer"] in text
    letters, length = "".join(filter(str.isalpha, text.lower())), evidence["letters"]
    windows = (letters[start : start + length] for start in range(len(letters)))
    return any(zlib.crc32(window.encode()) == evidence["crc"] for window in windows)


def recall(question, passages):
    return 100 * np.mean([any(holds(p, own) for p in passages) for own in question["evidence"]])


def keyword_search(passages, questions, stemmer):
    def tokens(texts):
        options = {"stopwords": "en", "stemmer": stemmer, "return_ids": False}
        return bm25s.tokenize(texts, show_progress=False, **options)

    index = bm25s.BM25()
    index.index(tokens([f"{title} {text}" for _, title, text in passages]), show_progress=False)
    found = index.retrieve(tokens([q["question"] for q in questions]), k=K, show_progress=False)
    return [[passages[row] for row in rows] for rows in found.documents]


def own_passages(graph, source):
    """bm25s searches the passages that clew cuts, with their titles."""
    passages = kind_of(graph.index(source)).passages()
    return [("", passage.context.partition("\n")[0], passage.text) for passage in passages]


def recall_rows(graph, source, questions, passages, embeddings):
    def asked(**options):
        trails = graph.ask_each([q["question"] for q in questions], sources=source, **options)
        return [[(p.id, p.title, p.text) for p in trail] for trail in trails]

    stemmers = None, Stemmer.Stemmer("english")
    found = [asked(), *(keyword_search(passages, questions, stemmer) for stemmer in stemmers)]
    found += [asked(embeddings=True)] if embeddings else []
    by_set = defaultdict(list)
    for question, *answers in zip(questions, *found, strict=True):
        is_other = not in_tuning_half(question["question"])
        by_set[question["set"]].append([is_other, *(recall(question, own) for own in answers)])
    for name, rows in by_set.items():
        is_other, own, *others = np.array(rows).T
        other_half = mean_and_error(own[is_other > 0], 1) if is_other.any() else "none"
        means = [f"{values.mean():.1f}" for values in others]
        yield [f"{source}, {name}", len(own), mean_and_error(own, 1), other_half, *means]


def refusal_row(graph, source, questions):
    own = [question["question"] for question in questions]
    shares = (
        np.mean([trail.reason is not None for trail in graph.ask_each(listed, sources=source)])
        for listed in (own, QUESTIONS / "off-topic.txt")
    )
    return [source, *(f"{share:.1%}" for share in shares)]


def time_row(graph, source, questions, pairs):
    """The two take turns. A space makes each question new to the cache of answers."""
    texts = [question["question"] + " " for question in questions]
    calls = [("ask", graph.ask, [text]) for text in texts]
    for position, pair in enumerate(pairs[: len(texts)]):
        calls.insert(2 * position, ("chains", graph.chains, pair))
    seconds = defaultdict(list)
    for name, method, arguments in calls:
        start = time.perf_counter()
        try:
            method(*arguments, sources=source)
        except clew.ClewError:
            continue
        seconds[name].append(time.perf_counter() - start)
    # The first ones build indexes.
    asks, chains = seconds["ask"][3:], seconds["chains"][3:]
    size = sum(1 for _ in kind_of(graph.index(source)).passages())
    ratio = f"{np.median(asks) / np.median(chains):.1f}"
    return [source, f"{size:,}", *median_and_p95(asks), median_and_p95(chains)[0], ratio]


def between_terms(graph, source, questions):
    """A chain between free phrases takes far longer, which would flatter `ask`."""
    lookup = graph.index(source).structure.concepts.lookup
    ends = ((q["chain"][0], q["chain"][-1]) for q in questions if q.get("chain"))
    return [pair for pair in ends if all(map(lookup.equal_to, pair))]


def played_pairs():
    games = data_file("wikipedia/human-paths.tsv").read_text(encoding="utf-8").splitlines()
    return sorted({(titles[0], titles[-1]) for titles in (game.split("\t") for game in games)})


def load_multihop(graph, embeddings):
    """The questions, the passages and the rows of recall, with and without titles."""
    questions = read_json_lines(data_file("multihop/questions.jsonl"))
    for question in questions:
        question["evidence"] = [{"id": id_} for id_ in question["passages"]]
    titled, rows = pd.DataFrame(read_json_lines(data_file("multihop/passages.jsonl.gz"))), []
    for source, frame in (("multihop", titled), ("untitled", titled.drop(columns="title"))):
        graph.load_text(frame, name=source, align=False)
        passages = [(p["id"], p.get("title", ""), p["text"]) for p in frame.to_dict("records")]
        rows += recall_rows(graph, source, questions, passages, embeddings)
    return questions, titled, rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--embeddings", action="store_true", help="Also with the model.")
    parser.add_argument("--scale", action="store_true", help="Also at ten times the passages.")
    options = parser.parse_args()
    report, schools = (read_json_lines(QUESTIONS / f"{n}.jsonl") for n in ("911-report", "schools"))
    dump = data_file("wikipedia/schools-multistream.xml.bz2")
    # The wiki has a home of its own, or the documents' terms would be matched with it.
    with open_home("ask") as texts, open_home("ask-wiki") as wikis:
        multihop, titled, recalls = load_multihop(texts, options.embeddings)
        texts.load_text(data_file("corpora/911-report"), name="report", align=False)
        wikis.load_wiki(dump, name="schools", align=False)
        refusals = [refusal_row(texts, "multihop", multihop)]
        for graph, source, questions in ((texts, "report", report), (wikis, "schools", schools)):
            passages = own_passages(graph, source)
            recalls += recall_rows(graph, source, questions, passages, options.embeddings)
            refusals.append(refusal_row(graph, source, questions))
        pairs = between_terms(texts, "multihop", multihop)
        timed = [(texts, "multihop", multihop, pairs), (wikis, "schools", schools, played_pairs())]
        if options.scale:
            more = [passage[1:] for passage in own_passages(wikis, "schools")[: 9 * len(titled)]]
            tenfold = pd.concat([titled, pd.DataFrame(more, columns=["title", "text"])])
            texts.load_text(tenfold, name="tenfold", align=False)
            wikis.load_wiki(dump, name="tenth", limit=460, align=False)
            names = list(wikis.index("tenth").structure.concepts.names)
            timed.append((texts, "tenfold", multihop, pairs))
            timed.append((wikis, "tenth", schools, list(zip(names, names[::-1], strict=True))))
        times = [time_row(*each) for each in timed]
    header = ["Recall at 5", "Questions", "clew", "On the other half", "bm25s", "With stems"]
    print_table(header + ["Embeddings"] * options.embeddings, recalls)
    print_table(["Refused", "Own questions", "Off-topic questions"], refusals)
    print_table(["Source", "Passages", "ask, ms", "95%", "chains, ms", "Ratio"], times)


if __name__ == "__main__":
    main()
