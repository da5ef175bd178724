"""Each of Yan's methods against a slow version that follows the thesis's steps one by one."""

import math
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein
from scipy import sparse

from clew.analytics.relatedness.learning import build_concordance
from clew.analytics.relatedness.measure import Topic
from clew.analytics.relatedness.wiki import (
    CategoryVectors,
    Combined,
    Esa,
    LinkVectors,
    link_vectors,
    memberships,
)
from clew.analytics.structure import Concepts, Facts, Relation, Structure
from clew.analytics.text import TextSpace

WORDS = "abcdefg"
TOPICS = ["a", "b", "g", "a b", "c a", "b b", "a b c", "d e f a", "a zzz"]


def cosine(u, v):
    lengths = math.hypot(*u.values()) * math.hypot(*v.values())
    return sum(weight * v.get(key, 0) for key, weight in u.items()) / lengths if lengths else 0


def literal_tfidf(words, articles):
    uses = {word: sum(word in article for article in articles) for word in words}
    weights = {w: words.count(w) * math.log(len(articles) / n) for w, n in uses.items() if n}
    return {w: weight / math.hypot(*weights.values()) for w, weight in weights.items() if weight}


def survives_cleaning(topic, article):
    if len(topic) == 1:
        return article.count(topic[0]) > 3
    allowed = 1 if len(topic) <= 2 else 2
    size = len(topic) + allowed
    # Padding gives an article that is shorter than the window one snippet.
    padded = article + [""] * (size - len(article))
    snippets = [padded[start : start + size] for start in range(len(padded) - size + 1)]
    return any(Levenshtein.distance(topic, snippet) <= allowed for snippet in snippets)


def literal_esa(text, texts, clean=True):
    topic, articles, vector = text.split(), [text.split() for text in texts], {}
    for number, article in enumerate(articles):
        tfidf = literal_tfidf(article, articles)
        strength = sum(count * tfidf.get(word, 0) for word, count in Counter(topic).items())
        if strength and (not clean or survives_cleaning(topic, article)):
            vector[number] = strength
    return vector


def literal_categories(text, texts, categories):
    counts = Counter(c for article in literal_esa(text, texts) for c in categories[article])
    return {category: count / max(counts.values()) for category, count in counts.items()}


def esa_of(texts, clean=True, language=None):
    space = TextSpace.fit(texts, language)
    return Esa(space, build_concordance(texts, space) if clean else None)


def structure_of(names, links=(), members=(), hidden=()):
    """`links` are (tail, head, count) and `members` (article, category)."""
    rows = [(name, f"w:{name}", "Category" if name[0] == "#" else "Article", []) for name in names]
    concepts = Concepts.of(rows, ["Category"], np.isin(np.arange(len(names)), hidden))
    facts = sorted([(*link, 0) for link in links] + [(*pair, np.nan, 1) for pair in members])
    tails, heads, counts, kinds = np.reshape(facts, (-1, 4)).T
    table = [Relation(name, name, name) for name in ("LINKS_TO", "IN_CATEGORY")]
    numbers = [column.astype(np.int32) for column in (tails, heads, kinds)]
    added = np.zeros(len(facts), bool)
    return Structure.of("w", concepts, Facts(*numbers, added, table, [], {"count": counts}))


def random_wiki(seed):
    """Twelve articles and four categories."""
    rng = random.Random(seed)
    texts = [" ".join(rng.choices(rng.sample(WORDS, 4), k=rng.randrange(30))) for _ in range(12)]
    categories = [rng.sample(range(12, 16), rng.randrange(3)) for _ in texts]
    names = [f"T{number}" for number in range(12)] + ["#1", "#2", "#3", "#4"]
    members = [(article, c) for article, held in enumerate(categories) for c in held]
    texts += [""] * 4
    structure = structure_of(names, members=members)
    return texts, categories, CategoryVectors(esa_of(texts), memberships(structure))


def all_pairs(score, topics=TOPICS):
    return np.array([[score(a, b) for b in topics] for a in topics])


def found_scores(measure, texts=TOPICS):
    return measure.scores([Topic(text) for text in texts], [Topic(text) for text in texts])


@settings(max_examples=80)
@given(
    st.lists(st.lists(st.sampled_from("abcd"), max_size=14).map(" ".join), min_size=1, max_size=5),
    st.lists(st.sampled_from("abcd"), min_size=1, max_size=4).map(" ".join),
    st.booleans(),
)
def test_esa_vectors(texts, topic, clean):
    texts = [*texts, "other"]
    vector = esa_of(texts, clean).vector(Topic(topic))
    assert dict(vector.ranked()) == pytest.approx(literal_esa(topic, texts, clean), abs=1e-5)


def test_another_angelina_is_cleaned_away():
    texts = [
        "Eudocia Angelina was queen. Angelina married Stephen, and Angelina left Angelina's court.",
        "The actress Angelina Jolie was born in Los Angeles.",
        "A film stars Angelina V. Jolie.",
        "Jolie is French for pretty. It ends with Angelina",
        "Jolie opens this one.",
        "Kelp is a seaweed.",
    ]
    topic = Topic("Angelina Jolie")
    assert esa_of(texts, False, "en").vector(topic).indices.tolist() == [0, 1, 2, 3, 4]
    assert esa_of(texts, True, "en").vector(topic).indices.tolist() == [1, 2]


def test_a_concept_whose_name_leaves_no_vector_is_its_own():
    esa = esa_of(["a band", "a seaweed"], language="en")
    assert esa.vector(Topic("The Who", (0,))).ranked() == [(0, 1)]
    assert not esa.knows(Topic("The Who"))


def test_words_that_came_after_the_space_was_fitted_keep_their_positions():
    space = TextSpace.fit(["a b", "c"], None)
    concordance = build_concordance(["a new newer b", "c"], space)
    assert concordance.find([0, 1], slack=1).tolist() == []
    assert concordance.find([0, 1], slack=2).tolist() == [0]


@pytest.mark.parametrize("seed", range(4))
def test_esa_category_and_combined_scores(seed):
    texts, categories, measure = random_wiki(seed)
    articles = [text.split() for text in texts]
    by_esa = {topic: literal_esa(topic, texts) for topic in TOPICS}
    by_category = {topic: literal_categories(topic, texts, categories) for topic in TOPICS}
    by_words = {topic: literal_tfidf(topic.split(), articles) for topic in TOPICS}
    esa, category, words = (
        all_pairs(lambda a, b, vectors=vectors: cosine(vectors[a], vectors[b]))
        for vectors in (by_esa, by_category, by_words)
    )
    assert ((esa > 0) & (esa < 0.99)).any()
    assert dict(measure.vector(Topic("a")).ranked()) == pytest.approx(by_category["a"])
    np.testing.assert_allclose(found_scores(measure.esa), esa, atol=1e-5)
    np.testing.assert_allclose(found_scores(measure), category, atol=1e-5)
    combined = Combined(measure)
    expected = 0.1 * words + 0.3 * esa + 0.6 * category
    np.testing.assert_allclose(found_scores(combined), expected, atol=1e-5)

    vectors = combined.vectors([Topic(topic) for topic in TOPICS])
    with_corpus = combined.compare(vectors, vectors, tfidf=np.full(esa.shape, 0.5))
    np.testing.assert_allclose(with_corpus, 0.05 + 0.3 * esa + 0.6 * category, atol=1e-5)
    no_categories = Combined(CategoryVectors(measure.esa, sparse.csr_array((16, 16))))
    np.testing.assert_allclose(found_scores(no_categories), 0.3 * words + 0.7 * esa, atol=1e-5)


def test_explanations_add_up_to_the_score():
    measure = random_wiki(1)[2]
    for each in (measure, measure.esa):
        score = each.scores([Topic("a")], [Topic("a b")])[0, 0]
        assert score > 0
        assert each.explain(Topic("a"), Topic("a b")).weights.sum() == pytest.approx(score)


def test_hidden_categories_do_not_count():
    structure = structure_of(["A", "#Shown", "#Hidden"], members=[(0, 1), (0, 2)], hidden=[2])
    assert memberships(structure).indices.tolist() == [1]


@pytest.mark.parametrize("seed", range(3))
def test_link_vectors(seed):
    rng = random.Random(seed)
    names = ["Bat (animal)", "Bat (club)", "Bath", *(f"T{number}" for number in range(17))]
    links = {(a, b): rng.randint(1, 3) for a in range(20) for b in rng.sample(range(20), 4)}

    def literal(article):
        return {
            head: count * math.log(20 / sum(links.get((other, head), 0) for other in range(20)))
            for (tail, head), count in links.items()
            if tail == article
        }

    triples = [(*pair, count) for pair, count in links.items()]
    structure = structure_of([*names, "#All"], triples, [(0, 20), (3, 20)])
    measure = LinkVectors(structure.concepts, link_vectors(structure))
    senses = {Topic("bat"): [0, 1], Topic("none"): []}
    senses |= {Topic(names[article], (article,)): [article] for article in range(2, 20)}

    def closest(a, b):
        pairs = [(x, y) for x in senses[a] for y in senses[b]]
        return max((cosine(literal(x), literal(y)) for x, y in pairs), default=0)

    topics = list(senses)
    expected = all_pairs(closest, topics)
    np.testing.assert_allclose(measure.scores(topics, topics), expected, atol=1e-5)
    explained = [measure.explain(topics[0], topic).weights.sum() for topic in topics]
    np.testing.assert_allclose(explained, expected[0], atol=1e-5)
    assert not measure.knows(Topic("none"))
    assert measure.scores([Topic("none")], topics).sum() == 0
