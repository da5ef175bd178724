"""1,000 Personalized PageRank vectors at equal error: clew, scipy, scikit-network and igraph.

    python -m benchmarks.pagerank

clew is asked for a proved L1 error of 1e-5, and its time includes preparing the graph. Each peer
gets the fewest iterations that bring its real error down to clew's, measured on 8 vectors against
a float64 solution. igraph's accuracy cannot be set. The peers use one thread. A solver that is too
slow for all the vectors is timed on as many as it solves in a few seconds; the table says how many.
"""

import time
from itertools import count

import igraph
import numba
import numpy as np
from scipy import sparse
from sknetwork.ranking import PageRank

from benchmarks.common import print_table
from clew.analytics.pagerank import Walk, each_of, pagerank_blocks

DAMPING = 0.85
VECTORS = 1000
CHECKED = 8
SECONDS_EACH = 6
LINKS_EACH = 20


def web_like_graph(size, random):
    """Links go to hubs or stay within a topic of 100 vertices; no vertex is a dead end."""
    degrees = np.ceil(random.lognormal(np.log(LINKS_EACH) - 0.32, 0.8, size)).astype(int)
    tails = np.repeat(np.arange(size), degrees)
    fame = random.permutation(np.arange(1, size + 1) ** -0.8)
    far = random.choice(size, len(tails), p=fame / fame.sum())
    near = tails // 100 * 100 + random.integers(100, size=len(tails))
    heads = np.where(random.random(len(tails)) < 0.3, near, far)
    # Shuffled, so that no solver gains from the order of the vertices.
    names = random.permutation(size).astype(np.int32)
    edges = np.ones(len(tails)), (names[tails], names[heads])
    return sparse.csr_matrix(edges, shape=(size, size)).sign()


def clew_solver(matrix, threads):
    def solve(seeds):
        starts = each_of(seeds, matrix.shape[0])
        for part in pagerank_blocks(Walk(matrix), starts, tolerance=1e-5, threads=threads):
            yield part.values

    return solve


def scipy_solver(matrix, iterations, dtype=np.float32):
    def solve(seeds):
        steps = (sparse.diags(DAMPING / matrix.sum(axis=1).A1) @ matrix).T.tocsr().astype(dtype)
        for start in range(0, len(seeds), 32):
            part = seeds[start : start + 32]
            cells = part, np.arange(len(part))
            block = np.zeros((matrix.shape[0], len(part)), dtype)
            block[cells] = 1
            for _ in range(iterations):
                block = steps @ block
                block[cells] += 1 - DAMPING
            yield block.T

    return solve


def sknetwork_solver(matrix, iterations):
    def solve(seeds):
        ranker = PageRank(DAMPING, n_iter=iterations, tol=0)
        for seed in seeds:
            yield ranker.fit_predict(matrix, weights={seed: 1})[None]

    return solve


def igraph_solver(matrix):
    graph = igraph.Graph(matrix.shape[0], np.column_stack(matrix.nonzero()).tolist(), directed=True)

    def solve(seeds):
        for seed in seeds:
            yield [graph.personalized_pagerank(damping=DAMPING, reset_vertices=int(seed))]

    return solve


def worst_error(solve, seeds, exact):
    return abs(np.vstack(list(solve(seeds[: len(exact)]))) - exact).sum(axis=1).max()


def timed(solve, seeds, limit):
    """Seconds for each vector, and how many vectors that rests on."""
    start, done = time.perf_counter(), 0
    for part in solve(seeds):
        done += len(part)
        if time.perf_counter() - start > limit:
            break
    return (time.perf_counter() - start) / done, done


def compare(size):
    random = np.random.default_rng(size)
    matrix = web_like_graph(size, random)
    seeds = random.choice(size, VECTORS, replace=False)
    exact = next(scipy_solver(matrix, 150, np.float64)(seeds[:CHECKED]))
    goal = worst_error(clew_solver(matrix, 1), seeds, exact)

    def fewest_iterations(make):
        # Both peers run the power method, so float64 scipy finds their count quickly.
        for iterations in count(1):
            if worst_error(scipy_solver(matrix, iterations, np.float64), seeds, exact) <= goal:
                return make(matrix, iterations)
        return None

    threads = numba.config.NUMBA_NUM_THREADS
    solvers = {
        f"clew, {threads} threads": (clew_solver(matrix, threads), np.inf),
        "clew, 1 thread": (clew_solver(matrix, 1), SECONDS_EACH),
        "scipy, block power iteration": (fewest_iterations(scipy_solver), SECONDS_EACH),
        "scikit-network": (fewest_iterations(sknetwork_solver), SECONDS_EACH),
        "igraph": (igraph_solver(matrix), SECONDS_EACH),
    }
    times = {name: timed(solve, seeds, limit) for name, (solve, limit) in solvers.items()}
    faster_peer = min(times["scikit-network"][0], times["igraph"][0])
    for name, (seconds, done) in times.items():
        error = worst_error(solvers[name][0], seeds, exact)
        graph = f"{size:,} vertices, {matrix.nnz:,} edges"
        speed = f"{1000 * seconds:.2f}", f"{faster_peer / seconds:.1f}"
        yield graph, name, f"{done:,}", f"{error:.1e}", *speed


if __name__ == "__main__":
    header = ["Graph", "Solver", "Vectors timed", "Worst L1 error", "ms per vector"]
    rows = [row for size in (5_000, 100_000) for row in compare(size)]
    print_table([*header, "Times the faster of scikit-network and igraph"], rows)
