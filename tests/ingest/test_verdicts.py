"""Giving and taking back verdicts: what is refused, what is restored, and what is kept."""

import random
from itertools import combinations, permutations

import pytest

import clew
from clew.analytics.alignment.consistency import Claim, in_the_way
from tests.documents import REPORTS, write_folder
from tests.ingest.test_alignment import SKY, WIKI
from tests.ontologies import load_turtle
from tests.turtle import PREFIXES

A, B, C, D = (f"{name}:urn:demo:tin" for name in "abcd")
NOTES = "MATCH ()-[r]->() WHERE r.note IS NOT NULL RETURN type(r), r.note, r._retired"


@pytest.fixture
def load_tin(graph, tmp_path):
    def load(name, text=None, **options):
        text = text or f":tin :in :{name} ."
        return load_turtle(graph, tmp_path, PREFIXES + text, name, **options)

    return load


@pytest.fixture
def joined(run):
    """The pairs that a user's query for `SAME_AS` finds."""
    query = (
        "MATCH (a)-[r:SAME_AS]-(b) WHERE a.key < b.key AND r._retired IS NULL RETURN a.key, b.key"
    )
    return lambda: sorted(run(query))


@pytest.fixture
def noted(load_tin, run):
    """Two sources whose one link has a user's property."""
    load_tin("a")
    load_tin("b")
    run("MATCH ()-[r:SAME_AS]->() SET r.note = 'checked'")


@pytest.mark.parametrize("verdict", ["mark_same", "mark_different"])
@pytest.mark.parametrize("reload", [None, {"align": True}, {"align": False}])
def test_taking_a_verdict_back_restores_the_answers(graph, load_tin, joined, verdict, reload):
    def answers():
        chains = [graph.chains(f"urn:demo:{a}", f"urn:demo:{b}") for a, b in combinations("abc", 2)]
        return joined(), chains, graph.concept(A), graph.related(A)

    for name in "abc":
        load_tin(name)
    before = answers()
    getattr(graph, verdict)(A, B)
    assert answers() != before
    if reload:
        load_tin("b", ":tin :in :b . :other :in :z .", **reload)
        load_tin("b", replace=True, **reload)
    graph.unmark(B, A)
    assert answers() == before


def test_taking_a_verdict_back_aligns_nothing_new(graph, load_tin, joined):
    load_tin("a")
    load_tin("b")
    load_tin("c", align=False)
    for pair in ((A, B), (A, C)):
        for mark in (graph.mark_same, graph.mark_different):
            mark(*pair)
            graph.unmark(*pair)
            assert joined() == [(A, B)]
    graph.unmark(A, B)
    assert joined() == [(A, B)]


def test_a_link_by_name_gives_way_to_a_verdict_and_returns(graph, load_pages, load_tin, joined):
    load_pages(WIKI)
    load_tin("sky", SKY)
    before = joined()
    graph.mark_same("sky:urn:demo:m", "Mercury (element)")
    assert joined() == [("sky:urn:demo:m", "w:Mercury (element)")]
    assert (graph.align().added, graph.align().removed) == (0, 0)
    graph.unmark("sky:urn:demo:m", "Mercury (element)")
    assert joined() == before == [("sky:urn:demo:m", "w:Mercury (planet)")]


def test_links_depend_on_the_verdicts_and_not_on_their_history(graph, load_tin, joined):
    for name in "abcd":
        load_tin(name)
    pairs, rng = list(combinations((A, B, C, D), 2)), random.Random(1)
    given, seen, refusals = {}, {frozenset(): joined()}, 0
    for _ in range(40):
        pair, verdict = rng.choice(pairs), rng.choice(["mark_same", "mark_different", "unmark"])
        try:
            getattr(graph, verdict)(*rng.sample(pair, 2))
            given[pair] = verdict
        except clew.ConflictError:
            refusals += 1
        state = frozenset(item for item in given.items() if item[1] != "unmark")
        assert seen.setdefault(state, joined()) == joined()
    assert refusals
    graph.align()
    assert joined() == seen[state]
    for pair in pairs:
        graph.unmark(*pair)
    assert joined() == pairs


def test_a_link_that_was_held_back_returns_once_its_obstacle_has_left(graph, load_tin, joined):
    for name in "abc":
        load_tin(name)
    graph.mark_different(A, B)
    assert joined() == [(A, C)]
    graph.drop("a")
    assert joined() == [(B, C)]


def test_a_correction_that_is_taken_back_restores_the_only_link(graph, load_pages, run, tmp_path):
    about = "The Otter is a furry swimmer that eats urchins in kelp."
    load_pages({"Otter": about, "Seal": "Sleek.", "Gull": "Loud."})
    graph.load_text(write_folder(tmp_path / "notes", {"a.txt": f"We saw the Otter. {about}"}))
    links = "MATCH (a)-[:SAME_AS]->(b) RETURN a.name, b.name"
    assert run(links) == [("Otter", "Otter")]
    graph.correct(ignore="Otter")
    assert run(links) == []
    graph.correct(forget="Otter")
    assert run(links) == [("Otter", "Otter")]


def test_links_of_an_older_store_return_too(graph, load_pages, load_tin, joined, run):
    load_pages(WIKI)
    load_tin("sky", SKY)
    run("MATCH ()-[r:SAME_AS]->() REMOVE r._doubt")
    (pair,) = joined()
    graph.mark_different(*pair)
    assert joined() == []
    graph.unmark(*pair)
    assert joined() == [pair]


def test_a_contradiction_is_refused_in_any_order(graph, load_tin, run):
    for name in "abcd":
        load_tin(name, align=False)
    verdicts = [(graph.mark_same, A, B), (graph.mark_same, C, A), (graph.mark_different, C, B)]
    for *given, (mark, *pair) in permutations(verdicts):
        for earlier, *keys in given:
            earlier(*keys)
        with pytest.raises(clew.ConflictError) as refusal:
            mark(*pair)
        for earlier, a, b in given:
            words = "the same as" if earlier == graph.mark_same else "different from"
            assert f"'tin ({a[0]})' is {words} 'tin ({b[0]})'" in str(refusal.value)
        assert run("MATCH ()-[r:SAME_AS|DIFFERENT_FROM]->() RETURN count(r)") == [(2,)]
        for _, *keys in given:
            graph.unmark(*keys)


def test_a_contradiction_made_in_cypher_is_reported(graph, load_tin, run, caplog):
    for name in "abc":
        load_tin(name)
    graph.mark_same(A, B)
    graph.mark_same(B, C)
    run("MATCH (a {key: $a}), (c {key: $c}) CREATE (a)-[:DIFFERENT_FROM]->(c)", a=A, c=C)
    graph.align()
    assert f"{B!r} is the same as {C!r}; {A!r} is different from {C!r}" in caplog.text


def test_the_fewest_verdicts_in_the_way_are_named():
    def verdicts(text):
        return [Claim(each[1] == "=", each[0], each[2], each) for each in text.split()]

    given = verdicts("a=b b=c c=d a=d x=y d/y")
    for new, expected in [("a/c", "a=b b=c"), ("x=a", "x=y d/y a=d"), ("a/x", ""), ("a=c", "")]:
        assert in_the_way(*verdicts(new), given) == verdicts(expected)


def test_a_verdict_on_a_retired_concept_counts_and_can_be_taken_back(graph, load_tin, joined):
    for name in "abc":
        load_tin(name, align=False)
    graph.mark_same(A, B)
    graph.mark_same(B, C)
    graph.drop("b")
    with pytest.raises(clew.ConflictError, match=B):
        graph.mark_different(A, C)
    graph.unmark(A, B)
    graph.mark_different(A, C)
    assert joined() == [(B, C)]
    with pytest.raises(clew.UnknownTopicError):
        graph.unmark(A, "b:urn:demo:zinc")


def test_contradicting_corrections_are_refused_in_any_order(graph, tmp_path, cli):
    graph.load_text(write_folder(tmp_path / "reports", REPORTS))
    corrections = [("same", "Riga", "Oslo"), ("same", "Oslo", "BTB"), ("different", "riga", "BTB")]
    for place, last in enumerate(corrections):
        given = corrections[:place] + corrections[place + 1 :]
        for correction in given:
            cli("correct", *correction)
        before = graph.correct()
        message = " ".join(cli("correct", *last, status=2).stderr.split())
        for kind, a, b in given:
            assert (
                f"{a!r} is {'the same as' if kind == 'same' else 'different from'} {b!r}" in message
            )
        assert graph.correct() == before
        graph.correct(forget={correction[1] for correction in given})


def test_a_correction_replaces_only_one_of_the_very_same_names(graph, tmp_path):
    graph.load_text(write_folder(tmp_path / "reports", REPORTS))
    graph.correct(same=["Riga", "Oslo"])
    report = graph.correct(different=["oslo", "Riga"], same=["warehouse", "cash", "audit"])
    assert (report.same, report.different) == ([["warehouse", "cash", "audit"]], [["oslo", "Riga"]])
    for names in (["cash", "audit"], ["warehouses", "audit"]):
        with pytest.raises(clew.ConflictError, match="'audit'"):
            graph.correct(different=names)
    graph.correct(ignore=["police", "spring"])
    with pytest.raises(clew.ConflictError, match="'police' is ignored"):
        graph.correct(same=["Carl Dahl", "police"])
    assert graph.correct(different=["Carl Dahl", "police"]).ignore == ["police", "spring"]
    assert graph.correct(same=["spring", "police"]).ignore == []


def test_marks_and_corrections_cannot_contradict_each_other(graph, tmp_path, load_tin):
    graph.load_text(write_folder(tmp_path / "reports", REPORTS))
    load_tin("a")
    graph.mark_same("Riga", A)
    graph.correct(different=["Riga", "Oslo"])
    with pytest.raises(clew.ConflictError, match="'Riga' is different from 'Oslo' in reports"):
        graph.mark_same(A, "Oslo")
    graph.mark_different("Carl Dahl", A)
    with pytest.raises(clew.ConflictError, match=r"'Carl Dahl \(reports\)' is different from"):
        graph.correct(same=["Riga", "Carl Dahl"])
    graph.mark_same("Edith Falk", A)
    with pytest.raises(clew.ConflictError, match=r"'Edith Falk \(reports\)' is the same as"):
        graph.correct(different=["Riga", "Edith Falk"])


@pytest.mark.parametrize("source", ["a", "b"])
@pytest.mark.parametrize("way", ["drop", "reload"])
def test_a_noted_link_is_kept_when_an_end_leaves(graph, noted, load_tin, run, source, way):
    other = B if source == "a" else A
    report = graph.drop(source) if way == "drop" else load_tin(source, ":x :in :y .", replace=True)
    assert (report.kept.keys, report.kept.relationships) == ((f"{source}:urn:demo:tin",), 1)
    assert run(NOTES) == [("SAME_AS", "checked", True)]
    assert graph.concept(other).same == ()
    # With more concepts than before, this source would now be the link's other end.
    again = f":tin :in :{source}, :{source}2, :{source}3 ."
    assert load_tin(source, again, replace=True).alignment.added == 1
    assert run(NOTES) == [("SAME_AS", "checked", None)]
    assert run("MATCH ()-[r:SAME_AS]->() RETURN count(r)") == [(1,)]


def test_a_noted_link_is_kept_when_its_reason_goes(graph, load_pages, load_tin, run, caplog):
    load_pages(WIKI)
    load_tin("sky", SKY)
    run("MATCH ()-[r:SAME_AS]->() SET r.note = 'checked'")
    load_tin("sky", SKY.replace("A planet with craters and a short orbit", "A kind of car"))
    assert "Kept 1 SAME_AS link" in caplog.text
    assert run(NOTES) == [("SAME_AS", "checked", True)]
    assert graph.chains("Mariner", "Sun").chains == ()
    saved = graph.saved_query("same")
    assert graph.query(saved.query) == []
    load_tin("sky", SKY)
    assert run(NOTES) == [("SAME_AS", "checked", None)]


@pytest.mark.parametrize("verdict", ["mark_same", "mark_different"])
def test_a_noted_link_is_kept_while_a_verdict_stands(graph, noted, run, verdict):
    assert getattr(graph, verdict)(A, B).kept == 1
    graph.align()
    assert run(NOTES) == [("SAME_AS", "checked", True)]
    assert [same.added for same in graph.concept(A).same] == [True] * (verdict == "mark_same")
    for _ in range(2):
        assert graph.unmark(A, B).kept == 0
        assert run(NOTES) == [("SAME_AS", "checked", None)]


@pytest.mark.parametrize("type_", ["SAME_AS", "DIFFERENT_FROM"])
def test_a_noted_verdict_is_kept_and_returns_when_given_again(graph, load_tin, run, type_):
    load_tin("a")
    load_tin("b", align=False)
    marks = [graph.mark_same, graph.mark_different]
    mark, opposite = marks if type_ == "SAME_AS" else marks[::-1]
    mark(A, B)
    run(f"MATCH ()-[r:{type_}]->() SET r.note = 'seen', r.reason = 'one mine'")
    for change in (graph.unmark, opposite):
        assert mark(B, A).kept == 0
        assert run(NOTES) == [(type_, "seen", None)]
        assert change(A, B).kept == 1
        assert run(NOTES) == [(type_, "seen", True)]
        about = graph.concept(A)
        assert not (about.same if type_ == "SAME_AS" else about.different)
    mark(A, B)
    assert run("MATCH ()-[r:SAME_AS|DIFFERENT_FROM]->() RETURN r.reason") == [("one mine",)]


def test_a_link_that_is_held_back_keeps_no_node(graph, load_tin):
    for name in "abc":
        load_tin(name)
    graph.mark_different(A, B)
    assert graph.drop("c").kept.keys == ()
