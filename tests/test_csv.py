"""CSV as programs and spreadsheets read it."""

import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from clew.results.text import csv_text

CELLS = st.text('aé=,;"\t\r\n ').filter(lambda text: not text.startswith(("=", "\t", "\r")))


@given(st.lists(st.lists(CELLS, min_size=1)))
def test_every_cell_comes_back(rows):
    assert list(csv.reader(io.StringIO(csv_text(rows), newline=""))) == rows


@given(CELLS, st.sampled_from(";\t"))
def test_no_other_separator_splits_a_cell(cell, separator):
    written = io.StringIO(csv_text([[cell]]), newline="")
    assert list(csv.reader(written, delimiter=separator)) == [[cell]]


def test_values_that_are_not_text():
    assert csv_text([[None, -1.5, True, ["a", 1], "-1"]]) == ',-1.5,True,"[""a"",1]",\'-1\n'
