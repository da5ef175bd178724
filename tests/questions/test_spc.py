"""The method `spc` and its kernels, against a slow and literal version of Yan's ch. 3 and 4."""

import math
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from itertools import pairwise

import numpy as np
import pytest

import clew
from tests.questions.test_association import NAMES, Thesis, as_pages, cosine, random_articles

TYPES = {
    "Tree": ["alder", "birch", "cedar", "elm", "oak"],
    "Setting": ["soil", "rain", "moss", "oak"],
    "Tool": ["saw", "axe", "wedge"],
}
TERMS = sorted({term for terms in TYPES.values() for term in terms})
ARTICLES = random_articles(1)
CATEGORIES = {
    name: {f"group {place % 4}", f"group {place % 3}"} for place, name in enumerate(NAMES)
}
WIKI = Thesis(ARTICLES, 0, categories=4)
_rng = random.Random(3)
SENTENCES = sorted({tuple(_rng.sample(TERMS, _rng.randint(1, 3))) for _ in range(60)})


@pytest.fixture
def documents(graph, tmp_path):
    (tmp_path / "notes").mkdir()
    for number in range(4):
        text = " ".join(f"The {' and the '.join(terms)}." for terms in SENTENCES[number::4])
        (tmp_path / "notes" / f"{number}.txt").write_text(text)
    rows = [f"{term},{';'.join(t for t in TYPES if term in TYPES[t])}," for term in TERMS]
    (tmp_path / "terms.csv").write_text("\n".join(["name,type,aliases", *rows]))
    graph.load_text(tmp_path / "notes", terms=tmp_path / "terms.csv", language="en")
    return graph


@pytest.fixture
def with_wiki(documents, load_pages):
    pages = as_pages(ARTICLES)
    for name in pages:
        pages[name] += "".join(f"[[Category:{c}]]" for c in CATEGORIES[name.lower()])
    load_pages(pages)
    return documents


class Spc:
    """With a `top` that no profile reaches, unless there is no wiki."""

    def __init__(self, wiki=None, kernel=None, top=50):
        self.wiki, self.kernel, self.top = wiki, kernel, top
        self.profile, self.categories = cache(self.profile), cache(self.categories)

    def profile(self, topic):
        profile = {}
        for semantic_type, terms in TYPES.items():
            scores = {
                term: sum(topic in s and term in s for s in SENTENCES)
                * math.log(len(SENTENCES) / sum(term in s for s in SENTENCES))
                for term in terms
                if term != topic
            }
            profile[semantic_type] = {t: s / max(scores.values()) for t, s in scores.items() if s}
        return profile

    def categories(self, topic):
        return Counter(c for article in self.wiki.vector(topic) for c in CATEGORIES[article])

    def category_similarity(self, a, b):
        return cosine(self.categories(a), self.categories(b))

    def overall(self, weight, topic, term):
        if not (self.wiki and self.wiki.vector(topic) and self.wiki.vector(term)):
            return weight
        content, category = self.wiki.similarity(topic, term), self.category_similarity(topic, term)
        return 0.1 * weight + 0.3 * content + 0.6 * category

    def added(self, a, b):
        u, v = (self.wiki.vector(a), self.wiki.vector(b)) if self.wiki else ({}, {})
        articles = {x: (u[x] + v[x]) / 2 for x in u if x in v and x not in [*TERMS, b]}
        articles = {article: min(weight, 1) for article, weight in articles.items()}
        weights = dict(articles)
        for article, weight in articles.items():
            for category in CATEGORIES[article]:
                weights[category] = max(weights.get(category, 0), weight)
        return weights

    def proximity(self, concepts):
        def scaled(matrix):
            off = matrix * (1 - np.eye(len(matrix)))
            return off / (off.max() or 1) + np.eye(len(matrix))

        content, category = (
            scaled(np.array([[measure(a, b) for a in concepts] for b in concepts]))
            for measure in (self.wiki.similarity, self.category_similarity)
        )
        hybrid = scaled(content @ category + category @ content)
        return {"content": content, "category": category, "hybrid": hybrid}[self.kernel]

    def between(self, a, b, ends):
        added = self.added(a, b)
        found = [] if self.kernel else list(added.items())
        for semantic_type in TYPES if b in TERMS else ():
            u, v = self.profile(a)[semantic_type], self.profile(b)[semantic_type]
            common = {t: (u[t] + v[t]) / 2 for t in sorted(u) if t in v and t not in ends}
            common = dict(sorted(common.items(), key=lambda item: -item[1])[: self.top])
            if not self.kernel:
                for term, weight in common.items():
                    sides = self.overall(weight, a, term), self.overall(weight, b, term)
                    found.append((term, sum(sides) / 2))
            elif common:
                vector = common | dict.fromkeys(added, 0)
                updated = list(vector.values()) @ self.proximity(list(vector))
                found += zip(vector, updated, strict=True)
        return {concept: w for concept, w in sorted(found, key=lambda item: item[1]) if w}

    def level(self, pairs, ends):
        profiles = {pair: self.between(*pair, ends) for pair in pairs}
        weights = [weight for profile in profiles.values() for weight in profile.values()]
        scale = max(weights) if self.kernel else 1
        return {pair: {c: w / scale for c, w in p.items()} for pair, p in profiles.items()}

    def chains(self, a, c):
        """The score of every chain of two to four hops."""
        bp = self.level([(a, c)], (a, c))[a, c]
        outer = self.level([(end, b) for end in (a, c) for b in bp], (a, c))
        scores = {}
        for b in bp:
            for d in [(), *([item] for item in outer[a, b].items())]:
                for e in [(), *([item] for item in outer[c, b].items())]:
                    inner, weights = zip(*d, (b, bp[b]), *e, strict=True)
                    if len(set(inner)) == len(inner):
                        scores[a, *inner, c] = max(scores.get((a, *inner, c), 0), np.mean(weights))
        return scores


def ask(graph, a="alder", c="soil", **options):
    chains = graph.chains(a, c, method="spc", **options).chains
    return {tuple(name.lower() for name in chain.names): chain for chain in chains}


def assert_agrees(graph, literal, **options):
    for a, c in [("alder", "soil"), ("axe", "oak"), ("birch", "cedar")]:
        every, found = literal.chains(a, c), ask(graph, a, c, k=20, top=literal.top, **options)
        for hops in (2, 3, 4):
            ours = {names: chain.score for names, chain in found.items() if len(names) == hops + 1}
            best = sorted((s for names, s in every.items() if len(names) == hops + 1), reverse=True)
            assert list(ours.values()) == pytest.approx(best[:20], abs=1e-5) != []
            assert ours == pytest.approx({names: every[names] for names in ours}, abs=1e-5)
        assert ((a, c) in found) == any(a in terms and c in terms for terms in SENTENCES)


def test_without_a_wiki_it_agrees_with_the_literal_thesis(documents):
    assert_agrees(documents, Spc())
    assert_agrees(documents, Spc(top=2))
    for names, chain in ask(documents).items():
        for (a, b), hop in zip(pairwise(names), chain.hops, strict=True):
            assert hop.documents and not hop.inferred
            assert all(a in item.text and b in item.text for item in hop.evidence)
    with pytest.raises(clew.InputError, match="none is loaded"):
        ask(documents, kernel="content")


def test_with_a_wiki_it_agrees_with_the_literal_thesis(with_wiki):
    for kernel in (None, "content", "category", "hybrid"):
        assert_agrees(with_wiki, Spc(WIKI, kernel), kernel=kernel, sources="notes")


def test_the_wiki_adds_articles_and_categories_that_no_document_names(with_wiki):
    between = partial(ask, with_wiki, "birch", "cedar")
    chains = between(hops=2, k=100).values()
    added = [chain for chain in chains if chain.concepts[1].source == "w"]
    assert {chain.concepts[1].type for chain in added} == {"Article", "Category"}
    for chain in added:
        assert chain.names[1].lower() not in TERMS
        for hop, topic in zip(chain.hops, ("birch", "cedar"), strict=True):
            assert hop.inferred and hop.source == "w"
            assert ARTICLES[hop.evidence[0].origin.lower()][0].count(topic) > 3
            assert chain.names[1] in hop.evidence[0].text
    name = added[0].names[1]
    assert all(name.lower() in names for names in between(via=name) or [()])
    assert not any(name.lower() in names for names in between(avoid=name, k=100))
    assert {n for names in between(directed=True, k=100) for n in names} <= set(TERMS)
    longest = between(hops=4, k=1000).values()
    assert all(hop.evidence for chain in longest for hop in chain.hops)


def test_options(documents, cli):
    every = list(ask(documents, k=1000))
    assert list(ask(documents, "soil", "alder", k=1000)) == [names[::-1] for names in every]
    inner = next(names[1] for names in every if len(names) == 3)
    assert set(ask(documents, via=inner, k=1000)) == {n for n in every if inner in n}
    assert set(ask(documents, avoid=inner, k=1000)) == {n for n in every if inner not in n}
    trees = {names for names in every if set(names[1:-1]) <= set(TYPES["Tree"])}
    assert set(ask(documents, types="tree", k=1000)) == trees
    used = [name for names in ask(documents, diverse=True, k=2) for name in names[1:-1]]
    assert len(used) == len(set(used)) > 2
    assert list(ask(documents, "oak", "oak")) == [("oak",)]
    assert ask(documents, "alder and the", "soil")
    assert "no such chain" in documents.chains("oak", "oak", method="spc", hops=2).reason
    assert cli("chains", "alder", "soil", "--method", "spc", "--json").data["chains"]
    assert "no kernel 'x'" in cli("profiles", "a", "--kernel", "x", status=2).output


def test_refusals(with_wiki):
    for options, message in [
        ({"hops": 5}, "at most 4 hops"),
        ({"max_hops": 5}, "at most 4 hops"),
        ({"threshold": 0.1}, "not take threshold"),
        ({"specific": True}, "not take specific"),
        ({"avoid": "soil"}, "both avoided and part"),
        ({"sources": "w"}, "no chosen source holds any"),
        ({"c": "teak"}, "'Teak' is in w, but this method reads only notes"),
    ]:
        with pytest.raises(clew.InputError, match=message):
            ask(with_wiki, **options)


def test_profiles_as_a_batch_job(with_wiki, cli):
    topics, literal = ["alder", "oak", "rain"], Spc(WIKI, "hybrid")
    with ThreadPoolExecutor(2) as executor:
        profiles = with_wiki.profiles(*topics, kernel="hybrid", executor=executor).profiles
    printed = cli("profiles", *topics, "--kernel", "hybrid", "--json").data["profiles"]
    assert printed == [profile.to_dict() for profile in profiles]
    for topic, profile in zip(topics, profiles, strict=True):
        expected = literal.between(topic, topic, ())
        expected = {name: weight / max(expected.values()) for name, weight in expected.items()}
        scores = {concept.name.lower(): concept.score for concept in profile.concepts}
        assert scores == pytest.approx(expected, abs=1e-5)


def test_filler_does_not_lead_a_profile(graph, tmp_path):
    text = "We saw the use of zinc with the use of Kovar. " + " ".join(
        f"We saw the use of zinc in {place}. It rained in {place}." for place in ("Oslo", "Riga")
    )
    (tmp_path / "notes.txt").write_text(text)
    graph.load_text(tmp_path / "notes.txt")
    (profile,) = graph.profiles("zinc").profiles
    assert [concept.name for concept in profile.concepts][::3] == ["Kovar", "use"]
