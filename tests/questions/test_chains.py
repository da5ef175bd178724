import math

import pytest

import clew

PAGES = {
    "Coffee": "Coffee 🫘 is a drink. It grows in [[Brazil]] and is served in a [[Café]].\n"
    "== Trade ==\nShips took it to [[France]]. [[Category:Drinks]]",
    "Brazil": "Brazil exports coffee to [[France]].",
    "Café": "In a café people talked of the [[Revolution]].",
    "France": "France had a [[Revolution]].",
    "Revolution": "The revolution changed [[France]].",
    "Tea": "Tea is a leaf. [[Category:Drinks]]",
    "Java (drink)": "#REDIRECT [[Coffee]]",
    "Port": "The port ships [[Coffee]].",
}


@pytest.fixture
def wiki(graph, load_pages):
    load_pages(PAGES)
    return graph


def inner(answer):
    return sorted(" ".join(chain.names[1:-1]) for chain in answer.chains)


def test_each_hop_quotes_its_sentence(wiki):
    (chain,) = wiki.chains("Coffee", "Revolution", via="France", hops=2).chains
    first, second = chain.hops
    assert [(e.text, e.origin, e.url, e.place) for e in first.evidence] == [
        ("Ships took it to France.", "Coffee", "https://wiki.example/wiki/Coffee", "Trade")
    ]
    assert [evidence.origin for evidence in second.evidence] == ["France", "Revolution"]
    assert chain.score == pytest.approx(math.prod(hop.strength for hop in chain.hops))


def test_a_hop_against_a_link_says_so(wiki):
    hop = wiki.chains("Coffee", "Port").chains[0].hops[0].to_dict()
    assert (hop["from"], hop["phrase"], hop["to"]) == ("Coffee", "is linked from", "Port")
    assert (hop["relation"], hop["reversed"]) == ("links to", True)
    assert hop["evidence"][0]["text"] == "The port ships Coffee."


@pytest.mark.parametrize("method", ["best", "shortest"])
def test_swapped_topics_give_the_same_chains_reversed(wiki, method):
    there = wiki.chains("Coffee", "Revolution", method=method).chains
    back = wiki.chains("Revolution", "Coffee", method=method).chains
    assert len(there) == 3
    assert [(c.names, c.score) for c in there] == [(c.names[::-1], c.score) for c in back]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ["Brazil France", "Café", "France"]),
        ({"avoid": "france"}, ["Café"]),
        ({"via": ["Brazil"]}, ["Brazil France"]),
        ({"hops": 3}, ["Brazil France"]),
        ({"max_hops": 2}, ["Café", "France"]),
        ({"diverse": True, "method": "shortest"}, ["Café", "France"]),
        ({"method": "shortest", "k": 1}, ["Café"]),
        ({"relations": "LINKS_TO", "types": "article"}, ["Brazil France", "Café", "France"]),
    ],
)
def test_options(wiki, options, expected):
    assert inner(wiki.chains("Coffee", "Revolution", **options)) == expected


def test_categories_are_steps_only_when_asked_for(wiki):
    assert inner(wiki.chains("Coffee", "Tea")) == []
    for options in ({"types": "Category"}, {"relations": "in_category"}, {"via": "Drinks"}):
        assert inner(wiki.chains("Coffee", "Tea", **options)) == ["Drinks"]
    assert inner(wiki.chains("Port", "Category:Drinks")) == ["Coffee"]


@pytest.mark.parametrize(
    ("topics", "options", "reason"),
    [
        (("Coffee", "Tea"), {}, "not connected"),
        (("Port", "Revolution"), {"max_hops": 2}, "Raise the hop limit to 3"),
        (("Port", "Revolution"), {"avoid": "Coffee"}, "filters"),
        (("Port", "Coffee"), {"skip_relations": "links to"}, "filters"),
        (("Coffee", "Port"), {"directed": True}, "direction"),
        (("Coffee", "France"), {"via": "Port"}, "passes through Port"),
        (("Coffee", "Port"), {"hops": 3}, "exactly 3"),
        (("Coffee", "France", "Tea"), {}, "Coffee and Tea are not connected"),
    ],
)
def test_an_empty_answer_says_why(wiki, topics, options, reason):
    answer = wiki.chains(*topics, **options)
    assert answer.chains == ()
    assert reason in answer.reason


def test_a_topic_and_its_alias_make_a_chain_without_hops(wiki):
    (chain,) = wiki.chains("coffee", "java (DRINK)").chains
    assert (chain.names, chain.hops) == (["Coffee"], ())


def test_more_topics_make_a_tree(wiki):
    chains = wiki.chains("Port", "Brazil", "cafe").chains
    steps = sorted(sorted((hop.start, hop.end)) for chain in chains for hop in chain.hops)
    assert steps == [["Brazil", "Coffee"], ["Café", "Coffee"], ["Coffee", "Port"]]


def test_specific_chains_keep_off_hubs(graph, load_pages):
    leaves = {f"Leaf {number}": "[[Hub]]" for number in range(40)}
    load_pages(
        {"A": "[[Hub]] [[B]]", "Hub": "[[Z]]", "B": "[[C]]", "C": "[[Z]]", "Z": "z", **leaves}
    )
    assert inner(graph.chains("A", "Z", k=1, method="shortest")) == ["Hub"]
    assert inner(graph.chains("A", "Z", k=1, method="shortest", specific=True)) == ["B C"]


def test_dates_lists_and_references_are_poor_steps(graph, load_pages):
    text = "[[1969]] [[List of things]] [[Mercury]] <ref>[[Paper]]</ref> and last [[Rocket]]."
    pages = dict.fromkeys(["1969", "List of things", "Paper", "Rocket"], "The [[Moon]].")
    load_pages(
        {"Apollo": text, **pages, "Mercury": "The [[Moon]]. {{disambiguation}}", "Moon": "Moon."}
    )
    assert inner(graph.chains("Apollo", "Moon", k=1)) == ["Rocket"]


def test_one_name_in_two_sources_is_one_topic(wiki, load_pages):
    load_pages(
        {"Coffee": "It led to a [[Revolution]].", "Revolution": "x"}, name="other", align=False
    )
    chains = wiki.chains("Coffee", "Revolution", k=10).chains
    assert sorted(chain.hops[0].source for chain in chains) == ["other", "w", "w", "w"]
    assert len(wiki.chains("other:Coffee", "Revolution").chains) == 1


def test_a_repeated_question_is_cached_until_the_graph_changes(wiki, run):
    first = wiki.chains("Coffee", "Revolution")
    assert wiki.chains("Coffee", "Revolution") is first
    run("MATCH (n {name: 'Café'}) SET n.text = replace(n.text, 'talked', 'argued')")
    assert "argued" in wiki.chains("Coffee", "Revolution").to_json()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 0}, "k must be"),
        ({"max_hops": 99}, "hops must be"),
        ({"hops": 2, "max_hops": 3}, "not both"),
        ({"method": "magic"}, "best, shortest"),
        ({"relations": "likes"}, "links to"),
        ({"types": "Person"}, "Article"),
        ({"sources": "nope"}, "sources are: w"),
        ({"avoid": "Coffee"}, "both avoided"),
    ],
)
def test_mistakes_are_explained(wiki, options, message):
    with pytest.raises(clew.InputError, match=message):
        wiki.chains("Coffee", "Revolution", **options)


def test_a_cut_that_holds_no_chain_falls_back_on_the_whole_graph(graph, load_pages, monkeypatch):
    load_pages({f"P{n}": f"On to [[P{n + 1}]]." for n in range(9)})
    monkeypatch.setattr("clew.analytics.chains.cut.CUT_FROM", 0)
    near, far = graph.chains("P0", "P3"), graph.chains("P0", "P8", max_hops=8)
    assert (inner(near), near.truncated) == (["P1 P2"], True)
    assert (len(far.chains[0].hops), far.truncated) == (8, False)
