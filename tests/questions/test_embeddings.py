"""The `embeddings` extra with its real model, which is downloaded once into the cache folder."""

import os

import pytest

import clew
from clew.analytics.text import pretrained
from tests.ontologies import BAKERY, load_turtle


@pytest.fixture(scope="module", autouse=True)
def _model():
    try:
        pretrained.embed(["kelp"])
    except clew.ClewError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))


def test_relatedness_knows_words_that_no_source_uses(graph, load_pages, cli):
    load_pages({"Ocean": "Kelp sways in the tide. " * 30, "Jazz": "A trumpet is brass. " * 30})
    pairs = [("seaweed", "kelp"), ("seaweed", "trumpet"), ("saxophone", "trumpet"), ("kelp", "?")]
    near, far, music, nothing = graph.relatedness_of_pairs(pairs, method="embeddings")
    assert near.score > far.score < music.score
    assert (near.concepts[0].name, music.concepts[0].name) == ("Ocean", "Jazz")
    assert nothing.score is None
    printed = cli("relatedness", "seaweed", "kelp", "--method", "embeddings", "--json").data
    assert printed["score"] == pytest.approx(near.score, abs=1e-3)


def test_ontology_search_finds_a_class_by_a_word_that_the_ontology_lacks(graph, tmp_path):
    load_turtle(graph, tmp_path, BAKERY)
    assert graph.search_ontology("store").classes == ()
    assert graph.search_ontology("store", embeddings=True).classes[0].name == "Shop"


def test_ask_prefers_the_passage_that_means_what_is_asked(graph):
    texts = ["Ida Marsh painted a fence.", "Ida Marsh passed away after a long illness in 1990."]
    graph.load_text([{"title": f"Note {n}", "text": text} for n, text in enumerate(texts)])
    found = (graph.ask("When did Ida Marsh die?", k=1, embeddings=own) for own in (False, True))
    assert [trail.passages[0].text for trail in found] == texts
