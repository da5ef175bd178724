"""Who is who: within a document, and across documents."""

import pytest

from clew.analytics.extraction.entities.corrections import Corrections
from clew.analytics.extraction.known import KnownTerm
from tests.extraction import run, titled


@pytest.mark.parametrize("first", ["Ed", "Per", "An", "Do", "So"])
def test_a_short_given_name_tells_two_people_apart(first):
    found = run(
        [f"{first} Holm met Anna Berg in Riga.", f"The ship was bought by {first} Holm last year."],
        ["Eva Holm paid Karl Lund in Oslo.", "The money came from Eva Holm in cash."],
    )
    assert found.names[0] == {f"{first} Holm", "Anna Berg", "Riga"}
    assert found.names[1:] == [{f"{first} Holm"}, {"Eva Holm", "Karl Lund", "Oslo"}, {"Eva Holm"}]


def test_a_regnal_number_is_not_the_initial_of_another():
    found = run(
        ["Odo V, Count of Lorn, was a nobleman.", "His heir was his son Odo VI, Count of Lorn."]
    )
    assert {"Odo V, Count of Lorn", "Odo VI, Count of Lorn"} <= set(found.terms)


class TestSurnames:
    SINGER = ("The song was recorded by Mira Lambert and Owen Pike in Nashville.",)

    def test_one_alone_takes_no_full_name_from_an_unrelated_document(self):
        found = run(["Lambert was the second son of Bertha, daughter of King Odo."], self.SINGER)
        assert "Lambert" in found.found[0]
        assert list(found.terms["Lambert"].maybe_same) == ["Mira Lambert"]

    def test_it_does_from_one_with_another_rare_name_in_common(self):
        found = run(["Owen Pike toured with Lambert."], self.SINGER)
        assert found.found[0] == {"Owen Pike", "Mira Lambert"}

    def test_two_bearers_in_unrelated_documents_are_two_terms(self):
        found = run(["Lambert said that Tours had fallen."], ["Lambert said no to Acme Records."])
        assert {"Lambert (d0)", "Lambert (d1)"} <= set(found.terms)

    def test_it_stays_with_a_full_name_that_is_written_only_once(self):
        found = run(["The clerk was Richard Thorsby.", *["Later, Thorsby wrote a memo."] * 266])
        assert all("Richard Thorsby" in own for own in found.found)

    def test_one_that_could_be_either_of_two_links_nothing(self):
        found = run(
            ["Omar Haddad and Ali Omar met Owen Pike."], ["Omar said that Owen Pike had left."]
        )
        assert found.terms["Omar"].is_generic

    def test_the_owner_keeps_it_beside_a_relative(self):
        found = run(
            titled("Odo Lund", "Odo Lund is a poet.", "Eva Lund is his sister.", "Lund won.")
        )
        assert found.names[2] == {"Odo Lund"}

    def test_an_everyday_word_is_not_short_for_a_name_that_ends_in_it(self):
        found = run(
            ["Owen Pike founded Ansar al Islam.", "He flew with America West."],
            ["Owen Pike wrote on Islam and the West."],
        )
        assert found.names[2] == {"Owen Pike", "Islam", "West"}

    def test_a_frequent_name_that_nothing_shows_to_be_a_person_stays_itself(self):
        found = run(["Owen Pike met Karim al Noor."], ["Owen Pike left al Noor."] * 40)
        assert found.found[1] == {"Owen Pike", "al Noor"}

    def test_the_end_of_a_compound_is_none(self):
        assert run(["Odo ruled Hesse-Kassel.", "He died in Kassel."]).names[1] >= {"Kassel"}

    def test_a_relative_who_is_named_in_passing_does_not_take_it(self):
        found = run(
            ["They elected Carl W. Lund.", "Rice had served Carl H. Lund.", *["Lund spoke."] * 9]
        )
        assert not any("Carl H. Lund" in own for own in found.found[2:])

    def test_a_famous_one_is_the_same_everywhere_and_a_ruler_is_not(self):
        found = run(
            ["Stalin wrote to Emperor Huan."],
            ["Stalin told Duke Huan."],
            ["Anna Stalin met Carl Stalin."],
        )
        assert len(found.names[0] & found.names[1]) == 1

    def test_a_title_shows_the_gender(self):
        assert "Olaf Berg" not in run(["They met Olaf Berg.", "Then Mrs Berg left."]).found[1]


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("Mohammed Atef", "Muhammad Atef", True),
        ("Jung Joon-young", "Jung Joon Young", True),
        ("Robert Lund", "Bob Lund", True),
        ("James Knox Polk", "James K. Polk", True),
        ("Acme Steel Ltd", "Acme Steel", True),
        ("Mario Rossi", "Maria Rossi", False),
        ("Anna K. Berg", "Anna M. Berg", False),
        ("Peter Hansen", "Peter Hanson", False),
        ("Odo Lund", "Odo Lund Jr.", False),
    ],
)
def test_variants(one, other, is_same):
    together = run([f"They saw {one} with Owen Pike.", f"They paid {other} for Owen Pike."])
    apart = run([f"They saw {one} with Owen Pike."], [f"They paid {other} for Owen Pike."])
    for found in (together, apart):
        assert (found.names[0] == found.names[1]) == is_same


@pytest.mark.parametrize("name", ["Stalin", "Boeing", "Picasso", "Scorsese", "Rehnquist"])
def test_a_name_is_not_taken_for_a_nationality(name):
    terms = run([f"They wrote of {name}, a Kurd and a Democrat."]).terms
    assert [term.name for term in terms.values() if not term.is_generic] == [name]


def test_only_the_name_before_an_aside_is_suggested_for_another():
    terms = run(["Karl Lund (aka Otto Krell) built a hotel in Riga known as Low Tide."]).terms
    pairs = [(term.name, other) for term in terms.values() for other in term.maybe_same]
    assert pairs == [("Karl Lund", "Otto Krell")]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Mr. Okafor met Ulla Nord.", "Mrs. Okafor paid Nils Ek."),
        ("Beta Inc owns a mill.", "Beta Ltd paid Nils Ek."),
        ("Carl W. Lund is rich.", "Carl W. Lund is the son of Carl Lund."),
    ],
)
def test_relatives_and_subsidiaries_are_two(one, other):
    found = run([one, other])
    assert found.names[1] - found.names[0] - {"Nils Ek"}


class TestTitles:
    @pytest.mark.parametrize("title", ['"Heroes"', "“Heroes”"])
    def test_one_word_in_quotation_marks_is_no_nickname(self, title):
        found = run(titled(title, f"{title} is a song by Owen Pike."))
        assert found.found == [{title, "Owen Pike"}]

    def test_one_that_holds_a_name_is_about_that_person(self):
        title = "Interview with Anna Berg"
        found = run(titled(title, title, "Anna Berg is a lawyer.", "She met Owen Pike."))
        assert found.names[2] == {"Anna Berg", "Owen Pike"}

    @pytest.mark.parametrize(
        "title",
        ["A new partner (a letter)", "Fire in the warehouse", "Home again", "The dyer replies"],
    )
    def test_a_headline_is_no_term(self, title):
        found = run(titled(title, title, "Ida Marsh paid Owen Pike."))
        assert set(found.terms) == {"Ida Marsh", "Owen Pike"}

    @pytest.mark.parametrize(
        ("title", "text"),
        [
            ("History of science (course)", "Ida Marsh taught it."),
            ("Fire in the Warehouse", "Ida Marsh wrote it."),
            ("Home again (song)", "Ida Marsh wrote Home again."),
        ],
    )
    def test_a_topic_or_a_name_is_a_term(self, title, text):
        assert run(titled(title, title, text)).found[0]

    def test_a_description_is_no_subject(self):
        title = "Witness Statement"
        (_, sentence) = run(titled(title, title, "He paid Lena Fors.")).sentences
        assert (list(sentence.mentions), sentence.about) == (["Lena Fors"], "")

    def test_a_pronoun_may_mean_someone_without_a_name(self):
        found = run(
            titled("Tom Reed", "Tom Reed is a lawyer.", "His client fled.", "He hid in Riga.")
        )
        assert found.meant(2) == set()


def test_common_nouns_of_other_languages_are_generic():
    texts = ["Am Montag kaufte Anna Berg ein Haus für ihren Sohn.", "Dann kam Frau Berg."]
    found = run(texts, ["Karl Lund hat einen Sohn in Oslo."], language="de")
    assert found.names == [{"Anna Berg"}, {"Anna Berg"}, {"Karl Lund", "Oslo"}]


def test_a_letter_belongs_to_the_noun_before_it():
    found = run(
        ["Vitamin D helps.", "They lack vitamin D.", "Take vitamin K.", "Buy vitamin K now."]
    )
    assert not any(found.terms[name].is_generic for name in ("vitamin D", "vitamin K"))


def test_a_name_alone_on_its_line_is_one_name():
    assert run(["Wanjiru Kamau", "Вима Вунане"]).found == [{"Wanjiru Kamau"}, {"Вима Вунане"}]


def test_a_middle_name_tells_apart_those_with_a_common_surname():
    found = run(["They saw Jerry Lewis."], ["They paid Jerry Lee Lewis."])
    assert found.names == [{"Jerry Lewis"}, {"Jerry Lee Lewis"}]
    found = run(["They saw Helen Hunt."], ["Helen Elizabeth Hunt (born 1963) is an actress."])
    assert found.names[0] == found.names[1]


def test_a_text_may_open_with_another_name_of_its_subject():
    found = run(titled("Lark", "Ann Lee (born 1994), better known as Lark, is a singer."))
    assert found.names == [{"Lark"}]


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("West Chicago High School", "West Chicago"),
        ("the University of Oslo", "Oslo"),
        ("the King of Lorn", "Lorn"),
        ("the New York Times", None),
        ("the Bank of England", None),
    ],
)
def test_a_name_mentions_the_place_that_it_lies_in(name, place):
    parts = run([f"She wrote to {name}."]).found[0] - {name.removeprefix("the ")}
    assert parts == ({place} if place else set())


class TestNamesakes:
    def test_a_text_that_names_no_region_is_on_the_usual_place(self):
        found = run(
            titled("Dalton", "Dalton is a city on a river."), ["She left Dalton, Massachusetts."]
        )
        assert found.names[0] < found.names[1]

    def test_titles_tell_them_apart_and_a_shared_name_chooses(self):
        found = run(
            titled("Ida Marsh (actor)", "Ida Marsh is an actor who played in Low Tide."),
            titled("Ida Marsh (chemist)", "Ida Marsh is a chemist at Acme Steel."),
            ["Acme Steel honoured Ida Marsh."],
        )
        assert "Ida Marsh (actor)" in found.found[0]
        assert "Ida Marsh (chemist)" in found.found[1] & found.found[2]

    def test_years_of_birth_do(self):
        found = run(["Ida Marsh (born 1950) is an actor."], ["Ida Marsh (1801–1870) was a poet."])
        assert found.names[0].isdisjoint(found.names[1])

    def test_regions_do(self):
        found = run(
            ["He left Portland, Maine."], ["She left Portland, Oregon."], ["Portland is in Maine."]
        )
        assert found.names[0] == found.names[2] != found.names[1]

    def test_a_list_of_cities_gives_no_region(self):
        found = run(["It played in London, New York and Riga."], ["She paints in London."])
        assert found.names[1] < found.names[0]

    def test_a_capital_is_not_its_namesake_in_a_state(self):
        found = run(["He grew up in Paris, Texas."], ["She paints in Paris."])
        assert found.names[0].isdisjoint(found.names[1])

    def test_a_correction_can_name_one_of_them(self):
        documents = (
            ["Lambert said that Tours had fallen."],
            ["Lambert said no."],
            ["Mira Lambert sang."],
        )
        corrections = Corrections(same=[["Mira Lambert", "Lambert (d1)"]])
        found = run(*documents, corrections=corrections)
        assert ["Mira Lambert" in own for own in found.found] == [False, True, True]


class TestPronouns:
    def test_one_that_opens_a_sentence_is_the_subject_of_the_document(self):
        found = run(
            titled(
                "Odo II", "Odo II was king of Lorn.", "He was the second son of Irmgard of Tours."
            )
        )
        assert (found.meant(1), found.names[1]) == ({"Odo II"}, {"Odo II", "Irmgard of Tours"})

    @pytest.mark.parametrize(
        ("before", "sentence", "meant"),
        [
            ("Anna Berg met Olaf Dahl.", "She left for Riga.", "Anna Berg"),
            ("Anna Berg met Olaf Dahl.", "He left for Riga.", "Olaf Dahl"),
            ("Acme Steel Ltd was founded in Oslo.", "It bought Beta Bank.", "Acme Steel Ltd"),
            ("Carl Lund met Olaf Dahl.", "He left for Riga.", None),
            ("Police held a youth, Carl Lund said.", "He was charged in Riga.", None),
            ("Mary Stone sentenced Wanjiru Kamau.", "She had robbed a bank.", None),
            ("Acme Steel Ltd bought Beta Bank.", "It was founded in Riga.", None),
            ("Acme Steel Ltd published a report.", "It was written in Riga.", None),
            ("Mayor Carl Lund came to Oslo in a bus with a clerk.", "He met the mayor.", None),
            ("Carl Lund met a clerk.", "He left for Riga.", None),
            ("Carl Lund came.", "Olaf Dahl said that he would leave.", None),
            ("Carl Lund came.", "Although he was young, Olaf Dahl won.", None),
            ("Carl Lund came.", "A note said “he lives in Riga”.", None),
            ("Acme Steel Ltd was founded in Oslo.", "It is likely that Riga paid.", None),
        ],
    )
    def test_only_a_clear_one_is_resolved(self, before, sentence, meant):
        assert run([before, sentence]).meant(1) == {meant} - {None}

    def test_the_noun_of_a_definition_stands_for_the_subject(self):
        found = run(["Low Tide is a 1990 film by Owen Pike.", "The film stars Ida Marsh."])
        assert found.meant(1) == {"Low Tide"}


class TestRoles:
    REPORT = (
        "President Ann Vale took office in May.",
        "The President met Karl Lund.",
        "Peruvian President Omar Diaz came to the capital.",
        "Acme Vice President Tom Reed came too.",
        "Later, President Diaz of Peru left.",
        "The President thanked Eva Holm.",
        "The Vice President flew to Riga.",
        "The Peruvian President flew to Oslo.",
    )

    @pytest.mark.parametrize("same", [(), [["Ann Vale", "President"]]])
    def test_one_stands_for_whom_the_document_gave_it(self, same):
        found = run(self.REPORT, corrections=Corrections(same=same))
        meant = [found.meant(number) for number in (1, 5, 6, 7)]
        assert meant == [{"Ann Vale"}, {"Ann Vale"}, {"Tom Reed"}, {"Omar Diaz"}]
        assert not any("Ann Vale" in own for own in found.found[2:5])

    def test_it_can_be_given_in_other_words(self):
        text = ["Ann Vale, the mayor of Lorn, spoke.", "The mayor thanked Karl Lund."]
        assert run(text).meant(1) == {"Ann Vale"}

    def test_one_that_nobody_has_links_nothing(self):
        assert run(["The President met Karl Lund."]).terms["President"].is_generic


@pytest.mark.parametrize(
    ("one", "other", "phrase", "is_generic"),
    [
        ("Odo had a son.", "Bertha lost her son.", "son", True),
        (
            "He was campaign chairman.",
            "She met campaign chairman Odo Lund.",
            "campaign chairman",
            True,
        ),
        ("The Plaintiff paid Odo.", "Bertha sued the Plaintiff.", "Plaintiff", True),
        ("Odo sold the ship.", "Bertha saw a ship.", "ship", True),
        ("Odo needed money.", "Bertha lent money.", "money", True),
        (
            "Zinc slows platelet aggregation.",
            "Pain follows platelet aggregation.",
            "platelet aggregation",
            False,
        ),
        ("Odo caught malaria.", "Bertha cured malaria.", "malaria", False),
        ("Odo is Swedish.", "Bertha sells Swedish steel.", "Swedish", True),
    ],
)
def test_only_what_is_the_same_thing_twice_can_link(one, other, phrase, is_generic):
    assert run([one], [other]).terms[phrase].is_generic == is_generic


def test_people_organisations_and_places_are_typed():
    terms, *_ = run(
        [
            "Anna Berg and Dr Okoro left the Baltic Trade Bank for Unocom in Riga.",
            "Zyx Qwan said that she worked for Unocom near Kelmouth.",
        ]
    )
    assert {name: term.types[0] for name, term in terms.items()} == {
        **dict.fromkeys(("Anna Berg", "Okoro", "Zyx Qwan"), "Person"),
        **dict.fromkeys(("Baltic Trade Bank", "Unocom"), "Organisation"),
        **dict.fromkeys(("Riga", "Kelmouth"), "Place"),
    }


def test_a_verb_is_no_mention_of_the_concept_that_is_spelled_like_it():
    known = [KnownTerm("Ship", key="w:Ship"), KnownTerm("Coffee", key="w:Coffee")]
    found = run(["Orla Venn ships roasted coffee from Ethiopia."], background=lambda _: known)
    assert [key for term in found.terms.values() for key in term.known_as] == ["w:Coffee"]


def test_furniture_has_no_terms():
    found = run(
        ["CONCLUSIONS: Anna Berg paid.", "Carl Dahl . . . . . . . . 12", "SM-2230634, serial 44."]
    )
    assert found.found == [{"Anna Berg"}, set(), set()]
