"""The methods `graph` and `profile`, against a slow and literal version of Yan's chapter 5."""

import math
import random
from collections import Counter
from functools import cache
from itertools import pairwise, permutations

import pytest

import clew
from clew.analytics.chains import association

METHODS = ["graph", "profile"]
NAMES = ["alder", "birch", "cedar", "elm", "fir", "hazel", "larch", "oak", "red gum", "yew", "teak"]
FREE = "wild fig"


def random_articles(seed):
    """Each article as its words, and the titles that it links to."""
    rng = random.Random(seed)
    articles = {}
    for name in NAMES:
        named = [name, *rng.sample([*NAMES, FREE], 6)]
        phrases = [each for each in named for _ in range(rng.randint(2, 9))]
        phrases += rng.choices(["soil", "rain", "moss", "red", "wild"], k=rng.randint(5, 25))
        rng.shuffle(phrases)
        articles[name] = " ".join(phrases).split(), set(rng.sample(NAMES, 6)) - {name}
    return articles


def as_pages(articles):
    # The anchor is a stop word, so that links leave the counts alone.
    return {
        name.capitalize(): " ".join([*words, *(f"[[{link}|the]]" for link in sorted(links))])
        for name, (words, links) in articles.items()
    }


def cosine(u, v):
    dot = sum(x * v.get(place, 0) for place, x in u.items())
    return dot and dot / math.hypot(*u.values()) / math.hypot(*v.values())


class Thesis:
    def __init__(self, articles, threshold, categories=0):
        """Categories count as texts without words."""
        size = len(articles) + categories
        self.articles, self.threshold = articles, threshold
        holders = Counter(word for words, _ in articles.values() for word in set(words))
        self.tfidf = {}
        for name, (words, _) in articles.items():
            raw = {w: n * math.log(size / holders[w]) for w, n in Counter(words).items()}
            self.tfidf[name] = {word: x / math.hypot(*raw.values()) for word, x in raw.items()}
        self.vector, self.similarity = cache(self.vector), cache(self.similarity)

    def uses(self, topic, article):
        words, parts = self.articles[article][0], topic.split()
        if len(parts) == 1:
            return words.count(topic)
        return sum(w == parts[0] and parts[1] in words[i + 1 : i + 3] for i, w in enumerate(words))

    def strength(self, topic, article):
        return sum(self.tfidf[article].get(word, 0) for word in topic.split())

    def vector(self, topic):
        least = 1 if " " in topic else 4
        kept = {a: self.strength(topic, a) for a in self.articles if self.uses(topic, a) >= least}
        return {a: x for a, x in kept.items() if x} or dict.fromkeys({topic} & set(NAMES), 1)

    def similarity(self, a, b):
        return cosine(self.vector(a), self.vector(b))

    def mentioning(self, a, b):
        return {c for c in self.articles if self.uses(a, c) and self.uses(b, c)} - {a, b}

    def candidates(self, a, b):
        articles = self.mentioning(a, b)
        anchors = {x for c in (articles | {a, b}) - {FREE} for x in self.articles[c][1]} - {a, b}
        related = (min(self.similarity(x, a), self.similarity(x, b)) for x in anchors)
        return articles | {x for x, s in zip(anchors, related, strict=True) if s >= self.threshold}

    def profile(self, a, b, articles, top):
        weights = [(-(self.strength(a, c) + self.strength(b, c)) / 2, c) for c in articles]
        return sorted(entry for entry in weights if entry[0])[:top]

    def profile_edges(self, a, b, top, hops):
        middle = [c for _, c in self.profile(a, b, self.candidates(a, b), top)]
        edges = {(a, b)} | {edge for c in middle for edge in ((a, c), (c, b))}
        for end in (a, b):
            inners, done = middle, set(middle)
            for _ in range(hops - 2):
                level = []
                for inner in inners:
                    profile = self.profile(end, inner, self.mentioning(end, inner) - {a, b}, top)
                    level += profile
                    for _, c in profile:
                        edges |= {(a, c), (c, inner)} if end == a else {(inner, c), (c, b)}
                inners = list(dict.fromkeys(c for _, c in sorted(level) if c not in done))[:top]
                done |= set(inners)
        return edges

    def chains(self, a, b, method, hops, top):
        """The goodness of every chain of this length."""
        if method == "graph":
            edges = set(permutations({a, b} | self.candidates(a, b), 2))
        else:
            edges = self.profile_edges(a, b, top, hops)
        edges = {e for e in edges if self.similarity(*e) >= max(self.threshold, 1e-9)}
        chains = [(a, *inner, b) for inner in permutations(set(NAMES) - {a, b}, hops - 1)]
        return {
            chain: sum(self.similarity(*edge) for edge in pairwise(chain)) / len(chain)
            for chain in chains
            if edges.issuperset(pairwise(chain))
        }


def lowered(chain):
    return tuple(name.lower() for name in chain.names)


@pytest.mark.parametrize("seed", [1, 2])
def test_both_methods_agree_with_the_literal_thesis(graph, load_pages, seed):
    articles = random_articles(seed)
    load_pages(as_pages(articles))
    compared = Counter()
    for threshold in (0, 0.1, 0.25):
        thesis = Thesis(articles, threshold)
        for a, b in [("alder", "oak"), ("cedar", "red gum"), ("elm", FREE), ("teak", "yew")]:
            for method, top in [("graph", None), ("profile", 1), ("profile", 3)]:
                found = graph.chains(a, b, method=method, k=4, threshold=threshold, top=top).chains
                lengths = [len(chain.hops) for chain in found]
                assert lengths == sorted(lengths)
                for hops in range(1, 6):
                    every = thesis.chains(a, b, method, hops, top)
                    ours = [chain for chain in found if len(chain.hops) == hops]
                    scores = pytest.approx([chain.score for chain in ours], abs=1e-5)
                    assert sorted(every.values(), reverse=True)[:4] == scores
                    assert [every[lowered(chain)] for chain in ours] == scores
                    compared[method, hops] += len(ours)
    assert min(compared.values()) > 5


ARTICLES = random_articles(1)


@pytest.fixture
def wiki(graph, load_pages):
    load_pages(as_pages(ARTICLES))
    return graph


@pytest.mark.parametrize("method", METHODS)
def test_options_that_shape_chains(wiki, method):
    def ask(a="alder", b="oak", **options):
        return [lowered(c) for c in wiki.chains(a, b, method=method, **options).chains]

    every = ask(k=1000, max_hops=4)
    assert ask("oak", "alder", k=1000, max_hops=4) == [chain[::-1] for chain in every]
    assert ask(k=1000, hops=3) == [chain for chain in every if len(chain) == 4] != []
    inner = every[1][1]
    assert (avoiding := ask(avoid=inner))
    assert not any(inner in chain for chain in avoiding)
    assert ask(via=inner, k=1000, max_hops=4) == [chain for chain in every if inner in chain]
    used = [name for chain in ask(diverse=True, k=1) for name in chain[1:-1]]
    assert len(used) == len(set(used)) > 1
    linked = [c for c in every if all(b in ARTICLES[a][1] for a, b in pairwise(c))]
    assert ask(directed=True, k=1000, max_hops=4) == linked != []
    assert ask("oak", "Oak") == [("oak",)]


@pytest.mark.parametrize("method", METHODS)
def test_a_hop_is_a_link_or_says_that_it_is_inferred(wiki, method):
    hops = [
        hop for chain in wiki.chains("alder", "oak", method=method).chains for hop in chain.hops
    ]
    assert {hop.inferred for hop in hops} == {True, False}
    for hop in hops:
        a, b = hop.start.lower(), hop.end.lower()
        assert hop.inferred == (b not in ARTICLES[a][1] and a not in ARTICLES[b][1])
        assert (hop.phrase == "seems related to") == hop.inferred
        assert hop.evidence[0].url.endswith(hop.evidence[0].origin.replace(" ", "_"))
        if hop.inferred:
            thesis = Thesis(ARTICLES, 0)
            assert hop.evidence[0].origin.lower() in thesis.vector(a).keys() & thesis.vector(b)


def test_a_change_to_the_graph_empties_the_cache(wiki, run):
    before = wiki.chains("alder", "oak", method="graph")
    assert wiki.chains("alder", "oak", method="graph") is before
    run("MATCH ()-[r:LINKS_TO]->() DELETE r")
    after = wiki.chains("alder", "oak", method="graph")
    assert {hop.inferred for chain in after.chains for hop in chain.hops} == {True}


def test_free_text_is_a_topic_if_an_article_holds_it(wiki, cli):
    options = "--method", "profile", "--top", 2, "--threshold", 0.01
    end = cli("chains", "elm", FREE, *options, "--json").data["chains"][0]["concepts"][-1]
    assert (end["name"], end["type"], end["source"]) == (FREE, "Text", "w")
    assert "seems related to wild fig (inferred)" in cli("chains", "elm", FREE, *options).stdout
    with pytest.raises(clew.InputError, match="Did you mean: Alder"):
        wiki.chains("aldder", "oak", method="graph")


def test_refusals(wiki):
    for topics, options, message in [
        (["oak"], {"method": "best", "threshold": 0}, "not take threshold. These do: graph"),
        (["oak"], {"top": 3}, "graph does not take top"),
        (["oak"], {"relations": "links to"}, "not take relations"),
        (["oak"], {"skip_relations": "links to"}, "not take skip_relations"),
        (["oak"], {"types": "Article"}, "not take types"),
        (["oak"], {"specific": True}, "not take specific"),
        (["oak", "elm"], {}, "more than two topics"),
        (["oak"], {"threshold": math.nan}, "from 0 to 1"),
        (["oak"], {"method": "profile", "top": 0}, "from 1 to 50"),
        (["oak"], {"avoid": "oak"}, "both avoided and part"),
        ([FREE], {"directed": True}, "no links"),
    ]:
        with pytest.raises(clew.InputError, match=message):
            wiki.chains("alder", *topics, **{"method": "graph", **options})


def test_the_wiki_that_names_the_topics_answers(wiki, load_pages, tmp_path):
    load_pages({"Tin": "Tin ore. [[Zinc]]", "Zinc": "Zinc ore.", "Ore": "Rock."}, name="metals")
    (tmp_path / "edges.csv").write_text("source,target\nalder,oak\n")
    wiki.load_network(tmp_path / "edges.csv", name="net")
    chains = wiki.chains("alder", "oak", method="graph").chains
    assert {concept.source for chain in chains for concept in chain.concepts} == {"w"}
    assert (
        "No article mentions both Tin and Zinc"
        in wiki.chains("Tin", "Zinc", method="graph", hops=2).reason
    )
    with pytest.raises(clew.InputError, match="no chosen source is a wiki"):
        wiki.chains("alder", "oak", method="graph", sources="net")


def test_a_cut_graph_and_a_high_threshold_are_reported(wiki, monkeypatch):
    assert not wiki.chains("alder", "oak", method="graph").truncated
    assert "Lower the threshold" in wiki.chains("alder", "oak", method="graph", threshold=1).reason
    monkeypatch.setattr(association, "MOST_ARTICLES", 1)
    assert wiki.chains("alder", "oak", method="graph", k=2).truncated
