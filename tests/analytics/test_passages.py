"""Passages and the search among them, against plain Python and brute force."""

import math
import random
from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from clew.analytics.equivalence import Equivalence
from clew.analytics.extraction import variants
from clew.analytics.names import NameIndex
from clew.analytics.network import Network
from clew.analytics.passages import trails
from clew.analytics.passages.collection import PassageCollection, PassageLinks
from clew.analytics.passages.cutting import (
    LONGEST,
    Location,
    PassageMention,
    PassageText,
    TextUnit,
    cut,
    joined_text,
)
from clew.analytics.passages.matching import Matcher
from clew.analytics.passages.table import PassageTable
from clew.analytics.text import Analyzer
from clew.analytics.wording import NameHashes, QuestionWording, named_spans

ENGLISH = [Analyzer("en")]
WORDS = ["kelp", "tide", "oak", "rye", "silk", "tin", "moth", "gull", "fern", "loom", "the", "of"]
LAYOUTS = st.sampled_from([None, None, None, "heading", "note", "furniture"])


@given(st.lists(st.tuples(st.lists(st.integers(1, 1200), min_size=1, max_size=6), LAYOUTS)))
def test_every_sentence_of_prose_or_notes_is_in_one_passage_of_bounded_length(paragraphs):
    units = [
        TextUnit("x" * length, number, layout)
        for number, (lengths, layout) in enumerate(paragraphs)
        for length in lengths
    ]
    cuts = list(cut(units))
    held = [number for own in cuts for number in own.units]
    assert held == sorted(set(held))
    assert {n for n, unit in enumerate(units) if unit.layout in (None, "note")} <= {*held}
    for own, headings in cuts:
        (layout,) = {units[number].layout for number in own}
        assert layout != "furniture"
        assert sum(len(units[number].text) for number in own) <= LONGEST + 300
        assert all(units[n].layout == "heading" and n < own.start for n in headings)
        text, spans = joined_text(units[own.start : own.stop])
        assert [text[s.start : s.stop] for s in spans] == [units[number].text for number in own]


def random_passages(seed, count, concepts=6):
    rng, passages = random.Random(seed), []
    for number in range(count):
        words = rng.choices(WORDS, k=rng.randint(3, 9))
        starts = [len(" ".join([*words[:position], ""])) for position in range(len(words))]
        mentions = [PassageMention(s, rng.randrange(concepts)) for s in rng.sample(starts, 2)]
        location = Location(number, 0, 1, "")
        subject = rng.randrange(-1, concepts)
        passages.append(PassageText(location, " ".join(words), "tin", sorted(mentions), subject))
    return passages


def matcher_for(question, *sources, concepts=6):
    tables = [(PassageTable.of(passages, "en"), 0) for passages in sources]
    collection = PassageCollection(
        tables, Equivalence(Network([]), [], []), np.ones(concepts, bool)
    )
    links = PassageLinks.of(collection, sparse.csr_array((concepts, concepts), dtype=bool))
    return Matcher(collection, links, QuestionWording(question, ENGLISH), [])


@pytest.mark.parametrize("seed", range(5))
def test_the_table_has_each_passage_s_words_and_where_its_mentions_stand(seed):
    passages, (analyzer,) = random_passages(seed, 20), ENGLISH
    table = PassageTable.of(passages, "en")
    for number, passage in enumerate(passages):
        tokens = table.tokens[slice(*table.token_offsets[number : number + 2])]
        assert [table.stems[token] for token in tokens] == analyzer.tokens(f"{passage.text} tin")
        positions = table.mentions.positions[slice(*table.mentions.offsets[number : number + 2])]
        expected = [len(analyzer.tokens(passage.text[: m.start])) for m in passage.mentions]
        assert positions.tolist() == expected


@pytest.mark.parametrize("seed", range(5))
def test_a_word_weighs_as_in_bm25(seed):
    passages, question = random_passages(seed, 30), ["kelp", "moth", "tin"]
    counts = [Counter(ENGLISH[0].tokens(f"{passage.text} tin")) for passage in passages]
    mean = np.mean([own.total() for own in counts])

    def weight(word, own):
        having = sum(word in other for other in counts)
        idf = math.log(1 + (30 - having + 0.5) / (having + 0.5))
        return 5 * (idf / 5) ** 1.2 * 2 * own[word] / (own[word] + 0.6 + 0.4 * own.total() / mean)

    found = matcher_for(" ".join(question), passages).weights(np.arange(30))[:, :3]
    expected = [[weight(word, own) for word in question] for own in counts]
    assert found == pytest.approx(np.array(expected), rel=1e-5)


@pytest.mark.parametrize("seed", range(20))
def test_the_search_finds_the_best_pair_and_scores_every_trail_as_brute_force_does(seed):
    passages = random_passages(seed, 8)
    matcher = matcher_for("kelp of the moth, silk or fern", passages[:5], passages[5:])
    weights = trails.OF_FEATURES * matcher.weights(np.arange(8))
    steps = matcher.leads(np.arange(8)).toarray() @ matcher.links.weights.toarray()

    def score(trail):
        links = (steps[list(trail[:n]), trail[n]].max() for n in range(1, len(trail)))
        costs = sum(math.log(link + trails.JUMP / 8) for link in links)
        return weights[list(trail)].max(axis=0).sum() + costs

    found = trails.search(matcher, 5)
    assert [t.score for t in found] == pytest.approx([score(t.passages) for t in found], abs=1e-4)
    pairs = [pair for pair in permutations(range(8), 2) if weights[pair[0]].any()]
    best = next(trail for trail in found if len(trail.passages) == 2)
    assert best.score == pytest.approx(max(map(score, pairs)), abs=1e-4)
    assert all(0 < chance <= 1 + 1e-9 for chance in trails.chances(found).values())


def test_a_word_is_found_in_other_forms_and_spellings():
    texts = ["directed", "organization colour", "Zürich", "margraviate", "water", "water", "water"]
    passages = [PassageText(Location(0, 0, 1, ""), t, "", [], -1) for t in [*texts, "Waterloo"]]

    def weights(word):
        return matcher_for(word, passages).weights(np.arange(8))[:, 0]

    for word, holder in (("director", 0), ("organisation", 1), ("color", 1), ("zurich", 2)):
        assert np.flatnonzero(weights(word)).tolist() == [holder], word
    assert weights("margaraviate").argmax() == 3
    assert weights("waterloo")[4] < weights("waterloo")[7] / 3


@pytest.mark.parametrize("spell", [str, str.lower, str.upper, str.title])
def test_the_longest_names_are_found_whatever_their_case(spell):
    names = ["Brand (play)", "Gila monster", "Leland, Iowa", "Lorn", "The Who", "Ode to Lorn", "Çé"]
    table = NameHashes.of(NameIndex.of(names))
    question = spell("Did the who stage Brand's Ode to Lorn for Gila monsters in Leland, or ce?")
    found = named_spans(QuestionWording(question, ENGLISH), [(table, 0)], lambda vertices: vertices)
    assert [name.vertices for name in found] == [(0,), (5,), (1,), (2,), (6,)]


def test_a_name_may_stand_for_a_person_with_more_given_names_but_not_with_others():
    people = ["robert alan lund", "johann sebastian bach", "frederick of saxe weiss"]
    names = ["bob lund", "alan lund", "rita lund", "johann christoph bach", "saxe weiss", "lund"]
    keys = (dict(enumerate(tuple(name.split()) for name in own)) for own in (names, people))
    assert list(variants.may_be_meant(*keys, 8)) == [(0, 0), (1, 0)]
