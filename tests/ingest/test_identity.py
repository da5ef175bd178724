"""A load loses nothing, and moves nothing that a user attached to another thing."""

import os
import shutil
from contextlib import contextmanager
from unittest.mock import patch

import networkx
import pandas
import pytest
from rdflib.compare import isomorphic

import clew
from clew.cypher.lease import Lease
from tests.documents import write_folder
from tests.dumps import write_dump
from tests.turtle import PREFIXES, parsed

HEADER = "source,target,weight,date\n"
JANUARY = "A,B,100,2024-01-05\nA,B,200,2024-01-20\n"
FEBRUARY = "A,B,5,2024-02-01\n"
PEOPLE = {
    "vertices.csv": "id,name\n1,Ada\n2,Bo\n3,Cy\n",
    "edges.csv": "source,target\n1,2\n2,3\n",
}
LIBRARY = {
    "papers.csv": "id,title\n1,Kelp\n2,Otters\n3,Urchins\n4,Tides\n",
    "authors.csv": "id,name\n7,Ada\n8,Bo\n",
    "wrote.csv": "author_id,paper_id\n7,1\n8,2\n8,3\n",
}


@pytest.fixture
def write(tmp_path):
    """Write one file, and return its path."""
    return lambda name, text: write_folder(tmp_path, {name: text}) / name


@pytest.fixture
def weights(run):
    query = "MATCH (:Vertex)-[r]->() WHERE r._retired IS NULL RETURN r.weight ORDER BY r.weight"
    return lambda: [weight for (weight,) in run(query)]


@pytest.fixture
def flagged(run):
    """The weight of each flagged edge, and whether it is retired."""
    query = (
        "MATCH ()-[r {flag: true}]->() RETURN r.weight, r._retired IS NOT NULL ORDER BY r.weight"
    )
    return lambda: run(query)


@pytest.fixture
def noted(run):
    """The name or title of each node with a note, and whether it is retired."""
    return lambda: run("MATCH (n {note: 'mine'}) RETURN coalesce(n.name, n.title), n:Retired")


@pytest.fixture
def texts(run):
    query = "MATCH (d:Document)-[:HAS_SENTENCE]->(s) RETURN s.text ORDER BY s.text"
    return lambda: [text for (text,) in run(query)]


@contextmanager
def interrupted_after(writes):
    original, left = Lease.write, iter(range(writes))

    def failing(lease, statements):
        if next(left, None) is None:
            raise KeyboardInterrupt
        return original(lease, statements)

    with patch.object(Lease, "write", failing), pytest.raises(KeyboardInterrupt):
        yield


def counts(changes):
    return changes.added, changes.changed, changes.removed


class TestEdges:
    def test_a_flag_is_retired_with_its_edge_and_returns_with_it(self, graph, run, write, flagged):
        graph.load_network(write("pay.csv", HEADER + JANUARY))
        run("MATCH ()-[r {weight: 100}]->() SET r.flag = true")
        report = graph.load_network(write("pay.csv", f"{HEADER}A,B,200,2024-01-20\n{FEBRUARY}"))
        assert (flagged(), report.kept.relationships) == ([(100, True)], 1)
        assert counts(report.relationships) == (1, 0, 1)
        graph.load_network(write("pay.csv", HEADER + FEBRUARY + JANUARY))
        assert flagged() == [(100, False)]

    @pytest.mark.parametrize(("column", "options"), [("id", {}), ("ref", {"edge_id": "ref"})])
    def test_an_edge_with_an_id_is_updated(self, graph, run, write, flagged, column, options):
        header = f"{column},source,target,weight\n"
        graph.load_network(write("pay.csv", header + "p1,A,B,100\np2,A,B,200\n"), columns=options)
        run("MATCH ()-[r {weight: 100}]->() SET r.flag = true")
        report = graph.load_network(write("pay.csv", header + "p2,A,B,100\np1,A,B,150\n"))
        assert (flagged(), counts(report.relationships)) == ([(150, False)], (0, 2, 0))

    def test_an_id_counts_within_its_file(self, graph, run, write, flagged):
        header = "id,source,target,weight\n"
        january = write("pay/jan.csv", header + "1,A,B,100\n")
        graph.load_network(january.parent)
        run("MATCH ()-[r]->() SET r.flag = true")
        january.unlink()
        graph.load_network(write("pay/feb.csv", header + "1,A,B,5\n").parent)
        assert flagged() == [(100, True)]

    def test_an_edge_is_the_same_when_its_table_changes_shape(self, graph, run, write, flagged):
        graph.load_network(write("pay.csv", "source,target,weight,fee\nA,B,1,0.50\nA,B,2,1\n"))
        run("MATCH ()-[r {weight: 1}]->() SET r.flag = true")
        for text in (
            "source,target,weight,fee\nA,B,2,1\nA,B,1,0.50\nA,B,3,none\n",
            "source,target,weight,fee,bank\nA,B,2,1,x\nA,B,1,0.50,y\nA,B,3,none,z\n",
        ):
            graph.load_network(write("pay.csv", text))
            assert flagged() == [(1, False)]
        cut = write("pay.csv", "source,target,weight\nA,B,3\nA,B,2\nA,B,1\n")
        with pytest.raises(clew.ConflictError, match="6 of the 6 values on relationships"):
            graph.load_network(cut)
        assert graph.load_network(cut, replace=True).values.removed == 6
        assert flagged() == [(1, False)]

    def test_a_daily_export_between_the_same_ends_is_collected(self, graph, write, weights):
        graph.load_network(write("e.csv", "source,target,weight\nA,B,100\nA,C,200\n"))
        graph.load_network(write("e.csv", "source,target,weight\nA,B,5\nA,C,6\n"), add=True)
        assert weights() == [5, 6, 100, 200]

    def test_adding_a_file_that_gained_a_column_doubles_nothing(self, graph, write, weights):
        graph.load_network(write("e.csv", "source,target,weight\nA,B,1\nA,B,2\n"))
        wider = write("e.csv", "source,target,weight,bank\nA,B,1,x\nA,B,2,y\n")
        assert counts(graph.load_network(wider, add=True).relationships) == (0, 2, 0)
        assert weights() == [1, 2]

    def test_files_of_one_name_share_no_edge_id(self, graph, run, write, flagged):
        header = "id,source,target,weight\n"
        files = [
            write("jan/pay.csv", header + "1,A,B,100\n"),
            write("feb/pay.csv", header + "1,A,B,5\n"),
        ]
        graph.load_network(*files)
        run("MATCH ()-[r {weight: 100}]->() SET r.flag = true")
        graph.load_network(write("jan/pay.csv", header + "1,A,B,101\n"), name="pay")
        assert flagged() == [(101, False)]
        graph.load_network(write("feb/pay.csv", header + "1,A,B,6\n"), replace=True)
        assert flagged() == [(101, True)]

    def test_a_folder_leaves_alone_what_it_does_not_read(self, graph, write, weights):
        folder = write("net/jan.csv", HEADER + JANUARY).parent
        graph.load_network(folder)
        graph.load_network(write("net/2024/feb.csv", HEADER + FEBRUARY), name="net", add=True)
        graph.load_network(folder)
        assert weights() == [5, 100, 200]

    def test_a_link_in_a_folder_is_one_input(self, graph, write, weights):
        folder = write("net/jan.csv", HEADER + JANUARY).parent
        (folder / "feb.csv").symlink_to(write("real.csv", HEADER + FEBRUARY))
        graph.load_network(folder)
        write("real.csv", HEADER + FEBRUARY.replace("5", "6"))
        graph.load_network(folder / "feb.csv", name="net")
        assert weights() == [6, 100, 200]

    def test_identical_rows_are_separate_and_a_flagged_one_goes_last(
        self, graph, run, write, weights, flagged
    ):
        graph.load_network(write("pay.csv", HEADER + FEBRUARY * 3))
        run("MATCH ()-[r]->() WITH r SKIP 1 LIMIT 1 SET r.flag = true")
        graph.load_network(write("pay.csv", HEADER + FEBRUARY * 2))
        graph.load_network(write("pay.csv", HEADER + FEBRUARY))
        assert (weights(), flagged()) == ([5], [(5, False)])

    @pytest.mark.parametrize("second", ["feb.csv", "other/jan.csv", "jan.csv"])
    def test_adding_keeps_the_edges_between_the_same_ends(self, graph, write, weights, second):
        graph.load_network(write("jan.csv", HEADER + JANUARY))
        for added in (1, 0):
            report = graph.load_network(write(second, HEADER + FEBRUARY), name="jan", add=True)
            assert (weights(), counts(report.relationships)) == ([5, 100, 200], (added, 0, 0))

    @pytest.mark.parametrize("add", [True, False])
    def test_a_newer_version_changes_only_what_its_file_supplied(self, graph, write, weights, add):
        graph.load_network(write("jan.csv", HEADER + JANUARY))
        both = "A,B,200,2024-01-20\n"
        graph.load_network(write("feb.csv", HEADER + both + FEBRUARY), name="jan", add=True)
        assert weights() == [5, 100, 200]
        graph.load_network(write("feb.csv", f"{HEADER}A,B,6,2024-02-01\n"), name="jan", add=add)
        assert weights() == [6, 100, 200]

    def test_added_frames_outlast_a_reload(self, graph, write, weights):
        graph.load_network(file := write("jan.csv", HEADER + JANUARY))
        for weight in (1, 2):
            frame = pandas.DataFrame({"source": ["A"], "target": ["B"], "weight": [weight]})
            graph.load_network(edges=frame, name="jan", add=True)
        graph.load_network(file)
        assert weights() == [1, 2, 100, 200]


class TestDocuments:
    FIRST = "id,text\n1,Ida met Nils.\n2,Nils met Eva.\n"
    SECOND = "id,text\n1,Eva met Per.\n2,Per met Ulf.\n"

    @pytest.mark.parametrize("together", [True, False])
    def test_an_id_counts_within_its_file(self, graph, run, write, texts, noted, together):
        graph.load_text(write("docs/b.csv", self.FIRST).parent)
        run("MATCH (d:Document {id: '1'}) SET d.note = 'mine'")
        if together:
            second = write("docs/a.csv", self.SECOND).parent
        else:
            second = write("more/b.csv", self.SECOND)
        graph.load_text(second, name="docs", add=not together)
        assert (len(texts()), noted()) == (4, [("Ida met Nils.", False)])
        assert graph.document("docs:document/1").title == "Ida met Nils."
        graph.load_text(
            write("docs/b.csv", self.FIRST.replace("Ida", "Ina")), name="docs", add=True
        )
        assert texts() == ["Eva met Per.", "Ina met Nils.", "Nils met Eva.", "Per met Ulf."]
        assert noted() == [("Ina met Nils.", False)]

    @pytest.mark.parametrize("doi", ["N/A", "10.1000/1", "see above"])
    def test_an_id_that_repeats_in_a_file_is_none(self, graph, write, texts, doi):
        graph.load_text(write("a.csv", f"doi,text\n{doi},One.\n{doi},Two.\n{doi},Three.\n"))
        assert texts() == ["One.", "Three.", "Two."]

    @pytest.mark.parametrize(
        ("column", "first", "second"),
        [("doi", "10.1000/Ab", "https://doi.org/10.1000/aB"), ("pmid", "17", "17")],
    )
    def test_a_global_id_counts_across_files(self, graph, run, write, noted, column, first, second):
        graph.load_text(write("a.csv", f"{column},text\n{first},Draft.\n"))
        run("MATCH (d:Document) SET d.note = 'mine'")
        graph.load_text(write("b.csv", f"{column},text\n{second},Final.\n"), name="a", add=True)
        assert noted() == run("MATCH (d:Document) RETURN d.title, false") == [("Final.", False)]

    def test_a_file_is_known_by_its_path(self, graph, write, texts):
        graph.load_text(write("one/a.txt", "Ida met Nils."))
        graph.load_text(write("two/a.txt", "Eva met Per."), add=True)
        graph.load_text(write("one/a.txt", "Ida met Ulf, at last."), add=True)
        assert texts() == ["Eva met Per.", "Ida met Ulf, at last."]

    def test_a_note_stays_off_the_row_of_another_file(self, graph, run, write, noted):
        write("docs/kept.txt", "Gus met Liv. Liv met Bo. Bo met Cy. Cy met Di. Di met Ed.")
        first = write("docs/a.csv", self.FIRST)
        graph.load_text(first.parent)
        run("MATCH (d:Document {id: '1'}) SET d.note = 'mine'")
        first.unlink()
        graph.load_text(write("docs/b.csv", self.SECOND).parent)
        assert noted() == [("Ida met Nils.", True)]
        graph.load_text(write("docs/a.csv", self.FIRST).parent)
        assert noted() == [("Ida met Nils.", False)]

    def test_a_note_follows_its_text_when_rows_are_numbered_anew(self, graph, run, write, noted):
        graph.load_text(
            write("a.csv", "id,text\n1,Ida met Nils.\n2,Eva met Per.\n3,Per met Ulf.\n")
        )
        run("MATCH (d:Document {id: '2'}) SET d.note = 'mine'")
        graph.load_text(write("a.csv", "id,text\n1,Eva met Per.\n2,Per met Ulf.\n"))
        assert noted() == [("Eva met Per.", False)]

    def test_equal_texts_lose_no_id(self, graph, run, write):
        mail = "Message-ID: <{}@x>\nFrom: a@x\nSubject: Re\n\nThanks.\n".format
        write("docs/1.eml", mail(1))
        write("docs/2.eml", mail(2))
        graph.load_text(write("docs/a.csv", "id,text\n7,Good.\n8,Good.\n").parent)
        stored = run("MATCH (d:Document) RETURN d.id, d.other_ids ORDER BY d.id")
        assert stored == [("1@x", None), ("2@x", None), ("7", ["8"])]

    def test_the_changed_file_has_the_newer_version(self, graph, write, texts):
        row = "doi,text\n10.1000/1,{}\n".format
        graph.load_text(write("docs/z.csv", row("a draft")).parent)
        for text in ("the final one", "a later one"):
            graph.load_text(write("docs/a.csv", row(text)).parent)
            assert texts() == [text]

    def test_a_renamed_file_keeps_its_note(self, graph, run, write, noted):
        graph.load_text((file := write("docs/a.txt", "Ida met Nils.")).parent)
        run("MATCH (d:Document) SET d.note = 'mine'")
        graph.load_text(file.rename(file.with_name("b.txt")).parent)
        assert noted() == [("b.txt", False)]

    def test_an_edit_to_one_duplicate_leaves_the_other(self, graph, write, texts, run):
        write("docs/copy.txt", "Ida met Nils.")
        graph.load_text(write("docs/a.txt", "Ida met Nils.").parent)
        graph.load_text(write("docs/a.txt", "Eva met Per, twice."), name="docs")
        stored = run("MATCH (d:Document)-->(s) RETURN d.file, s.text ORDER BY d.file")
        assert stored == [("a.txt", "Eva met Per, twice."), ("copy.txt", "Ida met Nils.")]

    @pytest.mark.parametrize("label", ["Document", "Sentence"])
    def test_what_was_deleted_by_hand_comes_back(self, graph, run, write, texts, label):
        graph.load_text(file := write("a.csv", self.FIRST))
        run(f"MATCH (n:{label}) WITH n LIMIT 1 DETACH DELETE n")
        graph.refresh()
        graph.load_text(file)
        assert len(texts()) == 2

    def test_other_rows_added_from_the_same_path_are_kept(self, graph, write, texts):
        days = [f"id,text\n{n},Day {n} was calm.\n" for n in range(3)]
        graph.load_text(write("log.csv", days[0]))
        for day in days[1:]:
            graph.load_text(write("log.csv", day), add=True)
        assert len(texts()) == 3


class TestKeys:
    def test_a_name_that_clew_chose_lands_on_no_other_data(self, graph):
        club = networkx.karate_club_graph()
        graph.load_network(club)
        assert graph.load_network(club).added == 0
        for other in (networkx.path_graph(30), networkx.complete_graph(40)):
            with pytest.raises(clew.ConflictError, match="`name`"):
                graph.load_network(other)
        graph.load_rdf(parsed(":a :p :b ."))
        with pytest.raises(clew.ConflictError):
            graph.load_rdf(parsed(":a :p :b, :c ."))

    def test_replacing_with_other_data_retires_the_notes(self, graph, run, noted):
        graph.load_network(networkx.karate_club_graph(), name="g")
        run("MATCH (n:Vertex {id: '29'}) SET n.note = 'mine'")
        report = graph.load_network(networkx.path_graph(30), name="g", replace=True)
        assert (noted(), len(report.kept.keys)) == ([("29", True)], 1)
        assert run("MATCH (:Vertex)-[r]->() RETURN count(r)") == [(29,)]
        assert report.relationships.added - report.relationships.removed == 29 - 78
        graph.load_network(networkx.karate_club_graph(), name="g", replace=True)
        assert run("MATCH (n:Concept {note: 'mine'}) RETURN n.key") == [("g:29",)]

    def test_a_vertex_keeps_its_key_whatever_else_is_loaded(self, graph, run, tmp_path):
        folder = write_folder(tmp_path / "lib", LIBRARY)
        graph.load_network(folder)
        run("MATCH (a {key: 'lib:3'}), (b {key: 'lib:4'}) SET a.note = 'x' CREATE (a)-[:SEE]->(b)")
        mine = "MATCH (a:Concept {note: 'x'})-[:SEE]->(b) RETURN a.key, a.name, b.name"
        for authors in ("3,Cy\n", ""):
            write_folder(folder, {"authors.csv": LIBRARY["authors.csv"] + authors})
            report = graph.load_network(folder)
            assert (run(mine), report.kept.keys) == ([("lib:3", "Urchins", "Tides")], ())
            if authors:
                assert graph.find("Cy").concepts[0].key == "lib:authors::3"
                with pytest.raises(clew.AmbiguousTopicError):
                    graph.related("3")

    def test_the_id_of_another_type_inherits_nothing(self, graph, run, tmp_path, noted):
        folder = write_folder(tmp_path / "lib", LIBRARY)
        graph.load_network(folder)
        run("MATCH (n {key: 'lib:4'}) SET n.note = 'mine'")
        papers, authors = LIBRARY["papers.csv"], LIBRARY["authors.csv"] + "4,Cy\n"
        write_folder(
            folder, {"papers.csv": papers.replace("4,Tides\n", ""), "authors.csv": authors}
        )
        assert (graph.load_network(folder).kept.keys, noted()) == (("lib:4",), [("Tides", True)])
        graph.load_network(write_folder(folder, {"papers.csv": papers}))
        assert noted() == [("Tides", False)]

    def test_a_corrected_type_and_a_late_table_of_vertices_keep_the_vertex(
        self, graph, run, write, noted
    ):
        graph.load_network(write("net/edges.csv", PEOPLE["edges.csv"]).parent)
        run("MATCH (n {key: 'net:2'}) SET n.note = 'mine'")
        people = write("people.csv", PEOPLE["vertices.csv"])
        graph.load_network(people, name="net", add=True)
        assert noted() == [("Bo", False)]
        retyped = "id,name,type\n1,Ada,people\n2,Bo,firm\n3,Cy,people\n"
        graph.load_network(write("people.csv", retyped), name="net")
        assert run("MATCH (a)-->(n:firm {note: 'mine'}) RETURN a.name, n.key") == [("Ada", "net:2")]

    @pytest.mark.parametrize("how", ["drop", "replace"])
    @pytest.mark.parametrize("has_names", [True, False])
    def test_what_is_retired_returns_only_to_the_same_things(
        self, graph, run, tmp_path, how, has_names
    ):
        other = {
            "vertices.csv": "id,name\n1,Oak\n2,Elm\n3,Ash\n",
            "edges.csv": "from,to\n3,2\n2,1\n",
        }
        folders = [
            write_folder(
                tmp_path / place / "net", files if has_names else {"e.csv": files["edges.csv"]}
            )
            for place, files in (("a", PEOPLE), ("b", other))
        ]
        graph.load_network(folders[0])
        run("MATCH (a {key: 'net:1'}), (b {key: 'net:3'}) CREATE (a)-[:KNOWS]->(b)")
        for folder, joined in ((folders[1], 0), (folders[0], 1)):
            if how == "drop":
                graph.drop("net")
            graph.load_network(folder, replace=how == "replace")
            assert run("MATCH (:Concept)-[r:KNOWS]->(:Concept) RETURN count(r)") == [(joined,)]
            assert len(graph.chains("net:1", "net:3", k=1).chains[0].hops) == 2 - joined
            assert run("MATCH ()-[r:KNOWS]->() RETURN count(r)") == [(1,)]

    def test_other_data_at_the_same_path_inherits_nothing(self, graph, run, write, noted):
        graph.load_network(write("e.csv", "source,target\n1,2\n2,3\n"))
        run("MATCH (n {id: '1'}) SET n.note = 'mine'")
        for edges, is_retired in (("3,2\n2,1\n", True), ("1,2\n2,3\n3,4\n", False)):
            graph.drop("e")
            graph.load_network(write("e.csv", f"source,target\n{edges}"))
            assert noted() == [("1", is_retired)]
        graph.load_network(write("v.csv", "id,name\n1,Ada\n2,Bo\n"))
        run("MATCH (n {name: 'Bo'}) SET n.seen = true")
        graph.load_network(write("v.csv", "id,name\n1,Oak\n2,Elm\n"), replace=True)
        assert run("MATCH (n {seen: true}) RETURN n.name, n:Retired") == [("Bo", True)]

    @pytest.mark.parametrize("survived", range(1, 7))
    def test_an_interrupted_replacement_moves_nothing(self, graph, run, write, noted, survived):
        graph.load_network(write("a/e.csv", "source,target\n1,2\n2,3\n3,4\n"))
        run("MATCH (n {id: '1'}) SET n.note = 'mine'")
        other = write("b/e.csv", "source,target\n1,3\n4,2\n4,9\n")
        with interrupted_after(survived):
            graph.load_network(other, replace=True)
        assert graph.load_network(other, replace=True).source.relationships == {"LINKED_TO": 3}
        assert noted() == [("1", True)]

    def test_an_interrupted_graph_without_a_name_is_finished(self, graph):
        with interrupted_after(2):
            graph.load_network(networkx.path_graph(5))
        assert graph.load_network(networkx.path_graph(5)).source.state == "ready"

    def test_a_moved_folder_keeps_what_is_attached(self, graph, run, tmp_path, noted):
        edges = "source,target\n1,2\n2,3\n3,4\n"
        graph.load_network(write_folder(tmp_path / "a" / "net", {"edges.csv": edges}))
        run("MATCH (n {key: 'net:4'}) SET n.note = 'mine'")
        moved = write_folder(tmp_path / "b" / "net", {"edges.csv": edges + "4,5\n"})
        graph.load_network(moved, replace=True)
        assert noted() == [("4", False)]

    def test_an_id_that_is_given_to_someone_else_inherits_nothing(self, graph, run, write, noted):
        graph.load_network(write("v.csv", "id,name\n1,Ada\n2,Bo\n3,Cy\n"))
        run("MATCH (n {name: 'Cy'}) SET n.note = 'mine'")
        graph.load_network(write("v.csv", "id,name\n1,Ada\n2,Bo\n"))
        graph.load_network(write("v.csv", "id,name\n1,Ada\n2,Bo\n3,Di\n"))
        assert noted() == [("Cy", True)]


class TestTriples:
    def test_a_note_stays_on_its_blank_node(self, graph, run, write):
        dens = ":fox :den [ :depth 2 ], [ :depth 3 ] ."
        graph.load_rdf(write("d.ttl", PREFIXES + dens))
        run("MATCH (n:Blank {depth: 2}) SET n.note = 'mine'")
        report = graph.load_rdf(write("d.ttl", f"{PREFIXES}:vole :den [ :depth 1 ] . {dens}"))
        assert run("MATCH (n {note: 'mine'}) RETURN n.depth, n:Retired") == [(2, False)]
        assert counts(report) == (2, 0, 0)

    def test_a_label_that_someone_chose_is_an_id(self, graph, run, write):
        people = PREFIXES + '_:ada :name "Ada" ; :knows _:bo . _:bo :name "Bo" .'
        graph.load_rdf(write("d.ttl", people))
        run("MATCH (n:Blank {demo_name: 'Ada'}) SET n.seen = true")
        assert counts(graph.load_rdf(write("d.ttl", people + "_:bo :age 3 ."))) == (0, 1, 0)
        assert run("MATCH (n {seen: true}) RETURN n:Retired") == [(False,)]

    def test_blank_nodes_outlast_a_new_parse_and_a_new_file_name(self, graph, write):
        text = ":fox :den [ :depth 2 ] ."
        graph.load_rdf(parsed(text), name="g")
        assert counts(graph.load_rdf(parsed(text), name="g")) == (0, 0, 0)
        graph.load_rdf(write("a.ttl", PREFIXES + text))
        renamed = write("b.ttl", PREFIXES + text)
        for replace in (True, False):
            assert counts(graph.load_rdf(renamed, name="a", replace=replace)) == (0, 0, 0)

    def test_a_flag_stays_in_its_graph(self, graph, run, write):
        quad = "<urn:a> <urn:p> <urn:b> <urn:{}> .\n".format
        graph.load_rdf(write("d.nq", quad("g") + quad("h")))
        run("MATCH ()-[r {graph: 'urn:g'}]->() SET r.flag = true")
        graph.load_rdf(write("d.nq", quad("h") + quad("i")))
        assert run("MATCH ()-[r {flag: true}]->() RETURN r.graph, r._retired") == [("urn:g", True)]

    @pytest.mark.parametrize("add", [True, False])
    def test_a_newer_version_changes_only_what_its_file_supplied(self, graph, write, add):
        first = ":a :p :b ; :q [ :r 1 ] ."
        graph.load_rdf(write("one.ttl", PREFIXES + first))
        graph.load_rdf(
            write("two.ttl", f"{PREFIXES}:a :p :b, :c, :e ; :n 1 ."), name="one", add=True
        )
        graph.load_rdf(write("two.ttl", f"{PREFIXES}:a :p :c, :e ; :n 2 ."), name="one", add=add)
        assert isomorphic(graph.to_rdflib(), parsed(f"{first} :a :p :c, :e ; :n 2 ."))

    def test_files_of_one_name_share_no_relative_iri(self, graph, write, tmp_path):
        graph.load_rdf(write("b/card.ttl", f"{PREFIXES}<#me> :age 30 ."))
        graph.load_rdf(other := write("a/card.ttl", f"{PREFIXES}<#me> :age 40 ."), add=True)
        assert graph.load_rdf(other).added == 0
        graph.load_rdf(other, tmp_path / "b" / "card.ttl", replace=True)
        ages = {triple.subject: triple.object.form for triple in graph.triples()}
        assert ages == {"file:///card.ttl#me": "30", "file:///2/card.ttl#me": "40"}

    def test_a_predicate_keeps_its_name(self, graph, run, write):
        graph.load_rdf(write("d.ttl", "<urn:a> <urn:z:knows> <urn:b> ."))
        graph.load_rdf(write("d.ttl", "<urn:a> <urn:z:knows> <urn:b> ; <urn:a:knows> <urn:b> ."))
        assert run("MATCH ()-[r:knows]->() RETURN r.iri") == [("urn:z:knows",)]

    def test_an_empty_file_replaces_nothing(self, graph, write):
        graph.load_rdf(write("d.ttl", PREFIXES + ":a :p :b ."))
        for name in ("d.ttl", "empty.ttl"):
            with pytest.raises(clew.ConflictError, match="nothing in"):
                graph.load_rdf(write(name, ""), name="d", replace=True)
        assert len(list(graph.triples())) == 1


class TestGuard:
    @pytest.mark.parametrize("file", PEOPLE)
    @pytest.mark.parametrize("damage", ["deleted", "cut"])
    def test_a_lost_file_stops_the_load(self, cli, graph, tmp_path, file, damage):
        folder = write_folder(tmp_path / "net", PEOPLE)
        before = graph.load_network(folder).source
        (folder / file).write_text(PEOPLE[file].partition("\n")[0])
        if damage == "deleted":
            (folder / file).unlink()
        assert "--replace" in cli("load", "network", folder, status=2).stderr
        assert graph.sources().sources == (before,)
        report = graph.load_network(folder, replace=True)
        removed = (report.relationships.removed, report.values.removed)
        assert removed == ((2, 0) if file == "edges.csv" else (0, 3))

    def test_so_does_one_whose_loss_is_half_nodes_and_half_values(self, graph, write):
        vertices = write("net/vertices.csv", PEOPLE["vertices.csv"] + "4,Di\n")
        graph.load_network(write("net/edges.csv", "source,target\n1,2\n").parent)
        vertices.unlink()
        with pytest.raises(clew.ConflictError, match="4 of the 4 values"):
            graph.load_network(vertices.parent)

    def test_the_report_says_what_each_file_was_read_as(self, cli, tmp_path):
        files = {**LIBRARY, "answers.csv": "paper,author\n1,8\n", "notes.md": "Hello"}
        folder = write_folder(tmp_path / "lib", files)
        assert "answers.csv: CSV: edges from papers to authors (1 answers)" in (
            cli("load", "network", folder).stdout
        )
        report = cli("load", "network", folder, "--json").data
        read_as = {entry["file"]: entry["read_as"] for entry in report["files"]}
        assert (read_as.keys(), read_as["papers.csv"]) == (files.keys(), "vertices (4 papers)")
        assert read_as["notes.md"].startswith("left out")


class TestOptions:
    def test_a_network_remembers_its_columns_for_each_file(self, graph, run, write):
        first = write("items.csv", "sku,called,code,blurb\ns1,Hat,c9,warm\n")
        second = write("more/items.csv", "code,called\ns2,Cap\n")
        columns = {"id": "sku", "name": "called", "text": "blurb"}
        graph.load_network(first, columns=columns, language="de")
        graph.load_network(second, columns={"id": "code"}, add=True)
        for files in ([first], [second], [first, second]):
            report = graph.load_network(*files)
            assert (counts(report), report.source.details["language"]) == ((0, 0, 0), "de")
        stored = run("MATCH (n:Vertex) RETURN n.id, n.name, n.text ORDER BY n.id")
        assert stored == [("s1", "Hat", "warm"), ("s2", "Cap", None)]

    def test_documents_remember_their_column_for_each_file(self, graph, write, texts):
        first = write("a.csv", "title,story,memo\nOne,Ida met Nils.,No.\n")
        second = write("b.csv", "story,memo\nNo.,Eva met Per.\n")
        graph.load_text(first, text_column="story", language="sv")
        graph.load_text(second, name="a", text_column="memo", add=True)
        for file in (first, second):
            os.utime(file, (0, 0))
        assert graph.load_text(first, second).source.details["language"] == "sv"
        assert texts() == ["Eva met Per.", "Ida met Nils.", "One"]

    def test_rdf_remembers_its_language_and_base(self, graph, run, write, caplog):
        file = write("d.ttl", PREFIXES + '<#fox> rdfs:label "fox"@en, "renard"@fr .')
        graph.load_rdf(file, language="fr", base="urn:zoo")
        assert counts(graph.load_rdf(file)) == (0, 0, 0)
        assert run("MATCH (n:Resource) RETURN n.iri, n.name") == [("urn:zoo#fox", "renard")]
        graph.load_rdf(file, replace=True)
        assert "without the earlier choice of base" in caplog.text


class TestValues:
    def test_a_users_property_outlasts_a_column_of_its_name(self, cli, graph, run, write):
        plain, wider = "id,name\n1,Ada\n2,Bo\n", "id,name,status\n1,Ada,open\n2,Bo,open\n"
        graph.load_network(write("v.csv", plain))
        run("MATCH (n {name: 'Ada'}) SET n.status = 'suspect'")
        shown = " ".join(cli("load", "network", write("v.csv", wider)).stdout.split())
        assert "status on v:1 keeps your value 'suspect'. The input's 'open' is in" in shown
        statuses = "MATCH (n:Vertex) RETURN n.status, n._input_status ORDER BY n.id"
        assert run(statuses) == [("suspect", "open"), ("open", None)]
        assert graph.load_network(write("w.csv", "id,type\n3,v\n"), name="v", add=True).changed == 0
        graph.load_network(write("v.csv", plain), replace=True)
        assert run(statuses) == [("suspect", None), (None, None)]

    def test_so_does_one_on_an_edge(self, graph, run, write):
        graph.load_network(write("e.csv", "source,target\na,b\n"))
        run("MATCH ()-[r]->() SET r.status = 'suspect'")
        (clash,) = graph.load_network(write("e.csv", "source,target,status\na,b,paid\n")).clashes
        assert (clash.key, clash.relationship, clash.property) == ("e:a", "LINKED_TO", "status")
        assert run("MATCH ()-[r]->() RETURN r.status, r._input_status") == [("suspect", "paid")]

    def test_an_edit_lasts_until_the_input_changes_that_value(self, graph, run, write):
        graph.load_network(write("v.csv", "id,name,age\n1,Adda,30\n"))
        run("MATCH (n:Vertex) SET n.name = 'Ada'")
        stored = "MATCH (n:Vertex {id: '1'}) RETURN n.name, n.age, n._user_name"
        graph.load_network(write("e.csv", "source,target\n1,1\n"), name="v", add=True)
        assert not graph.load_network(write("v.csv", "id,name,age\n1,Adda,31\n")).clashes
        assert run(stored) == [("Ada", 31, None)]
        (clash,) = graph.load_network(write("v.csv", "id,name,age\n1,Ada L.,31\n")).clashes
        assert (run(stored), clash.keeps_user_value) == ([("Ada L.", 31, "Ada")], False)

    def test_a_text_that_was_made_a_date_stays_one(self, graph, run, write):
        graph.load_network(write("pay.csv", HEADER + JANUARY))
        run("MATCH ()-[r]->() SET r.date = date(r.date)")
        graph.load_network(write("feb.csv", HEADER + FEBRUARY), name="pay", add=True)
        graph.load_network(write("pay.csv", f"{HEADER}{JANUARY}A,B,7,2024-01-30\n"))
        assert run("MATCH ()-[r]->() WHERE r.date IS :: DATE RETURN count(r)") == [(2,)]

    def test_a_vertex_with_a_corrected_name_returns(self, graph, run, write, noted):
        graph.load_network(file := write("v.csv", "id,name\n1,Adda\n"))
        run("MATCH (n:Vertex) SET n.name = 'Ada', n.note = 'mine'")
        graph.drop("v")
        graph.load_network(file)
        assert noted() == [("Ada", False)]

    def test_one_file_alone_keeps_the_types_of_its_values(self, graph, write):
        files = write("nodes-1.csv", "id,zip\n1,10115\n"), write("nodes-2.csv", "id,zip\n2,01067\n")
        graph.load_network(*files, name="v")
        assert counts(graph.load_network(files[0], name="v")) == (0, 0, 0)

    def test_an_edited_edge_is_still_its_row(self, graph, run, write, weights, flagged):
        graph.load_network(write("pay.csv", HEADER + JANUARY))
        run("MATCH ()-[r {weight: 100}]->() SET r.flag = true, r.weight = 101")
        graph.load_network(write("feb.csv", HEADER + FEBRUARY), name="pay", add=True)
        graph.load_network(write("pay.csv", f"{HEADER}{JANUARY}A,B,7,2024-01-30\n"))
        assert (weights(), flagged()) == ([5, 7, 101, 200], [(101, False)])


def test_links_follow_a_redirect_that_is_added_with_another_target(graph, run, tmp_path):
    pages = {
        **{"Kelp": "A [[Lutra|beast]] and an [[Otter]].", "Reef": "An [[Otter]]."},
        **{"Lutra": "#REDIRECT [[Otter]]", "Otter": "Furry.", "Seal": "Sleek."},
    }
    newer = {"Lutra": "#REDIRECT [[Seal]]"}
    graph.load_wiki(write_dump(tmp_path / "whole.xml", pages | newer))
    graph.load_wiki(write_dump(tmp_path / "parts.xml", pages))
    graph.load_wiki(write_dump(tmp_path / "newer.xml", newer), name="parts", add=True)
    links = (
        "MATCH (a {source: $s})-[r:LINKS_TO]->(b) "
        "RETURN a.name, r.anchor, r.rank, r.count, b.name, b.aliases ORDER BY a.name, r.rank"
    )
    assert run(links, s="parts") == run(links, s="whole")
    assert run(links, s="parts")[0] == ("Kelp", "beast", 1, 1, "Seal", ["Lutra"])


class TestOtherData:
    FILMS = "source,source_type,target,target_type,type\nKim,Person,Tide,Movie,ACTED_IN\n"
    THEIRS = "MATCH (p:Person), ()-[r:ACTED_IN]->() RETURN count(p), count(r)"

    @pytest.fixture
    def constrain(self, run):
        yield lambda label, name: run(
            f"CREATE CONSTRAINT theirs FOR (n:{label}) REQUIRE n.{name} IS UNIQUE"
        )
        run("DROP CONSTRAINT theirs IF EXISTS")

    def test_shared_types_need_a_prefix(self, graph, run, write, constrain):
        run("CREATE (:Person {name: 'Kim'})-[:ACTED_IN]->(:Movie {title: 'Tide'})")
        constrain("Person", "name")
        file = write("films.csv", self.FILMS)
        with pytest.raises(clew.ConflictError, match=r"Movie, Person, ACTED_IN.*`prefix`"):
            graph.load_network(file, yes=True)
        assert run("MATCH (n) RETURN count(n)") == [(2,)]
        graph.load_network(file, yes=True, prefix="clew_")
        graph.load_network(
            write("more.csv", self.FILMS.replace("Tide", "Reef")), name="films", add=True
        )
        assert counts(graph.load_network(file)) == (0, 0, 0)
        assert run(self.THEIRS) == [(1, 1)]
        assert run("MATCH (:clew_Person)-[r:clew_ACTED_IN]->() RETURN count(r)") == [(2,)]
        assert graph.chains("Kim", "Reef").chains[0].hops[0].phrase == "acted in"

    def test_a_constraint_stops_a_load_before_it_writes(self, graph, run, write, constrain):
        constrain("Document", "id")
        with pytest.raises(clew.ConflictError, match="constraint theirs on Document"):
            graph.load_text(write("a.csv", "id,text\n1,Ida met Nils.\n"), yes=True)
        assert run("MATCH (n) RETURN count(n)") == [(0,)]

    def test_clews_own_labels_need_a_yes_even_in_its_store(self, graph, run, write):
        graph.load_network(write("e.csv", "source,target\na,b\n"))
        run("CREATE (:Document)")
        with pytest.raises(clew.ConsentError, match="Document"):
            graph.load_text(write("a.txt", "Ida met Nils."))
        assert graph.load_text(write("a.txt", "Ida met Nils."), yes=True).added

    def test_a_predicate_takes_a_name_that_is_free(self, graph, run, write):
        run("CREATE ()-[:knows]->()")
        graph.load_rdf(write("d.ttl", PREFIXES + ":a :knows :b ."), yes=True)
        assert run("MATCH ()-[r:knows]->() RETURN count(r)") == [(1,)]
        assert isomorphic(graph.to_rdflib(), parsed(":a :knows :b ."))


@pytest.mark.parametrize("survived", range(1, 4))
@pytest.mark.parametrize("has_stage", [True, False])
def test_an_interrupted_addition_can_be_finished(graph, write, weights, survived, has_stage):
    graph.load_network(write("jan.csv", HEADER + JANUARY))
    february, march = write("feb.csv", HEADER + FEBRUARY), write("mar.csv", "from,to\nB,C\n")
    with interrupted_after(survived):
        graph.load_network(february, name="jan", add=True)
    if not has_stage:
        shutil.rmtree(graph.home / "staging")
        with pytest.raises(clew.ConflictError, match=r"Load .*feb\.csv again"):
            graph.load_network(march, name="jan", add=True)
        graph.load_network(february, name="jan", add=True)
    assert graph.load_network(march, name="jan", add=True).source.state == "ready"
    assert weights() == [1, 5, 100, 200]
