"""Chains that pass between sources, and a user's verdicts on what is the same."""

import pytest

import clew

SEA = {"Kelp": "Kelp hides the [[Sea otter]].", "Sea otter": "It floats."}
TRADE = {"Enhydra": "Hunted for its [[Pelt]].", "Pelt": "Sold in [[Canton]].", "Canton": "A port."}


@pytest.fixture
def joined(graph, load_pages):
    load_pages(SEA, name="sea")
    load_pages(TRADE, name="trade")
    graph.mark_same("Sea otter", "Enhydra")
    return graph


@pytest.mark.parametrize("method", ["best", "shortest"])
@pytest.mark.parametrize("directed", [True, False])
def test_a_crossing_costs_no_hop_and_gives_its_reason(joined, method, directed):
    (chain,) = joined.chains("Kelp", "Canton", hops=3, method=method, directed=directed).chains
    assert chain.names == ["Kelp", "Sea otter", "Enhydra", "Pelt", "Canton"]
    assert [hop.source for hop in chain.hops] == ["sea", "trade", "trade", "trade"]
    assert [hop.crossing for hop in chain.hops] == [False, True, False, False]
    assert chain.hops[1].evidence[0].text == "marked by hand"


@pytest.mark.parametrize(
    "names",
    [["Sea otter", "Enhydra", "Pelt"], ["Kelp", "Sea otter", "Enhydra"], ["Enhydra", "Sea otter"]],
)
def test_a_chain_starts_and_ends_at_what_the_topics_name(joined, names):
    assert joined.chains(names[0], names[-1]).chains[0].names == names
    assert joined.chains(names[-1], names[0]).chains[0].names == names[::-1]


def test_avoiding_or_ignoring_one_of_the_same_avoids_both(joined):
    assert joined.chains("Kelp", "Canton", avoid="Enhydra").chains == ()
    joined.ignore("Enhydra")
    assert joined.chains("Kelp", "Canton").chains == ()
    assert joined.chains("Enhydra", "Canton").chains
    joined.unmark("Enhydra")
    assert joined.chains("Kelp", "Canton").chains


def test_verdicts_outlast_loads(joined, load_pages):
    load_pages({**TRADE, "Enhydra": "Prized for its [[Pelt]]."}, name="trade")
    assert joined.chains("Kelp", "Canton").chains
    joined.mark_different("Enhydra", "Sea otter")
    assert "not connected" in joined.chains("Kelp", "Canton").reason


def test_a_crossing_that_is_gone_is_not_shown(joined, run):
    joined.chains("Kelp", "Canton")
    run("MATCH (s:Source) SET s.state = 'updating'")
    run("MATCH ()-[r:SAME_AS]->() DELETE r")
    assert joined.chains("Kelp", "Canton").chains == ()


def test_a_verdict_needs_two_single_concepts(joined, load_pages):
    with pytest.raises(clew.InputError, match="two concepts"):
        joined.mark_same("Kelp", "kelp")
    load_pages({"Kelp": "Eaten."}, name="food")
    with pytest.raises(clew.AmbiguousTopicError, match="food:Kelp"):
        joined.ignore("Kelp")


def test_a_twin_in_another_source_changes_no_ranking_by_itself(graph, load_pages):
    load_pages(
        {
            "Kelp": "It grows by the [[Harbour]] and hides the [[Otter]].",
            "Otter": "Its dense fur makes a warm [[Coat]].",
            "Harbour": "Ships bring cloth, tea, tar and a [[Coat]].",
            "Coat": "Dense fur keeps it warm.",
        }
    )
    alone = graph.chains("Kelp", "Coat").chains
    load_pages({"Port": "Safe."}, name="other")
    graph.mark_same("Port", "Harbour")
    together = graph.chains("Kelp", "Coat").chains
    assert [chain.score for chain in together] == pytest.approx([c.score for c in alone], rel=0.01)
    assert "Port" not in [concept.name for concept in graph.related("Harbour").concepts]


def test_linking_concepts_are_no_twins_of_the_topics(joined):
    (link,) = joined.between("Sea otter", "Canton").concepts
    assert link.name == "Pelt"
    assert [side.evidence[0].origin for side in link.sides] == ["Enhydra", "Pelt"]


def test_related_and_discover_count_twins_as_one(joined):
    assert "Enhydra" in [concept.name for concept in joined.related("Canton").concepts]
    assert [concept.name for concept in joined.discover("Canton").concepts] == ["Enhydra", "Kelp"]
    joined.ignore("Enhydra")
    assert joined.discover("Canton").concepts == ()
    assert {"Enhydra", "Sea otter"}.isdisjoint(c.name for c in joined.related("Canton").concepts)
