import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textblob.en import lexicon

from clew.analytics.extraction import english
from clew.analytics.extraction.mentions import KnownTerm
from clew.analytics.extraction.tagging import guess_language
from clew.analytics.extraction.terms import Corrections, extract


def run(*documents, **options):
    """The terms by name, and each sentence's names. A document is a list of sentences."""
    sentences = [sentence for document in documents for sentence in document]
    owners = [number for number, document in enumerate(documents) for _ in document]
    terms, mentions = extract(sentences, owners, **options)
    return {t.name: t for t in terms}, [{terms[term].name for term in found} for found in mentions]


@pytest.mark.parametrize(
    ("sentence", "names"),
    [
        ("Yesterday Anna Berg flew to New York.", {"Anna Berg", "New York"}),
        ("They met Dr. Ludwig van Aken's wife on Monday.", {"Ludwig van Aken"}),
        ("He wrote to Secretary of State Edith Falk.", {"Secretary of State", "Edith Falk"}),
        ("She left the Bank of England in March 2001.", {"Bank of England"}),
        ("They hired Dahl of Norway and John F. Okoro.", {"Dahl", "Norway", "John F. Okoro"}),
        ("They read “Okoro Denies” and the Amended Budget Act.", {"Okoro", "Amended Budget Act"}),
        ("It binds 7-OH and the ZX-9 toxin.", {"7-OH", "ZX"}),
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
    terms, mentions = extract(sentences, [0, 0, 0])
    assert {terms[term].name: within for term, within in mentions[1].items()} == {
        "shell company": False,
        "shell": True,
        "company": True,
    }
    assert {term.name for term in terms} == {"shell company", "shell", "company"}


def test_variants_merge():
    terms, found = run(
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
    terms, found = run(
        ["They met Anna Berg.", "It was Berg who paid."],
        ["They met Olaf Berg.", "It was Berg who left."],
        ["Nobody saw Berg."],
    )
    assert found == [{"Anna Berg"}, {"Anna Berg"}, {"Olaf Berg"}, {"Olaf Berg"}, set()]
    assert not any(term.aliases for term in terms.values())


def test_a_location_is_no_surname():
    terms, _ = run(["They met Vera Jordan in Jordan.", "From Mexico they drove to New Mexico."])
    assert set(terms) == {"Vera Jordan", "Jordan", "Mexico", "New Mexico"}


def test_names_that_only_meet_are_taken_apart():
    known = ["They met Anna Berg and Carl Dahl.", "They paid Carl Dahl for Anna Berg."]
    _, found = run([*known, "Signed by Anna Berg Carl Dahl.", "So in March Anna Berg left."])
    assert found[2:] == [{"Anna Berg", "Carl Dahl"}, {"Anna Berg"}]


def test_an_ordinary_word_is_no_surname_and_says_less():
    terms, _ = run(["They left the Audit Board for a Swedish board.", "So the Board told Oslo."])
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
    terms, found = run(
        ["A cook who likes zinc ate turkey.", "The WHO sent Zn to Turkey for Ida Washington."],
        listed=listed,
        background=lambda occurs: [entry for entry in known if occurs(entry.name)],
    )
    assert found == [{"Zinc"}, {"WHO", "Zinc", "Turkey", "Ida Washington"}]
    assert (terms["Zinc"].types, "Element" in terms["Zinc"].broader) == (["Metal"], True)
    assert (terms["Turkey"].known_as, terms["Ida Washington"].types) == (["w:Turkey"], ["Name"])


def test_corrections():
    text = ["They read Mark Twain in Oslo.", "They met Sam Clemens, Anna Berg and Berg there."]
    corrections = Corrections([["Mark Twain", "Sam Clemens"]], [["berg", "Anna Berg"]], ["oslo"])
    _, found = run(text, corrections=corrections)
    assert found == [{"Mark Twain"}, {"Mark Twain", "Anna Berg", "Berg"}]


def test_filler_is_told_by_its_grammar_not_by_a_list():
    things = ["quartz", "basalt", "gneiss", "shale"]
    terms, _ = run([f"We saw the zorb of {thing}, and more {thing}." for thing in things * 2])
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
    assert guess_language(text) == "fr"
    assert {"Marie Dupont", "chat", "maison"} <= set(run(text, language="fr")[0])
    _, found = run(["我们在北京见面。"], language="zh", listed=[KnownTerm("北京")])
    assert "北京" in found[0]


WORDS = "Anna Berg of the BTB ( ) al - 's U.S. A I 9 President May bank banks , . é 語 ß \u0301"


@given(st.lists(st.lists(st.sampled_from(WORDS.split())).map(" ".join) | st.text(), max_size=6))
def test_any_text_gives_distinct_terms_that_are_mentioned(sentences):
    terms, mentions = extract(sentences, [0] * len(sentences))
    assert len({term.name for term in terms}) == len(terms)
    assert {term for found in mentions for term in found} == set(range(len(terms)))
