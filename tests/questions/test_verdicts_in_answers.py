"""Every way of asking obeys every verdict, on a wiki and on documents of the same facts."""

from itertools import pairwise

import pytest

from clew.api.graph import CHAIN_METHODS as METHODS
from tests.documents import write_folder

FACTS = [
    *(("alder", inner) for inner in ("birch", "cedar", "elm")),
    *((inner, "yew") for inner in ("birch", "cedar", "fir")),
    ("oak", "teak"),
]
NAMES = sorted({name for fact in FACTS for name in fact})


@pytest.fixture
def load_wiki(load_pages):
    def page(name):
        others = [other for fact in FACTS if name in fact for other in fact if other != name]
        return " ".join(f"{word} " * 5 + f"[[{word}|the]]." for word in (name, *others))

    return lambda name: load_pages({n.title(): page(n) for n in NAMES}, name=name, align=False)


@pytest.fixture
def load_text(graph, tmp_path):
    def load(name, facts=FACTS):
        files = {f"{a}-{b}.txt": f"The {a} and the {b}. A {b} by an {a}." for a, b in facts}
        (terms := tmp_path / "terms.csv").write_text("\n".join(["name", *NAMES]))
        folder = write_folder(tmp_path / name, files)
        graph.load_text(folder, terms=terms, language="en", align=False)

    return load


@pytest.fixture(params=["wiki", "text"])
def kind(request, graph, load_wiki, load_text, tmp_path):
    """The facts are loaded as `trees`, beside a source whose `latin` a verdict can name."""
    (load_wiki if request.param == "wiki" else load_text)("trees")
    (tmp_path / "other.csv").write_text("source,target\nlatin,greek\n")
    graph.load_network(tmp_path / "other.csv", align=False)
    return request.param


def methods(kind):
    return ["best", "shortest", *{"wiki": ["graph", "profile"], "text": ["spc"]}.get(kind, [])]


def answers(graph, kind, start="alder", **options):
    """For each way of asking, the answer, and the names that it gives between the topic and yew."""
    found = {}
    for method in methods(kind):
        answer = graph.chains(start, "yew", hops=2, k=20, method=method, **options)
        found[method] = answer, [inner(chain) for chain in answer.chains]
    for method in ["best", "srinivasan"] if kind == "text" else ["best"]:
        answer = graph.between(start, "yew", method=method, **options)
        found[f"between {method}"] = answer, [link.name for link in answer.concepts]
    answer = graph.discover(start, **options)
    links = [link for each in answer.concepts if each.name.lower() == "yew" for link in each.links]
    found["discover"] = answer, [link.name for link in links]
    return found


def inner(chain):
    """The concept of `trees` at which the first hop that is no crossing ends."""
    assert [(hop.start, hop.end) for hop in chain.hops] == list(pairwise(chain.names))
    return next(hop.end for hop in chain.hops if not hop.crossing)


def assert_inner(found, *allowed):
    names = {way: sorted(name.lower() for name in names) for way, (_, names) in found.items()}
    assert {way: each for way, each in names.items() if each not in allowed} == {}


def near(graph, topic="alder", **options):
    return {concept.name.lower() for concept in graph.related(topic, k=50, **options).concepts}


def test_each_chain_method_is_asked():
    assert {*methods("wiki"), *methods("text")} == set(METHODS)


@pytest.mark.parametrize("ignored", ["birch", "latin"])
def test_an_ignored_concept_and_the_same_elsewhere_stand_in_no_answer(graph, kind, ignored):
    graph.mark_same("birch", "latin")
    before = answers(graph, kind), near(graph)
    assert_inner(before[0], ["birch", "cedar"])
    graph.ignore(ignored)
    for sources in (None, "trees"):
        assert_inner(answers(graph, kind, sources=sources), ["cedar"])
        assert near(graph, sources=sources).isdisjoint({"birch", "latin"})
        assert "birch" not in [each.name.lower() for each in graph.discover("cedar").concepts]
    for method in methods(kind):
        assert graph.chains("birch", "yew", method=method).chains, method
        assert graph.chains("alder", "yew", via="birch", method=method).chains, method
    graph.unmark(ignored)
    assert (answers(graph, kind), near(graph)) == before


def test_a_phrase_as_the_topic_and_a_profile_obey_too(graph, load_text):
    load_text("trees")
    graph.ignore("birch")
    assert_inner(answers(graph, "text", start='"alder"'), ["cedar"])
    assert "birch" not in near(graph, '"alder"')
    (profile,) = graph.profiles("alder").profiles
    assert {concept.name for concept in profile.concepts} == {"cedar", "elm"}


@pytest.mark.parametrize("pairs", [[("elm", "fir")], [("elm", "latin"), ("latin", "fir")]])
def test_a_chain_crosses_between_concepts_that_are_the_same(graph, kind, pairs):
    before = answers(graph, kind), near(graph)
    for pair in pairs:
        graph.mark_same(*pair)
    assert_inner(answers(graph, kind), ["birch", "cedar", "elm"], ["birch", "cedar", "fir"])
    assert len(near(graph) & {"elm", "fir", "latin"}) == 1
    for method in methods(kind):
        (chain,) = graph.chains("alder", "yew", hops=2, via="fir", method=method).chains
        crossed = [name for pair in pairs for name in pair[1:]]
        assert [name.lower() for name in chain.names] == ["alder", "elm", *crossed, "yew"], method
        avoiding = graph.chains("alder", "yew", hops=2, avoid="fir", method=method).chains
        assert sorted(inner(chain).lower() for chain in avoiding) == ["birch", "cedar"], method
        (chain,) = graph.chains("fir", "elm", method=method).chains
        assert [hop.crossing for hop in chain.hops] == [True] * len(pairs), method
    for pair in pairs:
        graph.unmark(*pair)
    assert (answers(graph, kind), near(graph)) == before


def test_concepts_that_are_the_same_stand_once(graph, kind):
    graph.mark_same("birch", "cedar")
    assert_inner(answers(graph, kind), ["birch"], ["cedar"])
    graph.mark_same("birch", "alder")
    # The thesis methods infer a hop to fir, since the article on yew names it beside birch.
    assert_inner(answers(graph, kind), [], ["fir"])


def test_a_topic_stands_for_the_same_concept_in_another_source(graph, kind):
    graph.mark_same("latin", "alder")
    found = answers(graph, kind, start="latin")
    assert_inner(found, ["birch", "cedar"])
    assert {found[method][0].chains[0].names[0] for method in methods(kind)} == {"latin"}
    assert "birch" in near(graph, "latin")


def test_concepts_that_are_different_are_no_longer_crossed(graph, kind):
    graph.mark_same("elm", "latin")
    graph.mark_same("latin", "fir")
    graph.mark_different("fir", "latin")
    assert_inner(answers(graph, kind), ["birch", "cedar"])
    assert {"elm", "fir"} <= near(graph)


def test_terms_of_one_spelling_are_two_once_told_apart(graph, load_text):
    def links():
        found = [graph.between("alder", "yew", method=m) for m in ("best", "srinivasan")]
        found.append(graph.discover("alder"))
        return [len(answer.concepts) for answer in found]

    load_text("north", [("alder", "birch"), ("oak", "teak")])
    load_text("south", [("birch", "yew"), ("elm", "fir")])
    assert links() == [1, 1, 1]
    graph.mark_different("north:birch", "south:birch")
    assert links() == [0, 0, 0]
    graph.unmark("north:birch", "south:birch")
    assert links() == [1, 1, 1]


def test_the_lists_of_documents_and_a_wiki_are_merged_by_the_verdicts(graph, load_wiki, load_text):
    def listed():
        return sorted(link.name.lower() for link in graph.between("alder", "yew").concepts)

    load_wiki("wiki")
    load_text("notes", [("alder", "birch"), ("birch", "yew"), ("alder", "oak"), ("oak", "yew")])
    assert listed() == ["birch", "cedar", "oak"]
    graph.mark_different("notes:birch", "wiki:Birch")
    assert listed() == ["birch", "birch", "cedar", "oak"]
    graph.mark_same("notes:oak", "wiki:Cedar")
    assert listed() in (["birch", "birch", "cedar"], ["birch", "birch", "oak"])
    graph.ignore("notes:oak")
    assert listed() == ["birch", "birch"]


@pytest.mark.parametrize("sources", [None, "notes"])
def test_spc_takes_from_the_wiki_what_the_verdicts_allow(graph, load_wiki, load_text, sources):
    def articles():
        chains = graph.chains("alder", "yew", method="spc", hops=2, sources=sources).chains
        return {inner(chain) for chain in chains if chain.hops[0].inferred}

    load_wiki("wiki")
    load_text("notes", [("alder", "birch"), ("oak", "yew")])
    assert articles() == {"Cedar"}
    graph.mark_different("notes:birch", "wiki:Birch")
    assert articles() == {"Birch", "Cedar"}
    graph.mark_same("notes:oak", "wiki:Cedar")
    assert articles() == {"Birch"}
    graph.ignore("wiki:Birch")
    assert articles() == set()


@pytest.mark.parametrize("hop", [("alder", "birch"), ("yew", "birch"), ("latin", "greek")])
def test_a_wrong_hop_and_the_same_elsewhere_are_in_no_answer(graph, kind, hop):
    def neighbours():
        return {each.end.name.lower() for each in graph.concept("birch").neighbours}

    graph.mark_same("birch", "latin")
    graph.mark_same("alder", "greek")
    before = answers(graph, kind), neighbours()
    graph.mark_wrong(*hop)
    for sources in (None, "trees"):
        assert_inner(answers(graph, kind, sources=sources), ["cedar"])
    assert neighbours() in ([{"alder"}, {"greek"}] if "yew" in hop else [{"yew"}])
    graph.unmark(*hop)
    assert (answers(graph, kind), neighbours()) == before


def test_the_reason_for_no_chain_names_the_wrong_hop(graph, kind):
    graph.mark_wrong("teak", "oak")
    for method in methods(kind):
        answer = graph.chains("oak", "teak", method=method)
        assert answer.reason.lower().endswith("marked as wrong, such as teak – oak."), method
        assert "wrong" not in graph.chains("oak", "yew", method=method).reason, method
    assert near(graph, "oak") == set()


def test_a_profile_and_a_question_with_a_phrase_obey_a_wrong_hop(graph, load_text):
    load_text("trees")
    graph.mark_wrong("birch", "yew")
    assert_inner(answers(graph, "text", start='"alder"'), ["cedar"])
    (profile,) = graph.profiles("yew").profiles
    assert {concept.name for concept in profile.concepts} == {"cedar", "fir"}


@pytest.mark.parametrize("sources", [None, "notes"])
def test_an_inferred_hop_can_be_wrong(graph, load_wiki, load_text, sources):
    def inferred(**options):
        chains = graph.chains("alder", "yew", k=50, max_hops=2, **options).chains
        return {(hop.start, hop.end) for chain in chains for hop in chain.hops if hop.inferred}

    load_wiki("wiki")
    load_text("notes", [("alder", "birch"), ("oak", "yew")])
    assert ("alder", "Cedar") in inferred(method="spc", sources=sources)
    assert ("Alder", "Yew") in inferred(method="graph")
    graph.mark_wrong("notes:alder", "wiki:Cedar")
    graph.mark_wrong("wiki:Yew", "wiki:Alder")
    assert inferred(method="spc", sources=sources) == set()
    assert ("Alder", "Yew") not in inferred(method="graph") | inferred(method="profile")
