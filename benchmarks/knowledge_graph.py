"""Chains, discovery and percentiles on a part of Hetionet, beside rankings that scipy computes."""

import argparse

import neo4j
import numpy as np
import pandas as pd
from scipy import sparse

from benchmarks.chain_quality import yen_paths
from benchmarks.chain_speed import time_in_turns
from benchmarks.common import data_file, mean_and_error, median_and_p95, print_table
from benchmarks.shuffled import print_auc
from benchmarks.stores import open_driver, open_home
from clew.cypher.server import PrivateServer

SOURCE, WITHOUT_HIDDEN = "hetionet", "hetionet-hidden"
K, DAMPING = 5, 0.4
WARM_UP, QUESTIONS = 20, 100

LISTING = """
MATCH p = (a:Clew {key: $a})-[*1..3]-(b:Clew {key: $b})
RETURN [n IN nodes(p) | n.name]
"""
JOINED = """
MATCH (a:Clew {key: $a}), (b:Clew {key: $b})
CALL (a, b) {
  MATCH (a)--(b) RETURN [] AS inner
  UNION ALL MATCH (a)--(x)--(b) RETURN [x.name] AS inner
  UNION ALL MATCH (a)--(x)--(y)--(b) USING JOIN ON y WHERE x <> b AND y <> a
  RETURN [x.name, y.name] AS inner
}
RETURN inner
"""


def table(name):
    separator = "\t" if name.endswith(".tsv") else ","
    path = data_file(f"networks/hetionet/{name}")
    return pd.read_csv(path, sep=separator, dtype=str, keep_default_na=False)


class Peer:
    """The graph as matrices, with no code of clew's."""

    def __init__(self, vertices, edges):
        self.rows = {id_: row for row, id_ in enumerate(vertices.id)}
        self.ids, self.types = vertices.id.to_numpy(), vertices.type.to_numpy()
        ends = pd.DataFrame(
            {
                "tail": pd.concat([edges.source, edges.target]).map(self.rows).to_numpy(),
                "head": pd.concat([edges.target, edges.source]).map(self.rows).to_numpy(),
                "type": np.tile(edges.type, 2),
            }
        )
        degrees = [ends.groupby([end, "type"])[end].transform("size") for end in ("tail", "head")]
        # scipy's `yen` takes only 32-bit indices.
        coordinates = [ends[end].to_numpy(np.int32) for end in ("tail", "head")]
        cells = (degrees[0] * degrees[1]).to_numpy() ** -DAMPING, coordinates
        self.weights = sparse.csr_array(cells, (len(vertices), len(vertices)))

    def paths(self, a, b):
        """The first and last inner vertex and the weight of each path of two or three hops."""
        a, b = self.rows[a], self.rows[b]
        from_a, from_b = self.weights[[a, b]].toarray()
        from_a[b] = from_b[a] = 0
        near_a, near_b, shared = map(np.flatnonzero, (from_a, from_b, from_a * from_b))
        middle = self.weights[near_a][:, near_b].tocoo()
        first, last = np.append(shared, near_a[middle.row]), np.append(shared, near_b[middle.col])
        return (
            first,
            last,
            from_a[first] * np.append(np.ones(len(shared)), middle.data) * from_b[last],
        )

    def rankings(self, a, b, rng):
        first, last, weights = self.paths(a, b)
        orders = {
            "Degree-weighted paths": np.argsort(-weights),
            "Fewest hops, ties at random": np.lexsort((rng.random(len(first)), first != last)),
        }
        ranked = {
            name: [{*self.ids[[first[path], last[path]]]} for path in order[:K]]
            for name, order in orders.items()
        }
        name = "Fewest vertices of an end's type, then fewest hops"
        return ranked | {name: self.analogies_last(self.rows[a], self.rows[b], rng)}

    def analogies_last(self, a, b, rng):
        is_analogy = np.isin(self.types, self.types[[a, b]])
        costs = self.weights.copy()
        costs.data = 1 + rng.random(costs.nnz) / 100 + 100 * is_analogy[costs.indices]
        paths = yen_paths(costs, a, b, directed=True, k=K + 1)
        return [{*self.ids[path[1:-1]]} for path in paths if len(path) > 2][:K]

    def path_sums(self, drug):
        """The weight of the paths of two to four hops to each vertex that is no neighbour."""
        start, weights = self.rows[drug], self.weights
        kept = sparse.diags_array(np.arange(len(self.ids)) != start, dtype=float)
        inner, one = kept @ weights @ kept, weights[[start]].toarray()[0]
        loops = inner.power(2).sum(axis=1)
        two = inner @ one
        three = inner @ two
        four = inner @ (three - one * loops) - two * loops + inner.power(3) @ one
        return two + three + four


def id_of(concept):
    return concept.key.partition(":")[2]


def inner_ids(graph, a, b, **options):
    answer = graph.chains(f"{SOURCE}:{a}", f"{SOURCE}:{b}", k=K + 1, sources=SOURCE, **options)
    return [{*map(id_of, chain.concepts[1:-1])} for chain in answer if chain.length > 1][:K]


def mechanisms(graph, peer):
    rng, hits = np.random.default_rng(0), {}
    for drug, disease, genes in table("mechanisms.tsv").to_numpy():
        ranked = peer.rankings(drug, disease, rng) | {"clew": inner_ids(graph, drug, disease)}
        for name, chains in ranked.items():
            found = [not inner.isdisjoint(genes.split("|")) for inner in chains]
            hits.setdefault(name, []).append([100 * any(found[:1]), 100 * any(found)])
    rows = [
        [name, *(mean_and_error(at, 1) for at in np.transpose(own))] for name, own in hits.items()
    ]
    print_table(["Mechanisms", "Hit at 1", "Hit at 5"], rows)


def discovery(graph, peer, hidden, treatments):
    diseases = [id_ for id_, type_ in zip(peer.ids, peer.types, strict=True) if type_ == "Disease"]
    treated = treatments[~treatments.is_hidden].target.value_counts().to_dict()
    asked = {"k": len(diseases), "types": "Disease", "sources": WITHOUT_HIDDEN}
    ranks = {}
    for drug, wanted in hidden.groupby("drug").indication:
        key, sums = f"{WITHOUT_HIDDEN}:{drug}", peer.path_sums(drug)
        neighbours = set(peer.ids[peer.weights[[peer.rows[drug]]].indices])
        scores = {
            "The most treated diseases": treated,
            "Degree-weighted paths": {d: sums[peer.rows[d]] for d in {*diseases} - neighbours},
            "clew `related`": {id_of(c): c.score for c in graph.related(key, **asked).concepts},
            "clew `discover`": {id_of(c): c.score for c in graph.discover(key, **asked).concepts},
        }
        others = set(treatments[treatments.source == drug].target)
        for name, own in scores.items():
            rivals = np.array([score for id_, score in own.items() if id_ not in others])
            for disease in wanted:
                rank = 1 + np.count_nonzero(rivals >= own[disease]) if own.get(disease) else np.inf
                ranks.setdefault(name, []).append(1 / rank)
    rows = [[name, mean_and_error(own, 3)] for name, own in ranks.items()]
    print_table(["Hidden treatments", "Mean reciprocal rank"], rows)


def percentiles(graph, hidden):
    pairs = [[f"{WITHOUT_HIDDEN}:{id_}" for id_ in pair] for pair in hidden.to_numpy()]
    print_auc(graph, pairs, WITHOUT_HIDDEN)


def speed(graph):
    pairs = (
        table("mechanisms.tsv").drop_duplicates("drug").sample(WARM_UP + QUESTIONS, random_state=0)
    )
    keys = [(f"{SOURCE}:{a}", f"{SOURCE}:{b}") for a, b, _ in pairs.to_numpy()]
    with (
        open_driver(PrivateServer(graph.home).ensure()) as driver,
        driver.session(database="neo4j", default_access_mode=neo4j.READ_ACCESS) as session,
    ):
        asks = {
            "clew, with evidence, percentile and patterns": lambda a, b: graph.chains(
                a, b, sources=SOURCE
            ),
            "Cypher, `[*1..3]`": lambda a, b: list(session.run(LISTING, a=a, b=b)),
            "Cypher, with a join hint": lambda a, b: list(session.run(JOINED, a=a, b=b)),
        }
        seconds = {name: own[WARM_UP:] for name, own in time_in_turns(asks, keys).items()}
    fastest = np.median(next(iter(seconds.values())))
    rows = [[n, *median_and_p95(s), f"{np.median(s) / fastest:.1f}"] for n, s in seconds.items()]
    print_table(["One question", "Median, ms", "95th percentile, ms", "Ratio"], rows)


def main():
    parts = ["mechanisms", "discovery", "percentiles", "speed"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    chosen = parser.parse_args().only
    vertices, edges = table("vertices.csv.gz"), table("edges.csv.gz")
    hidden = table("hidden-treatments.tsv")
    is_treatment = edges.type == "treats"
    is_listed = pd.MultiIndex.from_frame(edges[["source", "target"]]).isin(
        pd.MultiIndex.from_frame(hidden)
    )
    is_hidden = is_treatment & is_listed
    with open_home() as graph:
        loaded = {source.name for source in graph.sources().sources}
        for name, own in ((SOURCE, edges), (WITHOUT_HIDDEN, edges[~is_hidden])):
            if name not in loaded:
                graph.load_network(vertices=vertices, edges=own, name=name, align=False)
        if "mechanisms" in chosen:
            mechanisms(graph, Peer(vertices, edges))
        if "discovery" in chosen:
            treatments = edges.assign(is_hidden=is_hidden)[is_treatment]
            discovery(graph, Peer(vertices, edges[~is_hidden]), hidden, treatments)
        if "percentiles" in chosen:
            percentiles(graph, hidden)
        if "speed" in chosen:
            speed(graph)


if __name__ == "__main__":
    main()
