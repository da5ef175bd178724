"""What networkx, pandas and other programs write, and whether it is recognised as a network."""

import json
import random

import networkx as nx
import pandas
import pytest

from clew.errors import InputError
from clew.loaders.network.recognition import network_part
from tests.loaders.networks import Reader, edges_of, statements


@pytest.fixture
def read(tmp_path_factory):
    return Reader(tmp_path_factory)


def random_graph(kind, name="Zoë{}"):
    """With a loop, a vertex without edges, and parallel edges if the kind has them."""
    rng, graph = random.Random(1), kind()
    names = [name.format(n) for n in range(9)]
    graph.add_nodes_from(names)
    for a, b in [
        names[:2],
        names[:2],
        names[:1] * 2,
        *(rng.sample(names[:8], 2) for _ in "x" * 12),
    ]:
        graph.add_edge(a, b, weight=rng.choice([0.25, 2.0, 1.125, 1200.0]))
    return graph


def assert_same(records, graph, *, has_weights=True, has_lone=True):
    order = tuple if graph.is_directed() else sorted
    found = [(*order((a, b)), weight) for a, _, b, weight in edges_of(records)]
    wanted = [
        (*order((str(a), str(b))), weight if has_weights else 1)
        for a, b, weight in graph.edges(data="weight", default=1)
    ]
    assert sorted(found) == sorted(wanted)
    names = {record.properties["name"] for record in records.values()}
    assert set(records) == names == {str(n) for n in graph if has_lone or graph.degree(n)}


def as_json(convert):
    return lambda graph, path: path.write_text(json.dumps(convert(graph)))


WRITERS = {
    "g.edgelist": nx.write_edgelist,
    "bare.edgelist": lambda graph, path: nx.write_edgelist(graph, path, data=False),
    "commas.csv": lambda graph, path: nx.write_edgelist(graph, path, delimiter=","),
    "g.weighted.edgelist": nx.write_weighted_edgelist,
    "g.adjlist": nx.write_adjlist,
    "adjacency.txt": lambda graph, path: nx.write_adjlist(graph, path, delimiter=","),
    "multiline.adjlist": nx.write_multiline_adjlist,
    "g.gml.gz": nx.write_gml,
    "gml.txt": nx.write_gml,
    "g.gexf": nx.write_gexf,
    "g.graphml": nx.write_graphml,
    "g.net": nx.write_pajek,
    "node_link.json": as_json(lambda graph: nx.node_link_data(graph, edges="edges")),
    "adjacency.json": as_json(nx.adjacency_data),
    "g.cyjs": as_json(nx.cytoscape_data),
}
EDGES_ONLY = ("g.edgelist", "bare.edgelist", "commas.csv", "g.weighted.edgelist")
UNWEIGHTED = ("bare.edgelist", "g.adjlist", "adjacency.txt")


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("name", WRITERS)
def test_what_networkx_writes(read, tmp_path, kind, name):
    WRITERS[name](graph := random_graph(kind), file := tmp_path / name)
    has_weights, has_lone = name not in UNWEIGHTED, name not in EDGES_ONLY
    assert_same(read.paths(file), graph, has_weights=has_weights, has_lone=has_lone)
    assert network_part(file) == "graph"


@pytest.mark.parametrize("name", WRITERS)
def test_names_with_spaces_are_read_or_refused(read, tmp_path, name):
    WRITERS[name](graph := random_graph(nx.DiGraph, "Ida & Co {}"), file := tmp_path / name)
    if name.endswith(("edgelist", "g.adjlist")):
        with pytest.raises(InputError):
            read.paths(file)
    else:
        has_weights, has_lone = name not in UNWEIGHTED, name not in EDGES_ONLY
        assert_same(read.paths(file), graph, has_weights=has_weights, has_lone=has_lone)


@pytest.mark.parametrize("name", ["g.gml.gz", "g.gexf", "g.net", "adjacency.json", "g.cyjs"])
def test_attributes_keep_their_roles(read, tmp_path, name):
    graph = nx.DiGraph()
    graph.add_node("p", type="paper", name="Kelp forests", seat="Oslo")
    graph.add_node("a", type="author", name="Ada")
    graph.add_edge("a", "p", type="wrote", role="first author")
    WRITERS[name](graph, file := tmp_path / name)
    records = read.paths(file)
    assert statements(records) == ["Ada wrote Kelp forests"]
    assert (records["p"].labels[0], records["p"].properties["seat"]) == ("paper", "Oslo")
    assert records["a"].edges[0].properties["role"] == "first author"


def test_a_tree(read):
    tree = nx.bfs_tree(nx.balanced_tree(2, 3), 0)
    assert_same(read(g_json=json.dumps(nx.tree_data(tree, 0))), tree)


def test_numpy_values_in_an_edge_list(read):
    assert edges_of(read(g_edgelist="a b {'weight': np.float64(0.5)}\n"))[0][3] == 0.5


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("g.txt", "digraph G {\na -> b\n}\n", "Graphviz DOT"),
        ("g.mtx", "%%MatrixMarket matrix coordinate\n3 3 2\n1 2 1\n2 3 1\n", "Matrix Market"),
        ("g.tgf", "1 Ida\n2 Owen\n#\n1 2\n", "Trivial Graph Format"),
        ("g.g6", ">>graph6<<A_\n", "graph6"),
        ("g.txt", "0 1 2\n1 2\n2\n", r"line 3 .* suffix \.adjlist"),
        ("g.gml", "graph [\nnode [ id 1 ]\nnode [ id", "cut off"),
        ("g.gml", "<gml:FeatureCollection/>", "neither vertices nor edges"),
        ("g.net", "*Vertices 9000000000\n*Arcs\n1 2\n", "at most 1,000,000"),
        ("g.adjlist", "a 2\nb {}\n", "ends before"),
        ("g.json", '{"graphs": [{"nodes": {}}, {"nodes": {}}]}', "2 graphs"),
        ("g.json", '{"graph": {"nodes": {}, "hyperedges": [{}]}}', "hyperedges"),
        ("nodes.json", '[["p1", "Ida"], ["p2", "Owen"]]', "neither vertices nor edges"),
        ("g.csv", "a:ID,b:ID\n1,2\n", "an id of several columns"),
    ],
)
def test_what_is_not_read_is_refused(read, tmp_path, name, content, message):
    (file := tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        read.paths(file)


OWNERS = ["Halden Freight rents Pelham Docks", "Ida Marsh owns Halden Freight"]
NAMES = {"1": "Ida Marsh", "2": "Halden Freight", "3": "Pelham Docks"}
LINKS = [("1", "2", "owns"), ("2", "3", "rents")]


def each_node(template):
    return "".join(template.replace("ID", id_).replace("NAME", name) for id_, name in NAMES.items())


def each_edge(template):
    return "".join(
        template.replace("FROM", a).replace("TO", b).replace("REL", r) for a, b, r in LINKS
    )


JGF_EDGES = [{"source": a, "target": b, "relation": r, "metadata": {"x": 1}} for a, b, r in LINKS]
APOC_NODE = '{"type":"node","id":"ID","labels":["Firm"],"properties":{"name":"NAME","id":7}}\n'
APOC_EDGE = (
    '{"type":"relationship","id":"0","label":"REL","start":{"id":"FROM"},"end":{"id":"TO"}}\n'
)
EXPORTS = {
    "gephi": {
        "nodes_csv": "Id,Label,timeset\n" + each_node("ID,NAME,\n"),
        "edges_csv": "Source,Target,Type,Id,Label,Weight\n"
        + each_edge("FROM,TO,Directed,FROM,REL,1\n"),
    },
    "gephi with kinds": {
        "nodes_csv": "id,label\n" + each_node("ID,NAME\n"),
        "edges_csv": "Source,Target,Type,Kind,Label\n" + each_edge("FROM,TO,undirected,REL,\n"),
    },
    "gexf": {
        "g_gexf": '<gexf xmlns="http://gexf.net/1.3"><graph><nodes>'
        + each_node('<node id="ID" label="NAME"/>')
        + "</nodes><edges>"
        + each_edge('<edge source="FROM" target="TO" type="undirected" label="REL"/>')
        + "</edges></graph></gexf>"
    },
    "yed": {
        "g_graphml": '<graphml xmlns:y="y"><key for="node" id="d6" yfiles.type="nodegraphics"/>'
        '<key for="edge" id="d9" yfiles.type="edgegraphics"/><graph>'
        + each_node(
            '<node id="ID"><data key="d6"><y:NodeLabel>NAME<y:LabelModel/></y:NodeLabel>'
            "<y:NodeLabel>Folder 1</y:NodeLabel></data></node>"
        )
        + each_edge(
            '<edge source="FROM" target="TO">'
            '<data key="d9"><y:EdgeLabel>REL</y:EdgeLabel></data></edge>'
        )
        + "</graph></graphml>"
    },
    "gml": {
        "g_gml": 'Creator "yFiles"\ngraph\n[\n'
        + each_node('node [ id ID label "NAME" graphics [ x 1.0 ] ]\n')
        + each_edge('# a comment\nedge [ source FROM target TO label "REL" ]\n')
        + "]"
    },
    "pajek": {
        "g_net": "% a comment\n*Vertices 3 1\n"
        + each_node(' ID "NAME" 0.1 0.2 0.5 ic Red\n')
        + '*Arcs :1 "owns"\n1 2 1 c Blue\n*Edgeslist :2 "rents"\n2 3\n'
        "*Partition p\n*Vertices 3\n1\n1\n2\n"
    },
    "json graph format 1": {
        "g_json": json.dumps(
            {
                "graph": {
                    "nodes": [{"id": i, "label": n} for i, n in NAMES.items()],
                    "edges": JGF_EDGES,
                }
            }
        )
    },
    "json graph format 2": {
        "g_json": json.dumps(
            {"graphs": [{"nodes": {i: {"label": n} for i, n in NAMES.items()}, "edges": JGF_EDGES}]}
        )
    },
    "hetionet": {
        "nodes_tsv": "id\tname\tkind\n" + each_node("ID\tNAME\tFirm\n"),
        "edges_sif": "source\tmetaedge\ttarget\n" + each_edge("FROM\tREL\tTO\n"),
    },
    "metaedge": {
        "firms_csv": "id,name\n" + each_node("ID,NAME\n"),
        "edges_tsv": "source\tmetaedge\ttarget\n" + each_edge("FROM\tREL\tTO\n"),
    },
    "sif": {
        "firms_csv": "id,name\n" + each_node("ID,NAME\n"),
        "g_sif": each_edge("FROM REL TO\n") + "3\n",
    },
    "import headers": {
        "firms_csv": "firmId:ID,name:string,:LABEL\n" + each_node("ID,NAME,Firm\n"),
        "deals_csv": ":START_ID,:END_ID,:TYPE\n" + each_edge("FROM,TO,REL\n"),
    },
    "separate import headers": {
        "firms-header_csv": ":ID(Firm),name\n",
        "firms-part1_csv": each_node("ID,NAME\n"),
        "deals_header_csv": ":START_ID(Firm),:END_ID(Firm),:TYPE\n",
        "deals_csv": each_edge("FROM,TO,REL\n"),
    },
    "apoc csv": {
        "all_csv": '"_id","_labels","name","_start","_end","_type","name"\n'
        + each_node('"ID",":Firm","NAME",,,,\n')
        + each_edge(',,,"FROM","TO","REL","a deal"\n')
    },
    "apoc json": {"all_json": each_node(APOC_NODE) + each_edge(APOC_EDGE)},
    "apoc graphml": {
        "all_graphml": "<graphml><graph>"
        + each_node(
            '<node id="nID" labels=":Firm"><data key="labels">:Firm</data>'
            '<data key="name">NAME</data></node>'
        )
        + each_edge(
            '<edge source="nFROM" target="nTO" label="REL"><data key="label">REL</data></edge>'
        )
        + "</graph></graphml>"
    },
}


@pytest.mark.parametrize("program", EXPORTS)
def test_names_and_relations_of_other_programs(read, program):
    records = read(**EXPORTS[program])
    assert (len(records), statements(records)) == (3, OWNERS)
    assert not any(log.faults for log in read.logs.values())
    if "apoc" in program or "import" in program:
        assert {record.labels[0].lower()[:4] for record in records.values()} == {"firm"}


def test_naming_gephis_columns_gives_the_same_vertices(read):
    named, plain = read({"name": "Label"}, **EXPORTS["gephi"]), read(**EXPORTS["gephi"])
    assert [r.properties for r in named.values()] == [r.properties for r in plain.values()]
    assert read.logs["edges.csv"].columns["edge_type"] == ["Label"]
    assert read({"labels": "Label"}, **EXPORTS["gephi"])["1"].properties["labels"] == ["Ida Marsh"]


def test_labels_that_recur_are_classes(read):
    records = read(nodes_csv="Id,Label\n1,Botany\n2,Music\n3,Botany\n4,Music\n")
    assert (records["1"].properties["name"], records["1"].properties["labels"]) == ("1", ["Botany"])


def test_import_headers_in_full(read):
    records = read(
        people_csv="no:ID(P){id-type:long},name,zip:string,born:int,tags:string[],old:IGNORE,:LABEL\n"
        "1,Ida,1234,1970,a;b,x,Person;Captain\n2,Bad,1,many,,,Person\n3,Owen,5,1981,,,Person\n",
        pets_csv=":ID(Pet),name,:LABEL\n1,Rex,Person\n",
        films_csv=":ID(F),title,seen:boolean,:LABEL\n1,Low Tide,true,Film\n",
        acted_in_csv=":START_ID(P),weight:float,:END_ID(F)\n1,2.5,1\n",
        owns_csv=":START_ID(P),:END_ID(Pet)\n1,1\n",
    )
    assert statements(records) == ["Ida acted_in Low Tide", "Ida owns Rex"]
    assert records["Person::1"].properties == {
        **{"id": "1", "no": "1", "name": "Ida", "aliases": [], "labels": ["Captain"]},
        **{"zip": "1234", "born": 1970, "tags": ["a", "b"]},
    }
    assert records["Film::1"].properties["seen"] is True
    assert read.logs["people.csv"].faults == ["line 3: 'many' does not fit the column born:int"]


def test_import_columns_that_the_user_names_are_read_as_before(read):
    records = read({"id": "firmId:ID"}, firms_csv="firmId:ID,:LABEL\n1,Firm\n")
    assert (records["1"].labels[0], records["1"].properties["labels"]) == ("firms", ["Firm"])


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
@pytest.mark.parametrize("name", ["Zoë {}", "{}"])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"sep": ";", "decimal": ","},
        {"sep": " "},
        {"index_label": "id"},
        {"index_label": False},
        {"index": False},
    ],
    ids=str,
)
def test_an_adjacency_matrix(read, tmp_path, kind, name, options):
    graph = random_graph(kind, name)
    if "index" in options:
        graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    nx.to_pandas_adjacency(graph).to_csv(file := tmp_path / "m.csv", **options)
    assert_same(read.paths(file), graph)
    assert network_part(file) == "graph"


@pytest.mark.parametrize(
    ("content", "pairs"),
    [
        (",Ida,Owen,Nora\nIda,0,1,0\nOwen,1,0,1\nNora,0,1,0\n", "Ida-Owen Owen-Nora"),
        ("Friends\n,Ida,Owen,Nora\nIda,,x,\nOwen,,,x\nNora,,,\n", "Ida-Owen Owen-Nora"),
        ('"","Ida.M","X7"\n"Ida M",0,1\n"7",NA,0\n', "Ida M-7"),
        (",0,1,2\n0,0.0,1.0,0.0\n1,1.0,0.0,1.0\n2,0.0,1.0,0.0\n", "0-1 1-2"),
        (";Start;End\nStart;0;1.0\nEnd;0;0\n", "Start-End"),
        ("0 1 0\n1 0 1\n0 1 0\n", "0-1 1-2"),
        (",Tea,Jam,Ale\nIda,2,0,1\nOwen,0,3,0\n", "Ida-Ale Ida-Tea Owen-Jam"),
        ("who,Tea,Jam,All\nIda,2,0,2\nOwen,0,3,3\nAll,2,3,5\n", "Ida-Tea Owen-Jam"),
        (",Ida,Zoë\nIda,0,2.0\nZoe\u0308,2,0\nTotal,2,2\n", "Ida-Zoe\u0308"),
        (",Oslo,Riga\nShell,2,0\nTotal,0,3\n", "Shell-Oslo Total-Riga"),
        (",0,1,2\n0,0,1,0\n1,1,0,1\n", "row::0-column::1 row::1-2 row::1-column::0"),
    ],
)
def test_matrices_as_people_write_them(read, content, pairs):
    found = sorted(f"{a}-{b}" for a, _, b, _ in edges_of(read(m_csv=content)))
    assert " ".join(found) == pairs


def test_a_matrix_leaves_the_types_to_a_table_of_vertices(read):
    records = read(people_csv="id\na\nb\nc\n", m_csv=",a,b,c\na,0,1,0\nb,0,0,0\nc,0,0,0\n")
    assert [record.labels[0] for record in records.values()] == ["people"] * 3


@pytest.mark.parametrize(
    "content",
    [
        "1,2,3\n2,3,1\n3,1,5\n",
        "a,b,0\nb,c,0\nc,d,1\n",
        "from,to,weight\n0,1,1\n1,0,1\n1,2,0\n",
        "1,0,1\n2,0,1\n3,1,1\n",
    ],
)
def test_an_edge_list_is_no_matrix(read, content):
    assert len(edges_of(read(edges_csv=content))) == 3
    assert read.logs["edges.csv"].format == "CSV"


def test_numbered_features_are_no_matrix(read):
    features = pandas.DataFrame(0, range(40), range(50)).assign(**{"50": 1})
    records = read(nodes_csv=features.to_csv(index_label="id"), features_csv=features.to_csv())
    assert (len(records), edges_of(records)) == (40, [])


FRAME_WRITERS = {
    "csv": lambda frame, path: frame.to_csv(path),
    "plain.csv": lambda frame, path: frame.to_csv(path, index=False),
    "lines.json": lambda frame, path: frame.to_json(path, orient="records", lines=True),
    **{
        f"{orient}.json": lambda frame, path, orient=orient: frame.to_json(path, orient=orient)
        for orient in ("records", "split", "index", "columns", "table")
    },
}


@pytest.mark.parametrize("suffix", FRAME_WRITERS)
def test_what_pandas_writes(read, tmp_path, suffix):
    nodes = pandas.DataFrame({"id": ["a", "b"], "name": ["Ida", "Zoë"], "born": [1970, 1981]})
    edges = pandas.DataFrame({"source": ["a", "b"], "target": ["b", "a"], "weight": [0.5, None]})
    FRAME_WRITERS[suffix](nodes, nodes_file := tmp_path / f"nodes.{suffix}")
    FRAME_WRITERS[suffix](edges, edges_file := tmp_path / f"edges.{suffix}")
    expected = read(frames=(nodes, edges))
    assert read.paths(tmp_path) == expected
    assert (network_part(nodes_file), network_part(edges_file)) == ("vertices", "edges")
    if suffix in ("csv", "split.json", "index.json", "columns.json", "table.json"):
        FRAME_WRITERS[suffix](nodes.set_index("id").rename_axis(None), nodes_file)
        assert read.paths(tmp_path) == expected


@pytest.mark.parametrize(
    ("name", "content", "part"),
    [
        ("t.csv", "Our export\nfrom,to\na,b\n", "edges"),
        ("t.csv", "id,name\n1,Ida\n", "vertices"),
        ("t.csv", "id,name:id\nschema:ID,Ida\n", "vertices"),
        ("t.csv", ":START_ID,:END_ID\n1,2\n", "graph"),
        ("t.csv", "author_id,paper_id\n1,2\n", "maybe edges"),
        ("t.csv", "person,friend\nAnn,Bob\n", "maybe edges"),
        ("t.txt", "# A graph\n1 2\n3 4\n", "maybe edges"),
        ("t.txt", "Ann Bob\nBob Cy\n", "maybe edges"),
        ("t.txt", "Ida Marsh\nOwen Pike\nIda Quill\n", None),
        ("t.txt", "Dear Ann, hello\nWell, goodbye.\n", None),
        ("t.txt", "The ship left at noon, and it rained.\nIt came back, later.\n", None),
        ("t.txt", "Key\nThe lock was old.\nIt stuck.\n", None),
        ("t.md", "# Notes\n\nSee below\n", None),
        ("t.csv", "city,population,area\nOslo,700000,454\nRiga,600000,304\n", None),
        ("t.json", json.dumps({"nodes": [{"id": n} for n in range(9000)]}), "graph"),
        ("t.json", '{"text": "Hello", "links": ["https://example.org"]}', None),
        ("t.json", '[{"text": "Hello", "nodes": [1]}]', None),
        ("t.json", '{"nodes', None),
        ("t.xml", "<notes/>", None),
        ("t.xlsx", "PK\3\4", None),
        ("t.csv", "\0\1\2", None),
        ("t.csv", "", None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_is_recognised_quietly(tmp_path, caplog, name, content, part):
    (file := tmp_path / name).write_text(content)
    assert (network_part(file), caplog.text) == (part, "")


def test_only_a_weight_that_has_a_column_gets_advice_on_it(read):
    read(
        matrix_csv=",a,b,c\na,0,1,2\nb,-3,0,1\nc,1,1,0\n",
        e_csv="source,target,weight\na,b,-3\nb,c,1",
    )
    cause = "the weight '-3' is not a number from 0 up"
    assert read.logs["matrix.csv"].faults == [f"line 3: {cause}"]
    assert read.logs["e.csv"].faults[0].startswith(f"line 2: {cause}. To keep the column")


def test_the_sources_of_edges_may_stand_in_a_column_without_a_name(read):
    assert statements(read(edges_csv=",friend,weight\nIda,Owen,2\n")) == ["Ida LINKED_TO Owen"]
