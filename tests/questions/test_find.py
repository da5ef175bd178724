import numpy as np
import pandas
import pytest

import clew
from clew.analytics.names import NameIndex


def first(graph, text):
    return graph.find(text).concepts[0].name


def test_s1_punctuation_is_no_syntax(graph, load_pages):
    names = ["AC/DC motor", "C++", "C", "Reed (plant)", "X-ray", '12" single', "NOT gate"]
    load_pages(dict.fromkeys(names, "Text."))
    assert [first(graph, name) for name in names] == names
    assert (first(graph, "/"), first(graph, "(")) == ("AC/DC motor", "Reed (plant)")
    assert graph.find("AND").concepts == graph.find(" ").concepts == ()


def test_s2_case_and_accents_in_any_script(graph, load_pages):
    load_pages({"Озеро": "Вода.", "Étang": "Eau.", "Łódź": "Miasto."})
    found = [first(graph, text) for text in ("озеро", "ÉTANG", "E\u0301tang", " lodz ")]
    assert found == ["Озеро", "Étang", "Étang", "Łódź"]


def test_whole_names_come_before_starts_words_and_misspellings(graph, load_pages):
    names = ["Rail", "Railway", "Light rail", "Nail", "Trailers and vans"]
    load_pages({**dict.fromkeys(names, "Text."), "Train track": "#REDIRECT [[Railway]]"})
    assert [concept.name for concept in graph.find("rail").concepts] == names
    assert graph.find("train t").concepts[0].alias == "Train track"


def test_an_unknown_name_gets_candidates(graph, load_pages):
    load_pages({"Coffee": "[[Tea]]", "Tea": "Leaf."})
    with pytest.raises(clew.UnknownTopicError, match="Did you mean: Coffee") as caught:
        graph.chains("Cofee", "Tea")
    assert caught.value.candidates[0]["key"] == "w:Coffee"


def test_an_ambiguous_name_is_never_guessed(graph, load_pages):
    load_pages({"Red Meat": "[[Cow]]", "Red meat": "[[Cow]]", "Cow": "[[Category:Cow]]"})
    with pytest.raises(clew.AmbiguousTopicError) as caught:
        graph.chains("red meat", "Cow")
    assert {c["key"] for c in caught.value.candidates} == {"w:Red Meat", "w:Red meat"}
    (chain,) = graph.chains("Red meat", "cow").chains
    assert [concept.key for concept in chain.concepts] == ["w:Red meat", "w:Cow"]


def best(names, text, prominence=None, limit=3):
    index = NameIndex.of(names)
    weights = np.zeros(len(names)) if prominence is None else np.array(prominence, float)
    return [names[match.concept] for match in index.search(text, weights, limit)]


PEOPLE = {
    "Beethovan": "Ludwig van Beethoven",
    "Mozzart": "Wolfgang Amadeus Mozart",
    "Darwn": "Charles Darwin",
    "Einstien": "Albert Einstein",
    "Napolean": "Napoleon I of France",
    "Ghandi": "Mahatma Gandhi",
    "mozzart wolfgang": "Wolfgang Amadeus Mozart",
    "Sartr": "Jean-Paul Sartre",
    "Satrre": "Jean-Paul Sartre",
    "Талстой": "Лев Николаевич Толстой",
}


@pytest.mark.parametrize("text", PEOPLE)
def test_a_misspelt_word_finds_the_longer_name_first(text):
    names = [*dict.fromkeys(PEOPLE.values()), "Einsteinium", "Poland", "Ghana", "Hindi", "Drawing"]
    assert best(names, text)[0] == PEOPLE[text]


def test_a_misspelt_surname_is_suggested(graph, load_pages):
    load_pages({"Albert Einstein": "[[Einsteinium]]", "Einsteinium": "A metal."})
    with pytest.raises(clew.UnknownTopicError, match="Did you mean: Albert Einstein"):
        graph.chains("Einstien", "Einsteinium")


def test_other_words_and_another_order_cost_a_little():
    names = ["Blue whale song", "Whale blue", "Blue whale"]
    assert best(names, "blue wahle")[0] == "Blue whale"


def test_words_end_where_their_names_do():
    assert best(["Harbour", "Master"], "bourmas") == best([], "harbour") == best(["?"], "!") == []


def test_the_best_match_is_found_behind_any_number_of_others():
    names = [f"Apart {number}" for number in range(25_000)] + ["Zen art"]
    assert best(names, "art")[0] == "Zen art"
    names = [f"Lanterns{letter}" for letter in "abcdefghij"]
    assert best(names, "lanternsz", prominence=[0] * 9 + [1], limit=1) == ["Lanternsj"]


def test_no_namesake_is_left_out_without_a_word(graph):
    graph.load_network(
        vertices=pandas.DataFrame({"id": range(60), "name": "Untitled"}),
        edges=pandas.DataFrame({"source": 59, "target": range(3)}),
        name="art",
    )
    assert graph.find("untitled", k=1).concepts[0].key == "art:59"
    with pytest.raises(clew.AmbiguousTopicError, match=r"one: art:59 .* and 50 more") as caught:
        graph.concept("Untitled")
    assert len(caught.value.candidates) == len(graph.find("Untitled", k=60).concepts) == 60
