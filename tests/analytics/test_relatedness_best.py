"""The default measure: its parts against brute force, and the whole on planted subjects."""

import random
from itertools import product

import numpy as np
import pytest
from scipy import sparse

from clew.analytics.arrays import Bundle
from clew.analytics.relatedness import best, learning
from clew.analytics.relatedness.best import WordVectors
from clew.analytics.relatedness.concordance import Concordance
from clew.analytics.relatedness.learning import build_concordance
from clew.analytics.relatedness.measure import Topic
from clew.analytics.text import TextSpace


def planted_texts():
    """Text i is on subject i % 6. Words such as s2w7 belong to a subject; the rest are filler."""
    rng = random.Random(0)
    filler = [f"f{number}" for number in range(30)]
    subjects = [[f"s{subject}w{word}" for word in range(15)] for subject in range(6)]
    texts = [" ".join(rng.choices(subjects[i % 6] * 2 + filler, k=60)) for i in range(120)]
    # Synonyms that never meet, and a word that is used once.
    texts[0::12] = [text.replace("s0w0", "synonym") for text in texts[0::12]]
    texts[1] += " rare"
    return texts


def learn(texts, step=1):
    space = TextSpace.fit(texts, None)
    concordance = build_concordance(best.sampled(texts, step), space)
    return best.BestMeasure(learning.learn_word_vectors(space, concordance), concordance)


@pytest.fixture(scope="module")
def model():
    return learn(planted_texts())


def test_words_of_one_subject_are_closer_than_all_others(model):
    topics = [Topic(f"s{subject}w{word}") for subject in range(6) for word in range(1, 5)]
    scores, subjects = model.scores(topics, topics), np.arange(24) // 4
    same = subjects[:, None] == subjects
    assert scores[same].min() > 0.5 > 0.2 > scores[~same].max() >= 0
    np.testing.assert_allclose(scores, scores.T, atol=1e-6)
    assert (scores.diagonal() == 1).all()


@pytest.mark.parametrize(
    ("topic", "near", "far"),
    [
        (Topic("synonym"), "s0w0", "s1w0"),
        (Topic("rare"), "s1w3", "s2w3"),
        (Topic("s4w1 and s4w2 or s4w3"), "s4w9", "s2w9"),
        (Topic("A name that no text uses", (3,)), "s3w3", "s2w3"),
    ],
)
def test_synonyms_rare_words_phrases_and_concepts(model, topic, near, far):
    ((to_near, to_far),) = model.scores([topic], [Topic(near), Topic(far)])
    assert to_near > 3 * to_far


def test_other_articles_of_the_subject_explain_the_score(model):
    articles = model.explain(Topic("s2w1", (2,)), Topic("s2w5")).top(10).indices
    assert (articles % 6).tolist() == [2] * 10
    assert 2 not in articles
    assert model.explain(Topic("s2w1"), Topic("s3w1")).top(10).ranked() == []


def test_unknown_words(model):
    assert not model.knows(Topic("zzz"))
    assert model.scores([Topic("zzz")], [Topic("zzz"), Topic("s1w1")]).tolist() == [[0, 0]]
    assert model.scores([], [Topic("s1w1")]).shape == (0, 1)


def test_a_large_source_is_learnt_from_a_sample_and_still_knows_every_word(monkeypatch):
    texts = planted_texts()
    space = TextSpace.fit(texts, None)
    monkeypatch.setattr(best, "MOST_ENTRIES", space.vectors.nnz // 5 + 1)
    monkeypatch.setattr(learning, "MOST_WORDS", 100)
    model = learn(texts, best.sampling_step(space))
    assert (model.concordance.size, len(model.words.vectors)) == (24 * 60, 100)
    ((to_near, to_far),) = model.scores([Topic("rare")], [Topic("s1w3"), Topic("s2w3")])
    assert to_near > to_far


@pytest.mark.parametrize("texts", [[""], ["a"], ["a a a a"], ["a b", "a c"], ["a a a b b b", "c"]])
def test_next_to_no_text_gives_a_score_all_the_same(texts):
    model, a, b = learn(texts), Topic("a", (0,)), Topic("b a")
    assert 0 <= model.scores([a], [b])[0, 0] <= 1
    assert np.isfinite(model.explain(a, b).weights).all()


def test_a_saved_model_gives_the_same_scores(model, tmp_path):
    Bundle.of((model.words, model.concordance)).save(tmp_path / "model")
    opened = best.BestMeasure(
        *Bundle.load(tmp_path / "model").model(tuple[WordVectors, Concordance])
    )
    topics = [Topic("rare"), Topic("s1w1 s1w2"), Topic("x", (7,))]
    assert (opened.scores(topics, topics) == model.scores(topics, topics)).all()


def test_counts_of_neighbours_agree_with_brute_force(monkeypatch):
    monkeypatch.setattr(learning, "LEAST_INFORMATION", -99)
    monkeypatch.setattr(learning, "_BLOCK", 2)
    rng = random.Random(1)
    texts = ["a b c d e"] + [" ".join(rng.choices("abcde", k=size)) for size in (0, 1, 9, 40)]
    concordance = build_concordance(texts, TextSpace.fit(texts, None))
    pairs = [
        ("abcde".index(a), "abcde".index(b), abs(i - j))
        for text in texts
        for (i, a), (j, b) in product(enumerate(text.split()), repeat=2)
        if i != j
    ]
    near = [(a, b) for a, b, distance in pairs if distance <= 3]
    assert concordance.chance_of_near(3) == pytest.approx(len(near) / 55**2)
    found = concordance.count_near(concordance.find([0]), concordance.find([1]), 3)
    assert found == near.count((0, 1))

    counts = np.zeros((5, 5))
    for a, b, distance in pairs:
        counts[a, b] += (distance <= learning.REACH) / distance
    shares = np.array([" ".join(texts).count(word) for word in "abcde"]) / 55
    chance = np.outer(shares, shares) * counts.sum()
    expected = np.log((counts + learning.SMOOTHING) / (chance + learning.SMOOTHING))
    rows = np.array([0, 1, 2, 3, -1], np.int32)
    blocks = learning.mutual_information(concordance, np.arange(4), rows)
    np.fill_diagonal(expected, 0)
    np.testing.assert_allclose(sparse.vstack(blocks).toarray(), expected[:4, :4], atol=1e-5)


def test_leading_eigenvectors_agree_with_a_dense_solver():
    turns = np.linalg.qr(np.random.default_rng(0).standard_normal((43, 43)))[0]
    matrix = (turns * [9, 7, 5, -8, *np.linspace(-0.2, 0.2, 39)] @ turns.T).astype(np.float32)
    blocks = [sparse.csr_array(part) for part in (matrix[:20], matrix[20:])]
    values, vectors = learning.leading_eigenvectors(blocks, 3)
    exact_values, exact_vectors = np.linalg.eigh(matrix)
    np.testing.assert_allclose(values, exact_values[:-4:-1], rtol=1e-4)
    np.testing.assert_allclose(abs(vectors.T @ exact_vectors[:, :-4:-1]), np.eye(3), atol=1e-3)
