import numpy as np
import pytest
from lxml import etree

import clew
from clew.analytics.classification.prediction import METHODS
from clew.questions import classification
from tests.networks import FIELDS, field_of, library


@pytest.fixture
def papers(graph):
    graph.load_network(**library())
    return graph


def test_labels_with_reasons_and_the_users_ids(papers, cli):
    found = papers.classify("library")
    assert {p.id: p.labels for p in found.predictions} == {i: (field_of(i),) for i in range(15)}
    for prediction in found.predictions:
        best = prediction.ranking[0]
        assert best.words[0] in FIELDS[best.label]
        assert [field_of(n.id) for n in best.neighbours] == [best.label] * 3
    assert "neighbours:" in cli("classify", "library").stdout
    assert len(cli("classify", "library", "--csv", "--method", "svm").stdout.splitlines()) == 16

    def new(*options):
        return cli("classify", "library", *options, "--json").data["predictions"][0]["labels"]

    assert new("--text", "Fugues and chords") == ["music"]
    assert new("--link", "Author 1", "--link", "wrote=Author 4") == ["geology"]
    assert "wrote=Author 1" in cli("classify", "library", "--link", "x=Author 1", status=2).stderr


def test_labels_are_saved_until_the_next_write(papers, driver, run, monkeypatch, caplog):
    run("MATCH (p:paper {id: '20'}) SET p.labels = ['rare']")
    first, notices = papers.classify("library"), list(caplog.messages)
    caplog.clear()
    with clew.open(papers.home, driver=driver) as again, monkeypatch.context() as patch:
        patch.delattr(classification, "classify")
        assert (again.classify("library"), caplog.messages) == (first, notices)
    assert len(papers.classify("library", k=1).predictions[0].ranking) == 1
    run("MATCH (p:paper {id: '0'}) SET p.labels = ['music']")
    assert papers.classify("library", k=1).examples == first.examples + 1


def test_written_labels_outlast_a_load_and_teach_nothing(papers, run):
    papers.classify("library", write=True)
    changed = library()
    changed["vertices"]["paper"]["year"] = 2000
    assert papers.load_network(**changed).changed == 90
    stored = run(
        "MATCH (p:paper) WHERE p.predicted_labels_score > 0 RETURN p.id, p.predicted_labels"
    )
    assert dict(stored) == {str(i): [field_of(i)] for i in range(15)}
    assert papers.classify("library").examples == 75
    for taken in ("labels", "year", "key"):
        with pytest.raises(clew.InputError, match="of their own"):
            papers.classify("library", write=taken)


@pytest.mark.parametrize("own", ["topic = ['mine']", "topic_score = 0.5"])
def test_writing_labels_overwrites_no_value_of_a_users(papers, run, own):
    run(f"MATCH (p:paper {{id: '14'}}) SET p.{own}")
    held = "MATCH (p:paper) WHERE coalesce(p.topic, p.topic_score) IS NOT NULL RETURN p.id"
    with pytest.raises(clew.ConflictError, match="14 has a value of your own"):
        papers.classify("library", write="topic")
    assert run(held) == [("14",)]


def test_writing_labels_again_replaces_only_what_was_predicted(papers, run):
    for name in ("topic", "predicted_labels"):
        papers.classify("library", write=name)
        assert papers.classify("library", write=name, method="knn").written == name
    # As a store that holds no digests has them.
    run("MATCH (p:paper) REMOVE p._predicted_labels_digest")
    assert papers.classify("library", write=True).written == "predicted_labels"
    run("MATCH (p:paper {id: '3'}) SET p.predicted_labels = ['mine']")
    with pytest.raises(clew.ConflictError, match="3 has a value of your own"):
        papers.classify("library", write=True)
    assert run("MATCH (p:paper {id: '3'}) RETURN p.predicted_labels") == [(["mine"],)]


def test_evaluation(papers, cli, tmp_path):
    found = cli("evaluate", "library", "--json").data
    assert (found["folds"], found["tested"], found["top"]["3"]) == (10, 75, 1)
    assert found["micro_f1"] == pytest.approx(np.trace(found["confusion"]) / 75, abs=1e-4)
    assert found["macro_f1"] > 0.95
    by_context = {c.name: c.macro_f1 for c in papers.evaluate("library", method="prncc").contexts}
    assert by_context["paper-venue-paper"] < 0.6 < 0.9 < by_context["text"]

    roles = "".join(f"a,{i},{('train', 'val', 'test')[i // 30]}\n" for i in range(15, 90))
    (file := tmp_path / "splits.csv").write_text(f"split,id,role\n{roles}b,20,train\nb,20,test\n")
    given = ("evaluate", "library", "--method", "prncc", "--splits", file)
    assert "30 vertices tested in one split" in cli(*given, "--split", "a").stdout
    assert "in both train and test" in cli(*given, "--split", "b", status=2).stderr
    assert "a, b. Choose one with --split" in cli(*given, status=2).stderr


def test_test_labels_reach_neither_training_nor_weights(graph):
    split = {"train": range(30), "val": range(30, 45), "test": range(45, 90)}
    data, rng, seen = library(unlabelled=0), np.random.default_rng(0), []
    papers = data["vertices"]["paper"]
    for shuffled in (slice(0), slice(45, 90)):
        papers.loc[papers.index[shuffled], "label"] = rng.permutation(list(papers.label[shuffled]))
        graph.load_network(**data)
        found = [graph.evaluate("library", splits=split, method=m) for m in ("best", "centroid")]
        seen.append(
            [([c.weight for c in e.contexts], np.sum(e.confusion, 0).tolist()) for e in found]
        )
    assert seen[0] == seen[1]
    papers["label"] = rng.permutation(papers.label)
    graph.load_network(**data)
    assert graph.evaluate("library", folds=5).micro_f1 < 0.5


def test_rdf_by_a_predicate(graph, tmp_path):
    triples = [
        ":employs <http://www.w3.org/2002/07/owl#inverseOf> :worksAt .",
        ":g0 :employs :p0 .",
    ]
    for p in range(40):
        triples.append(f":p{p} a :Person ; :in :project{p % 8 if p < 24 else 2 * p} .")
        triples.append(f":p{p} :worksAt :g{p % 2} . :g{p % 2} :staff :p{p} ." if p > 1 else "")
        triples.append(f":p{p} :desk :floor{p % 2} ." if p > 20 else "")
    triples.append(":p0 :worksAt :g0 . :g0 :staff :p0 .")
    (file := tmp_path / "firm.ttl").write_text(
        "@prefix : <http://x.test/> .\n" + "\n".join(triples)
    )
    graph.load_rdf(file)
    found = graph.evaluate("firm", labels_from="worksAt", folds=2)
    assert found.left_out == ("employs", "staff", "worksAt")
    assert [leak.relation for leak in found.leaks] == ["desk"]
    assert not graph.evaluate("firm", labels_from="worksAt", folds=2, skip_relations="desk").leaks
    (missing,) = graph.classify("firm", labels_from="works at", types="Person").predictions
    assert (missing.id, missing.labels) == ("http://x.test/p1", ("g1",))
    with pytest.raises(clew.InputError, match=r"`labels_from`.*worksAt"):
        graph.evaluate("firm")


def test_a_wiki_by_category_with_several_labels(graph, load_pages):
    pages = {
        f"Page {p}": f"{' '.join(FIELDS[field_of(p)])} [[Page {(p + 3) % 30}]] "
        + (p > 2) * f"[[Category:{field_of(p)}]]{(p % 3 == 0) * '[[Category:Life]]'}"
        for p in range(30)
    }
    load_pages(pages)
    labels = {p.name: set(p.labels) for p in graph.classify("w").predictions}
    assert labels == {"Page 0": {"Botany", "Life"}, "Page 1": {"Geology"}, "Page 2": {"Music"}}
    found = graph.evaluate("w", folds=3, labels=["botany", "music"])
    assert (found.left_out, found.tested, found.macro_f1) == (("IN_CATEGORY",), 18, 1)


def test_clusters_maps_and_meta_paths(papers, cli, tmp_path):
    for method in ("kmeans", "agglomerative"):
        found = papers.cluster("library", k=3, method=method, meta_paths="paper-author-paper")
        for member in found.members:
            assert found.clusters[member.cluster - 1].keywords[0] in FIELDS[field_of(member.id)]
    assert "keywords:" in cli("cluster", "library", "--type", "author", "-k", 3).stdout
    assert "paper-venue-paper,4," in cli("meta-paths", "library", "--csv").stdout

    drawn = cli("map", "library", "-o", tmp_path / "map.svg", "--json").data["points"]
    assert len(etree.parse(tmp_path / "map.svg").findall("{*}circle")) == 90
    places = np.array([[point["x"], point["y"]] for point in drawn])
    nearest = np.linalg.norm(places - places[:, None], axis=2).argsort(axis=1)[:, 1]
    fields = np.array([point["id"] % 3 for point in drawn])
    assert np.mean(fields[nearest] == fields) > 0.9


def test_the_smallest_networks(graph, tmp_path):
    (file := tmp_path / "bare.csv").write_text("source,target\na,b\nb,c\na,c\nd,e\n")
    graph.load_network(file)
    assert len(graph.chains("a", "c").chains) == 2
    assert [c.size for c in graph.cluster("bare", k=2).clusters] == [3, 2]
    assert [c.size for c in graph.cluster("bare", k=1).clusters] == [5]
    assert len(graph.map("bare", limit=2).points) == 2

    (labels := tmp_path / "labels.csv").write_text("id,label\na,x\nb,x\nd,y\n")
    graph.load_network(labels, name="bare", add=True)
    assert {p.id: p.labels for p in graph.classify("bare").predictions} == {
        "c": ("x",),
        "e": ("y",),
    }
    assert [graph.evaluate("bare", method=method).tested for method in METHODS] == [3] * 9

    file.write_text("id,text,label\na,fern,x\nb,fern moss,x\nc,fugue,y\n")
    graph.load_network(file, name="loose")
    assert graph.classify("loose").predictions == ()
    assert graph.classify("loose", text="a fugue").predictions[0].labels == ("y",)
    assert graph.meta_paths("loose").meta_paths == ()


def load_labelled(graph, tmp_path, labels):
    """Two vertices for each label, and one without a label that resembles those of the last."""
    rows = [f"{n}{copy},word{n},L{n:04}" for n in range(labels) for copy in "ab"]
    (tmp_path / "many.csv").write_text("\n".join(["id,text,label", *rows, f"x,word{labels - 1},"]))
    graph.load_network(tmp_path / "many.csv")


def test_the_rarest_of_many_labels_counts_too(graph, tmp_path):
    load_labelled(graph, tmp_path, 210)
    assert [(p.id, p.labels) for p in graph.classify("many").predictions] == [("x", ("L0209",))]


def test_too_many_labels_are_refused_only_where_they_are_needed(graph, tmp_path):
    load_labelled(graph, tmp_path, 1_001)
    for ask in (graph.classify, graph.evaluate):
        with pytest.raises(clew.InputError, match=r"more than 1,000 labels.*`labels`"):
            ask("many")
    assert graph.classify("many", labels=["L0000", "L1000"], text="word1000").examples == 4
    assert {point.group[0].isdigit() for point in graph.map("many", limit=10).points} == {True}
