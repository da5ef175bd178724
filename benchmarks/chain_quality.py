"""Do chains pass through the concepts that people choose? Wikispeedia's games are the judge."""

import argparse
from collections import defaultdict

import numpy as np
from scipy.sparse.csgraph import yen
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.common import data_file, in_tuning_half, mean_and_error, print_table
from benchmarks.stores import link_matrix, open_with_wiki

K = 5
HUBS = 46


def read_games(numbers, tuning):
    games = defaultdict(list)
    for line in data_file("wikipedia/human-paths.tsv").read_text(encoding="utf-8").splitlines():
        titles = line.split("\t")
        if in_tuning_half(titles[-1]) == tuning:
            path = [numbers[" ".join(title.split())] for title in titles]
            games[path[0], path[-1]].append(path)
    return games


class Judge:
    def __init__(self, games, links):
        shares = np.zeros((len(games), links.shape[0]))
        for row, (pair, paths) in zip(shares, games.items(), strict=True):
            for path in paths:
                row[list(set(path) - set(pair))] += 1 / len(paths)
        self.pairs = list(games)
        self.gains = shares - shares.mean(axis=0)
        self.is_hub = np.zeros(links.shape[0])
        self.is_hub[np.argsort(-links.getnnz(axis=0), kind="stable")[:HUBS]] = 1

    def score(self, chains_of):
        """Each pair's lift, hub rate and number of different inner concepts."""
        scores = []
        for pair, gains in zip(self.pairs, self.gains, strict=True):
            chains = chains_of(*pair)[:K]
            inners = [chain[1:-1] for chain in chains if len(chain) > 2]
            counted = max(len(inners) + K - len(chains), 1)
            lift = sum(gains[inner].mean() for inner in inners) / counted
            hubs = sum(self.is_hub[inner].mean() for inner in inners) / counted
            scores.append((lift, hubs, len({vertex for inner in inners for vertex in inner})))
        return np.array(scores)


def yen_paths(costs, start, goal, directed, k=K):
    _, predecessors = yen(costs, start, goal, k, directed=directed, return_predecessors=True)
    paths = []
    for row in predecessors:
        path = [goal]
        while path[-1] != start:
            path.append(int(row[path[-1]]))
        paths.append(path[::-1])
    return paths


def peer_costs(graph, titles, links):
    tails, heads = links.nonzero()
    query = "MATCH (a:Article {source: 'schools'}) RETURN a.text ORDER BY a.name"
    texts = [text for (text,) in graph.cypher(query, max_rows=len(titles)).rows]
    vectors = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(texts)
    cosines = (vectors @ vectors.T).toarray()[tails, heads]
    degrees = links.getnnz(axis=1)[tails] * links.getnnz(axis=0)[heads]
    for name, costs in {
        "Fewest hops, ties at random": 1 + np.random.default_rng(0).random(links.nnz) / 100,
        "Degree-weighted paths": 0.4 * np.log(degrees) + 1e-6,
        "Product of TF-IDF cosines": -np.log(cosines.clip(1e-4, 0.999)),
    }.items():
        matrix = links.copy()
        matrix.data = costs
        yield name, lambda a, b, directed, matrix=matrix: yen_paths(matrix, a, b, directed)


def clew_rankings(graph, titles, numbers, only):
    for_wikis = ["best", "shortest", "graph", "profile"]
    variants = {f"`{name}`": {"method": name} for name in only or for_wikis}
    if not only:
        variants |= {"`--diverse`": {"diverse": True}, "`--specific`": {"specific": True}}
    for name, options in variants.items():

        def chains_of(a, b, directed, options=options):
            answer = graph.chains(
                titles[a], titles[b], k=K, directed=directed, sources="schools", **options
            )
            chains = sorted(answer.chains, key=lambda chain: -chain.score)
            return [[numbers[name] for name in chain.names] for chain in chains]

        yield f"clew {name}", chains_of


def figures(judge, rank, directed):
    lifts, hubs, concepts = judge.score(lambda a, b: rank(a, b, directed)).T
    return mean_and_error(lifts, 3), f"{hubs.mean():.2f}", f"{concepts.mean():.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="score the tuning half")
    parser.add_argument("--only", nargs="+", help="these methods of clew, and no peers")
    arguments = parser.parse_args()
    with open_with_wiki() as graph:
        titles, links = link_matrix(graph)
        numbers = {title: number for number, title in enumerate(titles)}
        judge = Judge(read_games(numbers, arguments.tuning), links)
        peers = [] if arguments.only else peer_costs(graph, titles, links)
        rows = [
            [name, *figures(judge, rank, directed=False), *figures(judge, rank, directed=True)]
            for name, rank in [*peers, *clew_rankings(graph, titles, numbers, arguments.only)]
        ]
    print(f"{len(judge.pairs)} pairs")
    header = ["Ranking", "Lift", "Hub rate", "Concepts"]
    print_table([*header, "Directed: lift", "Hub rate", "Concepts"], rows)


if __name__ == "__main__":
    main()
