"""The one Personalized PageRank solver.

A `Walk` holds the graph and is shared by any number of questions and threads.

>>> walk = Walk(adjacency([0, 2], [1, 0], size=3))
>>> [round(37 * float(score), 3) for score in pagerank(walk, {0: 1}).values[0]]
[20.0, 17.0, 0.0]
"""

from clew.analytics.pagerank.solver import (
    ConvergenceError,
    pagerank,
    pagerank_blocks,
    push,
    smooth,
    smooth_blocks,
    sparse_pagerank,
)
from clew.analytics.pagerank.walk import Product, Walk, adjacency, each_of

__all__ = [
    "ConvergenceError",
    "Product",
    "Walk",
    "adjacency",
    "each_of",
    "pagerank",
    "pagerank_blocks",
    "push",
    "smooth",
    "smooth_blocks",
    "sparse_pagerank",
]
