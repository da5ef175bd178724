import csv
import gzip
import random
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clew.errors import InputError
from clew.loaders.network.loader import NetworkLoader
from clew.loaders.network.splits import read_split
from clew.loaders.pairs import read_pairs
from clew.loaders.tables import read_rows, read_text
from clew.loaders.text.folder import list_files, read_documents
from clew.loaders.text.terms import read_terms
from clew.reading import Reading

CLEAN = 'id,name\nv1,"Café, old"\nv2,Zürich\n'


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.rstrip().encode(),
        gzip.compress(CLEAN.encode(), mtime=0),
        f"```csv\n{CLEAN}```\n".encode(),
        "sep=;\nid;name\n;\nv1; Café, old \nv2;Zürich\n".encode(),
        "id\tname\r\nv1\tCafé, old\r\n\r\nv2\tZürich\r\n".encode(),
    ],
)
def test_a_table_as_people_save_it(tmp_path, content):
    (file := tmp_path / "t.csv").write_bytes(content)
    rows = [row.cells for row in read_rows(file)]
    assert rows == [["id", "name"], ["v1", "Café, old"], ["v2", "Zürich"]]


@pytest.mark.parametrize("cell", ["é2", "ｔｒａｉｎ", "done ✅"])
def test_utf_8_with_few_accents_is_no_other_encoding(tmp_path, cell):
    (file := tmp_path / "t.csv").write_text(f"a,b\nm1,a1\nm3,{cell}\n", encoding="utf-8")
    assert list(read_rows(file))[-1].cells == ["m3", cell]


def test_separators_within_cells_do_not_win(tmp_path):
    (file := tmp_path / "t.csv").write_text("id;text\n1;a, b\n2;c, d\n3;e, f\n")
    assert [row.cells[1] for row in read_rows(file)] == ["text", "a, b", "c, d", "e, f"]


@pytest.mark.parametrize("separator", ["\t", ",", ";", ", "])
@pytest.mark.parametrize(
    "names",
    [
        ['"Heroes', "Low", '12" single', "Lodger"],
        ['"Heroes', "Low", 'Single 12"', "Lodger"],
        ['"I came.', 'I saw."', "Low"],
        ['"Heroes', "Low", "Lodger"],
        ['"Heroes', '"Low', '"Lodger'],
        ["Low", '"Heroes'],
        ['"Heroes" (live)', 'The "Low" years'],
    ],
    ids=" ".join,
)
def test_stray_quotation_marks_are_text(tmp_path, separator, names):
    rows = [["id", "name"], *([str(n), name] for n, name in enumerate(names))]
    (file := tmp_path / "t.csv").write_text("".join(f"{separator.join(row)}\n" for row in rows))
    assert list(read_rows(file)) == list(enumerate(rows, 1))


def test_real_cells_of_several_lines_may_stand_beside_stray_marks(tmp_path, caplog):
    text = 'id,text\n1,"open\n2,"Dear Ann,\nyes, and no"\n3,"a\nb" \n4,x\n'
    (file := tmp_path / "t.csv").write_text(text)
    found = [(line, cells[1]) for line, cells in read_rows(file)][1:]
    assert found == [(2, '"open'), (3, "Dear Ann,\nyes, and no"), (5, "a\nb"), (7, "x")]
    assert "line 2: a quotation mark is left open" in caplog.text


def test_a_line_of_a_cell_may_start_with_a_number(tmp_path):
    (file := tmp_path / "t.csv").write_text('id,text\n1,"I spent\n5,000 crowns"\n2,x\n')
    assert [row.cells[1] for row in read_rows(file)] == ["text", "I spent\n5,000 crowns", "x"]


def test_a_cell_that_may_be_two_rows_is_pointed_out(tmp_path, caplog):
    (file := tmp_path / "t.csv").write_text('who,what\nAnn,"tea\nBob,milk"\n')
    assert list(read_rows(file))[-1].cells == ["Ann", "tea\nBob,milk"]
    assert "line 2: a quoted cell takes in the next line" in caplog.text


def test_a_file_that_ends_within_a_cell_is_refused(tmp_path):
    (file := tmp_path / "t.csv").write_text('a,b\n1,"two\nlines"\n2,"open\nand cut\n')
    with pytest.raises(InputError, match=r"line 4.*quotation mark"):
        list(read_rows(file))


def test_a_change_of_encoding_is_reported(tmp_path):
    (file := tmp_path / "t.csv").write_bytes(b"one,two\n" * 150_000 + b"caf\xe9,x\n")
    with pytest.raises(InputError, match="Save it as UTF-8"):
        list(read_rows(file))


def test_a_large_file_is_not_held_in_memory(tmp_path):
    (file := tmp_path / "t.csv").write_text(f"é,{'word ' * 2000}\n" * 4000, encoding="utf-8")
    tracemalloc.start()
    count = sum(1 for _ in read_rows(file))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 4000
    assert peak < file.stat().st_size / 2


# Three lines with tabs between two quotation marks are taken for rows.
cells = (
    st.text('ab,;\t"\n ', min_size=1)
    .filter(lambda text: text.count("\n") < 2 or text.count("\t") < 2)
    .map(lambda text: f"x{text}x")
)


@given(rows=st.lists(st.tuples(cells, cells), min_size=1), separator=st.sampled_from(",;\t"))
def test_what_the_csv_module_writes_comes_back(tmp_path_factory, rows, separator):
    file = tmp_path_factory.getbasetemp() / "written.csv"
    rows = [("id", "text"), *rows]
    with file.open("w", newline="") as out:
        csv.writer(out, delimiter=separator).writerows(rows)
    assert [tuple(row.cells) for row in read_rows(file)] == rows


def test_a_header_can_turn_pairs_around(tmp_path):
    (file := tmp_path / "t.csv").write_text("to,from\nTea,Coffee\n")
    assert read_pairs(file, lambda _: True) == [("Coffee", "Tea")]


def test_topics_that_look_like_headings_stay_a_pair(tmp_path):
    (file := tmp_path / "t.csv").write_text("A+,B+\nleft,right\n")
    assert read_pairs(file, lambda _: True) == [("A+", "B+"), ("left", "right")]
    file.write_text("x,y\nleft,right\n")
    assert read_pairs(file, lambda _: False) == [("left", "right")]


def edges(file):
    records = NetworkLoader([file]).read(Reading(file.parent))
    return [(record.id, edge.target) for record in records for edge in record.edges]


def documents(file):
    return [(d.id, d.passages[0].text) for d in read_documents(list_files([file])[0])]


@pytest.mark.parametrize(
    ("read", "header", "row", "expected"),
    [
        (edges, "source id,target id", "Tea,Milk", [("Tea", "Milk")]),
        (documents, "id,full text", "7,Tea", [("7", "Tea")]),
        (read_terms, "type,name", "Drink,Tea", [("Tea", ["Drink"], [])]),
        (lambda file: read_split(file, None), "role,id", "test,Tea", {"test": ["Tea"]}),
        (
            lambda file: read_pairs(file, "Tea".__eq__),
            "word 1,word 2",
            "Tea,Milk",
            [("Tea", "Milk")],
        ),
    ],
    ids=["edges", "documents", "terms", "splits", "pairs"],
)
@pytest.mark.parametrize("above", ["", "Text\n\n,\n", "Our export\nMade,2024\n", "A note\n" * 20])
@pytest.mark.parametrize("spell", [str.upper, lambda header: header.replace(" ", "-")])
def test_every_reader_finds_its_header(tmp_path, read, header, row, expected, above, spell):
    (file := tmp_path / "t.csv").write_text(f"{above}{spell(header)}\n\n{row}\n")
    assert read(file) == expected


def test_a_title_may_stand_above_columns_that_are_named_after_types(tmp_path):
    (file := tmp_path / "t.csv").write_text("Our authors\nauthor_id,paper_id\nAda,Notes\n")
    assert edges(file) == [("Ada", "Notes")]


def test_a_documents_other_columns_keep_their_names(tmp_path):
    (file := tmp_path / "t.csv").write_text("docId,Full-Text,abstract\n7,Long,Short\n")
    (document,) = read_documents(list_files([file])[0])
    assert (document.id, document.columns) == (None, {"docId": "7", "Full-Text": "Long"})


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (b"\x1b[1;31mFailed\x1b[0m: no disk\x1b(B\x1b[m\n", "Failed: no disk\n"),
        (b"\x1b[2KCaf\xc3\xa9 is open\n", "Caf\u00e9 is open\n"),
        (b"The bell\x07 rang twice\x07 at noon.\n", "The bell\x07 rang twice\x07 at noon.\n"),
    ],
)
def test_a_terminals_output_is_text(tmp_path, content, text):
    (file := tmp_path / "t.log").write_bytes(content)
    assert read_text(file) == text


@pytest.mark.parametrize(
    "content",
    [random.Random(0).randbytes(2000), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1", b"\1\2a\3\4b"],
    ids=["random", "picture", "controls"],
)
def test_binary_files_are_refused(tmp_path, content):
    (file := tmp_path / "t.txt").write_bytes(content)
    with pytest.raises(InputError, match="not a text file"):
        read_text(file)


def test_decimal_commas_are_no_separators(tmp_path):
    (file := tmp_path / "t.csv").write_text("a;b;0,5\nb;c;1,5\n")
    assert next(read_rows(file)).cells == ["a", "b", "0,5"]


def test_pairs_may_follow_a_frames_index(tmp_path):
    (file := tmp_path / "t.csv").write_text(",source,target\n0,Tea,Milk\n")
    assert read_pairs(file, lambda _: True) == [("Tea", "Milk")]


def test_a_term_without_a_name_costs_only_itself(tmp_path, caplog):
    (file := tmp_path / "t.csv").write_text("name,type\nTea,Drink\n,Food\nOslo,Place\n")
    assert [term.name for term in read_terms(file)] == ["Tea", "Oslo"]
    assert "line 3: the term has no name" in caplog.text
