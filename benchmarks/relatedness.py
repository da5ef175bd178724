"""Relatedness against people's ratings, the speed of an ESA vector, and the time to build.

python -m benchmarks.relatedness          reports on the reporting halves
python -m benchmarks.relatedness --tune   fits the default method's weights on the tuning halves
"""

import importlib.util
import re
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from scipy.optimize import least_squares
from scipy.special import expit
from scipy.stats import spearmanr
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.preprocessing import normalize

from benchmarks.common import data_file, in_tuning_half, print_table
from benchmarks.stores import open_with_wiki
from clew.analytics.arrays import Bundle
from clew.analytics.relatedness.learning import build_concordance, learn_word_vectors
from clew.analytics.relatedness.measure import Topic
from clew.analytics.relatedness.wiki import Esa
from clew.analytics.text import TextSpace
from clew.analytics.text.scanner import Scanner, Tokens
from clew.index import measures

TOP_RATINGS = {"wordsim353": 10, "men": 50}
METHODS = {
    "`best`": {},
    "`esa`": {"method": "esa"},
    "`esa --no-clean`": {"method": "esa", "clean": False},
    "`category`": {"method": "category"},
    "`links`": {"method": "links"},
    "`combined`": {"method": "combined"},
}
if importlib.util.find_spec("fastembed"):
    METHODS["`embeddings` (pretrained)"] = {"method": "embeddings"}


def rated_pairs(name, tuning):
    lines = data_file(f"relatedness/{name}.tsv").read_text(encoding="utf-8").splitlines()
    rows = [row for row in map(str.split, lines) if in_tuning_half(row[0]) == tuning]
    return [row[:2] for row in rows], np.array([float(row[2]) for row in rows])


def report_quality(graph):
    sets = [rated_pairs(name, tuning=False) for name in TOP_RATINGS]
    rows = []
    for label, options in METHODS.items():
        correlations, unknown = [], 0
        for pairs, ratings in sets:
            answers = list(graph.relatedness_of_pairs(pairs, k=0, sources="schools", **options))
            unknown += sum(answer.score is None for answer in answers)
            correlations.append(spearmanr([answer.score or 0 for answer in answers], ratings)[0])
        rows.append([label, *(f"{value:.3f}" for value in correlations), unknown])
    sizes = [f"{len(pairs):,} pairs" for pairs, _ in sets]
    header = ["Method", f"WordSim-353, {sizes[0]}", f"MEN, {sizes[1]}", "Unknown, scored as 0"]
    print_table(header, rows)


def tune(index):
    best, evidence, targets = measures.best(index), [], []
    for name, top in TOP_RATINGS.items():
        for pair, rating in zip(*rated_pairs(name, tuning=True), strict=True):
            a, b = (measures.topic_in(index, word) for word in pair)
            if best.knows(a) and best.knows(b):
                evidence.append([1, *best.evidence([a], [b])[0, 0]])
                targets.append(rating / top)
    fitted = least_squares(lambda w: expit(np.array(evidence) @ w) - targets, np.zeros(4)).x
    print_table(["Word vectors", "Closeness", "Shared articles"], [fitted[1:].round(2)])


class ScanningEsa:
    """The plain way. It is given the articles already stemmed, and scans them with `re`."""

    def __init__(self, texts, analyzer):
        scanner = Scanner(analyzer)
        tokens = Tokens.join(scanner.read(texts))
        stems = np.array(scanner.stems(), object)[tokens.stems]
        self.texts = [f" {' '.join(text)} " for text in np.split(stems, tokens.offsets[1:-1])]
        self.counter = CountVectorizer(analyzer=str.split)
        counts = self.counter.fit_transform(self.texts)
        idf = np.log(len(texts) / counts.getnnz(axis=0))
        self.weights = normalize(counts.multiply(idf)).tocsc()
        self.analyzer = analyzer

    def vector(self, topic):
        words = self.analyzer.tokens(topic)
        vector = (self.weights @ self.counter.transform([" ".join(words)]).T).toarray().ravel()
        slack = min(len(words) - 1, 2)
        rest = "".join(rf" (?:\S+ ){{0,{slack}}}?{word}" for word in words[1:])
        pattern = re.compile(f" {words[0]}(?=({rest}) )")
        for article in np.flatnonzero(vector):
            found = pattern.finditer(self.texts[article])
            if len(words) == 1:
                vector[article] *= len(list(found)) > 3
            else:
                vector[article] *= any(len(hit[1].split()) < len(words) + slack for hit in found)
        return vector


def timed(function, *arguments):
    start = time.perf_counter()
    return function(*arguments), time.perf_counter() - start


def report_esa_speed(esa, texts, titles):
    plain, rows = ScanningEsa(texts, esa.space.analyzer), []
    for label, sizes in {"One word": [1], "Two words": [2], "More": range(3, 99)}.items():
        topics = [title for title in titles if len(esa.terms(Topic(title))) in sizes]
        topics = topics[:: len(topics) // 50]
        ours, our_times = zip(*(timed(esa.vector, Topic(topic)) for topic in topics), strict=True)
        theirs, their_times = zip(*(timed(plain.vector, topic) for topic in topics), strict=True)
        same = sum(
            np.allclose(np.bincount(*a, len(b)), b, atol=1e-5)
            for a, b in zip(ours, theirs, strict=True)
        )
        means = 1000 * np.mean(our_times), 1000 * np.mean(their_times)
        cells = f"{means[0]:.3f}", f"{means[1]:.1f}", f"{means[1] / means[0]:.0f}"
        rows.append([label, *cells, f"{same} of {len(topics)}"])
    header = ["Cleaned ESA vector of a title", "clew, mean ms", "scikit-learn and a scan, mean ms"]
    print_table([*header, "Times faster", "Same vector"], rows)


def report_building(texts):
    """Kernels are compiled by now."""
    space, fitting = timed(TextSpace.fit, texts, "en")
    _, peer = timed(TfidfVectorizer(stop_words="english").fit_transform, texts)
    concordance, placing = timed(build_concordance, texts, space)
    words, learning = timed(learn_word_vectors, space, concordance)

    def megabytes(model):
        with tempfile.TemporaryDirectory() as scratch:
            Bundle.of(model).save(folder := Path(scratch, "model"))
            return f"{sum(file.stat().st_size for file in folder.iterdir()) / 1e6:.0f}"

    rows = [
        ["TF-IDF vectors, with stemming", f"{fitting:.1f}", megabytes(space)],
        ["scikit-learn's `TfidfVectorizer`, without", f"{peer:.1f}", ""],
        ["Word positions", f"{placing:.1f}", megabytes(concordance)],
        ["Word vectors", f"{learning:.1f}", megabytes([words.rows, words.vectors, words.centre])],
    ]
    print_table([f"Built from {sum(map(len, texts)) / 1e6:.0f} MB of text", "Seconds", "MB"], rows)
    return Esa(space, concordance)


def main():
    with open_with_wiki() as graph:
        index = graph.index("schools")
        if "--tune" in sys.argv:
            tune(index)
            return
        report_quality(graph)
        texts, titles = list(index.texts()), list(index.structure.concepts.names)
    report_esa_speed(report_building(texts), texts, titles)


if __name__ == "__main__":
    main()
