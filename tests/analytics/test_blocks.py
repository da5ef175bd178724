"""Arrays that are made in blocks or spliced, against the same ones made in one piece."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from clew import mapped
from clew.analytics import matrices
from clew.analytics.arrays import Strings
from clew.analytics.splices import Splice

WORDS = st.lists(st.text("abé", max_size=3), max_size=12)


@pytest.mark.parametrize("shape", [(1, 1), (1, 90), (90, 1), (40, 70)])
def test_matrices_in_mapped_blocks_are_scipys(shape, tiny_blocks, tmp_path):
    matrix = sparse.random_array(shape, density=0.6, format="csr", dtype=np.float32, rng=0)
    with mapped.spilling_to(tmp_path):
        blocks = [matrices.rows_in(matrix, rows) for rows in matrices.row_blocks(matrix.indptr)]
        stacked, transposed = matrices.stacked(blocks, np.float32), matrices.transposed(matrix)
    assert (stacked != matrix).nnz == (transposed != matrix.T).nnz == 0
    assert transposed.has_sorted_indices
    assert list(tmp_path.iterdir()) == []


def test_a_large_array_is_mapped_only_where_a_folder_is_given(tiny_blocks, tmp_path):
    with mapped.spilling_to(tmp_path):
        assert isinstance(mapped.large_zeros(100, np.int32).base, np.memmap)
    assert mapped.large_zeros(100, np.int32).base is None


@given(WORDS, WORDS, st.data())
def test_a_splice_gives_the_sorted_list_and_each_items_place_in_it(old, new, data):
    old, new = sorted(old), sorted(new)
    removed = [row for row in range(len(old)) if data.draw(st.booleans())]
    splice = Splice.in_order(len(old), removed, old.__getitem__, new)
    kept = [word for row, word in enumerate(old) if row not in removed]
    spliced = list(splice.strings(Strings.of(old), Strings.of(new)))
    assert spliced == sorted(kept + new)
    assert [spliced[row] for row in splice.old if row >= 0] == kept
    assert [spliced[row] for row in splice.new] == new
    assert sorted({*splice.old, *splice.new} - {-1}) == list(range(splice.size))
