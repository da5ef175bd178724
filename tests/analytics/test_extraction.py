import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from textblob.en import lexicon

from clew.analytics.extraction import english
from clew.analytics.extraction.entities.corrections import Corrections
from clew.analytics.extraction.known import KnownTerm
from tests.extraction import run


@pytest.mark.parametrize(
    ("sentence", "names"),
    [
        ("Yesterday Anna Berg flew to New York.", {"Anna Berg", "New York"}),
        ("They met Dr. Ludwig van Aken's wife on Monday.", {"Ludwig van Aken"}),
        ("He wrote to Secretary of State Edith Falk.", {"Secretary of State", "Edith Falk"}),
        ("She left the Bank of England in March 2001.", {"Bank of England"}),
        ("They hired Dahl of Norway and John F. Okoro.", {"Dahl", "Norway", "John F. Okoro"}),
        ("They read Okoro Denies and the Amended Budget Act.", {"Okoro", "Amended Budget Act"}),
        ("It binds 7-OH and the ZX-9 toxin.", {"7-OH", "ZX-9"}),
        ("They paid Per Holm, An Holm and So Holm.", {"Per Holm", "An Holm", "So Holm"}),
        ("They saw Oslo Rovers Kevin Durant.", {"Oslo Rovers", "Kevin Durant"}),
        ("They chose Tennessean James K. Polk.", {"Tennessean", "James K. Polk"}),
        ("They heard Jung Joon-young, an Oslo-based singer.", {"Jung Joon-young", "Oslo"}),
        ("She was the daughter of Irmgard of Tours.", {"Irmgard of Tours"}),
        ("He wrote “Meet Me in the Park” for Dahl & Sons.", {"Meet Me in the Park", "Dahl & Sons"}),
        ("He became Earl of Lorn.", {"Earl of Lorn", "Lorn"}),
        ("It is told in Volume II and in Section IV.", set()),
        ("Nevertheless, nothing happened.", set()),
    ],
)
def test_names(sentence, names):
    assert run([sentence])[1] == [names]


def test_phrases_recur_and_are_nouns():
    sentences = [
        "The forged invoices quickly reached a shell company.",
        "We plan to sell two shell companies quickly.",
        "They plan a visit.",
    ]
    terms, _, extracted = run(sentences)
    assert {term: m.is_within for term, m in extracted[1].mentions.items()} == {
        "shell company": False,
        "shell": True,
        "company": True,
    }
    assert set(terms) == {"shell company", "shell", "company"}


def test_variants_merge():
    terms, found, _ = run(
        [
            "They knew Omar bin Salem well.",
            "It was Bin Salem who ran the Civil Aid and Trade Fund (CATF).",
        ],
        ["The CATF paid Anna K. Berg.", "She is Anna Berg, and Berg kept the money."],
    )
    assert found[1] == {"Omar bin Salem", "Civil Aid and Trade Fund"}
    assert "Civil Aid and Trade Fund" in found[2]
    (berg,) = found[3]
    assert {berg, *terms[berg].aliases} == {"Anna K. Berg", "Anna Berg", "Berg"}


def test_people_who_share_a_surname_stay_apart():
    terms, found, _ = run(
        ["They met Anna Berg.", "It was Berg who paid."],
        ["They met Olaf Berg.", "It was Berg who left."],
        ["Nobody saw Berg."],
    )
    assert found == [{"Anna Berg"}, {"Anna Berg"}, {"Olaf Berg"}, {"Olaf Berg"}, {"Berg"}]
    assert {alias for term in terms.values() for alias in term.aliases} <= {"Berg", "Berg (d2)"}


def test_a_location_is_no_surname():
    terms, *_ = run(["They met Vera Jordan in Jordan.", "From Mexico they drove to New Mexico."])
    assert set(terms) == {"Vera Jordan", "Jordan", "Mexico", "New Mexico"}


def test_names_that_only_meet_are_taken_apart():
    known = ["They met Anna Berg and Carl Dahl.", "They paid Carl Dahl for Anna Berg."]
    _, found, _ = run([*known, "Signed by Anna Berg Carl Dahl.", "So in March Anna Berg left."])
    assert found[2:] == [{"Anna Berg", "Carl Dahl"}, {"Anna Berg"}]


def test_an_ordinary_word_is_no_surname_and_says_less():
    terms, *_ = run(["They left the Audit Board for a Swedish board."], ["So the Board told Oslo."])
    assert {name: term.specificity for name, term in terms.items()} == {
        "Audit Board": 1,
        "Oslo": 1,
        "Board": 0.5,
        "Swedish": 0.5,
    }


def test_listed_and_known_terms_bring_their_types():
    listed = [KnownTerm("Zinc", ["Zn"], ["Metal"], ["Element"]), KnownTerm("WHO", types=["Body"])]
    known = [
        KnownTerm("Turkey", types=["Country"], key="w:Turkey", is_proper=True),
        KnownTerm("Washington", types=["City"], key="w:Washington", is_proper=True),
    ]
    terms, found, _ = run(
        ["A cook who likes zinc ate turkey.", "The WHO sent Zn to Turkey for Ida Washington."],
        listed=listed,
        background=lambda occurs: [entry for entry in known if occurs(entry.name)],
    )
    assert found == [{"Zinc"}, {"WHO", "Zinc", "Turkey", "Ida Washington"}]
    assert (terms["Zinc"].types, "Element" in terms["Zinc"].broader) == (["Metal"], True)
    assert (terms["Turkey"].known_as, terms["Ida Washington"].types) == (["w:Turkey"], ["Person"])


def test_corrections():
    text = ["They read Mark Twain in Oslo.", "They met Sam Clemens, Anna Berg and Berg there."]
    corrections = Corrections([["Mark Twain", "Sam Clemens"]], [["berg", "Anna Berg"]], ["oslo"])
    _, found, _ = run(text, corrections=corrections)
    assert found == [{"Mark Twain"}, {"Mark Twain", "Anna Berg", "Berg"}]


def test_filler_is_told_by_its_grammar_not_by_a_list():
    things = ["quartz", "basalt", "gneiss", "shale"]
    terms, *_ = run([f"We saw the zorb of {thing}, and more {thing}." for thing in things * 2])
    assert 3 * terms["zorb"].specificity < terms["gneiss"].specificity


def test_everyday_words_are_commoner_than_technical_ones():
    assert english.everyday_count(["computer"]) > 10 * english.everyday_count(["abscess"])
    assert english.everyday_count(["computer"]) > english.everyday_count(["computer", "game"]) > 0


def test_the_lexicon_file_is_read_as_textblob_reads_it():
    assert english._lexicon() == dict(lexicon.items())


def test_splitting_words_imports_no_word_library():
    script = """
import sys
from clew.analytics.extraction.tagging import Words
assert Words("en").keys_of("Mice") == ("mouse",)
print(*{"wordfreq", "textblob", "nltk"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


def test_other_languages():
    text = ["Le chat de Marie Dupont dort dans la maison et il ne mange pas de la journée."] * 2
    assert {"Marie Dupont", "chat", "maison"} <= set(run(text, language="fr")[0])
    _, found, _ = run(["我们在北京见面。"], language="zh", listed=[KnownTerm("北京")])
    assert "北京" in found[0]


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("sv", "Då talade Presidenten Anna Berg i Oslo."),
        ("de", "Dann sprach der Sohn des Professors Anna Berg in Oslo."),
        ("de", "Dann trafen die Generale Anna Berg in Oslo."),
    ],
)
def test_an_inflected_title_is_no_part_of_the_name(language, sentence):
    assert {"Anna Berg", "Oslo"} <= run([sentence], language=language).found[0]


WORDS = """Anna Berg of the BTB ( ) al - 's U.S. A I 9 President May bank banks , . é 語 ß \u0301
    He she It is was a not that " & II King Jr. and Maine who a@b.org for St. The
    Presidenten Generale Kings"""


@settings(max_examples=400)
@given(
    st.lists(st.lists(st.sampled_from(WORDS.split())).map(" ".join) | st.text(), max_size=6),
    st.sampled_from(["en", "en", "de", "sv", "zh"]),
)
def test_any_text_gives_distinct_terms_that_are_mentioned(sentences, language):
    terms, found, extracted = run(sentences, sentences[::-1], language=language)
    assert len({term for sentence in extracted for term in sentence.mentions}) == len(terms)
    assert set().union(*found) == set(terms)
    for text, sentence in zip(sentences, extracted, strict=False):
        assert all(text[m.start : m.end].strip() for m in sentence.mentions.values())
