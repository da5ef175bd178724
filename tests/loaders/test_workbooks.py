"""LibreOffice Calc wrote the files crew.*, and stray_cell.ods."""

import zipfile
from pathlib import Path

import pandas
import pytest

from clew.errors import InputError
from clew.loaders.network.recognition import network_part
from clew.loaders.network.splits import read_split
from clew.loaders.pairs import read_pairs
from clew.loaders.tables import read_tables, workbooks
from clew.loaders.text.terms import read_terms
from tests.loaders.networks import Reader, edges_of
from tests.loaders.packages import damaged_package

FILES = Path(__file__).with_name("workbooks")


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_each_sheet_is_a_table(tmp_path_factory, suffix):
    read = Reader(tmp_path_factory)
    records = read.paths(FILES / f"crew.{suffix}")
    assert edges_of(records) == [("1", "knows", "2", 1.234)]
    assert [
        (r.labels[0], *map(r.properties.get, ("born", "height", "note"))) for r in records.values()
    ] == [
        ("People", "1970-03-04", 1.725, None),
        ("People", "1981-05-06T07:08:00", 0.3, "two\nlines"),
    ]
    assert {name.partition(", ")[2]: log.omissions for name, log in read.logs.items()} == {
        "sheet People": [],
        "sheet Links": [],
        "sheet Old": ["the sheet: it is hidden"],
        "sheet Notes": ["all of it: it holds neither vertices nor edges"],
    }


def test_what_pandas_writes(tmp_path, tmp_path_factory):
    edges = pandas.DataFrame({"source": ["a", "a", "b"], "target": ["b", "c", "c"], "weight": 2})
    # The second merges the two cells of a.
    for frame in (edges, edges.set_index(["source", "target"])):
        frame.to_excel(file := tmp_path / "t.xlsx")
        read = Reader(tmp_path_factory)
        assert read.paths(file) == read(frames=(None, edges))
    assert network_part(file) == "edges"


def test_pairs_terms_and_splits_find_their_sheets(tmp_path, caplog):
    sheets = {
        "About": {"Our lists": ["Made in May"]},
        "Pairs": {"source": ["Tea"], "target": ["Milk"]},
        "Drinks": {"name": ["Tea"], "type": ["Drink"]},
        "Places": {"name": ["Oslo"]},
        "Split": {"id": [7], "role": ["test"]},
    }
    with pandas.ExcelWriter(file := tmp_path / "t.xlsx") as book:
        for name, columns in sheets.items():
            pandas.DataFrame(columns).to_excel(book, sheet_name=name, index=False)
    assert read_pairs(file, lambda _: True) == [("Tea", "Milk")]
    assert [term.name for term in read_terms(file)] == ["Tea", "Oslo"]
    assert read_split(file, None) == {"test": ["7"]}
    assert "t.xlsx, sheet About is left out" in caplog.text


@pytest.mark.parametrize("name", ["far_corner.xlsx", "stray_cell.ods"])
def test_a_far_cell_does_not_fill_the_memory(monkeypatch, name):
    monkeypatch.setattr(workbooks, "_ALWAYS_ALLOWED_MEMORY", 50 << 20)
    with pytest.raises(InputError, match="spans too many cells"):
        read_tables(FILES / name)


def test_a_workbook_that_unpacks_to_too_much_is_refused(tmp_path):
    with zipfile.ZipFile(file := tmp_path / "t.xlsx", "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("xl/sharedStrings.xml", bytes(65 << 20))
    with pytest.raises(InputError, match="200 times"):
        read_tables(file)


@pytest.mark.parametrize("name", ["crew.xlsx", "crew.xls"])
def test_a_cut_workbook_is_refused(tmp_path, name):
    (file := tmp_path / name).write_bytes((FILES / name).read_bytes()[:2000])
    with pytest.raises(InputError, match=name):
        read_tables(file)


def test_a_workbook_with_a_damaged_directory_is_refused(tmp_path):
    (path := tmp_path / "a.xlsx").write_bytes(damaged_package())
    assert network_part(path) is None
    with pytest.raises(InputError, match="is damaged"):
        read_tables(path)


def test_text_may_have_the_name_of_a_workbook(tmp_path):
    (file := tmp_path / "t.xls").write_text("a\tb\n")
    assert [table.log.format for table in read_tables(file)] == ["TSV"]
