"""Alignment by name and context: `music` against `bands-and-comics`, with the IRIs hidden.

python -m benchmarks.alignment [--tuning]
python -m benchmarks.alignment --networks      by name and type: parts of `hetionet`
"""

import argparse
import gzip
import random
import re
import tempfile
import time
from pathlib import Path
from urllib.parse import unquote

import pandas
import pyoxigraph as ox

from benchmarks.common import data_file, in_tuning_half, print_table
from benchmarks.stores import open_home, open_with_wiki

WIKI = "bands-and-comics"
BASE = "http://stardog.com/tutorial/"
TYPE = ox.NamedNode("http://www.w3.org/1999/02/22-rdf-syntax-ns#type")
QUALIFIER = re.compile(r" \([^()]*\)$")


def read_music():
    with gzip.open(data_file("ontologies/music/music.ttl.gz")) as file:
        return [quad.triple for quad in ox.parse(file, ox.RdfFormat.TURTLE)]


def disguise(triples, articles, path, keep_text):
    """Write the data without its answer key. Return the right pairs, and each resource's name.

    Every article gets a decoy: a song, album or artist that has no article takes its name.
    """
    ends = [end for t in triples if t.predicate != TYPE for end in (t.subject, t.object)]
    resources = sorted({end.value for end in ends if isinstance(end, ox.NamedNode)})
    titles = {iri: unquote(iri.removeprefix(BASE)).replace("_", " ") for iri in resources}
    hidden = {iri: f"urn:hidden:{position}" for position, iri in enumerate(resources)}
    right = {(hidden[i], title) for i, title in titles.items() if title in articles}
    names = {iri: QUALIFIER.sub("", title) for iri, title in titles.items()}
    spare = [iri for iri in resources if titles[iri] not in articles]
    decoys = sorted(QUALIFIER.sub("", title) for title in articles)
    names.update(zip(random.Random(0).sample(spare, len(decoys)), decoys, strict=True))

    def hide(term):
        return ox.NamedNode(hidden[term.value]) if term.value in hidden else term

    dropped = {BASE + "name"} if keep_text else {BASE + "name", BASE + "description"}
    kept = [
        ox.Triple(hide(t.subject), t.predicate, hide(t.object))
        for t in triples
        if t.predicate.value not in dropped
    ]
    name = ox.NamedNode(BASE + "name")
    kept += [ox.Triple(ox.NamedNode(hidden[i]), name, ox.Literal(names[i])) for i in resources]
    ox.serialize(kept, path, ox.RdfFormat.N_TRIPLES)
    return right, {hidden[iri]: name for iri, name in names.items()}


def scores(found, right, is_counted):
    found, right = ({pair for pair in pairs if is_counted(pair[1])} for pairs in (found, right))
    hits = len(found & right)
    return [len(right), f"{100 * hits / max(len(found), 1):.1f}", f"{100 * hits / len(right):.1f}"]


def load_part(graph, name, vertices, edges):
    """The vertices that these edges touch, under new ids. Returns their old ids."""
    own = vertices[vertices.id.isin({*edges.source, *edges.target})]
    ids = {old: f"{name}{number}" for number, old in enumerate(own.id)}
    graph.load_network(
        vertices=own.assign(id=own.id.map(ids), answer=own.id),
        edges=edges.assign(source=edges.source.map(ids), target=edges.target.map(ids)),
        name=name,
        align=False,
    )
    return set(ids)


def networks():
    vertices = pandas.read_csv(data_file("networks/hetionet/vertices.csv.gz"), na_filter=False)
    edges = pandas.read_csv(data_file("networks/hetionet/edges.csv.gz"))
    drugs = vertices.replace({"type": {"Compound": "drug"}}).assign(name=vertices.name.str.upper())
    query = "MATCH (a {source: 'one'})-[:SAME_AS]-(b {source: 'two'}) RETURN a.answer = b.answer"
    rows = []
    with open_home() as graph:
        ours = load_part(graph, "one", vertices, edges[edges.type == "binds"])
        for label, table, relation in (
            ("`causes`", vertices, "causes"),
            ("`causes`, in capitals, Compound called drug", drugs, "causes"),
            ("`associated_with`", vertices, "associated_with"),
        ):
            shared = len(ours & load_part(graph, "two", table, edges[edges.type == relation]))
            graph.align("two")
            found = [is_right for (is_right,) in graph.cypher(query, max_rows=10**6).rows]
            rows.append([label, shared, sum(found), len(found) - sum(found)])
            graph.drop("two")
        graph.drop("one")
    print_table(["`binds` against", "Shared vertices", "Joined rightly", "Joined wrongly"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--tuning", action="store_true", help="Use the tuning half of the articles."
    )
    parser.add_argument("--networks", action="store_true", help="Align parts of a network.")
    arguments = parser.parse_args()
    if arguments.networks:
        networks()
    else:
        music(arguments.tuning)


def music(tuning):
    rows = []
    with open_with_wiki(WIKI) as graph, tempfile.TemporaryDirectory() as folder:
        query = "MATCH (a:Article {source: $source}) RETURN a.name"
        articles = {t for (t,) in graph.cypher(query, {"source": WIKI}, max_rows=10**6).rows}
        for label, keep_text in (("with descriptions", True), ("names and links only", False)):
            path = Path(folder) / "hidden.nt"
            right, names = disguise(read_music(), articles, path, keep_text)
            graph.load_rdf(path, replace=True, align=False)
            started = time.perf_counter()
            graph.align("hidden")
            seconds = time.perf_counter() - started
            found = graph.cypher(
                "MATCH (r:Resource {source: 'hidden'})-[:SAME_AS]-(a:Article {source: $source}) "
                "RETURN r.iri, a.name",
                {"source": WIKI},
                max_rows=10**6,
            ).rows
            bare = {}
            for title in articles:
                bare.setdefault(QUALIFIER.sub("", title), []).append(title)
            by_name = {(iri, title) for iri, name in names.items() for title in bare.get(name, ())}
            for method, pairs in (("clew", set(map(tuple, found))), ("Same name", by_name)):
                cells = scores(pairs, right, lambda title: in_tuning_half(title) == tuning)
                rows.append([label, method, *cells, f"{seconds:.1f}" * (method == "clew")])
        graph.drop("hidden")
    print_table(["`music`", "Method", "Right pairs", "Precision", "Recall", "Seconds"], rows)


if __name__ == "__main__":
    main()
