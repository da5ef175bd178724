"""What a sentence says of two names: its own words, and whether it denies."""

import pytest

from clew.analytics.statements import inverse, words_between
from tests.extraction import run

A, B = "Ida Marsh", "Owen Pike"


def read(text):
    sentence = run([text]).sentences[0]
    first, second = (m for term, m in sentence.mentions.items() if term in (A, B))
    spans = (range(mention.start, mention.end) for mention in (first, second))
    shared = first.clauses & second.clauses
    is_denied = bool(shared) and shared & (first.denied ^ second.denied) == shared
    return words_between(text, sentence.tags, *spans), is_denied


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{} met {}.", "met"),
        ("{} was hired by {} in May.", "was hired by"),
        ("In 1990, {} never met {}.", "never met"),
        ("{} (born 1950) is the daughter of {}.", "is the daughter of"),
        ("{}, a clerk, wrote to {}.", "wrote to"),
        ("{} was born in Riga and studied with {}.", "studied with"),
        ("{} thanked Eva Holm, Karl Lund and {}.", "thanked"),
        ("They saw {}, the wife of {}.", "is the wife of"),
        ("The brother of {} met {}.", None),
        ("{} met {}'s brother.", None),
        ("{} said {} had left.", None),
        ("If {} met {}, nobody saw it.", None),
        ("Eva Holm claimed that {} paid {}.", None),
        ("{} left, and Eva Holm paid {}.", None),
        ("{} and {} left.", None),
        ("{} asked {} to leave.", "asked"),
        ("{} believed {} to be a spy.", None),
        ("{} had direct and close access to {}.", None),
        ("{} planned leaving Riga and having {}, a clerk, arrested.", None),
        ("{} paid by cheque for {}.", "paid by cheque for"),
        ("It stars Eva Holm, {}, Karl Lund and Rosa Quill and was made by {}.", None),
        ("{} chose between Eva Holm and {}.", None),
        ("Eva Holm left {}, moved to {} and died.", None),
        ("Supporters of Eva Holm and {} attacked {}.", None),
        ("{} sold {} two ships.", None),
        ("{} paid {} nothing.", None),
        ("{} paid {}?", None),
        ("{} left Acme Steel, {} and Eva Holm said.", None),
        ("Eva Holm and {} married {} and Karl Lund, respectively.", None),
        ("{} did not meet {} until May.", None),
        ("{} viewed {} as a rival.", None),
        ("{} showed {} a letter.", None),
        ("{} thought {} lived in Riga.", None),
        ("According to {}, an aide of {} left.", None),
        ("Without {}, friends of {} left.", None),
    ],
)
def test_the_words_are_given_only_for_a_subject_and_its_whole_object(text, words):
    assert read(text.format(A, B))[0] == words


@pytest.mark.parametrize(
    ("text", "is_denied"),
    [
        ("{} never met {}.", True),
        ("{} didn’t know {}.", True),
        ("{} had no contact with {}.", True),
        ("{} denied paying {}.", True),
        ("{} doubted the story of {}.", True),
        ("There is no evidence that {} met {}.", True),
        ("Neither {} nor Eva Holm met {}.", True),
        ("{} met Eva Holm, but she never saw {}.", True),
        ("Eva Holm hired {}, who did not know {}.", True),
        ("It is false that {} paid {}.", True),
        ("{} never denied paying {}.", False),
        ("{} did not hesitate to pay {}.", False),
        ("{} did not meet {} until May.", False),
        ("{} not only met {} but paid him.", False),
        ("{} met {}, but did not pay.", False),
        ("{} did not wait, and paid {}.", False),
        ("Eva Holm did not attend the wedding of {} and {}.", False),
    ],
)
def test_a_denial(text, is_denied):
    assert read(text.format(A, B))[1] == is_denied


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("was founded by", "founded"),
        ("paid", "was paid by"),
        ("was written by", "wrote"),
        ("never met", "never met"),
        ("was born in", None),
        ("became", None),
        ("refused to marry", None),
        ("denies having met", None),
    ],
)
def test_words_are_turned_round_only_where_that_takes_no_guess(words, expected):
    assert inverse(words) == expected


@pytest.mark.parametrize(
    ("opening", "words"),
    [
        ("I hired", "hired"),
        ("I have hired", "has hired"),
        ("I am working with", "is working with"),
        ("I work for", "works for"),
        ("I try to reach", "tries to reach"),
        ("I miss", "misses"),
        ("I never trust", "never trusts"),
        ("I do not know", "does not know"),
        ("I don't know", "doesn't know"),
        ("I haven’t met", "hasn’t met"),
        ("I didn't pay", "didn't pay"),
        ("I cannot pay", "cannot pay"),
        ("I can call", "can call"),
        ("I read about", "read about"),
        ("I've hired", "has hired"),
        ("I’m married to", "is married to"),
        ("I'll hire", "will hire"),
        ("I'd hire", "would hire"),
        ("I'd hired", "had hired"),
        ("I have left Riga and joined", "joined"),
        ("I will leave Riga and join", None),
        ("I sent my report to", None),
    ],
)
def test_what_a_writer_says_reads_after_their_name(opening, words):
    text = f"{opening} {B}."
    spans = range(len(opening.split()[0])), range(len(opening) + 1, len(text) - 1)
    assert words_between(text, run([text]).sentences[0].tags, *spans) == words
