"""Ontology search on LC-QuAD: recall at 10, AUC, time and memory.

python -m benchmarks.ontology [--tuning] [--wiki] [--embeddings] [--treatments]
python -m benchmarks.ontology --grounding [--tuning]

Each question is asked of DBpedia's ontology. The right answers are the classes and object
properties that its SPARQL query names. Classes and relations are ranked apart, with ties last.
"""

import argparse
import gzip
import json
import re
import time

import numpy as np
import psutil
from scipy import sparse

from benchmarks.common import data_file, in_tuning_half, median_and_p95, print_table
from benchmarks.stores import open_home, open_with_wiki
from clew.api.options import COMMANDS
from clew.index.ontology import ontology_of
from clew.questions.ontology import LEAST_COVERAGE
from clew.triples import OWL, RDF

DBO = "http://dbpedia.org/ontology/"
SOURCE = "dbpedia"
METHODS = COMMANDS["search_ontology"].options["method"].choices
TREATMENTS = COMMANDS["search_ontology"].options["treatment"].choices
TIMED_QUESTIONS, TIMED_LISTINGS = 100, 40
TEXTS = {
    "schools": ("wiki", "wikipedia/schools-multistream.xml.bz2"),
    "bands": ("wiki", "wikipedia/bands-and-comics-multistream.xml.bz2"),
    "passages": ("text", "multihop/passages.jsonl.gz"),
    "report": ("text", "corpora/911-report"),
    "mueller": ("text", "corpora/mueller-report"),
    "medline": ("text", "corpora/migraine-magnesium.csv.gz"),
}
MEASURES = ["Classes: recall at 10", "AUC", "Relations: recall at 10", "AUC"]


def load_once(graph, name, kind, file):
    if not any(s.name == name and s.state == "ready" for s in graph.sources().sources):
        getattr(graph, f"load_{kind}")(data_file(file), name=name)


def open_with_ontology(with_wiki, apart=""):
    graph = open_with_wiki() if with_wiki else open_home(apart)
    load_once(graph, SOURCE, "rdf", "ontologies/dbpedia/dbpedia_2016-10.owl.gz")
    return graph


def candidates(graph, schema):
    """The numbers of the classes, and of the object properties."""
    typed = [t for t in graph.triples(SOURCE) if t.predicate == RDF + "type"]
    return [
        sorted(
            {schema.index_of[s] for s, _, o, _ in typed if o == OWL + kind and s.startswith(DBO)}
        )
        for kind in ("Class", "ObjectProperty")
    ]


def questions(schema, ranked, tuning):
    """Each question of one half that has a right answer, with the numbers of those."""
    with gzip.open(data_file("ontologies/lc-quad/train.json.gz")) as file:
        rows = json.load(file)
    known = set().union(*ranked)
    found = []
    for row in rows:
        iris = re.findall(r"<([^>]+)>", row["sparql_query"])
        answers = {schema.index_of.get(iri) for iri in iris} & known
        if answers and in_tuning_half(row["corrected_question"]) == tuning:
            found.append((row["corrected_question"], answers))
    return found


def ranks_of(scores_of, asked, ranked):
    """The ranks of the right classes, and those of the right relations."""
    ranks = [[] for _ in ranked]
    kinds = [(set(entities), np.array(entities)) for entities in ranked]
    for question, answers in asked:
        scores = scores_of(question)
        for (members, entities), found in zip(kinds, ranks, strict=True):
            found += [np.sum(scores[entities] >= scores[answer]) for answer in answers & members]
    return [np.array(found) for found in ranks]


def quality(scores_of, asked, ranked):
    """Recall at 10 and AUC, for classes and then for relations."""
    return [
        f"{100 * value:.1f}"
        for entities, found in zip(ranked, ranks_of(scores_of, asked, ranked), strict=True)
        for value in (np.mean(found <= 10), np.mean(1 - (found - 1) / (len(entities) - 1)))
    ]


def text_search(ontology):
    """scikit-learn's TF-IDF cosine over the same names and definitions."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    from clew.analytics.ontology.lexicon import spaced

    analyzer, schema = ontology.lexicon.entities.analyzer, ontology.schema
    vectorizer = TfidfVectorizer(analyzer=lambda text: analyzer.tokens(spaced(text)))
    parts = zip(schema.iris, schema.names, schema.texts, strict=True)
    matrix = vectorizer.fit_transform(f"{i.removeprefix(DBO)} {n} {t}" for i, n, t in parts)
    return lambda question: matrix @ vectorizer.transform([question]).toarray()[0]


def scorer(ontology, texts=None, method="best", treatment="direct", embeds=False):
    """A function from a question to the scores of all terms."""

    def scores_of(question):
        embedded = ontology.embedded([question]) if embeds else None
        found = ontology.searcher(texts).search([question], 1, method, treatment, embedded=embedded)
        return found.ranking.scores

    return scores_of


def prepared(graph, tuning):
    """The ontology, its terms to rank, and one half's questions."""
    ontology = ontology_of(graph.index(SOURCE))
    ranked = candidates(graph, ontology.schema)
    asked = questions(ontology.schema, ranked, tuning)
    print(f"{len(asked):,} questions of the {'tuning' if tuning else 'reporting'} half\n")
    return ontology, ranked, asked


def report_grounding(graph, tuning):
    """Whether a wiki or corpus helps, beside how much of the ontology it covers."""
    ontology, ranked, asked = prepared(graph, tuning)
    rows = [["none", "", "", *quality(scorer(ontology), asked, ranked)]]
    for name, (kind, file) in TEXTS.items():
        load_once(graph, name, kind, file)
        texts = graph.index(name)
        covered = ontology.coverage_by(texts)
        choice = f"{covered:.0%}", "yes" if covered >= LEAST_COVERAGE else "no"
        rows.append([name, *choice, *quality(scorer(ontology, texts), asked, ranked)])
    print_table(["Grounded in", "Terms covered", "Used by default", *MEASURES], rows)


def report_quality(graph, options):
    ontology, ranked, asked = prepared(graph, options.tuning)
    rows = [["text search", "", *quality(text_search(ontology), asked, ranked)]]
    settings = [("its own words", None, "direct", False)]
    if options.embeddings:
        settings.append(("`--embeddings`", None, "direct", True))
    if options.wiki:
        wiki = graph.index("schools")
        treatments = TREATMENTS if options.treatments else ["direct"]
        settings += [(f"the schools wiki, `{t}`", wiki, t, False) for t in treatments]
    elif options.treatments:
        settings += [(f"its own words, `{t}`", None, t, False) for t in TREATMENTS[1:]]
    for number, (title, texts, treatment, embeds) in enumerate(settings):
        for method in METHODS if number == 0 or options.treatments else ["best"]:
            scores_of = scorer(ontology, texts, method, treatment, embeds)
            rows.append([f"`{method}`", title, *quality(scores_of, asked, ranked)])
    print_table(["Method", "Grounding", *MEASURES], rows)
    return ontology, [question for question, _ in asked[:TIMED_QUESTIONS]]


def listed_out(schema, similarities):
    """The graph of concepts with an entry for each pair of classes, and the query's seeds."""
    own = similarities[: schema.width]
    domains, ranges = schema.members[schema.domains], schema.members[schema.ranges]
    counts = (domains.T @ ranges).toarray()
    weights = (domains.T @ ranges.multiply(similarities[schema.relations, None])).toarray()
    weights += counts * (own[:, None] + own)
    return sparse.csr_array(weights + weights.T), own + 1e-12


def scipy_pagerank(matrix, seeds, damping=0.85, tolerance=1e-6):
    strengths = matrix.sum(axis=1)
    steps = (sparse.diags_array(1 / np.where(strengths > 0, strengths, 1)) @ matrix).T
    seeds = visits = seeds / seeds.sum()
    while True:
        moved = damping * (steps @ visits)
        before, visits = visits, moved + (1 - moved.sum()) * seeds
        if np.abs(visits - before).sum() < tolerance:
            return visits


def timed(work, *arguments, **options):
    started = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - started


def report_speed(graph, ontology, asked):
    rows = []
    for method in METHODS:
        options = {"method": method, "sources": SOURCE, "ground": "none"}
        graph.search_ontology("warm up", **options)
        seconds = [timed(graph.search_ontology, question, **options) for question in asked]
        rows.append([f"`{method}`, from text to explained answer", *median_and_p95(seconds)])
        seconds = [timed(ontology.searcher(None).search, [each], 10, method) for each in asked]
        rows.append([f"`{method}`, from text to the three rankings", *median_and_p95(seconds)])
    memory = psutil.Process().memory_info().rss / 2**20
    cosines = ontology.lexicon.cosines(ontology.lexicon.entities.project(asked[:TIMED_LISTINGS]))
    listing = [timed(listed_out, ontology.schema, each) for each in cosines[:5]]
    seconds = [timed(scipy_pagerank, *listed_out(ontology.schema, each)) for each in cosines]
    rows.append(["One scipy PageRank over the listed-out graph", *median_and_p95(seconds)])
    rows.append(["Weighting that graph's edges for the query", *median_and_p95(listing)])
    print_table(["One search of DBpedia's ontology", "Median, ms", "95th percentile, ms"], rows)
    print(f"The process holds {memory:.0f} MB.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="Use the tuning half.")
    parser.add_argument("--wiki", action="store_true", help="Also ground in the schools wiki.")
    parser.add_argument("--embeddings", action="store_true", help="Also use the pretrained model.")
    parser.add_argument("--treatments", action="store_true", help="Every method and treatment.")
    parser.add_argument("--grounding", action="store_true", help="Compare wikis and corpora.")
    options = parser.parse_args()
    if options.grounding:
        # In a home of their own, since other benchmarks would use them too.
        with open_with_ontology(False, apart="grounding") as graph:
            report_grounding(graph, options.tuning)
    else:
        with open_with_ontology(options.wiki) as graph:
            report_speed(graph, *report_quality(graph, options))


if __name__ == "__main__":
    main()
