import pytest

import clew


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
