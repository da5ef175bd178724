import csv
import io
import json

import networkx
import pandas
import pytest

from clew.errors import InputError
from tests.loaders.networks import Reader, edges_of


@pytest.fixture
def read(tmp_path_factory):
    return Reader(tmp_path_factory)


def test_c1_a_spreadsheets_export(read):
    records = read(vertices_csv=b"\xef\xbb\xbfid,name\r\nv1,Flint\r\n\r\n")
    assert [(r.id, r.properties["name"]) for r in records.values()] == [("v1", "Flint")]


def test_c2_ids_stay_as_written(read):
    records = read(
        vertices_csv="id\n007\n7\n12e400\nNA\nnull\n", edges_csv="source,target\n007,NA\n"
    )
    assert set(records) == {"007", "7", "12e400", "NA", "null"}
    assert edges_of(records) == [("007", "LINKED_TO", "NA", 1)]


def test_c3_quoted_fields(read):
    text = 'id,name,text\nv1,"Mill, old","line one\n""two"" here"\nv2,Weir,calm\n'
    v1, _ = read(vertices_csv=text).values()
    assert (v1.properties["name"], v1.properties["text"]) == ("Mill, old", 'line one\n"two" here')


def test_c4_rows_that_disagree(read, caplog):
    records = read(
        vertices_csv="id,name\nv1,Flint\nv2,Chalk\nv1,Slate\n",
        edges_csv="source,target\nv1,v2\nv1,v9\n",
    )
    assert [r.properties["name"] for r in records.values()] == ["Flint", "Chalk", "v9"]
    assert "vertices.csv, line 4: the id 'v1' is repeated" in caplog.text
    assert "edges.csv, line 3: no vertex has the id 'v9'" in caplog.text


def test_c5_ids_unique_within_a_type(read):
    tables = {"paper_csv": "id\n1\n2\n", "author_csv": "author_id,name\n1,Ada\n"}
    vertices = {"paper": pandas.DataFrame({"id": [1, 2]}), "author": pandas.DataFrame(index=[1])}
    pairs = pandas.DataFrame({"paper": [2], "author": [1]})
    for records in (
        read(**tables, wrote_csv="author_id,paper_id\n1,2\n"),
        read(**tables, edges_csv="source,source_type,target,type\n1,author,2,wrote\n"),
        read(frames=(vertices, {("author", "wrote", "paper"): pairs})),
        read(frames=(vertices, {"wrote": pairs[["author", "paper"]]})),
    ):
        assert set(records) == {"author::1", "paper::1", "2"}
        assert edges_of(records) == [("author::1", "wrote", "2", 1)]
    with pytest.raises(InputError, match=r"line 2: the id '1' belongs to.*source_type"):
        read(**tables, edges_csv="source,target\n1,2\n")


@pytest.mark.parametrize(
    "text", ["a,b,2\nb,c,0.5\n", "# a graph\na b 2\nb c 0.5\n", "a;b;2\nb;c;0,5"]
)
def test_a_bare_edge_list(read, text):
    assert edges_of(read(edges_txt=text)) == [
        ("a", "LINKED_TO", "b", 2),
        ("b", "LINKED_TO", "c", 0.5),
    ]


@pytest.mark.parametrize("weight", ["-1", "nan", "heavy"])
def test_a_bad_weight_costs_its_line(read, weight):
    text = f"source,target,weight\na,b,1\nb,c,{weight}\n"
    assert edges_of(read(edges_csv=text)) == [("a", "LINKED_TO", "b", 1)]
    assert read.logs["edges.csv"].faults[0].startswith("line 3: the weight")
    assert "data_weight" in read({"weight": ""}, edges_csv=text)["b"].edges[0].properties


def test_columns_are_mapped_and_the_rest_are_kept(read):
    text = "Report,\n\nsku,blurb,more,shelf,year,zip,key\ns1,red,wool,A|B,1999,01,x\ns2,,,,7,2,\n"
    records = read({"id": "SKU", "text": ["blurb", "more"], "labels": "shelf"}, nodes_csv=text)
    assert records["s1"].properties == {
        "id": "s1",
        "name": "s1",
        "aliases": [],
        "text": "red\nwool",
        "labels": ["A", "B"],
        "year": 1999,
        "zip": "01",
        "data_key": "x",
    }
    with pytest.raises(InputError, match="genre"):
        read({"labels": "genre"}, nodes_csv="id\n1\n")


def test_other_files_in_a_folder_are_named_and_left(read):
    others = {
        "splits_csv": "split,id,role\n1,a,train\n",
        "README_txt": "Two words\n",
        "x_png": b"\0",
    }
    assert set(read(papers_csv="id\na\n", **others)) == {"a"}
    for name in others:
        log = read.logs[name.replace("_", ".")]
        assert log.read_as.startswith("left out")
        assert log.omissions


def test_every_format_gives_the_same_records(read):
    graph = networkx.MultiDiGraph()
    graph.add_node("p", type="paper", name="Kelp", text="sea weed", label="botany", year=1999)
    graph.add_node("a", type="Source", name="Ada")
    graph.add_edge("a", "p", type="wrote", weight=2.0)
    graph = networkx.DiGraph(graph)
    linked = networkx.node_link_data(graph, edges="links")
    expected = read(
        nodes_tsv="Id\tType\tTitle\tAbstract\tClass\tyear\np\tpaper\tKelp\tsea weed\tbotany\t1999\n"
        "a\tSource\tAda\n",
        edges_csv="from,to,relation,weight\na,p,wrote,2\n",
    )
    assert expected["a"].labels == ("data_Source", "Vertex", "Concept")
    assert read(graphs=[graph]) == expected
    assert read(g_graphml="\n".join(networkx.generate_graphml(graph))) == expected
    assert read(g_json=json.dumps(linked)) == expected
    assert read(g_jsonl="\n".join(map(json.dumps, linked["nodes"] + linked["links"]))) == expected
    frames = pandas.DataFrame(linked["nodes"]), pandas.DataFrame(linked["links"])
    assert read(frames=frames) == expected


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"g_json": '{"nodes": [\n{"id": 1},]}'}, r"g\.json, line 2: this is not JSON"),
        ({"g_json": '{"nodes": [{"id": "\\ud800"}]}'}, "item 1: a text is not valid Unicode"),
        ({"g_graphml": "<graphml><node id='a'>"}, "not well-formed"),
        ({"nodes_csv": "id,name\nv1,Mill, old\nv2,Weir\nv3,a,b\n"}, "line 2: 3 cells under 2"),
        ({"edges_csv": "source,target\na,\nb,c\nd,\n"}, "line 2: there is no target.*1 more"),
        ({"g_jsonl": "{\n{\n"}, "line 1: this is not JSON"),
        ({"edges_csv": "source,type\na,b\n"}, "`columns` with source=NAME"),
        ({"nodes_csv": "id,name\n"}, "no vertices or edges"),
    ],
)
def test_bad_input_is_explained(read, files, message):
    with pytest.raises(InputError, match=message):
        read(**files)


def test_d3_links_are_indexes(read):
    content = {"nodes": [{"name": "Ada"}, {"name": "Bo"}], "links": [{"source": 1, "target": 0}]}
    records = read(g_json=json.dumps(content))
    assert (len(records), records["1"].properties["name"]) == (2, "Bo")
    assert edges_of(records) == [("1", "LINKED_TO", "0", 1)]


def test_a_label_equals_itself_however_it_is_typed(read):
    records = read(nodes_csv="id,label\na,café noir\nb,cafe\u0301\xa0noir\n")
    assert records["a"].properties["labels"] == records["b"].properties["labels"]


def test_exponents_are_numbers_but_codes_are_not(read):
    records = read(vertices_csv="id,p,code\na,1e-05,12e4\nb,2.5E+03,3e1\n")
    found = [(r.properties["p"], r.properties["code"]) for r in records.values()]
    assert found == [(0.00001, "12e4"), (2500, "3e1")]


def test_types_that_differ_only_in_case_are_pointed_out(read, caplog):
    read(vertices_csv="id,type\na,movie\nb,Movie\n")
    assert "'Movie' and 'movie' count as two" in caplog.text


@pytest.mark.parametrize(
    ("content", "pairs"),
    [
        ("Ann,Bob\nCy,Di\nDi,Ann\n", "Ann-Bob Cy-Di Di-Ann"),
        ("Ann,Bob,2\nCy,Di,1\n", "Ann-Bob Cy-Di"),
        ("Ann Bob\nCy Di\n", "Ann-Bob Cy-Di"),
        ("Ann,Bob\n", "Ann-Bob"),
        ("n1,n2\nn3,n44\n", "n1-n2 n3-n44"),
        ("10,20\n30,40\n", "10-20 30-40"),
        ("follower,followed\n1,2\n3,4\n", "1-2 3-4"),
    ],
)
def test_the_other_rows_show_whether_the_first_is_a_header(read, content, pairs):
    edges = edges_of(read(edges_csv=content))
    assert sorted(f"{source}-{target}" for source, _, target, _ in edges) == pairs.split()


def test_a_first_row_that_may_be_a_header_or_an_edge_is_refused(read):
    content = "person,friend\nAnn,Bob\nBob,Cy\n"
    with pytest.raises(InputError, match=r"line 1 \(person, friend\) may be a header or an edge"):
        read(edges_csv=content)
    records = read({"source": "person", "target": "friend"}, edges_csv=content)
    assert set(records) == {"Ann", "Bob", "Cy"}


def test_a_row_of_totals_is_no_vertex_and_no_edge(read):
    records = read(
        vertices_csv='id,name,sales\na,Ann,"1,200.10"\nb,Bob,0.20\nTotal,,"1,200.30"\n',
        edges_csv="source,target,weight\na,b,2\nb,a,3\nGrand total,,5\n",
    )
    assert (set(records), len(edges_of(records))) == ({"a", "b"}, 2)
    assert read.logs["vertices.csv"].omissions == ["line 4: it holds the totals of the rows above"]


@pytest.mark.parametrize("last", ["Total,,7", "Total,France,5", "Total,,"])
def test_a_vertex_may_be_called_total(read, last):
    assert "Total" in read(vertices_csv=f"id,seat,sales\nShell,,2\nEni,,3\n{last}\n")


@pytest.mark.parametrize(
    ("file", "content", "place"),
    [
        ("edges_csv", "source,target\na,b\nb,c,d,e\nc,d\n", "line 3: 4 cells"),
        ("edges_csv", "source,target\na,b\nb,\nc,d\n", "line 3: there is no target"),
        ("edges_txt", "a b\nb\nc d\n", "line 2: there is no target"),
        ("g_jsonl", '["a", "b"]\n["b", \n["c", "d"]\n', "line 2: this is not JSON"),
        ("g_jsonl", '{"note": 1}\n["a", "b"]\n["c", "d"]\n', "line 1: there is no id"),
        ("g_json", '{"links": [["a", "b"], ["b", "\\ud800"], ["c", "d"]]}', "links item 2: a text"),
        ("g_sif", "a r b\nb r\nc r d\n", "line 2: there is no target"),
        ("g_edgelist", "a b {}\nb c {'w': open()}\nc d {}\n", "line 2: the edge's data"),
    ],
)
def test_a_bad_row_costs_only_itself(read, file, content, place):
    assert [edge[::2] for edge in edges_of(read(**{file: content}))] == [("a", "b"), ("c", "d")]
    (fault,) = read.logs[file.replace("_", ".")].faults
    assert fault.startswith(place)


def test_the_log_has_the_format_and_the_roles(read):
    read(edges_csv="From;Relation;To;Since\na;knows;b;1999\n")
    log = read.logs["edges.csv"]
    assert (log.format, log.read_as) == ("CSV with semicolons", "edges (1 knows)")
    assert log.columns == {"source": ["From"], "target": ["To"], "edge_type": ["Relation"]}


def table_of(separator, header, rows):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([header, *rows])
    return text.getvalue()


@pytest.mark.parametrize(
    ("separator", "cells", "numbers"),
    [
        (";", ["1.200", "950", "12,5"], [1200, 950, 12.5]),
        (";", ["1.200", "950"], [1200, 950]),
        (";", ["1.200", "2.5"], [1.2, 2.5]),
        (";", ["1,234", "2,345"], [1.234, 2.345]),
        (";", ["1.234", "5000"], [1.234, 5000]),
        (";", ["1.234.567", "1.234"], [1234567, 1234]),
        (";", ["1'234.5", "12'000"], [1234.5, 12000]),
        (";", ["1\u202f234,5", "12 000"], [1234.5, 12000]),
        (",", ["1,200", "950"], [1200, 950]),
        (",", ["1,234", "12.5"], [1234, 12.5]),
        (",", ["1.200", "950"], [1.2, 950]),
        (",", ["1.200", "12,5"], [1200, 12.5]),
        (",", ["1,23,456", "7"], [123456, 7]),
        ("\t", ["1.234", "2.345"], [1.234, 2.345]),
        ("\t", ["1.200", *["3"] * 1500, "0,5"], [1200, *[3] * 1500, 0.5]),
        (",", ["0.30000000000000004", "1"], [0.1 + 0.2, 1]),
    ],
    ids=lambda value: str(value)[:30],
)
@pytest.mark.parametrize("column", ["weight", "cost"])
def test_a_column_has_one_way_of_writing_numbers(read, separator, cells, numbers, column):
    rows = [("a", f"b{n:04}", cell) for n, cell in enumerate(cells)]
    records = read(edges_csv=table_of(separator, ["source", "target", column], rows))
    assert [edge.properties[column] for edge in records["a"].edges] == numbers


@pytest.mark.parametrize(("other", "weight"), [("0,5", 1234), ("0.5", 1.234)])
def test_other_columns_decide_what_a_column_leaves_open(read, other, weight):
    text = f"source;target;weight;share\n1.5;2.5;1.234;{other}\n"
    assert edges_of(read(edges_csv=text))[0][3] == weight


@pytest.mark.parametrize(("separator", "cell"), [(",", "1,234"), (";", "1.234")])
def test_a_number_that_may_be_two_is_not_guessed(read, caplog, separator, cell):
    rows = [("a", "b", "1"), ("b", "c", cell)]
    with pytest.raises(InputError, match=f"line 3: the weight is ambiguous.*{cell}"):
        read(edges_csv=table_of(separator, ["source", "target", "weight"], rows))
    records = read(edges_csv=table_of(separator, ["source", "target", "cost"], rows))
    assert records["b"].edges[0].properties["cost"] == cell
    assert "line 3: cost stays text" in caplog.text


@pytest.mark.parametrize(
    "cells", [["1,2", "1,2,3"], ["1.200", "none"], ["192.168.100.200"], ["01,5"], ["1,5", "2.5"]]
)
def test_a_column_of_text_stays_as_written(read, cells):
    records = read(nodes_csv=table_of(";", ["id", "code"], enumerate(cells)))
    assert [record.properties["code"] for record in records.values()] == cells


def test_totals_may_have_a_decimal_comma(read):
    assert len(edges_of(read(edges_csv="from;to;weight\na;b;1.200\nb;c;0,5\nSum;;1.200,5\n"))) == 2


def test_with_tabs_nothing_suggests_that_a_point_marks_thousands(read):
    with pytest.raises(InputError, match="the weight is ambiguous"):
        read(edges_tsv="source\ttarget\tweight\nA\tB\t1.250\nA\tC\t10\n")
