"""Does an answer tell true pairs from the same ends shuffled?"""

import numpy as np
from scipy.stats import rankdata

import clew
from benchmarks.common import mean_and_error, print_table

SHUFFLES = 5


def shuffled(pairs):
    rng, true = np.random.default_rng(0), set(map(tuple, pairs))
    orders = (rng.permutation(len(pairs)) for _ in range(SHUFFLES))
    mixed = [
        (a, pairs[other][1]) for order in orders for (a, _), other in zip(pairs, order, strict=True)
    ]
    return [(a, b) for a, b in mixed if a != b and (a, b) not in true]


def measures(graph, a, b, source):
    """A pair without a chain has the lowest of each, and counts as weak."""
    try:
        best = graph.chains(a, b, k=1, sources=source)
        shortest = graph.chains(a, b, k=1, method="shortest", sources=source)
    except clew.ClewError:
        best = shortest = ()
    if not best:
        return 0, 0, 0, True
    return shortest[0].score, best[0].score, best.percentile or 0, best.weak


def auc(true, mixed):
    ranks = rankdata(np.append(true, mixed))[: len(true)]
    return mean_and_error((ranks - rankdata(true)) / len(mixed), 3)


def print_auc(graph, pairs, source):
    true, mixed = (
        np.array([measures(graph, a, b, source) for a, b in own])
        for own in (pairs, shuffled(pairs))
    )
    # A shuffled pair that one fact joins is not unrelated, though it counts so in the first column.
    unlinked = mixed[mixed[:, 0] < 1]
    rows = [
        [name, *(auc(true[:, column], others[:, column]) for others in (mixed, unlinked))]
        for column, name in enumerate(["Fewest hops", "The best chain's score", "`percentile`"])
    ]
    print_table(["AUC, against", "Shuffled pairs", "Those that no fact joins"], rows)
    print(f"{len(true)} true pairs, {len(mixed)} shuffled, {len(unlinked)} of them without a fact")
    true_weak, mixed_weak = true[:, -1].mean(), mixed[:, -1].mean()
    print(f"Weak: {true_weak:.0%} of the true pairs, {mixed_weak:.0%} of the others\n")
