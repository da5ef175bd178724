"""The proximity kernels, on the worked figures of Yan's chapter 4."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest
from scipy import sparse

from clew.analytics.profiles.weights import FROM_WIKI, Entries, enriched, proximity

FIGURES = {
    "4.4 to 4.6": ([0.54, 0.43, 0.38], [0.113, 0.147, 1], [0.644, 0.871, 0.889], 0.0005),
    "4.7 to 4.9": (
        [0.22, 0.12, 0, 0],
        [1, 0.0006, 0.0024, 0.0009, 0.0021, 0],
        [0.34, 0.34, 0.0002, 0.0008],
        0.00005,
    ),
    "4.10 to 4.12": (
        [0.20, 0.16, 0, 0],
        [0.73, 0.82, 0.39, 1, 0.53, 0.81],
        [0.32, 0.31, 0.32, 0.16],
        0.005,
    ),
    # The thesis prints this product times 2.34.
    "4.13 to 4.15": (
        [0.71, 0, 0, 0, 0],
        [0.82, 0.97, 1, 0.53, 0.35, 0.36, 0.15, 0.66, 0.38, 0.50],
        np.array([1.66, 1.37, 1.62, 1.66, 0.87]) / 2.34,
        0.005,
    ),
}


@pytest.mark.parametrize("figure", FIGURES)
def test_worked_figures(figure):
    weights, upper, expected, tolerance = FIGURES[figure]
    size, weights = len(weights), np.array(weights)
    # Vectors whose cosines are a tenth of the figure's, which the kernel scales up again.
    similarities = np.zeros((size, size))
    similarities[np.triu_indices(size, 1)] = np.array(upper) / 10
    vectors = np.linalg.cholesky(similarities + similarities.T + np.eye(size))
    concepts = np.arange(size)
    # A concept of the wiki starts at 0, whatever weight it came with.
    types, given = np.where(weights, 0, FROM_WIKI), np.where(weights, weights, 0.9)
    entries = Entries(np.zeros(size, int), types, concepts, given)
    result = enriched(entries, concepts, [sparse.csr_array(vectors)])
    assert result.weights == pytest.approx(expected, abs=tolerance)


def test_the_hybrid_matrix_is_the_symmetric_part_of_the_product():
    content = np.array([[1, 0.2, 0], [0.2, 1, 0], [0, 0, 1]])
    category = np.array([[1, 0, 0], [0, 1, 0.5], [0, 0.5, 1]])
    assert proximity(content, category).tolist() == [[1, 1, 0.5], [1, 1, 1], [0.5, 1, 1]]


def test_unrelated_concepts_keep_their_weights():
    assert proximity(np.zeros((2, 2))).tolist() == [[1, 0], [0, 1]]


def test_other_processes_give_the_same_result():
    rng = np.random.default_rng(0)
    concepts = np.tile(np.arange(20), 3)
    entries = Entries(np.repeat(np.arange(3), 20), concepts % 4 - 1, concepts, rng.random(60))
    vectors = [sparse.csr_array(rng.random((20, 9)) * (rng.random((20, 9)) < 0.3)) for _ in "ab"]
    here = enriched(entries, np.arange(20), vectors)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor:
        there = enriched(entries, np.arange(20), vectors, executor)
    assert len(here.weights) > 45
    assert all(map(np.array_equal, here, there))
