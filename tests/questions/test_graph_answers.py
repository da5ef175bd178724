"""Chains, patterns, percentiles and missing links in typed graphs."""

import math
from itertools import combinations, pairwise

import networkx
import numpy as np
import pandas
import pytest

import clew
from clew.errors import InputError
from tests.conftest import empty_database
from tests.networks import pharmacy

BY_TARGET = "Drug-binds-Gene-linked_with-Disease"


def load(graph, edges, columns=("source", "target"), **options):
    graph.load_network(edges=pandas.DataFrame(edges, columns=columns), name="n", **options)


def types_inside(chain):
    return [concept.type for concept in chain.concepts[1:-1]]


@pytest.fixture(scope="class")
def known(shared_driver, tmp_path_factory):
    empty_database(shared_driver)
    with clew.open(tmp_path_factory.mktemp("home"), driver=shared_driver) as graph:
        graph.load_network(**pharmacy(), name="pharmacy")
        yield graph


class TestInAKnowledgeGraph:
    def test_g2_a_mechanism_ranks_before_an_analogy(self, known):
        answer = known.chains("drug 0.0", "disease 0.1")
        assert answer[0].names == ["drug 0.0", "target 0", "gene 0.1", "disease 0.1"]
        assert known.chains("drug 0.0", "disease 0.1", method="shortest")[0].length == 2
        assert any("Disease" in types_inside(chain) for chain in answer)
        for chain in answer:
            assert chain.score == pytest.approx(math.prod(hop.strength for hop in chain.hops))

    def test_of_two_like_genes_the_one_that_other_paths_agree_on_comes_first(self, known):
        answer = known.chains("drug 0.0", "disease 0.0", hops=2)
        assert [chain.names[1] for chain in answer][:2] == ["target 0", "enzyme"]
        between = known.between("drug 0.0", "disease 0.0")
        assert [link.name for link in between.concepts] == [chain.names[1] for chain in answer]

    def test_more_chains_start_with_the_same_and_swapped_topics_reverse_them(self, known):
        few, many = (known.chains("drug 0.0", "disease 0.1", k=k) for k in (4, 30))
        back = known.chains("disease 0.1", "drug 0.0", k=30)
        assert many[:4] == few.chains
        assert [c.score for c in many] == sorted((c.score for c in many), reverse=True)
        assert [(c.names, c.score) for c in many] == [(c.names[::-1], c.score) for c in back]
        assert many.percentile == back.percentile
        assert sorted(p.paths for p in many.patterns) == sorted(p.paths for p in back.patterns)

    def test_patterns_count_the_paths_that_networkx_lists(self, known):
        edges = pharmacy()["edges"]
        listed = networkx.from_pandas_edgelist(edges, edge_attr="type")
        types = dict(pharmacy()["vertices"].to_numpy())
        expected = {}
        for path in networkx.all_simple_paths(listed, "drug 0.0", "disease 0.1", cutoff=3):
            steps = (f"-{listed[a][b]['type']}-{types[b]}" for a, b in pairwise(path))
            name = "Drug" + "".join(steps)
            expected[name] = expected.get(name, 0) + 1
        answer = known.chains("drug 0.0", "disease 0.1", max_hops=3)
        assert {pattern.meta_path: pattern.paths for pattern in answer.patterns} == expected
        assert not answer.patterns_truncated

    def test_each_chain_has_its_pattern_and_each_pattern_can_be_asked_for(self, known):
        answer = known.chains("drug 0.0", "disease 0.1", k=30)
        assert max(chain.length for chain in answer) > 3
        assert {c.meta_path for c in answer} <= {p.meta_path for p in answer.patterns}
        for pattern in answer.patterns:
            own = known.chains("drug 0.0", "disease 0.1", meta_path=pattern.meta_path, k=1_000)
            assert (own.patterns, own.percentile) == ((pattern,), pattern.percentile)
            assert len(own) == pattern.paths
            relations = pattern.meta_path.replace("_", " ").split("-")[1::2]
            assert all([hop.relation for hop in chain.hops] == relations for chain in own)

    @pytest.mark.parametrize("written", ["drug-gene-disease", "Disease - Gene - binds - Drug"])
    def test_a_meta_path_can_be_short_and_start_at_either_end(self, known, written):
        for topics in (["drug 0.0", "disease 0.0"], ["disease 0.0", "drug 0.0"]):
            answer = known.chains(*topics, meta_path=written, avoid="enzyme")
            assert [chain.names for chain in answer] == [[topics[0], "target 0", topics[1]]]

    @pytest.mark.parametrize(
        ("options", "message"),
        [
            ({"meta_path": "Drug-Planet-Disease"}, f"from Drug to Disease. Some .*{BY_TARGET}"),
            ({"meta_path": "Drug-Gene"}, "no meta-path 'Drug-Gene'"),
            ({"meta_path": BY_TARGET, "hops": 3}, "has 2 hops"),
            ({"meta_path": BY_TARGET, "method": "spc"}, "meta"),
        ],
    )
    def test_a_meta_path_that_cannot_fit_is_refused(self, known, options, message):
        with pytest.raises(InputError, match=message):
            known.chains("drug 0.0", "disease 0.0", **options)

    def test_a_meta_path_without_paths_names_others(self, known):
        answer = known.chains("drug 0.0", "disease 0.1", meta_path=BY_TARGET)
        assert (len(answer), answer.percentile, answer.weak) == (0, None, False)
        assert "Drug-treats-Disease-resembles-Disease" in answer.reason

    def test_related_pairs_are_remarkable_and_others_are_weak(self, known):
        related = [known.chains(f"drug {f}.0", f"disease {f}.1") for f in range(8)]
        others = [known.chains(f"drug {f}.0", f"disease {(f + 3) % 8}.1") for f in range(8)]
        assert not any(answer.weak for answer in related)
        assert min(a.percentile for a in related) > max(a.percentile for a in others)
        assert all(answer.weak and "weak" in answer.verdict for answer in others)
        assert known.chains("drug 0.0", "disease 0.1", "disease 3.1").weak
        assert not known.chains("drug 0.0", "disease 0.1", "drug 0.2").weak

    def test_discover_ranks_the_missing_link_first_and_gives_its_best_chains(self, known):
        found = known.discover("drug 0.0", types="Disease", k=3)
        best = found.concepts[0]
        assert (best.name, found.total) == ("disease 0.1", 15)
        assert best.chains == known.chains("drug 0.0", best.key, k=3, max_hops=4).chains
        assert found.omitted == "This lists the best 3 of 15 candidates."

    def test_an_answer_is_a_sequence_and_a_networkx_graph(self, known, tmp_path):
        answer = known.chains("drug 0.0", "disease 0.1", k=3)
        assert (len(answer), list(answer), answer[-1]) == (3, [*answer.chains], answer.chains[2])
        assert repr(answer) == (
            "<ChainAnswer drug 0.0 – disease 0.1: 3 chains, "
            f"best drug 0.0 – target 0 – gene 0.1 – disease 0.1, percentile {answer.percentile:g}>"
        )
        drawn = answer.to_networkx()
        assert set(drawn) == {concept.key for chain in answer for concept in chain.concepts}
        assert drawn.nodes["pharmacy:target 0"]["type"] == "Gene"
        stored = {(f"pharmacy:{a}", f"pharmacy:{b}") for a, b, _ in pharmacy()["edges"].to_numpy()}
        assert set(drawn.edges()) <= stored
        networkx.write_graphml(drawn, tmp_path / "chains.graphml")


def test_g1_discover_scores_what_only_the_last_neighbours_lead_to(graph):
    edges = [pair for i in range(200) for pair in (("A", f"b{i:03}"), (f"b{i:03}", f"leaf{i}"))]
    load(graph, edges + [(f"b{i}", "T") for i in range(150, 200)])
    found = graph.discover("A", k=1_000)
    assert (found.concepts[0].name, found.concepts[0].link_count) == ("T", 50)
    assert (len(found.concepts), found.total, found.omitted) == (201, 201, None)
    assert graph.between("A", "T", k=7).omitted == "This lists the best 7 of 50 candidates."


def test_discover_reaches_four_hops_and_each_find_has_a_link(graph):
    load(graph, list(pairwise("ABCDEF")))
    found = graph.discover("A").concepts
    assert [each.chains[0].names for each in found] == [[*"ABC"], [*"ABCD"], [*"ABCDE"]]
    (link,) = found[-1].links
    assert (link.name, [len(side.evidence) for side in link.sides]) == ("B", [1, 3])


def test_links_are_counted_beyond_two_hops_and_a_cut_list_says_so_in_every_format(graph, cli):
    load(graph, [edge for i in range(20) for edge in pairwise(["A", f"b{i}", f"c{i}", "T"])])
    (far,) = (each for each in graph.discover("A", k=50).concepts if each.name == "T")
    assert (far.link_count, len(far.links)) == (20, 5)
    for format_ in ([], ["--csv"]):
        assert "the best 2 of 21 candidates" in cli("discover", "A", "-k", 2, *format_).stderr


def test_where_all_pairs_are_alike_no_pattern_stands_out(graph, cli, monkeypatch):
    load(graph, list(combinations(range(30), 2)))
    answer = graph.chains("0", "1")
    assert [pattern.percentile for pattern in answer.patterns] == [50] * 3
    monkeypatch.setattr("clew.analytics.chains.patterns.BUDGET", 100)
    assert "more paths than were counted" in cli("chains", "0", "2").stdout


def test_a_hop_shows_its_strongest_fact_from_either_end(graph):
    edges = [("Ann", "Bo", "saw", 0.01), ("Bo", "Ann", "married", 100)]
    load(graph, edges, ("source", "target", "type", "weight"))
    for topics in (["Ann", "Bo"], ["Bo", "Ann"]):
        (chain,) = graph.chains(*topics)
        assert (str(chain.hops[0].told), chain.meta_path) == (
            "Bo married Ann",
            "Vertex-married-Vertex",
        )


def test_every_pattern_can_be_asked_for_whatever_its_relation_is_called(graph):
    relations = ["up - regulates", "to>", "<from", "TREATS", "treats", "co_occurs", "co occurs"]
    load(graph, [("a", "b", name) for name in relations], ("source", "target", "type"))
    patterns = graph.chains("a", "b").patterns
    assert len(patterns) == len(relations)
    for pattern in patterns:
        assert graph.chains("a", "b", meta_path=pattern.meta_path).patterns == (pattern,)


def test_of_two_mirrored_relations_a_pattern_names_the_one_that_reads_its_way(graph):
    people = [f"p{i}" for i in range(12)]
    vertices = pandas.DataFrame({"id": [*people, "Co"], "type": ["Person"] * 12 + ["Firm"]})
    edges = [e for p in people for e in ((p, "Co", "works_for"), ("Co", p, "employs"))]
    load(graph, edges, ("source", "target", "type"), vertices=vertices)
    answer = graph.chains("p0", "p1")
    assert [pattern.meta_path for pattern in answer.patterns] == [answer[0].meta_path]
    assert answer[0].meta_path == "Person-works_for-Firm-employs-Person"


@pytest.mark.parametrize("other_type", ["Compound", "Medicine", "Vertex"])
def test_a_joined_concept_keeps_the_type_that_each_source_gives_it(graph, other_type):
    graph.load_network(**pharmacy(), name="pharmacy")
    topics = "pharmacy:drug 0.0", "pharmacy:disease 0.1"
    asked = ({"k": 3}, {"meta_path": "Drug-Gene-Drug-Disease"})
    before = [[chain.names for chain in graph.chains(*topics, **own)] for own in asked]
    drugs = ["drug 0.0", "drug 0.1"]
    vertices = pandas.DataFrame({"id": [*drugs, "rash"], "type": [other_type] * 2 + ["Effect"]})
    edges = [("drug 0.1", "rash", "causes")]
    load(graph, edges, ("source", "target", "type"), vertices=vertices, align=False)
    graph.align(["pharmacy", "n"], pairs=[(drug, drug) for drug in drugs])
    assert [[chain.names for chain in graph.chains(*topics, **own)] for own in asked] == before
    assert all(before)
    across = graph.chains("target 0", "rash", hops=2)
    assert across[0].meta_path == f"Gene-binds-Drug={other_type}-causes-Effect"
    for written in (across[0].meta_path, "Gene-Drug-Effect", f"Effect-{other_type}-Gene"):
        assert graph.chains("target 0", "rash", meta_path=written).patterns == across.patterns


def test_between_lists_every_link_of_a_graph_that_is_cut(graph, monkeypatch):
    for name in ("CUT_FROM", "FIRST", "SECOND", "SHARED"):
        monkeypatch.setattr(f"clew.analytics.chains.cut.{name}", 2)
    load(graph, [(end, f"b{i}") for i in range(30) for end in "AT"])
    assert len(graph.between("A", "T").concepts) == 30


def test_g2_the_chains_are_not_one_chain_five_times(graph):
    through_one = [("A", "x"), *(e for i in range(6) for e in (("x", f"m{i}"), (f"m{i}", "B")))]
    load(graph, [*through_one, *pairwise("ApqrB")])
    assert [*"ApqrB"] in [chain.names for chain in graph.chains("A", "B")]


def test_a_chain_does_not_rank_before_its_shortcut(graph):
    songs = [e for i in range(9) for e in (("Album", f"song {i}"), (f"song {i}", "Ann"))]
    load(graph, [*songs, ("Ann", "Album"), ("Album", "Duet"), ("Ann", "Duet"), ("Duet", "Bo")])
    assert graph.chains("Ann", "Bo")[0].names == ["Ann", "Duet", "Bo"]


def test_between_two_of_one_type_a_third_is_no_analogy(graph):
    people = [f"p{i}" for i in range(40)]
    vertices = pandas.DataFrame({"id": [*people, "Oslo"], "type": ["Person"] * 40 + ["City"]})
    edges = [
        *((p, "Oslo", "lives_in") for p in people),
        ("p0", "p1", "knows"),
        ("p1", "p2", "knows"),
    ]
    load(graph, edges, ("source", "target", "type"), vertices=vertices)
    assert graph.chains("p0", "p2")[0].names == ["p0", "p1", "p2"]


def test_g3_a_hop_against_its_edge_tells_the_fact_with_its_properties(cli, graph):
    edges = [("Ida Marsh", "Low Tide", "acted_in", "Orla"), ("Bo", "Low Tide", "acted_in", None)]
    load(graph, edges, ("source", "target", "type", "role"))
    answer = graph.chains("Bo", "Ida Marsh")
    hop = answer[0].hops[1]
    assert (str(hop.told), hop.reversed) == ("Ida Marsh acted in Low Tide", True)
    assert hop.evidence[0].text == "Ida Marsh acted in Low Tide (role: Orla)"
    printed = cli("chains", "Bo", "Ida Marsh").stdout
    assert printed.count("Ida Marsh acted in Low Tide") == printed.count("(role: Orla)") == 1
    assert answer._repr_html_().count("<blockquote") == 1
    assert "target of" not in printed + answer.to_json() + answer._repr_html_()


def test_a_meta_path_shows_its_own_relation_and_obeys_arrows_and_wrong_hops(graph):
    edges = [("a", "b", "owes"), ("a", "b", "likes"), ("c", "b", "owes"), ("b", "c", "likes")]
    load(graph, edges, ("source", "target", "type"))
    for first, second in (("owes", "likes"), ("likes", "owes")):
        (chain,) = graph.chains("a", "c", meta_path=f"Vertex-{first}-Vertex-{second}-Vertex")
        assert [hop.relation for hop in chain.hops] == [first, second]
    assert graph.chains("a", "c", meta_path="Vertex-owes>-Vertex-<owes-Vertex")
    assert not graph.chains("a", "c", meta_path="Vertex-owes>-Vertex-owes>-Vertex")
    graph.mark_wrong("a", "b")
    assert "wrong" in graph.chains("a", "c", meta_path="Vertex-owes-Vertex-owes-Vertex").reason


def test_rdf_has_patterns_by_class_and_a_wiki_has_none(graph, load_pages, tmp_path):
    (tmp_path / "films.ttl").write_text(
        "@prefix : <http://example.org/> . :Tide a :Film .\n"
        ":Ada a :Actor ; :playedIn :Tide . :Bo a :Actor ; :playedIn :Tide ."
    )
    graph.load_rdf(tmp_path / "films.ttl")
    load_pages({"Tea": "[[Cup]]", "Cup": "[[Pot]]", "Pot": "A pot."})
    assert graph.chains("Ada", "Bo")[0].meta_path == "Actor-playedIn-Film-playedIn-Actor"
    assert len(graph.chains("Ada", "Bo", meta_path="Actor-Film-Actor")) == 1
    assert graph.chains("Tea", "Pot").patterns == ()
    with pytest.raises(InputError, match="network or in RDF"):
        graph.chains("Tea", "Pot", meta_path="Article-Article")


def test_the_percentiles_of_random_pairs_spread_evenly_for_hubs_too(graph):
    network = networkx.barabasi_albert_graph(400, 3, seed=0)
    load(graph, list(network.edges))
    rng, by_degree = np.random.default_rng(0), sorted(network, key=network.degree)
    for among in (by_degree[:200], by_degree[-40:]):
        pairs = [rng.choice(among, 2, replace=False).astype(str) for _ in range(60)]
        found = [graph.chains(a, b, k=1, max_hops=8).percentile for a, b in pairs]
        assert np.percentile(found, [25, 50, 75]) == pytest.approx([25, 50, 75], abs=17)
