"""Top-k against a full sort, and models against themselves after saving."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from clew.analytics.arrays import Array, Bundle, Strings, digest
from clew.analytics.matrices import top_k


@given(st.integers(0, 5_000), st.integers(0, 300), st.integers(1, 2_000), st.booleans())
def test_top_k_is_the_start_of_a_stable_sort(size, k, levels, is_skewed):
    scores = np.random.default_rng(size).integers(-2, levels, size).astype(float)
    if is_skewed:
        # The sample then holds all the highest scores, and misleads.
        scores[::16] += levels
    expected = sorted(np.flatnonzero(scores > 0), key=lambda index: -scores[index])[:k]
    assert top_k(scores, k).tolist() == expected


class Part(NamedTuple):
    names: Strings
    weight: float


@dataclass
class Model:
    small: Array
    large: Array
    again: Array
    matrix: sparse.csr_array
    parts: dict[str, Part]
    words: frozenset[str]


@pytest.fixture
def model():
    large, matrix = np.arange(300_000), sparse.random_array((4, 6), density=0.4, rng=1).tocsr()
    parts = {"é": Part(Strings.of(["a", "", "日本"]), 0.5)}
    return Model(np.empty(0, bool), large, large, matrix, parts, frozenset("xy"))


def test_a_model_comes_back_as_it_was(model, tmp_path):
    Bundle.of(model).save(tmp_path / "model")
    opened = Bundle.load(tmp_path / "model").model(Model)
    assert (opened.small.dtype, opened.words) == (bool, model.words)
    assert (opened.matrix != model.matrix).nnz == 0
    assert (list(opened.parts["é"].names), opened.parts["é"].weight) == (["a", "", "日本"], 0.5)
    assert opened.large is opened.again
    assert isinstance(opened.large.base, np.memmap)
    assert digest(opened) == digest(model)
    model.large[-1] = 0
    assert digest(opened) != digest(model)


def test_damage_to_any_file_is_noticed(model, tmp_path):
    Bundle.of(model).save(tmp_path / "model")
    for file in (tmp_path / "model").iterdir():
        content = file.read_bytes()
        file.write_bytes(content[:-1] + bytes([content[-1] ^ 1]))
        with pytest.raises(ValueError, match="damaged"):
            Bundle.load(tmp_path / "model").model(Model)
        file.write_bytes(content)
